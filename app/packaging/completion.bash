# Bash completion for speedlab. The words come from the program itself, so they follow the machine and the release.

# The ids in the JSON that a command prints.
_speedlab_ids() {
    "$1" "$2" --format json 2>/dev/null | sed -n "/^  \"$3\": /,/^  ]/s/^      \"id\": \"\(.*\)\",\$/\1/p"
}

# The variants of an algorithm, as BACKEND/VARIANT.
_speedlab_variants() {
    "$1" list 2>/dev/null | sed -n "/^$2: /,/^\$/s/^  --on \([^ ]*\).*/\1/p"
}

_speedlab() {
    local program=$1 command=${COMP_WORDS[1]} current=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\).*/\1/p')"
    elif [[ $current == -* ]]; then
        words="--help $("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')"
    else
        case $previous in
        run | tune | explain | grade) words=$(_speedlab_ids "$program" list algorithms) ;;
        kernel) words=$("$program" list 2>/dev/null | awk '/^[a-z-]+: / { id = $1; sub(/:/, "/", id) }
            sub(/^opencl\//, "", $2) && $2 != "library" { print id $2 }') ;;
        suite) words=$(_speedlab_ids "$program" list suites) ;;
        compare | repeat) words="$(_speedlab_ids "$program" list references) $(compgen -f -- "$current")" ;;
        --on | --baseline)
            words="all $(_speedlab_ids "$program" devices devices) $(_speedlab_variants "$program" "${COMP_WORDS[2]}")"
            ;;
        --variant | --against)
            words=$(_speedlab_variants "$program" "${COMP_WORDS[2]}" | sed -n '/library/d; s|^opencl/||p')
            ;;
        --chart) words="speedup speedup-total time rate phases error convergence roofline" ;;
        --*) words=$("$program" "$command" --help 2>/dev/null | sed -n "s/^  $previous \([^ ]*|[^ ]*\).*/\1/p" | tr '|' ' ') ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _speedlab speedlab
