"""The records of a text file: one board a line, drawn grids, or a table in CSV or ARFF."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby

from tttdb.errors import InputError
from tttdb.game.variants import SHAPES
from tttdb.notation.files.columns import is_header, unique_names
from tttdb.notation.files.lines import NumberedLine
from tttdb.notation.files.records import (
    SAMPLE,
    SEPARATORS,
    Record,
    as_cell,
    is_meant_as_board,
    look_ahead,
    separator_of,
    split_fields,
)
from tttdb.notation.marks import BLANKS, is_cell
from tttdb.notation.question import Question
from tttdb.notation.spelling import AmbiguousError, spell

_TITLE_LINES = 20  # How far down the first row may be.
_QUOTED_LINES = 10  # How many lines a quoted field may span.
_GRID_LINES = 40  # How many lines a drawn grid may have.
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")
_TOO_LONG = InputError("The line is over 4 KiB. Give one board a line.")

_Batches = Iterator[list[NumberedLine]]


def read_text(
    batches: _Batches, defaults: Question, columns: str | None, has_paused: Callable[[], bool], tell: Callable[[str], None]
) -> Iterator[list[Record]]:
    def can_stop(lines: list[NumberedLine]) -> bool:
        has_row = any(line is None or _is_row(line, defaults, columns) for _, line in lines)
        return any(line is None for _, line in lines) or (has_row and has_paused())

    head = look_ahead(batches, can_stop)
    if _has_grids(head[:SAMPLE], defaults):
        return _read_grids(chain([head], batches), defaults)
    reader, head = _choose_reader(head, defaults, columns, tell)
    return reader.read(chain([head], batches))


def _is_skipped(line: str) -> bool:
    """Whether it is empty, a comment, a declaration or a Markdown rule."""
    return (
        not line.strip(SEPARATORS + ' "\ufeff\u00a0\x1a')
        or line.startswith(("# ", "```", "sep=", "%", "@", "|--", "| --", "|:-", "| :-"))
        and (line[0] != "|" or "---" in line)
    )


def _is_row(line: str, defaults: Question, columns: str | None) -> bool:
    """Whether it is data, rather than a title or a header."""
    if _is_skipped(line):
        return False
    fields = split_fields(line, separator_of(line))
    if is_header(fields, columns) and not (len(fields) == 1 and is_meant_as_board(line, defaults)):
        return False
    cells = [cell for cell in map(as_cell, fields) if cell and (is_cell(cell) or cell in (defaults.marks or ()))]
    if separator_of(line) != " " and len(cells) >= 3 and len(cells) * 2 >= sum(map(bool, fields)):
        return True
    if not cells and len(fields) >= 9 and not any(len(field) >= 9 and is_meant_as_board(field, defaults) for field in fields):
        return False  # A title that a spreadsheet has padded is not an empty board.
    return any(is_meant_as_board(text, defaults) for text in {line, _board_part(line), *fields}) or line.count('"') % 2 == 1


def _choose_reader(
    head: list[NumberedLine], defaults: Question, columns: str | None, tell: Callable[[str], None]
) -> tuple["_Lines", list[NumberedLine]]:
    """How to read the file, and its first lines less the titles and the header."""
    attributes = [found for _, line in head if line and (found := _ATTRIBUTE.match(line))]
    if attributes:
        return _Table(",", [found[1] or found[2] or found[3] for found in attributes]), head

    written = [(number, line) for number, line in head[:SAMPLE] if line is not None and not _is_skipped(line)]
    top = written[: _TITLE_LINES + 2]
    rows = {number for number, line in top if _is_row(line, defaults, columns)}
    if header := _find_header(top, rows, defaults, columns):
        number, line = header
        separator = separator_of(line)
        kept = [each for each in head if each[0] > number or each[0] in rows or each[1] is None]
        names = split_fields(line, separator)
        return (_Table(separator, names, line) if len(names) > 1 or columns else _Lines(line)), kept

    titles = [number for number, _ in top if number < min(rows, default=0)]
    if titles:
        tell(f"Passed over line {', '.join(map(str, titles))}: no board is there.")
    lines = [line for number, line in written if number not in titles]
    return _headless_table(lines, defaults, columns) or _Lines(), [each for each in head if each[0] not in titles]


def _find_header(
    top: list[tuple[int, str]], rows: set[int], defaults: Question, columns: str | None
) -> tuple[int, str] | None:
    """Of the lines above the first row, the last that names a board's columns, or has as many as that row."""
    first_row = next(
        (each for each in top if each[0] in rows and not _is_stray(each[1], defaults)), None
    )
    above = [each for each in top if each[0] not in rows and (not first_row or each[0] < first_row[0])]
    for number, line in reversed(above):
        if is_header(split_fields(line, separator_of(line)), columns):
            return number, line
    if first_row and above:
        line = above[-1][1]
        separator = separator_of(line)
        names, fields = split_fields(line, separator), split_fields(first_row[1], separator)
        if separator != " " and sum(map(bool, names)) >= 2 and len(names) == len(fields):
            return above[-1]
    return None


def _is_stray(line: str, defaults: Question) -> bool:
    """Whether it is a lone bad board, which says nothing of where the rows begin."""
    try:
        defaults._replace(board=line).read()
    except InputError:
        return line.isalnum() or re.fullmatch(r"[\w.-]+", line) is not None
    return False


