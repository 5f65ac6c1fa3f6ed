"""An upgraded database is like a new one, and still has all that the release made public."""

import re

import pytest

from tests.upgrade.release import SCHEMA_VERSION, SURFACE, restore_mysql, restore_sqlite, rows
from tttdb import connect
from tttdb.db import sources
from tttdb.play.connect import open_engine

SQLITE_CATALOG = {
    "objects": "SELECT type, name, tbl_name FROM sqlite_master",
    "columns": "SELECT m.name, c.* FROM sqlite_master AS m, pragma_table_info(m.name) AS c",
    "views": "SELECT sql FROM sqlite_master WHERE type = 'view'",
    "migrations": "SELECT version FROM tttdb_schema",
}
MYSQL_CATALOG = {
    "tables and views": """
        SELECT table_name, table_type, table_comment
        FROM information_schema.tables WHERE table_schema = DATABASE()""",
    "columns": """
        SELECT table_name, ordinal_position, column_name, column_type, collation_name, column_comment
        FROM information_schema.columns WHERE table_schema = DATABASE()""",
    # Not of views: whether theirs may be NULL depends on the SQL mode in which a dump is loaded.
    "defaults": """
        SELECT table_name, column_name, is_nullable, column_default
        FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
        WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'""",
    "indexes": """
        SELECT table_name, index_name, seq_in_index, column_name, non_unique
        FROM information_schema.statistics WHERE table_schema = DATABASE()""",
    "routines": """
        SELECT routine_name, security_type, routine_comment
        FROM information_schema.routines WHERE routine_schema = DATABASE()""",
    "parameters": """
        SELECT specific_name, ordinal_position, parameter_mode, parameter_name, data_type
        FROM information_schema.parameters WHERE specific_schema = DATABASE()""",
    "migrations": "SELECT version FROM tttdb_schema",
}


@pytest.fixture(scope="session")
def fresh_mysql(server):
    url = server.new_database()
    connect(url).close()
    return url


def routine_bodies(url):
    """Without comments or spacing, since some mysql clients drop comments as they load a file."""
    query = """
        SELECT routine_name, routine_definition
        FROM information_schema.routines WHERE routine_schema = DATABASE()"""
    return {name: re.sub(r"--.*|/\*M!.*\*/|\s", "", body) for name, body in rows(url, query)}


def assert_alike(url, fresh_url, catalog):
    for part, query in catalog.items():
        assert set(rows(url, query)) == set(rows(fresh_url, query)), part


def test_an_upgraded_file_is_like_a_new_one(opened_sqlite, tmp_path):
    fresh_url = f"sqlite:///{tmp_path}/fresh.db"
    connect(fresh_url).close()
    assert_alike(opened_sqlite.url, fresh_url, SQLITE_CATALOG)


@pytest.mark.parametrize("state", ["opened_mysql", "export_loaded_twice"])
def test_an_upgraded_server_is_like_a_new_one(state, fresh_mysql, request):
    url = request.getfixturevalue(state).owner_url
    assert_alike(url, fresh_mysql, MYSQL_CATALOG)
    assert routine_bodies(url) == routine_bodies(fresh_mysql)


def test_public_tables_keep_their_columns_in_order(upgraded):
    for table, released in SURFACE["tables"].items():
        if upgraded.dialect == "sqlite":
            query = f"SELECT name FROM pragma_table_info('{table}')"
        else:
            query = f"SHOW COLUMNS FROM {table}"
        columns = [row[0] for row in rows(upgraded.url, query)]
        assert columns[: len(released)] == released, table


def test_public_routines_keep_their_parameters(fresh_mysql):
    assert SURFACE["routines"].keys() <= routine_bodies(fresh_mysql).keys()
    parameters = sorted(rows(fresh_mysql, MYSQL_CATALOG["parameters"]))
    for name, released in SURFACE["routines"].items():
        assert [" ".join(words) for routine, _, *words in parameters if routine == name] == released, name


def test_an_upgrade_knows_somebodys_own_view_in_any_case(tmp_path):
    old = restore_sqlite(tmp_path)
    rows(old.url, "CREATE VIEW Standings AS SELECT 'mine'")
    connect(old.url).close()
    assert rows(old.url, "SELECT * FROM standings") == [("mine",)]


@pytest.mark.mysql
def test_an_upgrade_knows_somebodys_own_routine_in_any_case(server):
    old = restore_mysql(server)
    rows(old.url, "CREATE PROCEDURE Resign() SELECT 'mine'")
    connect(old.url).close()
    assert server.mysql(old.url, "CALL resign()").stdout.endswith("mine\n")


@pytest.mark.parametrize("dialect", ["sqlite", pytest.param("mysql", marks=pytest.mark.mysql)])
def test_an_upgrade_never_replaces_somebodys_own_view(dialect, request, tmp_path, tttdb):
    old = (
        restore_sqlite(tmp_path) if dialect == "sqlite" else restore_mysql(request.getfixturevalue("server"))
    )
    rows(old.url, "CREATE VIEW standings AS SELECT 'mine' AS whose")
    with connect(old.url) as db:
        assert db.move(db.new_game(), 5).moves == (5, 1)
    assert "'standings' that tttdb did not make" in tttdb.refusal("build", "--db", old.url, status=1)
    assert (rows(old.url, "SELECT * FROM standings"), old.schema_version) == ([("mine",)], SCHEMA_VERSION)
    assert "Your move: undo" in tttdb("play", "--db", old.url, stdin="b2\nundo\n").stdout
    assert rows(old.url, "SELECT board FROM games ORDER BY id DESC LIMIT 1") == [("_________",)]

    rows(old.url, "DROP VIEW standings")
    tttdb("build", "--db", old.url)
    assert old.schema_version > SCHEMA_VERSION


@pytest.mark.mysql
def test_an_upgrade_never_takes_over_somebodys_own_table(server, tttdb):
    old = restore_mysql(server)
    rows(old.url, "CREATE TABLE grid_lines SELECT 'mine' AS note")
    assert "grid_lines" in tttdb.refusal("build", "--db", old.url, status=1)
    assert "in the way" in server.mysql(old.url, tttdb("export", "--format", "sql").stdout).stderr
    assert rows(old.url, "SELECT * FROM grid_lines") == [("mine",)]


def test_an_upgrade_that_was_cut_short_knows_its_own_tables(new_url):
    connect(new_url).close()
    with open_engine(new_url) as engine:
        engine.db.run("DELETE FROM tttdb_schema WHERE version > 2")
    with open_engine(new_url) as engine:
        assert engine.db.schema_version == sources.migrations("mysql")[-1].version
