"""Why the moves that a report holds against a bot are wrong."""

from collections.abc import Iterator, Sequence

from tttdb.audit.report import Example, Loss
from tttdb.game.records import Step
from tttdb.game.variants import Variant
from tttdb.play.moves import legal_move
from tttdb.study.review import Lesson, replay, teach
from tttdb.tablebase.tablebase import Tablebase

_AT_A_TIME = 1000  # --all may list more examples than their positions would fit in memory.


def lesson_of(tablebase: Tablebase, variant: Variant, loss: Loss) -> Lesson:
    steps = replay(tablebase, variant, variant.empty, tuple(loss.moves[: loss.losing_ply]))
    return teach(tablebase, steps[-1:])[0]


def lessons_of(tablebase: Tablebase, variant: Variant, examples: Sequence[Example]) -> Iterator[Lesson]:
    """One for each example, about the first of the cells that the bot chose."""
    for first in range(0, len(examples), _AT_A_TIME):
        batch = examples[first : first + _AT_A_TIME]
        positions = tablebase.stream(variant, [example.board for example in batch])
        steps = [
            Step(variant.cells - before.board.count("_") + 1, before, legal_move(before, example.played[0]))
            for example, before in zip(batch, positions, strict=True)
        ]
        yield from teach(tablebase, steps)
