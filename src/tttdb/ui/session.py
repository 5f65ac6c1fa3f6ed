"""A sitting at the board: the game in hand, and the words that go with it."""

from collections.abc import Callable

from tttdb.db.engine import Engine
from tttdb.db.queries import read_game
from tttdb.errors import StaleGameError
from tttdb.game.records import Game
from tttdb.game.variants import VARIANTS, other, side_to_move
from tttdb.ui.board import Scene


class Session:
    def __init__(self, engine: Engine, game: Game, hints: bool) -> None:
        self.engine = engine
        self.variant = VARIANTS[game.variant]
        self.hints = hints
        self._show(game)

    def play(self, cell: int) -> None:
        self._change(lambda: self.engine.move(self.game, cell))

    def undo(self) -> None:
        self._change(lambda: self.engine.undo(self.game))

    def scene(self, hints: bool = False, cursor: int | None = None) -> Scene:
        last = self.game.moves[-1] if self.game.moves else None
        return Scene(
            self.variant, self.game.board, last, cursor, self.position if hints or self.hints else None
        )

    def title(self) -> str:
        game = self.game
        who = (
            f"You are {self.variant.side_name(game.side)}, level {game.level}"
            if game.level
            else "Two players"
        )
        return f"Game {game.id}: {game.variant}. {who}. {self.variant.rule}"

    def last_move(self) -> str:
        """Who just moved where, or nothing at the start."""
        game = self.game
        if not game.moves:
            return ""
        mover = self._subject(other(side_to_move(game.board)))
        return f"{mover} played {self.variant.cell_name(game.moves[-1])}."

    def to_move(self) -> str:
        side = self.variant.side_name(side_to_move(self.game.board))
        return "Your move" if self.game.level else f"Move for {side}"

    def ending(self) -> list[str]:
        result = self.game.result
        if result in (None, "draw"):
            return ["A draw."] if result else []
        winner = self._subject(str(result))
        return ["You win!" if winner == "You" else f"{winner} wins."]

    def farewell(self) -> str:
        return f"Game {self.game.id} is stored. Continue with: tttdb play --resume {self.game.id}"

    def _subject(self, side: str) -> str:
        if self.game.level:
            return "You" if side == self.game.side else "The computer"
        return self.variant.side_name(side).replace("the", "The")

    def _change(self, action: Callable[[], Game]) -> None:
        try:
            self._show(action())
        except StaleGameError:
            self._show(read_game(self.engine.db, self.game.id))
            raise

    def _show(self, game: Game) -> None:
        self.position = self.engine.position(self.variant, game.board)
        self.game = game
