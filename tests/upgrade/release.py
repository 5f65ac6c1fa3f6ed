"""What the first release stored and answered, and new copies of its databases.

make_data.py wrote data/. The tests here use only what users have: the public API, the command and SQL.
"""

import getpass
import json
import lzma
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import make_url

from tests.support.mysql import Client

DATA = Path(__file__).parent / "data"
SCHEMA_VERSION = 2


def read_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


SEEDED_GAMES = read_lines("seeded_games.jsonl")
ANALYSES = read_lines("analyses.jsonl")
SURFACE = json.loads((DATA / "surface.json").read_text())


@dataclass(frozen=True)
class OldDatabase:
    """A copy of a database of the release's. Its games belong to `player`, who opens it by `url`."""

    url: str
    owner_url: str
    player: str

    @property
    def dialect(self):
        return make_url(self.url).drivername

    @property
    def reviews(self):
        """What the release's `review --json` printed for each game, oldest first."""
        return [game | {"player": self.player} for game in read_lines(f"{self.dialect}_games.jsonl")]

    @property
    def games(self):
        return [{key: game[key] for key in game if key != "review"} for game in self.reviews]

    @property
    def listing(self):
        """What `games --json` prints: newest first, and only games in which somebody has moved."""
        return [game for game in reversed(self.games) if game["ply"]]

    @property
    def schema_version(self):
        [(version,)] = rows(self.owner_url, "SELECT MAX(version) FROM tttdb_schema")
        return version


def rows(url, sql):
    """Ask either kind of database, with none of tttdb's code, so that nothing is migrated."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            return connection.execute(sql).fetchall()
    with Client(url) as client:
        return client.rows(sql)


def restore_sqlite(folder):
    path, player = folder / "release.db", getpass.getuser()
    path.write_bytes(lzma.decompress((DATA / "sqlite.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE games SET player = ?", [player])
    return OldDatabase(f"sqlite:///{path}", f"sqlite:///{path}", player)


def restore_mysql(server, play_only=False):
    owner_url = server.new_database()
    name = make_url(owner_url).database
    server.root.rows(f"CREATE DATABASE {name}")
    load(server, owner_url, lzma.decompress((DATA / "mysql.sql.xz").read_bytes()).decode())
    url = server.account(name, "EXECUTE, SELECT") if play_only else owner_url
    player = make_url(url).username
    server.root.rows(f"UPDATE {name}.games SET player = %s", player)
    return OldDatabase(url, owner_url, player)


def load(server, url, script):
    result = server.mysql(url, script)
    assert result.returncode == 0, result.stderr


def as_released(found, recorded):
    """`found` without the keys that `recorded` lacks, at any depth: a later release may add keys."""
    if isinstance(found, dict):
        return {key: as_released(found[key], value) for key, value in recorded.items()}
    if isinstance(found, list | tuple):
        return [as_released(*pair) for pair in zip(found, recorded, strict=True)]
    return found
