"""A play-only account and a read-only file cannot migrate, and keep all that their release gave them.

The tests that take `playable` also run as such an account.
"""

from pathlib import Path

from sqlalchemy import make_url

from tests.support.mysql import Client
from tests.upgrade.release import as_released, printed, releases_without, rows
from tttdb import connect


def test_a_player_plays_through_the_old_routines(play_only):
    stored = play_only.game_under_way
    with Client(play_only.url) as client:
        assert client.boards("CALL resume_game(%s)", stored["id"]) == [stored["board"]]
        _, row, col, *_ = client.rows("CALL hint()")[0]
        moved, replied = client.boards("CALL place_x(%s, %s)", row, col)
        assert (moved.count("_"), replied.count("_")) == (6, 5)
        assert client.boards("CALL undo_move()") == [stored["board"]]

        client.rows("CALL game_start(NULL, NULL, NULL, NULL, NULL, NULL, @id)")
        client.rows("CALL game_move(@id, 0, 5)")
        assert client.value("SELECT board FROM games WHERE id = @id") == "o___x____"
        client.rows("CALL game_undo(@id, 2)")
        assert client.value("SELECT board FROM games WHERE id = @id") == "_________"

        client.rows("CALL new_game('notakto', NULL, NULL)")
        client.rows("CALL place_on(2, 1, 3)")
        assert client.rows("SELECT variant, ply FROM games ORDER BY id DESC LIMIT 1") == [("notakto3", 2)]


def test_a_player_resumes_with_the_command_and_leaves_the_schema_alone(play_only, tttdb):
    definitions = rows(play_only.owner_url, "SELECT * FROM definitions ORDER BY name")
    stored = play_only.game_under_way
    cell = stored["board"].index("_") + 1
    tttdb("play", "--resume", stored["id"], "--db", play_only.url, stdin=f"{cell}\nquit\n")
    with connect(play_only.url) as db:
        game = db.game(stored["id"])
        assert list(game.moves[:-1]) == [*stored["moves"], cell]
        assert db.undo(game).board == stored["board"]
    assert play_only.schema_version == play_only.release.schema_version
    assert rows(play_only.owner_url, "SELECT * FROM definitions ORDER BY name") == definitions


def test_a_read_only_file_serves_games_reviews_and_analyses(read_only, tttdb_read_only):
    def check(args, recorded):
        assert as_released(printed(tttdb_read_only(*args, "--json")), recorded) == recorded

    file = Path(make_url(read_only.url).database)
    before = file.read_bytes()
    check(["games"], read_only.listing)
    notakto = next(game for game in read_only.reviews if game["variant"] == "notakto3")
    for game in (read_only.reviews[0], notakto):
        check(["review", game["id"]], [game])
    for position in read_only.release.read("analyses.jsonl"):
        check(["analyze", position["board"], "--variant", position["variant"]], [position])
    assert file.read_bytes() == before


def test_a_read_only_file_is_exported(tttdb_read_only):
    lines = tttdb_read_only("export", "--format", "csv").stdout.splitlines()
    assert lines[:2] == [
        "variant,board,turn,outcome,plies_left,best_move,parent",
        "3x3,_________,x,draw,9,1,",
    ]
    assert len(lines) == 1 + 5478


def test_a_read_only_file_refuses_a_move(read_only, tttdb_read_only):
    assert "must be writable" in tttdb_read_only("play", stdin="5\n", status=1).stderr
    assert read_only.schema_version == read_only.release.schema_version


@releases_without("tttdb standings")
def test_hints_go_on_and_new_features_ask_for_the_owner(play_only, tttdb, tttdb_read_only):
    assert "Best: " in tttdb("play", "--hints", "--db", play_only.url, stdin="hint\n").stdout
    for command in (["play", "--challenge"], ["play", "--join"], ["standings"], ["puzzle"]):
        assert "owner must run `tttdb build`" in tttdb.refusal(*command, "--db", play_only.url, status=1)
    assert "owner must run `tttdb build`" in tttdb_read_only("standings", status=1).stderr


@releases_without("tttdb standings")
def test_the_live_board_does_without_the_level_varied(play_only, tttdb):
    terminal = tttdb.terminal("play", "--db", play_only.url).see("level perfect").send("5\r").see("played a1")
    terminal.send("m").see("hard  perfect").send("khjjjl\r").see("3x3-misere. You are x, level hard")
    terminal.send("mjllll\r").see("4x5-misere is not built yet").send("\x1b").see("Your move")
    refusal = tttdb.refusal("play", "--level", "varied", "--db", play_only.url, status=1)
    assert "owner must run `tttdb build`" in refusal
