import doctest

import pytest

import tttdb
from tests.support.mysql import ROOT


def test_a_game_and_an_analysis(url):
    with tttdb.connect(url) as db:
        game = db.move(db.new_game(seed=1), "b2")
        assert (game.board, game.turn) == ("o___x____", "x")
        assert db.analyze(game.board).outcome == "draw"
        assert db.undo(db.move(game, 9)) == game == db.game(game.id)
        for bad in (5, 0, 1.5, None, True, "five"):
            with pytest.raises(tttdb.InputError):
                db.move(game, bad)


def test_games_review_and_build(new_url):
    with tttdb.connect(new_url) as db:
        db.build("3x3-misere")
        game = db.move(db.new_game("3x3-misere"), 1)
        assert db.games() == [game]
        first, reply = db.review(game)
        assert (first.side, first.move.cell, first.threw_away, first.better) == ("x", 1, "draw", [5])
        assert (reply.ply, reply.before.board, reply.threw_away) == (2, "x________", None)


def test_errors_carry_the_sql_number_on_both_engines(url):
    with tttdb.connect(url) as db:
        fresh = db.new_game()
        game = db.move(fresh, 5)
        over = db.move(db.new_game(board="xx_oo____"), 3)
        refusals = {
            31001: lambda: db.move(game, "five"),
            31002: lambda: db.move(game, 10),
            31003: lambda: db.move(game, 5),
            31005: lambda: db.new_game("9x9"),
            31006: lambda: db.new_game("5x5"),
            31007: lambda: db.new_game(side="z"),
            31008: lambda: db.new_game(level="z"),
            31009: lambda: db.new_game(opponent="z"),
            31010: lambda: db.analyze("xxx______"),
            31011: lambda: db.game(10**9),
            31013: lambda: db.move(over, 9),
            31014: lambda: db.move(fresh, 9),
            31015: lambda: db.undo(db.new_game()),
            31017: lambda: db.move(db.new_game(board="xxx______/_________"), 5),
        }
        for number, refused in refusals.items():
            with pytest.raises(tttdb.Error) as error:
                refused()
            assert error.value.number == number


def test_audit_stays_a_function_once_its_package_is_used(sqlite_url):
    for _ in range(2):
        assert (
            tttdb.audit(lambda board, mark: board.index("_") + 1, max_boards=5, db=sqlite_url).boards_asked
            == 5
        )


def test_the_docs_page_runs_and_names_the_whole_api(tmp_path, monkeypatch, copy_vanishing):
    copy_vanishing(tmp_path)
    monkeypatch.setenv("TTTDB_HOME", str(tmp_path))
    monkeypatch.delenv("TTTDB_URL", raising=False)
    page = (ROOT / "docs/python.md").read_text()
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)
    assert [name for name in tttdb.__all__ if f"`{name}" not in page] == []
