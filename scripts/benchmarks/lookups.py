"""Looking up many boards at once, as a training loop does."""

import sys
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

import tttdb
from benchmarks.bench import TTTDB, Bench, Result, medians, run, timed
from tttdb.game.variants import VARIANTS, Variant

_ANALYZED = 300  # Boards a round. `analyze` takes them one at a time, so more would only take longer.
_MARKS = np.array(["_", "x", "o"])  # For 0, 1 and -1.
_LOOP = """
import sys, numpy, tttdb
url, variant, *files = sys.argv[1:]
with tttdb.connect(url) as db:
    for file in files:
        db.lookup(numpy.load(file), variant=variant)
"""


def lookup(bench: Bench) -> Iterator[Result]:
    for name, url in bench.databases.items():
        yield beside_analyze(name, url, VARIANTS["3x3"], boards=100_000, times=300)
        run(TTTDB, "build", "--packed", "4x4", "--db", url)
        yield beside_analyze(name, url, VARIANTS["4x4"], boards=100_000, times=50)


def beside_analyze(name: str, url: str, variant: Variant, boards: int, times: int) -> Result:
    """The time for each board. Each round has games of its own, and each way of asking its own connection."""
    seeds = count()

    def at_once() -> float:
        array = _from_games(variant, boards, next(seeds))
        return timed(lambda: many.lookup(array, variant=variant.name)) / boards

    def one_by_one() -> float:
        texts = ["".join(marks) for marks in _MARKS[_from_games(variant, _ANALYZED, next(seeds))]]
        return timed(lambda: [single.analyze(text, variant=variant.name) for text in texts]) / _ANALYZED

    with tttdb.connect(url) as many, tttdb.connect(url) as single:
        ours, theirs = medians(at_once, one_by_one, rounds=5)
    what = f"`lookup` of {boards:,} boards of {variant.name}, for each, {name}"
    return Result(what, ours, "`analyze`", theirs, 1 / times)


def memory(bench: Bench, url: str, variant: Variant, boards: int) -> Result:
    """A loop that goes on reads more and more of the table, and must not keep it."""
    files = [str(bench.folder / f"boards{seed}.npy") for seed in range(8)]
    for seed, file in enumerate(files):
        np.save(file, _from_games(variant, boards, seed))
    loop = [sys.executable, "-c", _LOOP, url, variant.name]
    long, short = run(*loop, *files), run(*loop, *files[:2])
    return Result(
        "Its peak memory after 8 such arrays", long.megabytes, "after 2", short.megabytes, 1.1, "MB"
    )


def _from_games(variant: Variant, boards: int, seed: int) -> NDArray[np.int8]:
    """Boards drawn evenly from those of random games, one from each game."""
    random, cells = np.random.default_rng(seed), variant.cells
    lines = np.array([variant.cells_of(line) for line in variant.lines]) - 1
    found = np.empty((0, cells), np.int8)
    while len(found) < boards:
        ply_of_cell = random.permuted(np.tile(np.arange(cells, dtype=np.int8), (boards, 1)), axis=1)
        filled = np.where(ply_of_cell % 2, -1, 1).astype(np.int8)
        is_made = np.abs(filled[:, lines].sum(axis=2)) == variant.k
        length = np.where(is_made, ply_of_cell[:, lines].max(axis=2) + 1, cells).min(axis=1)
        plies = random.integers(cells + 1, size=boards)
        so_far = filled * (ply_of_cell < plies[:, None])
        found = np.concatenate([found, so_far[plies <= length]])
    return found[:boards]
