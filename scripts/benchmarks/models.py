"""Scoring a model, and the time that self-play takes."""

from collections.abc import Iterator
from hashlib import sha256
from random import Random

from benchmarks.bench import TTTDB, Bench, Result, medians, run, timed
from tttdb.game.variants import DEFAULT
from tttdb.play.connect import open_engine

_LOTS_A_GAME = 42  # On 3x3 between random players, on average: one for each free cell of each turn.


def score(bench: Bench) -> Iterator[Result]:
    with open_engine(bench.sqlite) as engine:
        engine.tablebase.require(DEFAULT)
        playable = engine.db.run("SELECT board FROM positions WHERE turn IS NOT NULL AND variant = '3x3'")
        boards = playable.scalars().all()
    random, path = Random(1), bench.folder / "predictions.csv"
    rows = [f"{board},{random.randint(1, DEFAULT.cells)}" for board in random.choices(boards, k=100_000)]
    path.write_text("\n".join(["board,move", *rows]))
    ours, theirs = medians(
        lambda: run(TTTDB, "score", str(path), "--db", bench.sqlite).seconds,
        lambda: run(TTTDB, "analyze", "--file", str(path), "--db", bench.sqlite).seconds,
        rounds=3,
    )
    yield Result("`score`, 100,000 random moves", ours, "`analyze --file`", theirs, 1)


def games(bench: Bench) -> Iterator[Result]:
    """A seed's game is fixed by the SHA-256 of each move that could be chosen, so none can be spared."""

    def draw_lots() -> None:
        for _ in range(100_000 * _LOTS_A_GAME):
            sha256(b"4294967295:____x____:1").digest()

    command = [TTTDB, "selfplay", "--seed", "1", "--db", bench.sqlite]
    run(*command)
    ours, theirs = medians(
        lambda: run(*command, "--games", "100000").seconds, lambda: timed(draw_lots), rounds=3
    )
    yield Result("`selfplay --games 100000`, time", ours, "its SHA-256s alone", theirs, 2)
