"""Packing grids, up to 5x5, and checking what was packed."""

import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import TTTDB, Bench, Result, Run, medians, run
from benchmarks.playing import first_puzzle, first_turn
from tttdb.game.levels import SIGHT
from tttdb.game.records import Position
from tttdb.game.variants import VARIANTS, Variant
from tttdb.play.connect import open_engine
from tttdb.tablebase.tablebase import Tablebase

FIVE, FIVE_MISERE = VARIANTS["5x5k4"], VARIANTS["5x5k4-misere"]
_MOST_FREE_FOR_ENDGAME = 12
_FREE_AT_LARGEST_BLOCKS = 9


def packed(bench: Bench) -> Iterator[Result]:
    for name, times, megabytes in [("4x4", 1, 4), ("4x5", 5, 40)]:
        built, path = _build(bench, name)
        yield from _beside_baseline(bench, f"`build --packed {name}`, CPU", built.cpu_seconds, times)
        yield Result("Its file", path.stat().st_size / 1e6, "limit", megabytes, 1, "MB")


def five_by_five(bench: Bench) -> Iterator[Result]:
    on_sqlite, path = _build(bench, FIVE.name)
    yield from _beside_baseline(bench, "`build 5x5k4`, SQLite, CPU", on_sqlite.cpu_seconds, 200)
    yield Result("Its wall time", on_sqlite.seconds, "its CPU time", on_sqlite.cpu_seconds, 0.65)
    yield Result("Its file", path.stat().st_size / 1e6, "limit", 2500, 1, "MB")
    yield Result("Its peak memory", on_sqlite.megabytes, "limit", 2000, 1, "MB")
    on_mysql = run(TTTDB, "build", FIVE.name, "--db", bench.mysql)
    yield Result("`build 5x5k4`, MySQL, wall time", on_mysql.seconds, "on SQLite", on_sqlite.seconds, 1.5)

    for name, url in {"SQLite": f"sqlite:///{path}", "MySQL": bench.mysql}.items():
        with open_engine(url) as engine:
            positions = _check(bench, engine.tablebase, FIVE)
            middle = [each.board for each in positions if len(each.moves) == _FREE_AT_LARGEST_BLOCKS]
            turns = [
                medians(
                    first_turn(engine, FIVE.name, level, boards), first_turn(engine, "3x3", level), rounds=60
                )
                for level in SIGHT
                for boards in ([FIVE.empty], middle)
            ]
        ours, theirs = max(turns, key=lambda pair: pair[0] / pair[1])
        yield Result(f"The slowest kind of turn on 5x5k4, {name}", ours, "on 3x3", theirs, 10)
        analyze = partial(run, TTTDB, "analyze", "--db", url)
        large, small = partial(analyze, middle[0], "--variant", FIVE.name), partial(analyze, "x________")
        ours, theirs = medians(lambda: large().seconds, lambda: small().seconds, rounds=9)  # noqa: B023
        yield Result(f"`analyze` on 5x5k4, {name}", ours, "on 3x3", theirs, 1.5)
        yield Result("Its peak memory", large().megabytes, "limit", 100, 1, "MB")
        yield from first_puzzle(name, url, FIVE.name, [3, 13])

    path.unlink()
    misere, path = _build(bench, FIVE_MISERE.name)
    yield from _beside_baseline(bench, "`build 5x5k4-misere`, SQLite, CPU", misere.cpu_seconds, 200)
    print(f"{FIVE_MISERE.name} takes {path.stat().st_size / 1e6:,.0f} MB.", file=sys.stderr)
    with open_engine(f"sqlite:///{path}") as engine:
        _check(bench, engine.tablebase, FIVE_MISERE)
    path.unlink()


def _build(bench: Bench, name: str) -> tuple[Run, Path]:
    path = bench.folder / f"packed-{name}.sqlite"
    return run(TTTDB, "build", "--packed", name, "--db", f"sqlite:///{path}"), path


def _beside_baseline(bench: Bench, what: str, cpu_seconds: float, limit: float) -> Iterator[Result]:
    if bench.baseline:
        [theirs] = medians(partial(bench.baseline_cpu, bench.compiled(bench.baseline)), rounds=3)
        yield Result(what, cpu_seconds, "minimax in C, on 4x4", theirs, limit)
    else:
        print(f"Left out: {what} ({cpu_seconds:.1f} s). Name the C program with --baseline.", file=sys.stderr)


def _check(bench: Bench, tablebase: Tablebase, variant: Variant) -> list[Position]:
    """On seeded boards of every depth. The probe refuses a value that does not follow from its moves."""
    positions = _seeded_positions(tablebase, variant)
    if (positions[0].outcome, positions[0].plies_left) != ("draw", 25):
        sys.exit(f"{variant.name} should be a draw.")
    for position in positions:
        images = variant.images(position.board)
        if len({(each.outcome, each.plies_left) for each in tablebase.stream(variant, images)}) != 1:
            sys.exit(f"The images of {position.board} disagree in {variant.name}.")
    report = f"{variant.name}: {len(positions):,} boards agree with their moves and their images"

    if bench.endgame:
        late = [each for each in positions if each.board.count("_") <= _MOST_FREE_FOR_ENDGAME]
        shape = map(str, (variant.rows, variant.cols, variant.k, int(variant.misere)))
        boards = "".join(f"{each.board}\n" for each in late)
        answers = subprocess.check_output([bench.compiled(bench.endgame), *shape], input=boards, text=True)
        for position, answer in zip(late, answers.splitlines(), strict=True):
            if answer != f"{position.board} {position.outcome} {position.plies_left}":
                sys.exit(f"The C program disagrees in {variant.name}: {answer}")
        print(f"{report}, and {len(late):,} late ones with the C program.", file=sys.stderr)
    else:
        print(f"{report}. Left out: a second opinion. Name one with --endgame.", file=sys.stderr)
    return positions


def _seeded_positions(tablebase: Tablebase, variant: Variant) -> list[Position]:
    """Every position of 200 games, in which half of the moves are the best, so that many go deep."""
    chance, positions = random.Random(variant.name), {}
    for _ in range(200):
        position = tablebase.position(variant, variant.empty)
        positions[position.board] = position
        while position.moves:
            move = position.moves[0] if chance.random() < 0.5 else chance.choice(position.moves)
            positions[move.board] = position = tablebase.position(variant, move.board)
    return list(positions.values())
