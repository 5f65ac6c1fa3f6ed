"""Finding the boards in a file: one a line, in a `board` column, or one cell a column."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.spelling import BLANKS, is_cell
from tttdb.game.variants import SHAPES
from tttdb.study.analysis import Question
from tttdb.study.text_lines import read_lines

_SEPARATORS = ",;\t|"
_NOT_CELLS = re.compile(
    r"|id|index|unnamed: \d+|class|label|target|result|outcome|winner|notes?|turn|variant"
)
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
        if self._header:
            return [] if line == self._header.line else [(number, self._under_header(line, self._header))]
        question = Question(_without_header(line), *self._defaults[1:])
        if self._titles is None:
            return [(number, question)]

        self._header = _read_header(line)
        if self._header:
            self._titles = None
            return []
        self._titles.append((number, question))
        return self.finish() if _is_board(question) or len(self._titles) > _TITLE_LINES else []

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

    def _under_header(self, line: str, header: _Header) -> Question | InputError:
        if header.names in (["board"], ["boards"]):
            return self._defaults._replace(board=_without_header(line))
        fields = _fields(line, header.separator)
        if len(fields) <= header.board_columns[-1] or any(map(str.strip, fields[len(header.names) :])):
            return InputError(f"The row has {len(fields)} fields, and the header has {len(header.names)}.")
        named = dict(zip(header.names, fields, strict=False))
        return Question(
            ",".join(fields[at] for at in header.board_columns),
            self._defaults.variant or named.get("variant", "").strip() or None,
            self._defaults.turn or _turn(named.get("turn", "")),
        )


def _read_header(line: str) -> _Header | None:
    separator = _separator(line)
    names = [name.strip(" '\u00a0").lower() for name in _fields(line, separator)]
    if columns := [at for at, name in enumerate(names) if name in ("board", "boards")]:
        return _Header(line, separator, names, columns[:1])

    columns = [at for at, name in enumerate(names) if not _NOT_CELLS.fullmatch(name)]
    words = sum(not is_cell(names[at]) for at in columns)
    numbered = "".join(names[at] for at in columns[:9]) in ("123456789", "012345678")
    size = next((size for size in (len(columns), len(columns) - 1) if size in SHAPES), None)
    if size and separator != " " and line[:1] not in "[(" and (numbered or words > size // 2):
        return _Header(line, separator, names, _in_cell_order(names, columns[:size]))
    return None


def _in_cell_order(names: list[str], columns: list[int]) -> list[int]:
    """Columns whose names say where they go (`top-left`, `TL`, `b2`, `cell5`) may come in any order."""
    places = {}
    for at in columns:
        if corner := re.fullmatch(r"([tmb])(?:op|iddle|ottom)?[-_ ]?([lmcr])[a-z]*[-_ a-z]*", names[at]):
            places[at] = "tmb".index(corner[1]), {"l": 0, "r": 2}.get(corner[2], 1)
        elif numbered := re.fullmatch(r"([a-e])?(?(1)|\D*)([0-9]{1,2})", names[at]):
            places[at] = int(numbered[2]), ord(numbered[1] or "a")
    return sorted(columns, key=places.__getitem__) if len(set(places.values())) == len(columns) else columns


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


def _is_board(question: Question) -> bool:
    try:
        question.read()
    except InputError:
        return False
    return True
