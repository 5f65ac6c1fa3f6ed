"""The engine for MySQL: the game lives in the stored procedures, and this only calls them."""

from tttdb.game.records import Game, Setup
from tttdb.play.engine import Engine
from tttdb.play.games import read_game


class ProcedureEngine(Engine):
    def start(self, setup: Setup) -> Game:
        self.tablebase.require(setup.variant)
        opponent = "computer" if setup.level else "human"
        self.db.run(
            "CALL game_start(%s, %s, %s, %s, %s, %s, @tttdb_started)",
            (setup.variant.name, setup.side, setup.level, opponent, setup.start, setup.seed),
        )
        return read_game(self.db, self.db.run("SELECT @tttdb_started").scalar_one())

    def move(self, game: Game, cell: int) -> Game:
        self.db.run("CALL game_move(%s, %s, %s)", (game.id, game.ply, cell))
        return read_game(self.db, game.id)

    def undo(self, game: Game) -> Game:
        self.db.run("CALL game_undo(%s, %s)", (game.id, game.ply))
        return read_game(self.db, game.id)
