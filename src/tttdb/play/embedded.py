"""The engine for SQLite: what `game_start`, `game_move` and `game_undo` do on MySQL."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import bindparam, delete, insert, update

from tttdb.db.tables import game_moves, games
from tttdb.errors import Code, InputError, quote
from tttdb.game.levels import choose
from tttdb.game.records import Game, Move, Position, Setup
from tttdb.game.variants import VARIANTS
from tttdb.play.engine import Engine, check_unchanged, ply_after_undo
from tttdb.play.games import read_game
from tttdb.play.moves import legal_move

_SAVE = update(games).where(games.c.id == bindparam("game_id"))


class EmbeddedEngine(Engine):
    def start(self, setup: Setup) -> Game:
        position = self.tablebase.position(setup.variant, setup.start)
        if position.over:
            raise InputError(
                f"The game on {quote(setup.start, 20)} is over. Start from an unfinished board.",
                Code.GAME_OVER,
            )
        row = {
            "player": self.db.player,
            "variant": setup.variant.name,
            "side": setup.side,
            "level": setup.level,
            "seed": setup.seed,
            "start": setup.start,
            "board": setup.start,
            "ply": 0,
            "started_at": datetime.now(UTC).replace(microsecond=0),
        }
        with self.db.transaction():
            game = read_game(self.db, self.db.execute(insert(games), row).lastrowid)
            return self._save(self._reply(game, position))

    def move(self, game: Game, cell: int) -> Game:
        with self.db.transaction():
            game = self._current(game)
            if game.result:
                raise InputError(f"Game {game.id} is over. Undo a move, or start a new game.", Code.GAME_OVER)
            position = self.tablebase.position(VARIANTS[game.variant], game.board)
            game, position = self._mark(game, legal_move(position, cell))
            return self._save(self._reply(game, position))

    def undo(self, game: Game) -> Game:
        with self.db.transaction():
            game = self._current(game)
            ply = ply_after_undo(game)
            if ply < 0:
                raise InputError("There is no move of yours to undo.", Code.NOTHING_TO_UNDO)
            board = game.board
            for cell in game.moves[ply:]:
                board = VARIANTS[game.variant].put(board, cell, "_")
            self.db.execute(delete(game_moves).where(game_moves.c.game_id == game.id, game_moves.c.ply > ply))
            return self._save(replace(game, board=board, ply=ply, result=None, moves=game.moves[:ply]))

    def _current(self, seen: Game) -> Game:
        game = read_game(self.db, seen.id)
        self.tablebase.check_built(VARIANTS[game.variant])
        check_unchanged(seen, game)
        return game

    def _reply(self, game: Game, position: Position) -> Game:
        if game.level is None or position.turn in (None, game.side):
            return game
        game, _ = self._mark(game, choose(position, game.level, game.seed))
        return game

    def _mark(self, game: Game, move: Move) -> tuple[Game, Position]:
        ply, after = game.ply + 1, self.tablebase.position(VARIANTS[game.variant], move.board)
        self.db.execute(insert(game_moves), {"game_id": game.id, "ply": ply, "cell": move.cell})
        result = after.outcome if after.over else None
        return replace(game, board=move.board, ply=ply, result=result, moves=(*game.moves, move.cell)), after

    def _save(self, game: Game) -> Game:
        self.db.execute(
            _SAVE, {"game_id": game.id, "board": game.board, "ply": game.ply, "result": game.result}
        )
        return game
