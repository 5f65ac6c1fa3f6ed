"""Reading a record from each line, once it is known whether the lines are a table."""

import re
from collections.abc import Iterable, Iterator

from tttdb.errors import InputError
from tttdb.game.variants import SHAPES
from tttdb.notation.files.columns import named_columns, unique_names
from tttdb.notation.files.lines import NumberedLine
from tttdb.notation.files.records import SEPARATORS, Record, as_cell, separator_of, split_fields
from tttdb.notation.marks import BLANKS, FEWEST_CELLS, is_cell

_QUOTED_LINES = 10  # How many lines a quoted field may span.
_TOO_LONG = InputError("The line is over 4 KiB. Give one board a line.")
_UNQUOTED_BRACKET = re.compile(r'[^"]*[\[(]')
_NOT_DATA = re.compile(r"# |```|sep=|%|@|\|( ?:?-{3,}:? ?\|)+ *$")


def is_skipped(line: str) -> bool:
    """Whether it is empty, a comment, a declaration or a Markdown rule."""
    return not line.strip(SEPARATORS + ' "\ufeff\u00a0\x1a') or bool(_NOT_DATA.match(line))


class LineReader:
    """One board a line, each in a spelling and a size of its own."""

    def __init__(self, header: str | None = None) -> None:
        self._header = header
        self._separator = ","
        self._quoted: list[tuple[int, str]] = []  # The lines of a field whose quote is still open.

    def read(self, batches: Iterable[list[NumberedLine]]) -> Iterator[list[Record]]:
        for lines in batches:
            yield [record for number, line in lines for record in self._feed(number, line)]
        yield self._abandon_quotes()

    def _content(self, line: str) -> dict[str, str] | str | InputError:
        return board_part(line)

    def _feed(self, number: int, line: str | None) -> list[Record]:
        if line is None:
            return [*self._abandon_quotes(), Record(number, _TOO_LONG)]
        if self._quoted or (line.count('"') % 2 and self._opens_quote(line)):
            return self._feed_quoted(number, line)
        if line == self._header or is_skipped(line):
            return []
        return [Record(number, self._content(line))]

    def _opens_quote(self, line: str) -> bool:
        return self._header is not None and (line.startswith('"') or f'{self._separator}"' in line)

    def _feed_quoted(self, number: int, line: str) -> list[Record]:
        self._quoted.append((number, line))
        text = "\n".join(part for _, part in self._quoted)
        if text.count('"') % 2:
            return self._abandon_quotes() if len(self._quoted) > _QUOTED_LINES else []
        first, self._quoted = self._quoted[0][0], []
        return self._feed(first, text)

    def _abandon_quotes(self) -> list[Record]:
        records = []
        while self._quoted:
            (first, _), *rest = self._quoted
            self._quoted = []
            records.append(Record(first, InputError("A quote is opened and never closed.")))
            records += [record for number, line in rest for record in self._feed(number, line)]
        return records


class TableReader(LineReader):
    def __init__(
        self, separator: str, names: list[str], header: str | None = None, has_header: bool = True
    ) -> None:
        super().__init__(header)
        self._separator = separator
        self._names = unique_names(names)
        self._has_header = has_header
        named = named_columns(self._names) if has_header else []
        self._fewest_fields = max((self._names.index(name) + 1 for name in named[: max(SHAPES)]), default=0)

    def _content(self, line: str) -> dict[str, str] | str | InputError:
        fields, width = split_fields(line, self._separator), len(self._names)
        if len(fields) != width and not self._has_header:
            if _is_another_kind(len(fields), width):
                return board_part(line)
            if len(fields) < width or fields[-1].strip():
                return InputError(f"The row has {len(fields)} fields, and the others have {width}.")
        if len(fields) < self._fewest_fields or any(map(str.strip, fields[width:])):
            return InputError(f"The row has {len(fields)} fields, and the header has {width}.")
        return dict(zip(self._names, fields, strict=False))


def _is_another_kind(fields: int, width: int) -> bool:
    """Whether a row with so many fields is no damaged one, but a board of another spelling or size."""
    both_are_sizes = fields in SHAPES and width in SHAPES
    return both_are_sizes or fields == 1 or abs(fields - width) > 1


def board_part(line: str) -> str:
    """A line on its own, less any labels around its board."""
    separator = separator_of(line)
    has_fields = line.count(separator) >= (FEWEST_CELLS if separator == " " else 1)
    if not has_fields or _UNQUOTED_BRACKET.match(line):
        return line
    fields = [field.strip().lower() for field in split_fields(line, separator)]
    filled = [at for at, field in enumerate(fields) if field]
    if filled and len(fields[filled[0]]) >= FEWEST_CELLS:
        return fields[filled[0]]
    if filled and (len(filled) >= FEWEST_CELLS or any(fields[at] in BLANKS for at in filled)):
        fields = fields[filled[0] : filled[-1] + 1]
    cells = [field for field in fields if len(field) < 2 or is_cell(as_cell(field))]  # Words are labels.
    if len(cells) in SHAPES:
        fields = cells
    elif len(fields) - 1 in SHAPES:
        del fields[-1]
    return ",".join(fields) if len(fields) >= FEWEST_CELLS else line
