"""Measure each speed target beside its yardstick, in one run, and print a Markdown table."""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks import loading, marking, models, packing, playing, rivals, solving, starting, studying
from benchmarks.bench import Bench

GROUPS = {
    "start": starting.start,
    "screen": starting.screen,
    "turn": playing.turn,
    "puzzle": playing.puzzle,
    "analyze": studying.analyze,
    "selfplay": studying.selfplay,
    "games": models.games,
    "score": models.score,
    "notakto": solving.notakto,
    "vanishing": solving.vanishing,
    "solve": solving.solve,
    "build": loading.build,
    "lookup": loading.lookup,
    "packed": packing.packed,
    "5x5": packing.five_by_five,
    "audit": studying.audit,
    "export": loading.export,
    "lab": marking.lab,
    "rivals": rivals.rivals,  # Last, because it leaves a million games behind.
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; default: all"
    )
    parser.add_argument("--baseline", type=Path, metavar="PATH", help="a minimax in C, as source or compiled")
    parser.add_argument("--endgame", type=Path, metavar="PATH", help="a C program that solves late boards")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"unknown group {unknown.pop()!r}; use {', '.join(GROUPS)}")

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled once.
    print("| what | tttdb | yardstick | ratio | target | met |\n|---|---|---|---|---|---|", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Bench(Path(folder), arguments.baseline, arguments.endgame) as bench,
    ):
        for name in arguments.groups or GROUPS:
            for result in GROUPS[name](bench):
                print(result, flush=True)


main()
