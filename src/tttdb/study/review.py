"""A stored game, with each move weighed against the best one."""

from tttdb.game.records import Game, Step
from tttdb.game.variants import VARIANTS, Variant
from tttdb.play.moves import legal_move
from tttdb.tablebase.tablebase import Tablebase


def replay(tablebase: Tablebase, variant: Variant, start: str, cells: tuple[int, ...]) -> list[Step]:
    positions = tablebase.stream(variant, variant.boards_along(start, cells))
    return [
        Step(ply, before, legal_move(before, cell))
        for ply, (before, cell) in enumerate(zip(positions, cells, strict=False), 1)
    ]


def review(tablebase: Tablebase, game: Game) -> list[Step]:
    return replay(tablebase, VARIANTS[game.variant], game.start, game.moves)


def losing_step(steps: list[Step], side: str) -> Step | None:
    """The last move with which `side` walked into a loss. None if it was lost all along."""
    blunders = [
        step for step in steps if step.side == side and step.threw_away and step.move.verdict == "loss"
    ]
    return blunders[-1] if blunders else None
