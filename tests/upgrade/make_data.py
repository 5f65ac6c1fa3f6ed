"""Write data/ with the first release's own code, taken from git.

    python tests/upgrade/make_data.py BIN

BIN is the folder that holds MySQL 8.4's mysqld and mysqldump. The files stand for what users already
have, so a failing test is never a reason to make them again.
"""

import json
import lzma
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mysql.connector

if TYPE_CHECKING:
    from tttdb import Connection, Game

RELEASE = "5cb7688"
DATA = Path(__file__).parent / "data"

VARIANTS = ["3x3", "3x3-misere", "notakto3"]
LEVELS = ["random", "easy", "medium", "hard", "perfect"]
PUBLIC_TABLES = ["positions", "moves", "games", "game_moves", "notakto_boards", "notakto_products"]
BOARDS = [("3x3", "x___o___x"), ("3x3-misere", "____x____"), ("notakto2", "xx_______/____x____")]

TO_THE_END = 99
# The arguments of `new_game`, and how many moves a person then makes.
GAMES: list[tuple[dict[str, Any], int]] = [
    ({}, TO_THE_END),
    ({"side": "o", "level": "easy"}, TO_THE_END),
    ({"level": "hard"}, 0),
    ({"opponent": "human"}, TO_THE_END),
    ({"opponent": "human"}, 3),
    ({"board": "x___o___x", "side": "o"}, TO_THE_END),
    ({"board": "xoxxoo_x_", "side": "o"}, TO_THE_END),
    ({"board": "o___x____", "level": "hard"}, 1),
    ({"variant": "3x3-misere", "level": "random"}, TO_THE_END),
    ({"variant": "3x3-misere", "side": "o"}, 1),
    ({"variant": "notakto1"}, TO_THE_END),
    ({"variant": "notakto2", "opponent": "human"}, 3),
    ({"variant": "notakto3", "level": "medium"}, 2),
    ({"level": "medium"}, 1),
]


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def run_tttdb(*args: str) -> str:
    return run(sys.executable, "-m", "tttdb", *args).decode()


def use_release(scratch: Path) -> None:
    """Make `tttdb` mean the release, here and in every command that is run."""
    run("git", "-C", Path(__file__).parents[2], "archive", "--output", scratch / "release.tar", RELEASE)
    run("tar", "-xf", scratch / "release.tar", "-C", scratch)
    os.environ["PYTHONPATH"] = str(scratch / "src")
    sys.path.insert(0, str(scratch / "src"))


def play(db: "Connection", game: "Game", moves: int) -> "Game":
    """The person always takes the lowest cell that is legal."""
    for _ in range(moves):
        if game.result:
            break
        position = db.analyze(game.board, variant=game.variant)
        game = db.move(game, min(move.cell for move in position.moves))
    return game


def store_games(url: str) -> list[object]:
    """Build and play. The result is each game with its review, as the release prints them."""
    import tttdb

    run_tttdb("build", *VARIANTS, "--db", url)
    with tttdb.connect(url) as db:
        ids = [
            play(db, db.new_game(**setup, seed=seed), moves).id
            for seed, (setup, moves) in enumerate(GAMES, start=100)
        ]
    return [json.loads(run_tttdb("review", str(id), "--json", "--db", url)) for id in ids]


def seeded_games(url: str) -> list[object]:
    import tttdb

    games: list[object] = []
    with tttdb.connect(url) as db:
        for number, (variant, level, side) in enumerate(product(VARIANTS, LEVELS, "xo")):
            seed = 2**32 - 1 - number * 143_000_003  # Spread over all the seeds, from the largest.
            game = play(db, db.new_game(variant, side=side, level=level, seed=seed), TO_THE_END)
            setup = {"variant": variant, "side": side, "level": level, "seed": seed}
            games.append({"setup": setup, "moves": game.moves, "result": game.result})
    return games


def analyses(url: str) -> list[object]:
    return [
        json.loads(run_tttdb("analyze", board, "--variant", variant, "--json", "--db", url))
        for variant, board in BOARDS
    ]


def public_surface(socket: Path) -> dict[str, object]:
    routines: dict[str, list[str]] = defaultdict(list)
    tables = {}
    with mysql.connector.connect(unix_socket=str(socket), user="root", database="tttdb") as connection:
        cursor: Any = connection.cursor()
        cursor.execute(
            "SELECT r.routine_name, CONCAT(parameter_mode, ' ', parameter_name, ' ', p.data_type) "
            "FROM information_schema.routines AS r LEFT JOIN information_schema.parameters AS p "
            "  ON p.specific_schema = r.routine_schema AND p.specific_name = r.specific_name "
            "WHERE routine_schema = DATABASE() AND LEFT(r.routine_name, 1) <> '_' "
            "ORDER BY r.routine_name, ordinal_position"
        )
        for name, parameter in cursor.fetchall():
            routines[name] += [parameter] if parameter else []
        for table in PUBLIC_TABLES:
            cursor.execute(f"SHOW COLUMNS FROM {table}")
            tables[table] = [column[0] for column in cursor.fetchall()]
    return {"routines": routines, "tables": tables}


def dump_mysql(programs: Path, socket: Path) -> bytes:
    """A dump that any supported server loads, for an account with rights on just one database."""
    options = ["--no-defaults", f"--socket={socket}", "--user=root", "--routines", "--skip-comments"]
    dump = run(programs / "mysqldump", *options, "--set-gtid-purged=OFF", "tttdb")
    dump = re.sub(rb"DEFINER=`root`@`localhost` ", b"", dump)  # Whoever loads it is then the definer.
    return dump.replace(b"utf8mb4_0900_ai_ci", b"utf8mb4_general_ci")  # MariaDB 10.11 lacks the first.


def copy_sqlite(path: Path) -> bytes:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return path.read_bytes()


def write_lines(name: str, records: list[object]) -> None:
    (DATA / name).write_text("".join(f"{json.dumps(record)}\n" for record in records))


def write_data(programs: Path, home: Path) -> None:
    file, socket = home / "tttdb.sqlite", home / "server" / "mysql.sock"
    sqlite_url = f"sqlite:///{file}"

    write_lines("sqlite_games.jsonl", store_games(sqlite_url))
    (DATA / "sqlite.db.xz").write_bytes(lzma.compress(copy_sqlite(file)))
    write_lines("mysql_games.jsonl", store_games("local"))
    (DATA / "mysql.sql.xz").write_bytes(lzma.compress(dump_mysql(programs, socket)))

    seeded = seeded_games(sqlite_url)
    if seeded != seeded_games("local"):
        sys.exit("The two engines played different games from one seed.")
    write_lines("seeded_games.jsonl", seeded)
    write_lines("analyses.jsonl", analyses(sqlite_url))
    (DATA / "surface.json").write_text(json.dumps(public_surface(socket), indent=2) + "\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    programs = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as scratch:
        use_release(Path(scratch))
        home = Path(scratch, "home")
        # On SQLite the player is the login name, and the files should not hold anybody's.
        os.environ.update(TTTDB_HOME=str(home), TTTDB_MYSQLD=str(programs / "mysqld"), LOGNAME="player")
        try:
            write_data(programs, home)
        finally:
            run_tttdb("server", "stop")


if __name__ == "__main__":
    main()
