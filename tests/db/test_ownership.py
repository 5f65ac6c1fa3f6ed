"""The installer and the SQL export agree on what is tttdb's own, and on what they must leave alone."""

import io

import pytest

from tests.upgrade.release import FIRST, restore_mysql, restore_sqlite, rows
from tttdb import connect
from tttdb.db import ownership
from tttdb.errors import DatabaseError
from tttdb.export.sql import write_sql

ON_A_SERVER = [pytest.param(way, marks=pytest.mark.mysql) for way in ("mysql", "export")]


class Installer:
    """One way to install or upgrade: tttdb on SQLite, tttdb on MySQL, or the export in the mysql client."""

    def __init__(self, way, server, folder):
        self.way, self.server, self.folder = way, server, folder

    def first_release(self):
        old = restore_mysql(FIRST, self.server) if self.server else restore_sqlite(FIRST, self.folder)
        return old.owner_url

    def refusal(self, url):
        """Empty if all went well."""
        if self.way == "export":
            write_sql(script := io.StringIO(), [])
            loaded = self.server.mysql(url, script.getvalue())
            return loaded.stderr if loaded.returncode else ""
        try:
            with connect(url) as db:
                db.build("notakto")
        except DatabaseError as error:
            return str(error)
        return ""


@pytest.fixture(params=["sqlite", *ON_A_SERVER])
def installer(request, tmp_path):
    server = None if request.param == "sqlite" else request.getfixturevalue("server")
    return Installer(request.param, server, tmp_path)


def test_a_table_is_known_by_its_columns_and_not_by_its_comment(installer):
    url = installer.first_release()
    comment = "COMMENT 'Private. My notes.'" if installer.server else ""
    rows(url, f"CREATE TABLE grid_lines (variant TEXT, lines_drawn INT) {comment}")
    rows(url, "INSERT INTO grid_lines VALUES ('mine', 1)")
    assert "that tttdb did not make" in installer.refusal(url)
    assert rows(url, "SELECT * FROM grid_lines") == [("mine", 1)]

    rows(url, "DROP TABLE grid_lines")
    assert installer.refusal(url) == ""
    if installer.server:
        rows(url, "ALTER TABLE grid_lines COMMENT 'Backed up nightly'")
    rows(url, "ALTER TABLE puzzle_attempts ADD COLUMN note TEXT")
    assert installer.refusal(url) == ""

    rows(url, "DROP TABLE grid_lines")
    rows(url, "CREATE TABLE grid_lines AS SELECT 'mine' AS whose, 1 AS line")
    assert "that tttdb did not make" in installer.refusal(url)
    assert rows(url, "SELECT * FROM grid_lines") == [("mine", 1)]


def test_a_database_that_lost_its_versions_is_still_ours(installer):
    url = installer.first_release()
    games = rows(url, "SELECT id, board FROM games ORDER BY id")
    rows(url, "DROP TABLE tttdb_schema")
    assert installer.refusal(url) == ""
    assert rows(url, "SELECT id, board FROM games ORDER BY id") == games
    assert rows(url, "SELECT COUNT(*) FROM puzzle_attempts") == [(0,)]


def test_one_table_that_looks_like_ours_does_not_make_a_database_ours(tmp_path):
    url = f"sqlite:///{tmp_path}/glossary.db"
    rows(url, "CREATE TABLE definitions (name TEXT, digest TEXT)")
    with pytest.raises(DatabaseError, match="already has a 'definitions' that tttdb did not make"):
        connect(url)


def test_every_table_begins_with_the_columns_read_from_its_migration(engine):
    for table, first in ownership.first_columns(engine.db.dialect).items():
        assert first, table
        assert engine.db.columns(table)[: len(first)] == first, table