def _headless_table(lines: list[str], defaults: Question, columns: str | None) -> "_Table | None":
    """Lines are a table if nearly all have the same fields, and these are cells or hold a whole board."""
    if not lines or lines[0].lstrip()[:1] in "[(" or "[" in lines[0].split('"')[0]:
        return None
    shapes = Counter((separator_of(line), len(split_fields(line, separator_of(line)))) for line in lines)
    (separator, width), count = shapes.most_common(1)[0]
    fields = {field for line in lines[:5] for field in split_fields(line, separator)}
    has_boards = width > 1 and separator != " " and any(len(field) >= 9 and is_meant_as_board(field, defaults) for field in fields)
    has_cells = width >= 9 and not any("/" in line for line in lines[:5] if len(line) < 4 * width)
    if columns or (count * 3 >= len(lines) * 2 and (has_cells or has_boards)):
        return _Table(separator, [str(number + 1) for number in range(width)], has_header=False)
    return None


class _Lines:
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
        return _board_part(line)

    def _feed(self, number: int, line: str | None) -> list[Record]:
        if line is None:
            return [*self._abandon_quotes(), Record(number, _TOO_LONG)]
        if self._quoted or (line.count('"') % 2 and self._opens_quote(line)):
            return self._feed_quoted(number, line)
        if line == self._header or _is_skipped(line):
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


class _Table(_Lines):
    def __init__(self, separator: str, names: list[str], header: str | None = None, has_header: bool = True) -> None:
        super().__init__(header)
        self._separator = separator
        self._names = unique_names(names)
        self._has_header = has_header

    def _content(self, line: str) -> dict[str, str] | str | InputError:
        fields, width = split_fields(line, self._separator), len(self._names)
        if len(fields) != width and not self._has_header:
            if abs(len(fields) - width) > 1 or {len(fields), width} <= SHAPES.keys() or len(fields) == 1:
                return _board_part(line)  # Not a damaged row, but a board of another spelling or size.
            if len(fields) < width or fields[-1].strip():
                return InputError(f"The row has {len(fields)} fields, and the others have {width}.")
        if any(map(str.strip, fields[width:])):
            return InputError(f"The row has {len(fields)} fields, and the header has {width}.")
        return dict(zip(self._names, fields, strict=False))


def _board_part(line: str) -> str:
    """A line on its own, less any labels around its board."""
    separator = separator_of(line)
    if separator not in line or (separator == " " and line.count(" ") < 9) or re.match(r'[^"]*[\[(]', line):
        return line
    fields = [field.strip().lower() for field in split_fields(line, separator)]
    filled = [at for at, field in enumerate(fields) if field]
    if filled and len(fields[filled[0]]) >= 9:
        return fields[filled[0]]
    if filled and (len(filled) >= 9 or any(fields[at] in BLANKS for at in filled)):
        fields = fields[filled[0] : filled[-1] + 1]
    cells = [field for field in fields if len(field) < 2 or is_cell(as_cell(field))]  # Words are labels.
    if len(cells) in SHAPES:
        fields = cells
    elif len(fields) - 1 in SHAPES:
        del fields[-1]
    return ",".join(fields) if len(fields) >= 9 else line


def _has_grids(lines: list[NumberedLine], defaults: Question) -> bool:
    blocks = [[line or "" for _, line in block] for is_gap, block in groupby(lines, _is_gap) if not is_gap]
    grids = [block for block in blocks if _is_grid(block, defaults)]
    others = (line for block in blocks if block not in grids for line in block)
    return bool(grids) and len(grids) >= sum(_is_whole_board(line, defaults) for line in others)


def _is_gap(numbered: NumberedLine) -> bool:
    line = numbered[1]
    return line is not None and not line.strip() and not 3 <= len(line) <= 5  # Those are rows of spaces.


def _is_whole_board(line: str, defaults: Question) -> bool:
    return bool(re.search("(?i)[xo1]", line)) and _spells(line, defaults)


def _is_grid(block: list[str], defaults: Question) -> bool:
    return 3 <= len(block) <= _GRID_LINES and _spells("\n".join(block), defaults)


def _spells(text: str, defaults: Question) -> bool:
    try:
        spell(text, marks=defaults.marks)
    except InputError as error:
        return isinstance(error, AmbiguousError)
    return True


def _read_grids(batches: Iterable[list[NumberedLine]], defaults: Question) -> Iterator[list[Record]]:
    block: list[NumberedLine] = []
    for lines in chain(batches, [[(0, "")]]):
        records = []
        for line in lines:
            if not _is_gap(line):
                block.append(line)
            if block and (_is_gap(line) or len(block) > _GRID_LINES):
                records += _block_records(block, defaults)
                block = []
        yield records


def _block_records(block: list[NumberedLine], defaults: Question) -> list[Record]:
    """A block is one grid, however bad, unless it is a caption or its lines are boards of their own."""
    lines = [line or "" for _, line in block]
    if not _is_grid(lines, defaults) and any(line is None or _is_whole_board(line, defaults) for _, line in block):
        return list(chain.from_iterable(_Lines().read([block])))
    if len(lines) < 3 and all(re.search(r"(?i)[ac-df-np-wyz]", line) for line in lines):
        return []
    return [Record(block[0][0], "\n".join(lines))]
