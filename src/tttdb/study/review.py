"""A stored game, with each move weighed against the best one."""

from typing import NamedTuple

from tttdb.game.records import Game, Step
from tttdb.game.tactics import Cells, Kind, Reason, read_mistake, reason_for
from tttdb.game.variants import VARIANTS, Variant
from tttdb.notation.moves import legal_move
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
    return next(iter(lessons(tablebase, [step])), None)


def lessons(tablebase: Tablebase, steps: list[Step]) -> list[Lesson]:
    """One for each mistake among the moves, which are all of one variant."""
    return teach(tablebase, [step for step in steps if reason_for(step)])


def teach(tablebase: Tablebase, steps: list[Step]) -> list[Lesson]:
    """For moves that are known to be wrong, if only by winning more slowly than they could."""
    if not steps:
        return []
    variant = VARIANTS[steps[0].before.variant]
    reasons = [(step, read_mistake(variant, step.before.board, step.move.cell)) for step in steps]
    deep = [step.move.board for step, reason in reasons if reason.kind == Kind.DEEPER]
    punishments = _best_lines(tablebase, variant, deep)
    return [
        Lesson(step, reason, punishments[step.move.board] if reason.kind == Kind.DEEPER else ())
        for step, reason in reasons
    ]


def lesson_of_loss(tablebase: Tablebase, steps: list[Step], side: str) -> Lesson | None:
    """The move with which `side` lost. If it was lost all along, its last mistake, if it made one."""
    mistakes = [step for step in steps if step.side == side and reason_for(step)]
    return explain(tablebase, losing_step(steps, side) or mistakes[-1]) if mistakes else None


def best_line(tablebase: Tablebase, variant: Variant, board: str) -> Cells:
    """The moves from `board` to the end of the game, with best play by both sides."""
    return _best_lines(tablebase, variant, [board])[board]


def _best_lines(tablebase: Tablebase, variant: Variant, starts: list[str]) -> dict[str, Cells]:
    """The lines are followed side by side, so that many cost as few probes as one."""
    lines: dict[str, Cells] = dict.fromkeys(starts, ())
    reached = {start: start for start in starts}
    while reached:
        positions = zip(reached, tablebase.stream(variant, reached.values()), strict=True)
        best = {start: position.moves[0] for start, position in positions if position.moves}
        lines |= {start: (*lines[start], move.cell) for start, move in best.items()}
        reached = {start: move.board for start, move in best.items()}
    return lines


def replay(tablebase: Tablebase, variant: Variant, start: str, cells: tuple[int, ...]) -> list[Step]:
    positions = tablebase.stream(variant, variant.boards_along(start, cells))
    return [
        Step(ply, before, legal_move(before, cell))
        for ply, (before, cell) in enumerate(zip(positions, cells, strict=False), 1)
    ]


def review_game(tablebase: Tablebase, game: Game) -> list[Step]:
    return replay(tablebase, VARIANTS[game.variant], game.start, game.moves)


def losing_step(steps: list[Step], side: str) -> Step | None:
    """The last move with which `side` walked into a loss. None if it was lost all along."""
    blunders = [
        step for step in steps if step.side == side and step.threw_away and step.move.verdict == "loss"
    ]
    return blunders[-1] if blunders else None
