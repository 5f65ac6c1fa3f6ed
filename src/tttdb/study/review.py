"""A stored game, with each move weighed against the best one."""

from typing import NamedTuple

from tttdb.game.records import Game, Step
from tttdb.game.tactics import Cells, Kind, Reason, reason_for
from tttdb.game.variants import VARIANTS, Variant
from tttdb.play.moves import legal_move
from tttdb.tablebase.tablebase import Tablebase


class Lesson(NamedTuple):
    """A mistake, and why it is one."""

    step: Step
    reason: Reason
    punishment: Cells  # Best play after it, to the end. It is looked up only for a deeper reason.

    @property
    def marked(self) -> frozenset[int]:
        """The cells to point at: the lines at stake, or else the reply."""
        return self.reason.marked or frozenset(self.punishment[:1])


def explain(tablebase: Tablebase, step: Step) -> Lesson | None:
    """None if the move is no mistake."""
    reason = reason_for(step)
    if reason is None:
        return None
    variant = VARIANTS[step.before.variant]
    punishment = best_line(tablebase, variant, step.move.board) if reason.kind == Kind.DEEPER else ()
    return Lesson(step, reason, punishment)


def lessons(tablebase: Tablebase, steps: list[Step]) -> list[Lesson]:
    return [lesson for step in steps if (lesson := explain(tablebase, step))]


def lesson_of_loss(tablebase: Tablebase, steps: list[Step], side: str) -> Lesson | None:
    """The move with which `side` lost. If it was lost all along, its last mistake, if it made one."""
    mistakes = [step for step in steps if step.side == side and reason_for(step)]
    return explain(tablebase, losing_step(steps, side) or mistakes[-1]) if mistakes else None


def best_line(tablebase: Tablebase, variant: Variant, board: str) -> Cells:
    """The moves from `board` to the end of the game, with best play by both sides."""
    cells = []
    while moves := tablebase.position(variant, board).moves:
        cells.append(moves[0].cell)
        board = moves[0].board
    return tuple(cells)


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
