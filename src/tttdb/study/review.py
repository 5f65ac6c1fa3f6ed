"""A stored game, with each move weighed against the best one."""

from typing import NamedTuple

from tttdb.game.records import Game, Move, Position
from tttdb.game.variants import VARIANTS, Variant, side_to_move
from tttdb.play.engine import Engine
from tttdb.play.moves import legal_move


class Step(NamedTuple):
    """One move of a game, and the position in which it was made."""

    ply: int
    before: Position
    move: Move

    @property
    def side(self) -> str:
        return side_to_move(self.before.board)

    @property
    def threw_away(self) -> str | None:
        """`win` or `draw`, if the side had one and this move gave it up."""
        best = self.before.moves[0].verdict
        return best if best != self.move.verdict else None

    @property
    def better(self) -> list[int]:
        """The cells that would have kept what was thrown away, best first."""
        return [move.cell for move in self.before.moves if move.verdict == self.threw_away]


def replay(engine: Engine, variant: Variant, start: str, cells: tuple[int, ...]) -> list[Step]:
    positions = engine.stream(variant, variant.boards_along(start, cells))
    return [
        Step(ply, before, legal_move(before, cell))
        for ply, (before, cell) in enumerate(zip(positions, cells, strict=False), 1)
    ]


def review(engine: Engine, game: Game) -> list[Step]:
    return replay(engine, VARIANTS[game.variant], game.start, game.moves)


def losing_step(steps: list[Step], side: str) -> Step | None:
    """The last move with which `side` walked into a loss. None if it was lost all along."""
    blunders = [
        step for step in steps if step.side == side and step.threw_away and step.move.verdict == "loss"
    ]
    return blunders[-1] if blunders else None
