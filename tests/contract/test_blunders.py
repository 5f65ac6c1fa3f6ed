"""An account's blunders are remembered on both engines, undone or not."""

from tttdb.notation.options import read_setup
from tttdb.play.connect import open_engine
from tttdb.study.puzzles.history import own_blunders


def play(engine, game, *cells):
    for cell in cells:
        game = engine.undo(game) if cell == "undo" else engine.move(game, cell)
    return game


def test_blunders_come_newest_first_and_once_each(new_url):
    def boards():
        return [blunder.board for blunder in own_blunders(engine.db, engine.tablebase)]

    with open_engine(new_url) as engine:
        play(engine, engine.start(read_setup()), 2, 1, 4, "undo", 4, "undo", 6, "undo", 7)
        assert boards() == ["xxo_o____"]
        undone = engine.db.run("SELECT board, cell FROM undone_moves ORDER BY cell").all()
        assert undone == [("xxo_o____", 4), ("xxo_o____", 6)]

        # Nothing is left of this game's moves. The reply, and a sound move, are nobody's blunder.
        play(engine, engine.start(read_setup(side="o", board="x________")), 2, "undo", 5, "undo")
        assert boards() == ["x________", "xxo_o____"]

        play(engine, engine.start(read_setup(opponent="human", board="xx_oo____")), 9, 7)
        assert boards() == ["xx_oo___x", "xx_oo____", "x________", "xxo_o____"]

        play(engine, engine.start(read_setup()), 2, 1, 4)
        assert boards() == ["xxo_o____", "xx_oo___x", "xx_oo____", "x________"]

        with engine.db.transaction():
            engine.db.run("DELETE FROM games")
        assert engine.db.run("SELECT COUNT(*) FROM undone_moves").scalar() == 0


def test_the_other_sides_blunders_are_not_ones_own(new_url):
    with open_engine(new_url) as engine:
        for seed in range(5):
            game = engine.start(read_setup(level="random", seed=seed))
            while not game.result:
                game = engine.move(
                    game, engine.tablebase.position(read_setup().variant, game.board).best_move
                )
        assert engine.db.run("SELECT COUNT(*) FROM games WHERE result = 'x'").scalar() > 0
        assert list(own_blunders(engine.db, engine.tablebase)) == []
