import re

import pytest
from sqlalchemy import make_url

from tests.support.mysql import ROOT, Client
from tttdb.classroom.accounts import Players, scratch_database
from tttdb.db.connect import open_database
from tttdb.errors import DeniedError, InputError
from tttdb.progress import SILENT

NO_RIGHT = {1044, 1142}


@pytest.fixture
def database(mysql_url):
    return make_url(mysql_url).database


@pytest.fixture
def players(server, database):
    url = server.private.url.set(database=database).render_as_string(hide_password=False)
    db = open_database(url, SILENT, create=False)
    players = Players(db)
    before = players.names()
    yield players
    players.remove([name for name in players.names() if name not in before])
    db.close()


@pytest.fixture
def log_in(server, database):
    return lambda name, password: Client(server.private.url.set("mysql", name, password, database=database))


def test_what_a_player_may_do(players, log_in, server):
    players.add("a1b")
    with log_in("a_b", players.add("a_b")) as player:
        assert player.boards("CALL place_x(2, 2)")[-1] == "o___x____"
        assert len(player.rows("EXPLAIN FORMAT=TRADITIONAL SELECT * FROM moves")) == 3
        assert "`is_best`" in player.rows("SHOW CREATE VIEW moves")[0][1]
        player.rows("CREATE VIEW scratch_a_b.mine AS SELECT COUNT(*) FROM levels")
        assert player.value("SELECT * FROM scratch_a_b.mine") > 0

        server.root.rows("CREATE TABLE scratch_a1b.secret (a INT)")
        for sql in (
            "SELECT * FROM scratch_a1b.secret",  # An unescaped _ would match it.
            "DELETE FROM games",
            "UPDATE positions SET best_move = 1",
            "CREATE TABLE more (a INT)",
            "CREATE TEMPORARY TABLE games (a INT)",
        ):
            assert player.refusal(sql)[0] in NO_RIGHT


def test_a_player_reads_every_routine_as_it_was_written(players, log_in, sql, server):
    paths = {path.stem: path for path in (ROOT / "sql/mysql/routines").rglob("*.sql")}
    sql.rows("CREATE PROCEDURE not_the_games() SELECT 1")
    with log_in("reader", players.add("reader")) as player:
        assert {name for (name,) in player.rows("CALL show_routine(NULL)")} == paths.keys()
        for name, path in paths.items():
            body = path.read_text().strip().partition("\nBEGIN\n")[2]
            if server.is_mariadb:  # It unwraps the comments that are meant for it.
                body = re.sub(r"/\*M!(.*?)\*/", r"\1", body)
            assert f"BEGIN\n{body}" in player.rows("CALL show_routine(%s)", name.upper())[0][2]
        for name in ("not_the_games", "moves", "hint`", "é", ""):
            assert player.refusal("CALL show_routine(%s)", name)[0] == 31030
    sql.rows("DROP PROCEDURE not_the_games")


@pytest.mark.parametrize("name", ['O\'Br`ien\\ "%s", %', "Zoë@lab.example", "李" * 31 + "é"])
def test_a_name_stays_text_and_its_games_outlive_it(name, players, log_in, sql, server):
    with log_in(name, players.add(name)) as player:
        player.rows(f"CREATE TABLE {scratch_database(name)}.notes (a INT)")
        player.rows("CALL place_x(1, 1)")
    assert name in players.names()
    assert players.newcomers([name, "new", "new"]) == ["new"]

    players.remove([name])
    assert players.newcomers([name]) == [name]
    assert sql.value("SELECT COUNT(*) FROM games WHERE player = %s", name) == 1


def test_names_that_look_alike_get_different_databases():
    names = ["ada l", "ada_l", "Ada_l", "ada-l", "adá_l"]
    assert len({scratch_database(name).lower() for name in names}) == len(names)


def test_what_somebody_else_made_is_left_alone(players, server, database):
    players.add("remade")
    server.root.rows("DROP USER remade")
    server.root.rows("CREATE USER remade")
    server.root.rows(f"GRANT SELECT, EXECUTE, SHOW VIEW ON {database}.* TO remade")
    server.root.rows("CREATE DATABASE scratch_taken")
    players.add("kept")

    for name, message in [
        ("root", "an account 'root'"),
        ("remade", "at the host '%'"),
        ("taken", "a database"),
    ]:
        with pytest.raises(InputError, match=message):
            players.newcomers(["fine", name])
        with pytest.raises(InputError, match="Nothing was removed"):
            players.remove(["kept", name])
    assert "kept" in players.names()


def test_an_account_that_cannot_be_finished_is_not_left_behind(server, database):
    url = server.account(database, "ALL")
    teacher = f"{make_url(url).username}@localhost"
    server.root.rows(f"GRANT CREATE USER, SELECT ON *.* TO {teacher}")
    db = open_database(url, SILENT, create=False)
    with pytest.raises(DeniedError, match="may not manage players"):
        Players(db).add("halfway")
    db.close()
    assert server.root.rows("SELECT User FROM mysql.user WHERE User = 'halfway'") == []


def test_sqlite_has_no_accounts(tttdb, sqlite_url):
    assert "SQLite has no accounts" in tttdb.refusal("players", "list", "--db", sqlite_url)
