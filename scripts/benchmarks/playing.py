"""Setting a puzzle, and taking a turn."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from sqlalchemy import make_url

from benchmarks.bench import RELEASE, TTTDB, Bench, Result, medians, run, timed
from tttdb.db.database import Database
from tttdb.game.variants import VARIANTS
from tttdb.notation.options import read_setup
from tttdb.play.connect import open_engine
from tttdb.play.engine import Engine

_BARE_TURN = """
CREATE PROCEDURE bare_turn(in_id INT, in_board VARCHAR(16) CHARSET ascii COLLATE ascii_bin)
BEGIN
  DECLARE v_cell INT;
  START TRANSACTION;
  SELECT best_move INTO v_cell FROM positions WHERE variant = '3x3' AND board = in_board;
  INSERT INTO bare_moves VALUES (in_id, v_cell);
  COMMIT;
END"""


def first_board(*command: str) -> float:
    """The seconds until the command has drawn three rows of a board."""
    began = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as game:
        next(line for line in game.stdout or () if line.startswith(b"3 "))
        seconds = time.perf_counter() - began
        game.communicate()
    return seconds


def puzzle(bench: Bench) -> Iterator[Result]:
    for name, url in {"SQLite": bench.sqlite, "MySQL": bench.mysql}.items():
        for variant, lengths in {"3x3": [3], "4x5": [3, 11]}.items():
            yield from first_puzzle(name, url, variant, lengths)


def first_puzzle(name: str, url: str, variant: str, lengths: Sequence[int]) -> Iterator[Result]:
    """Each round has a seed of its own."""
    play = [TTTDB, "play", "--variant", variant, "--db", url]
    run(*play)

    def measure(plies: int, seeds: Iterator[int]) -> float:
        return first_board(TTTDB, "puzzle", *play[2:], "--plies", str(plies), "--seed", str(next(seeds)))

    for plies in lengths:
        ours, theirs = medians(partial(measure, plies, count()), partial(first_board, *play), rounds=9)
        yield Result(
            f"A puzzle of {plies} plies on {variant}, {name}", ours, "`play`'s first board", theirs, 2
        )


def turn(bench: Bench) -> Iterator[Result]:
    with open_engine(bench.mysql) as engine:
        db = engine.db
        bare = bare_turn(db, db.run)
        few, few_bare = medians(first_turn(engine, "3x3"), bare, rounds=500)
        yield Result("`CALL game_move_from`", few, "a bare procedure", few_bare, 2.5)

        db.run(
            "INSERT INTO games (player, variant, side, level, seed, start, board, ply, started_at) "
            "SELECT %s, '3x3', 'x', 'perfect', 0, '_________', 'x___o____', 2, NOW() "
            "FROM positions AS a, positions AS b LIMIT 100000",
            (db.player,),
        )
        db.run(
            "INSERT IGNORE INTO game_moves SELECT id, 1, 1 FROM games UNION ALL SELECT id, 2, 5 FROM games"
        )
        many, many_bare = medians(first_turn(engine, "3x3"), bare, rounds=500)
        yield Result("The same, with 100,000 stored games", many, "a bare procedure", many_bare, 2.5)
    yield _turn_beside_release(bench)


def _turn_beside_release(bench: Bench) -> Result:
    """Each installs its routines in a database of its own, on the same server."""

    def calling(tttdb: list[str], database: str) -> Callable[[], float]:
        url = make_url(bench.mysql).set(database=database).render_as_string(hide_password=False)
        run(*tttdb, "build", "3x3", "--db", url)
        cursor, seeds = bench.client(url), count()

        def measure() -> float:
            seed = next(seeds)
            cursor.execute(f"CALL game_start('3x3', 'x', 'perfect', 'computer', NULL, {seed}, @id)")
            return timed(lambda: cursor.execute(f"CALL game_move_from(@id, '_________', {seed % 9 + 1})"))

        return measure

    ours, theirs = medians(*map(calling, bench.ours_and_released, ["ours", "released"]), rounds=500)
    return Result("The same, from a plain client", ours, RELEASE, theirs, None)


def bare_turn(db: Database, call: Callable[[str], object]) -> Callable[[], float]:
    """Times the least that a turn could do. `db` makes the procedure, and `call` sends a statement."""
    db.run("DROP TABLE IF EXISTS bare_moves")
    db.run("DROP PROCEDURE IF EXISTS bare_turn")
    db.run("CREATE TABLE bare_moves (id INT PRIMARY KEY, cell INT)")
    db.run(_BARE_TURN)
    ids = count()
    return lambda: timed(lambda: call(f"CALL bare_turn({next(ids)}, 'x________')"))


def first_turn(
    engine: Engine, variant: str, level: str = "perfect", boards: Sequence[str | None] = (None,)
) -> Callable[[], float]:
    """Times a move and its reply in a new game, from each of the boards in turn: on MySQL, just the call."""
    seeds = count()

    def measure() -> float:
        seed = next(seeds)
        game = engine.start(read_setup(variant, level=level, board=boards[seed % len(boards)], seed=seed))
        free = VARIANTS[game.variant].moves(game.board)
        cell = free[seed % len(free)]
        if engine.db.dialect == "mysql":
            return timed(
                lambda: engine.db.run("CALL game_move_from(%s, %s, %s)", (game.id, game.board, cell))
            )
        return timed(lambda: engine.move(game, cell))

    return measure
