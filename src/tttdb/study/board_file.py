"""Finding the boards in a file: one a line, in a `board` column, or one cell a column."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.spelling import BLANKS, is_cell
from tttdb.game.variants import SHAPES
from tttdb.study.analysis import Question
from tttdb.study.text_lines import read_lines

_SEPARATORS = ",;\t|"
_NOT_CELLS = re.compile(
    r"|id|index|unnamed: \d+|class|label|target|result|outcome|winner|notes?|turn|to_move|variant"
)
_CORNER = re.compile(
    r"([tmb])(?:op|iddle|id|ottom)?[-_ ]?([lmcr])(?:eft|iddle|id|entre|enter|ight)?(?:[-_ ]square)?"
)
_NUMBERED = re.compile(r"([a-e])?(?(1)|[a-z_ ]*)([0-9]{1,2})")
_TITLE_LINES = 20  # How far down a header may be.
_QUOTED_LINES = 10  # How many lines a quoted field may span.

Row = tuple[int, Question | InputError]  # With its line number.


class _Header(NamedTuple):
    line: str
    separator: str
    names: list[str]
    board_columns: list[int]


def read_rows(stream: io.BufferedIOBase, defaults: Question) -> Iterator[list[Row]]:
    """Lists of rows as they arrive. A `variant` or `turn` column fills in what `defaults` leaves open."""
    reader = _Reader(defaults)
    for lines in read_lines(stream):
        yield [row for number, line in lines for row in reader.feed(number, line)]
    yield reader.finish()


class _Reader:
    def __init__(self, defaults: Question) -> None:
        self._defaults = defaults
        self._header: _Header | None = None
        self._titles: list[Row] | None = []  # Unreadable lines, held while a header may still follow.
        self._quoted: list[tuple[int, str]] = []  # The lines of a field whose quote is still open.

    def feed(self, number: int, line: str | None) -> list[Row]:
        if line is None:
            return [*self.finish(), (number, InputError("The line is over 4 KiB. Give one board a line."))]
        if self._quoted or (
            self._header and line.count('"') % 2 and _opens_quote(line, self._header.separator)
        ):
            return self._feed_quoted(number, line)
        if not line.strip(_SEPARATORS + ' "\ufeff\u00a0\x1a') or line.startswith(("# ", "```", "sep=")):
            return []
        if self._header and line == self._header.line:
            return []
        if self._titles is not None and (header := _read_header(line)):
            # Until a board has been read, what looked like a header may have been a title.
            above, self._titles, self._header = self._titles, [], header
            return [(at, row) for at, row in above if _meant_as_board(row)]

        row = self._row(line)
        if self._titles is None:
            return [(number, row)]
        self._titles.append((number, row))
        return self.finish() if _is_board(row) or len(self._titles) > _TITLE_LINES else []

    def finish(self) -> list[Row]:
        """Whatever was held back. With no header below them, titles are just bad rows."""
        rows, self._titles = self._titles or [], None
        while self._quoted:
            rows += self._abandon_quote()
        return rows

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
            return Question(_without_header(line), *self._defaults[1:])
        fields = _fields(line, header.separator)
        if len(fields) <= max(header.board_columns) or any(map(str.strip, fields[len(header.names) :])):
            return InputError(f"The row has {len(fields)} fields, and the header has {len(header.names)}.")
        named = dict(zip(header.names, fields, strict=False))
        return Question(
            ",".join(fields[at] for at in header.board_columns),
            self._defaults.variant or named.get("variant", "").strip() or None,
            self._defaults.turn or _turn(named.get("turn") or named.get("to_move", "")),
        )


def _read_header(line: str) -> _Header | None:
    separator = _separator(line)
    names = [name.strip(" '\u00a0").lower() for name in _fields(line, separator)]
    if separator == " " or line[:1] in "[(":
        return None
    if columns := [at for at, name in enumerate(names) if name in ("board", "boards")]:
        return _Header(line, separator, names, columns[:1])

    others = [at for at, name in enumerate(names) if not _NOT_CELLS.fullmatch(name)]
    worded = others if sum(not is_cell(names[at]) for at in others) > len(others) // 2 else []
    for columns in (_in_cell_order(names), worded):
        if size := next((size for size in (len(columns), len(columns) - 1) if size in SHAPES), None):
            return _Header(line, separator, names, columns[:size])  # One more is a class.
    return None


def _in_cell_order(names: list[str]) -> list[int]:
    """The columns whose names say where they go (`top-left`, `TL`, `b2`, `cell5`), whatever their order."""
    places = {}
    for at, name in enumerate(names):
        if corner := _CORNER.fullmatch(name):
            places[at] = "tmb".index(corner[1]), {"l": 0, "r": 2}.get(corner[2], 1)
        elif (numbered := _NUMBERED.fullmatch(name)) and not _NOT_CELLS.fullmatch(name):
            places[at] = int(numbered[2]), ord(numbered[1] or "a")
    distinct = len(set(places.values())) == len(places)
    return sorted(places, key=places.__getitem__) if distinct else []


def _without_header(line: str) -> str:
    """The part of a line that is the board: a class may follow it."""
    separator = _separator(line)
    if (separator == " " and line.count(" ") < 9) or line.lstrip()[:1] in "[(":
        return line
    fields = [field.strip().lower() for field in _fields(line, separator)]
    filled = [field for field in fields if field]
    if not filled or len(filled[0]) >= 9:
        return filled[0] if filled else line
    if BLANKS.intersection(filled) or len(filled) >= 9:
        fields = filled if separator == " " else _trimmed(fields)
    cells = [field for field in fields if len(field) < 2 or is_cell(field)]  # Words are labels.
    if len(cells) in SHAPES and all(map(is_cell, cells)):
        fields = cells
    elif len(fields) - 1 in SHAPES:
        del fields[-1]
    return ",".join(fields) if len(fields) >= 9 else line


def _trimmed(fields: list[str]) -> list[str]:
    filled = [at for at, field in enumerate(fields) if field]
    return fields[filled[0] : filled[-1] + 1]


def _separator(line: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    commonest = max(_SEPARATORS, key=unquoted.count)
    return commonest if commonest in unquoted else " " if " " in unquoted.strip() else ","


def _fields(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=separator == " " or '"' in line))
    except csv.Error:
        return [line]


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
