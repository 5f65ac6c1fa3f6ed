"""No setting of the server's changes what tttdb does, or what the routines do for a person."""

from contextlib import contextmanager

import pytest

import tttdb
from tests.support.mysql import Client

AWKWARD = {
    "autocommit": 0,
    "sql_safe_updates": 1,
    "sql_select_limit": 1,
    "max_join_size": 1,
    "group_concat_max_len": 4,
    "max_sort_length": 64,
    "div_precision_increment": 0,
    "sql_auto_is_null": 1,
    "time_zone": "+13:00",
    "default_storage_engine": "MyISAM",
    "sql_mode": "ANSI,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH",
}


@contextmanager
def set_globally(server, settings):
    before = {name: server.root.value(f"SELECT @@GLOBAL.{name}") for name in settings}
    try:
        for name, value in settings.items():
            server.root.rows(f"SET GLOBAL {name} = %s", value)
        yield
    finally:
        for name, value in before.items():
            server.root.rows(f"SET GLOBAL {name} = %s", value)


def play(url):
    with tttdb.connect(url) as db:
        for variant in ("3x3", "notakto"):
            game = db.move(db.new_game(variant, level="medium", seed=3), 5)
            with pytest.raises(tttdb.InputError) as refusal:
                db.move(game, 5)
            game = db.undo(db.move(game, db.analyze(game.board).best_move))
            with tttdb.connect(url) as other:
                assert other.games()[0] == game
            yield game.moves, str(refusal.value), db.review(game)


@pytest.mark.parametrize(
    ("completion", "isolation"), [("CHAIN", "SERIALIZABLE"), ("RELEASE", "READ-UNCOMMITTED")]
)
def test_installing_building_and_playing(server, sqlite_url, completion, isolation):
    url = server.new_database()
    level = "tx_isolation" if server.is_mariadb else "transaction_isolation"
    with set_globally(server, AWKWARD | {"completion_type": completion, level: isolation}):
        assert list(play(url)) == list(play(sqlite_url))


@pytest.mark.parametrize("completion", ["CHAIN", "RELEASE"])
def test_a_person_in_the_client(server, mysql_url, sql, completion):
    # With autocommit off, committing is up to the person. The join size is that of `mysql --safe-updates`.
    settings = AWKWARD | {"completion_type": completion, "autocommit": 1, "max_join_size": 1_000_000}
    with Client(mysql_url) as person:
        for name, value in settings.items():
            person.rows(f"SET SESSION {name} = %s", value)
        assert person.boards("CALL place_x(2, 2)") == ["____x____", "o___x____"]
        assert person.refusal("CALL place_x(2, 2)")[1].endswith("Free cells: 1,2 1,3 2,1 2,3 3,1 3,2 3,3.")
        assert len(person.rows("CALL hint()")) == 7
        person.rows("CALL place_x(3, 3)")
        person.rows("CALL undo_move()")
        stored = "SELECT board, UTC_TIMESTAMP() < started_at FROM games WHERE id = %s"
        assert sql.rows(stored, person.value("SELECT @tttdb_game")) == [("o___x____", 0)]
        assert {name: person.value(f"SELECT @@{name}") for name in settings if name != "sql_mode"} == {
            name: value for name, value in settings.items() if name != "sql_mode"
        }
