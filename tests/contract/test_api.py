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


def test_the_docs_page_runs_and_names_the_whole_api(tmp_path, monkeypatch):
    monkeypatch.setenv("TTTDB_HOME", str(tmp_path))
    monkeypatch.delenv("TTTDB_URL", raising=False)
    page = (ROOT / "docs/python.md").read_text()
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)
    assert [name for name in tttdb.__all__ if f"`{name}" not in page] == []
