#!/usr/bin/env python3
"""Holds the tree to the rules of docs/architecture.md that a compiler cannot see."""

import graphlib
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

MOST_SOURCES = 24
ALGORITHMS = Path("engine/algorithms")
# What is built around one algorithm, and so may include it.
SPECIALISTS = (Path("ui/pages/image"), Path("ui/answers/views"))


def includes_of(source: Path) -> Iterator[Path]:
    for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
        yield from (path for path in (Path(name), "engine" / Path(name)) if path.is_file())


def algorithm_of(path: Path) -> str | None:
    """The algorithm whose folder holds the file."""
    name = path.parts[2] if path.is_relative_to(ALGORITHMS) else None
    return None if name in ("common", "probes") else name


def layer_of(path: Path) -> Path:
    """engine/core for all that lies below it."""
    return Path(*path.parent.parts[:2])


def faults_in(sources: list[Path]) -> Iterator[str]:
    for folder, count in Counter(source.parent for source in sources).items():
        if count > MOST_SOURCES:
            yield f"{folder} holds {count} sources, and {MOST_SOURCES} are allowed"
    needs: dict[Path, set[Path]] = defaultdict(set)
    for source in sources:
        for header in includes_of(source):
            if header.parent != source.parent:
                needs[source.parent].add(header.parent)
            if layer_of(header) != layer_of(source):
                needs[layer_of(source) / "**"].add(layer_of(header) / "**")
            foreign = algorithm_of(header) not in (None, algorithm_of(source))
            if foreign and not any(source.is_relative_to(folder) for folder in SPECIALISTS):
                yield f"{source} includes {header}, so that algorithm cannot be removed"
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as cycle:
        yield "folders include each other: " + " <- ".join(str(folder) for folder in cycle.args[1])


def main() -> int:
    sources = [path for top in ("app", "engine", "ui") for path in sorted(Path(top).rglob("*"))
               if path.suffix in (".cpp", ".h", ".cu")]
    faults = list(faults_in(sources))
    print(*faults, sep="\n", end="\n" if faults else "", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
