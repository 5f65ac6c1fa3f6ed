"""Finding the boards in a file: one a line, in a `board` column, or one cell a column."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto

from tttdb.errors import InputError
from tttdb.notation.files.columns import SEPARATORS, Header, board_part, read_header, split_fields
from tttdb.notation.files.lines import read_lines
from tttdb.notation.question import Question
from tttdb.notation.spelling import BLANKS, is_cell

_TITLE_LINES = 20  # How far down a header may be.
_QUOTED_LINES = 10  # How many lines a quoted field may span.

Row = tuple[int, Question | InputError]  # With its line number.


def read_rows(stream: io.BufferedIOBase, defaults: Question) -> Iterator[list[Row]]:
    """Lists of rows as they arrive. A `variant` or `turn` column fills in what `defaults` leaves open."""
    reader = _Reader(defaults)
    for lines in read_lines(stream):
        yield [row for number, line in lines for row in reader.feed(number, line)]
    yield reader.finish()


class _Stage(Enum):
    OPENING = auto()  # No board has been read, so a header may still come.
    TITLES = auto()  # Unreadable lines are held back: they are titles if a header follows.
    BODY = auto()  # Every line is a row.


class _Reader:
    def __init__(self, defaults: Question) -> None:
        self._defaults = defaults
        self._header: Header | None = None
        self._stage = _Stage.OPENING
        self._titles: list[Row] = []
        self._quoted: list[tuple[int, str]] = []  # The lines of a field whose quote is still open.

    def feed(self, number: int, line: str | None) -> list[Row]:
        if line is None:
            return [*self.finish(), (number, InputError("The line is over 4 KiB. Give one board a line."))]
        if self._quoted or (
            self._header and line.count('"') % 2 and _opens_quote(line, self._header.separator)
        ):
            return self._feed_quoted(number, line)
        if not line.strip(SEPARATORS + ' "\ufeff\u00a0\x1a') or line.startswith(("# ", "```", "sep=")):
            return []
        if self._header and line == self._header.line:
            return []
        if self._stage is _Stage.BODY:
            return [(number, self._row(line))]
        if header := read_header(line):
            return self._take_header(header)
        return self._feed_before_body(number, self._row(line))

    def finish(self) -> list[Row]:
        """Whatever was held back. With no header below them, titles are just bad rows."""
        rows, self._titles = self._titles, []
        self._stage = _Stage.BODY
        while self._quoted:
            rows += self._abandon_quote()
        return rows

    def _take_header(self, header: Header) -> list[Row]:
        """It replaces any earlier one: until a board is read, what looked like a header may be a title."""
        bad_boards = [(number, row) for number, row in self._titles if _meant_as_board(row)]
        self._header = header
        self._titles = []
        self._stage = _Stage.OPENING
        return bad_boards

    def _feed_before_body(self, number: int, row: Question | InputError) -> list[Row]:
        if _is_board(row):
            self._titles.append((number, row))
            return self.finish()
        if self._stage is _Stage.OPENING and _meant_as_board(row):
            return [(number, row)]  # No line above it is held, so it need not wait its turn.
        self._stage = _Stage.TITLES
        self._titles.append((number, row))
        return self.finish() if len(self._titles) > _TITLE_LINES else []

    def _feed_quoted(self, number: int, line: str) -> list[Row]:
        self._quoted.append((number, line))
        text = "\n".join(part for _, part in self._quoted)
        if text.count('"') % 2:
            return self._abandon_quote() if len(self._quoted) > _QUOTED_LINES else []
        first, self._quoted = self._quoted[0][0], []
        return self.feed(first, text)

    def _abandon_quote(self) -> list[Row]:
        (first, _), *rest = self._quoted
        self._quoted = []
        error = InputError("A quote is opened and never closed.")
        return [(first, error), *(row for number, line in rest for row in self.feed(number, line))]

    def _row(self, line: str) -> Question | InputError:
        header = self._header
        if header is None or len(header.names) == 1:
            return self._defaults._replace(board=board_part(line))
        fields = split_fields(line, header.separator)
        if len(fields) <= max(header.board_columns) or any(map(str.strip, fields[len(header.names) :])):
            return InputError(f"The row has {len(fields)} fields, and the header has {len(header.names)}.")
        named = dict(zip(header.names, fields, strict=False))
        return Question(
            ",".join(fields[at] for at in header.board_columns),
            self._defaults.variant or named.get("variant", "").strip() or None,
            self._defaults.turn or _turn(named.get("turn") or named.get("to_move", "")),
        )


def _opens_quote(line: str, separator: str) -> bool:
    return line.startswith('"') or f'{separator}"' in line


def _turn(field: str) -> str | None:
    return None if field.strip().lower() in BLANKS else field


def _is_board(row: Question | InputError) -> bool:
    with suppress(InputError):
        return isinstance(row, Question) and bool(row.read())
    return False


def _meant_as_board(row: Question | InputError) -> bool:
    """Whether an unreadable line is mostly marks, which no title is."""
    text = re.sub(r"[\s,]", "", row.board.lower()) if isinstance(row, Question) else ""
    return bool(re.search("[xo]", text)) and sum(map(is_cell, text)) > max(5, len(text) * 3 // 4)
