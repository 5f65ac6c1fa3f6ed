"""A class on one server: playing each other, waiting, and reading the standings."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import mysql.connector
import psutil
from sqlalchemy import make_url

from benchmarks.bench import Bench, Result, medians, timed
from benchmarks.playing import bare_turn
from tttdb.db.database import Database
from tttdb.game.variants import DEFAULT
from tttdb.play.connect import open_engine

_ACCOUNTS = 60
_DRAW = [(1, 1), (2, 2), (1, 2), (1, 3), (3, 1), (2, 1), (2, 3), (3, 2), (3, 3)]  # Rows and columns.
_WATCHED_SECONDS = 5
_SLEEPING = "SELECT COUNT(*) FROM information_schema.processlist WHERE state = 'User sleep'"
_GAMES_OF_OTHERS = """
    INSERT INTO games (player, rival, variant, side, seed, start, board, ply, result, started_at, assisted)
    SELECT 'another', 'a third', '3x3', 'x', 0, '_________', 'xxxoo____', 5, 'x', NOW(), FALSE
    FROM positions AS a, positions AS b LIMIT 1000000"""


class Student:
    """A new account that may only play, in a plain client."""

    def __init__(self, root: Database, url: str, name: str) -> None:
        server = make_url(url)
        root.run(f"CREATE USER {name}@localhost")
        root.run(f"GRANT SELECT, EXECUTE ON {server.database}.* TO {name}@localhost")
        self.name = name
        self.connection = mysql.connector.connect(
            unix_socket=server.query["unix_socket"], user=name, database=server.database, autocommit=True
        )

    def run(self, sql: str) -> list[Any]:
        cursor, rows = self.connection.cursor(), list[Any]()
        cursor.execute(sql)
        while True:
            rows += cursor.fetchall() if cursor.description else []
            if not cursor.nextset():
                return rows


def rivals(bench: Bench) -> Iterator[Result]:
    with open_engine(bench.mysql) as engine, ExitStack() as stack:
        engine.tablebase.require(DEFAULT)
        students = [Student(engine.db, bench.mysql, f"student{number}") for number in range(_ACCOUNTS)]
        for student in students:
            stack.callback(student.connection.close)
        yield _games_at_once(engine.db, students)
        yield _turn(engine.db, *students[:2])
        yield _waiting(engine.db, students)
        yield _standings(engine.db, students[0])


def _games_at_once(db: Database, students: list[Student]) -> Result:
    """Any error ends the benchmark."""

    def play(student: Student, side: str) -> None:
        if side == "o":
            student.run("CALL join_game(NULL)")
        for row, col in _DRAW["xo".index(side) :: 2]:
            student.run("CALL await_move(NULL)")
            student.run(f"CALL place_{side}({row}, {col})")

    challengers = students[::2]
    for student in challengers:
        student.run("CALL challenge(NULL, NULL, 'x')")
    with ThreadPoolExecutor(len(students)) as pool:
        list(pool.map(play, students, "xo" * len(challengers)))
    stored = db.run(
        "SELECT COUNT(*) FROM games JOIN game_moves ON game_id = id WHERE rival <> player AND result = 'draw'"
    ).scalar_one()
    made = len(challengers) * len(_DRAW)
    what = f"{len(students)} accounts play {len(challengers)} games at once"
    return Result(what, made, "stored", stored, 1, "moves")


def _turn(db: Database, challenger: Student, rival: Student) -> Result:
    """The rival moves, which takes one more check than the challenger."""

    def move() -> float:
        challenger.run(f"CALL game_challenge('{rival.name}', NULL, 'o', @id)")
        rival.run("CALL game_join(NULL, @id)")
        return timed(lambda: rival.run("CALL game_move_from(@id, '_________', 5)"))

    ours, theirs = medians(move, bare_turn(db, rival.run), rounds=300)
    return Result("A turn across the server", ours, "a bare procedure", theirs, 3)


def _waiting(db: Database, students: list[Student]) -> Result:
    server = psutil.Process(int(Path(db.run("SELECT @@pid_file").scalar_one()).read_text()))
    for student in students:
        student.run("CALL challenge(NULL, NULL, NULL)")
    with ThreadPoolExecutor(len(students)) as pool:
        calls = [pool.submit(each.run, f"CALL await_move({_WATCHED_SECONDS + 2})") for each in students]
        while db.run(_SLEEPING).scalar_one() < len(students) and not calls[0].done():
            time.sleep(0.05)
        used = timed(partial(time.sleep, _WATCHED_SECONDS), clock=lambda: sum(server.cpu_times()[:2]))
        for call in calls:
            call.result()
    return Result(f"{len(students)} waiting clients, server CPU", used, "one core", _WATCHED_SECONDS, 0.1)


def _standings(db: Database, student: Student) -> Result:
    def slowness() -> float:
        """As a multiple of a trivial query, since the two measurements cannot take turns."""
        ours, trivial = medians(asking(standings), asking("SELECT 1"), rounds=300)
        return ours / trivial

    def asking(sql: str) -> Callable[[], float]:
        return lambda: timed(partial(student.run, sql))

    standings = f"SELECT * FROM standings WHERE player = '{student.name}'"
    before = slowness()
    db.run(_GAMES_OF_OTHERS)
    what = "One player's `standings`, among a million games"
    return Result(what, slowness(), "without them", before, 1.5, "round trips")
