#!/usr/bin/env bash
# Runs moc without include folders. It needs nothing from other headers, and would read all of them for each of ours.
arguments=()
for argument in "$@"; do
    [[ $argument == -I* ]] || arguments+=("$argument")
done
exec '$<TARGET_FILE:Qt6::moc>' "${arguments[@]}"
