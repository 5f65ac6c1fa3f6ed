"""Measure each speed target beside its yardstick, in one run, and print a Markdown table."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    loading,
    lookups,
    marking,
    models,
    packing,
    playing,
    rivals,
    solving,
    starting,
    studying,
)
from benchmarks.bench import Bench, NoReleaseError

GROUPS = {
    "start": starting.start,
    "screen": starting.screen,
    "turn": playing.turn,
    "puzzle": playing.puzzle,
    "lookup": lookups.lookup,
    "analyze": studying.analyze,
    "selfplay": studying.selfplay,
    "games": models.games,
    "score": models.score,
    "notakto": solving.notakto,
    "vanishing": solving.vanishing,
    "solve": solving.solve,
    "build": loading.build,
    "rows": loading.rows,
    "packed": packing.packed,
    "5x5-build": packing.build,
    "5x5-release": packing.build_beside_release,
    "5x5-build-mysql": packing.build_on_mysql,
    "5x5-sqlite": packing.use_on_sqlite,
    "5x5-mysql": packing.use_on_mysql,
    "5x5-misere": packing.misere,
    "audit": studying.audit,
    "audit-4x4": studying.audit_beside_release,
    "export": loading.export,
    "lab": marking.lab,
    "rivals": rivals.rivals,  # Last, because it leaves a million games behind.
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; default: all"
    )
    parser.add_argument(
        "--built",
        type=Path,
        metavar="PATH",
        help="an SQLite file that holds 5x5k4, for 5x5-sqlite and 5x5-mysql; games are added to it",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"unknown group {unknown.pop()!r}; use {', '.join(GROUPS)}")
    if arguments.built and not arguments.built.is_file():
        parser.error(f"{arguments.built} is not a file; --built takes an SQLite file that holds 5x5k4")

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled once.
    print("| what | tttdb | yardstick | ratio | target | met |\n|---|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder, Bench(Path(folder), arguments.built) as bench:
        for name in arguments.groups or GROUPS:
            try:
                for result in GROUPS[name](bench):
                    print(result, flush=True)
            except NoReleaseError as error:
                print(f"Left out of {name}: {error}", file=sys.stderr)


main()
