"""Packing grids, up to 5x5, and checking what was packed."""

import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from benchmarks.bench import RELEASE, TTTDB, Bench, Result, Run, medians, run
from benchmarks.lookups import beside_analyze, memory
from benchmarks.playing import first_puzzle, first_turn
from tttdb.game.levels import SIGHT
from tttdb.game.records import Position
from tttdb.game.variants import VARIANTS, Variant
from tttdb.play.connect import open_engine
from tttdb.tablebase.tablebase import Tablebase

FIVE, FIVE_MISERE = VARIANTS["5x5k4"], VARIANTS["5x5k4-misere"]
_MOST_FREE_FOR_ENDGAME = 12
_FREE_AT_A_TURN = (25, 17, 13, 9)  # The first has the most moves, and the last the largest blocks.
_PACKED_TABLES = ("packed_ranks", "packed_cells", "packed_blocks", "packed_builds")


def packed(bench: Bench) -> Iterator[Result]:
    for name, times, megabytes in [("4x4", 1, 4), ("4x5", 5, 40)]:
        built, path = _build(bench, name)
        yield _beside_minimax(bench, f"`build --packed {name}`, CPU", built, times)
        yield Result("Its file", _megabytes(path), "limit", megabytes, 1, "MB")


def build(bench: Bench) -> Iterator[Result]:
    built, _ = _build(bench, FIVE.name)
    yield _beside_minimax(bench, "`build 5x5k4`, SQLite, CPU", built, 200)
    yield Result("Its wall time", built.seconds, "its CPU time", built.cpu_seconds, 0.65)
    yield Result("Its peak memory", built.megabytes, "limit", 2000, 1, "MB")


def build_beside_release(bench: Bench) -> Iterator[Result]:
    _, released = bench.ours_and_released
    path = bench.folder / "released.sqlite"
    theirs = run(*released, "build", "--packed", FIVE.name, "--db", f"sqlite:///{path}")
    path.unlink()
    ours, _ = _build(bench, FIVE.name)
    yield Result("`build 5x5k4`, SQLite, CPU", ours.cpu_seconds, RELEASE, theirs.cpu_seconds, 1)


def build_on_mysql(bench: Bench) -> Iterator[Result]:
    on_sqlite, _ = _build(bench, FIVE.name)
    on_mysql = run(TTTDB, "build", "--packed", FIVE.name, "--db", bench.mysql)
    yield Result("`build 5x5k4`, MySQL, wall time", on_mysql.seconds, "on SQLite", on_sqlite.seconds, 1.5)


def use_on_sqlite(bench: Bench) -> Iterator[Result]:
    path = _file_of_five(bench)
    yield Result("The file of 5x5k4", _megabytes(path), "limit", 750, 1, "MB")
    yield from _use(bench, "SQLite", f"sqlite:///{path}")


def use_on_mysql(bench: Bench) -> Iterator[Result]:
    with open_engine(bench.mysql) as engine:
        if not engine.tablebase.is_built(FIVE):
            _copy_to_mysql(bench, _file_of_five(bench))
    yield from _use(bench, "MySQL", bench.mysql)


def misere(bench: Bench) -> Iterator[Result]:
    built, path = _build(bench, FIVE_MISERE.name)
    yield _beside_minimax(bench, "`build 5x5k4-misere`, SQLite, CPU", built, 200)
    print(f"{FIVE_MISERE.name} takes {_megabytes(path):,.0f} MB.", file=sys.stderr)
    with open_engine(f"sqlite:///{path}") as engine:
        _check(bench, engine.tablebase, FIVE_MISERE)


@cache
def _build(bench: Bench, name: str) -> tuple[Run, Path]:
    """Once a run, however many groups need it."""
    path = bench.folder / f"packed-{name}.sqlite"
    return run(TTTDB, "build", "--packed", name, "--db", f"sqlite:///{path}"), path


def _file_of_five(bench: Bench) -> Path:
    return bench.built or _build(bench, FIVE.name)[1]


def _megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


def _beside_minimax(bench: Bench, what: str, built: Run, limit: float) -> Result:
    [theirs] = medians(bench.minimax_cpu, rounds=3)
    return Result(what, built.cpu_seconds, "minimax in C, on 4x4", theirs, limit)


def _copy_to_mysql(bench: Bench, path: Path) -> None:
    """Both engines store the same blocks, and copying them is quicker than solving again."""
    cursor = bench.client(bench.mysql)
    with closing(sqlite3.connect(path)) as source:
        for table in _PACKED_TABLES:
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            names, places = ", ".join(columns), ", ".join("%s" for _ in columns)
            while some := rows.fetchmany(100):
                cursor.executemany(f"INSERT IGNORE INTO {table} ({names}) VALUES ({places})", some)


def _use(bench: Bench, name: str, url: str) -> Iterator[Result]:
    with open_engine(url) as engine:
        positions = _check(bench, engine.tablebase, FIVE)
        starts = [[each.board for each in positions if len(each.moves) == free] for free in _FREE_AT_A_TURN]
        turns = [
            medians(first_turn(engine, FIVE.name, level, boards), first_turn(engine, "3x3", level), rounds=30)
            for level in SIGHT
            for boards in starts
        ]
    ours, theirs = max(turns, key=lambda pair: pair[0] / pair[1])
    yield Result(f"The slowest kind of turn on 5x5k4, {name}", ours, "on 3x3", theirs, 10)

    yield beside_analyze(name, url, FIVE, boards=10_000, times=5)
    if name == "SQLite":
        yield memory(bench, url, FIVE, boards=10_000)

    analyze = partial(run, TTTDB, "analyze", "--db", url)
    large, small = partial(analyze, starts[-1][0], "--variant", FIVE.name), partial(analyze, "x________")
    ours, theirs = medians(lambda: large().seconds, lambda: small().seconds, rounds=9)
    yield Result(f"`analyze` on 5x5k4, {name}", ours, "on 3x3", theirs, 1.5)
    yield Result("Its peak memory", large().megabytes, "limit", 100, 1, "MB")
    yield from first_puzzle(name, url, FIVE.name, [3, 13])


def _check(bench: Bench, tablebase: Tablebase, variant: Variant) -> list[Position]:
    """On seeded boards of every depth. The probe refuses a value that does not follow from its moves."""
    positions = _seeded_positions(tablebase, variant)
    if (positions[0].outcome, positions[0].plies_left) != ("draw", variant.cells):
        sys.exit(f"{variant.name} should be a draw.")
    for position in positions:
        images = variant.images(position.board)
        if len({(each.outcome, each.plies_left) for each in tablebase.stream(variant, images)}) != 1:
            sys.exit(f"The images of {position.board} disagree in {variant.name}.")

    late = [each for each in positions if each.board.count("_") <= _MOST_FREE_FOR_ENDGAME]
    shape = map(str, (variant.rows, variant.cols, variant.k, int(variant.misere)))
    boards = "".join(f"{each.board}\n" for each in late)
    answers = subprocess.check_output([bench.compiled("endgame"), *shape], input=boards, text=True)
    for position, answer in zip(late, answers.splitlines(), strict=True):
        if answer != f"{position.board} {position.outcome} {position.plies_left}":
            sys.exit(f"The C program disagrees in {variant.name}: {answer}")
    print(
        f"{variant.name}: {len(positions):,} boards agree with their moves and their images, "
        f"and {len(late):,} late ones with the C program.",
        file=sys.stderr,
    )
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
