"""One way to read a file's records: which columns hold the board, and what its marks mean."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tttdb.errors import InputError, quote
from tttdb.notation.boards import Reading
from tttdb.notation.marks import BLANKS, Marks
from tttdb.notation.question import Question

Fields = dict[str, str]
Sample = Sequence[Fields | str]  # A file's first rows: a table's, or else one board's text each.


class Layout(NamedTuple):
    columns: tuple[str, ...]  # Empty where the records are not a table's.
    defaults: Question

    def question(self, content: Fields | str) -> Question | InputError:
        """A `variant` or `turn` column fills in what the defaults leave open."""
        if isinstance(content, str):
            return self.defaults._replace(board=content)
        if missing := [name for name in self.columns if name not in content]:
            return InputError(f"The row has {len(content)} fields, and none for column {quote(missing[0])}.")
        if len(self.columns) == 1:
            board = content[self.columns[0]]
        elif self._spells_blanks and not all(content[name].strip() for name in self.columns):
            return InputError("A cell is empty, but this table writes its blanks as a number.")
        else:
            board = ",".join([content[name].strip() or "_" for name in self.columns])
        return self.defaults._replace(
            board=board,
            variant=self.defaults.variant or content.get("variant", "").strip() or None,
            turn=self.defaults.turn or _side_to_move(content),
        )

    def with_marks(self, marks: Marks) -> "Layout":
        return self._replace(defaults=self.defaults._replace(marks=marks))

    def texts(self, sample: Sample) -> list[str]:
        """The boards as they are written, good or bad."""
        return [question.board for question in self._questions(sample)]

    def readings(self, sample: Sample) -> list[Reading]:
        """The boards that can come up."""
        found = []
        for question in self._questions(sample):
            with suppress(InputError):
                found.append(question.read())
        return found

    def _questions(self, sample: Sample) -> list[Question]:
        return [question for question in map(self.question, sample) if isinstance(question, Question)]

    @property
    def _spells_blanks(self) -> bool:
        marks = self.defaults.marks
        return marks is not None and marks.blank.lstrip("-").isdigit()


def _side_to_move(fields: Fields) -> str | None:
    side = fields.get("turn") or fields.get("to_move", "")
    counts_turns = side.strip().isdigit()
    return None if counts_turns or side.strip().lower() in BLANKS else side
