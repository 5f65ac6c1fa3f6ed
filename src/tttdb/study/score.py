"""Grading the moves that a model predicts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tttdb.errors import Error, InputError, either, quote
from tttdb.game.records import Fault, Move, Position
from tttdb.game.variants import VARIANTS
from tttdb.notation.files.boards import Row
from tttdb.notation.files.table import stated_columns
from tttdb.notation.moves import read_answer
from tttdb.notation.question import Question, as_cell
from tttdb.study.analysis import Analyst
from tttdb.tablebase.tablebase import Tablebase

GRADES = ("optimal", "losing_moves", "wins_thrown_away", "illegal")
_GRADE_BY_FAULT = {
    None: "optimal",
    Fault.DELAYED: "optimal",
    Fault.LOSING: "losing_moves",
    Fault.THROWN: "wins_thrown_away",
}
_MOVE_NAMES = re.compile(r"((best|next|predicted|model|chosen)[-_ ]?)?(move|action)|prediction")
_ROW_NAMES = re.compile(r"((move|action)[-_ ]?)?row")
_COLUMN_NAMES = re.compile(r"((move|action)[-_ ]?)?col(umn)?")
_ZERO = re.compile(r"0[0.e+]*")


class Graded(NamedTuple):
    grade: str
    position: Position
    written: str  # The move, as the file has it.
    move: Move | None  # None if it is illegal.

    @property
    def obviousness(self) -> tuple[int, int]:
        """Lower is worse: how soon the move loses, or else the best move ends; then the free cells."""
        telling = self.move if self.move and self.grade == "losing_moves" else self.position.moves[0]
        return telling.plies_left or 0, len(self.position.moves)


class Example(NamedTuple):
    line: int
    graded: Graded


@dataclass
class Score:
    """Each row has one of `GRADES`, unless its game is over or it cannot be read."""

    counts: Counter[str] = field(default_factory=Counter)
    worst: dict[str, Example] = field(default_factory=dict)  # For each grade but `optimal`.
    finished: int = 0
    unread: int = 0
    names_cell_zero: bool = False  # Whether a move was illegal for being 0.

    @property
    def is_empty(self) -> bool:
        return not (self.counts or self.finished or self.unread)

    def add(self, line: int, graded: Graded) -> None:
        self.counts[graded.grade] += 1
        if graded.grade == "optimal":
            return
        worst = self.worst.get(graded.grade)
        if worst is None or graded.obviousness < worst.graded.obviousness:
            self.worst[graded.grade] = Example(line, graded)
        if graded.move is None and _ZERO.fullmatch(graded.written):
            self.names_cell_zero = True


def score_rows(
    tablebase: Tablebase,
    batches: Iterable[list[Row]],
    zero_based: bool,
    tell: Callable[[str], None],
    move_column: str | None = None,
) -> Score:
    """`tell` hears of each row that cannot be read."""
    score, analyst = Score(), Analyst(tablebase)
    columns: list[str] = []
    for rows in batches:
        readable = [row for row in rows if isinstance(row.question, Question)]
        if readable and not columns:
            names = list(dict.fromkeys(name for row in readable for name in row.fields))
            columns = stated_columns(move_column, names) if move_column else _find_moves(names, tell)
        for (line, _, fields), answer in zip(rows, analyst.answer_rows(rows), strict=True):
            if isinstance(answer, Error):
                score.unread += 1
                tell(f"Line {line}: {answer}")
            elif answer.position.over:
                score.finished += 1
            else:
                parts = [fields.get(name, "").strip() for name in columns]
                written = parts[0] if len(parts) == 1 else f"({', '.join(map(as_cell, parts))})"
                score.add(line, _grade(answer.position, written, zero_based))
    return score


def _find_moves(names: list[str], tell: Callable[[str], None]) -> list[str]:
    """The column `move`, or else the only one with such a name, or the only row and column."""
    if "move" in names:
        return ["move"]
    rows, cols = (list(filter(pattern.fullmatch, names)) for pattern in (_ROW_NAMES, _COLUMN_NAMES))
    found = [[name] for name in filter(_MOVE_NAMES.fullmatch, names)] + [
        [row, col] for row in rows for col in cols
    ]
    if len(found) != 1:
        choices = either(quote(",".join(each)) for each in found) if found else "NAME"
        raise InputError(
            f"The file has no `move` column. Name the predicted moves with --move-column {choices}."
        )
    tell(f"Read the moves from {' and '.join(map(quote, found[0]))}.")
    return found[0]


def _grade(position: Position, written: str, zero_based: bool) -> Graded:
    try:
        move = position.move(read_answer(written, VARIANTS[position.variant], position.board, zero_based))
    except InputError:
        move = None
    grade = _GRADE_BY_FAULT[position.fault(move)] if move else "illegal"
    return Graded(grade, position, written, move)
