"""A challenge, a join and a resignation happen exactly once, wherever the connection is lost."""

import pytest
from sqlalchemy import make_url

from tttdb.notation.options import read_setup
from tttdb.play.connect import open_engine


@pytest.fixture(params=["before the call", "before its answer"])
def lose(request, server, monkeypatch):
    """Has the server drop an engine's connection around its next call of a routine."""

    def arrange(engine, routine):
        run, connection = engine.db.run, engine.db.run("SELECT CONNECTION_ID()").scalar()

        def losing(sql, parameters=()):
            if sql.startswith(f"CALL {routine}("):
                monkeypatch.undo()
                if request.param == "before its answer":
                    run(sql, parameters)
                server.root.rows(f"KILL {connection}")
                run("DO SLEEP(5)")
                raise AssertionError("The connection was not lost")
            return run(sql, parameters)

        monkeypatch.setattr(engine.db, "run", losing)

    return arrange


def test_each_change_is_made_once(server, mysql_url, sql, lose):
    """One account has both sides, so the side that resigns must outlive the connection too."""
    url = server.account(make_url(mysql_url).database, "EXECUTE, SELECT")
    with open_engine(url) as first, open_engine(url) as second:
        account = first.db.player
        lose(first, "game_challenge")
        older, newer = (first.challenge(read_setup("3x3"), account) for _ in range(2))
        lose(second, "game_join")
        game = second.join(older.id)
        lose(second, "game_resign")
        assert second.resign(game).resigned
        lose(first, "game_resign")
        first.resign(newer)
    stored = "SELECT id, state, result FROM games JOIN pairings ON game_id = id WHERE player = %s ORDER BY id"
    assert sql.rows(stored, account) == [(older.id, "joined", "x"), (newer.id, "withdrawn", None)]


def test_joining_the_oldest_joins_only_one(server, mysql_url, sql, lose):
    sql.rows("UPDATE pairings SET state = 'withdrawn' WHERE state = 'open'")
    with open_engine(server.account(make_url(mysql_url).database, "EXECUTE, SELECT")) as engine:
        older, newer = (sql.value("CALL challenge(%s, NULL, NULL)", engine.db.player) for _ in range(2))
        lose(engine, "game_join")
        assert engine.join(None).id == older
    assert sql.rows("SELECT id FROM challenges") == [(newer,)]
