"""Telling from its first lines what a text file is: one board a line, grids, or a CSV or ARFF table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Set
from fractions import Fraction
from itertools import chain

from tttdb.notation.files.delimited import LineReader, TableReader, is_skipped
from tttdb.notation.files.grids import has_grids, read_grids
from tttdb.notation.files.header import WrittenLine, fields_of, find_header, is_row
from tttdb.notation.files.lines import NumberedLine
from tttdb.notation.files.records import (
    SAMPLE,
    Record,
    holds_whole_board,
    look_ahead,
    separator_of,
    split_fields,
)
from tttdb.notation.marks import FEWEST_CELLS
from tttdb.notation.question import Question

_TITLE_LINES = 20  # How many may stand above the header.
_TOP_LINES = _TITLE_LINES + 2  # With the header and the first row.
_LINES_LOOKED_INTO = 5  # To see what the fields of a table without a header hold.
_SAME_SHAPE = Fraction(2, 3)  # The share of such a table's lines that must have the same fields.
_WIDEST_CELL = 4  # Characters, with its separator.
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")


def read_text(
    batches: Iterator[list[NumberedLine]],
    defaults: Question,
    columns: str | None,
    has_paused: Callable[[], bool],
    tell: Callable[[str], None],
) -> Iterator[list[Record]]:
    def can_stop(lines: list[NumberedLine]) -> bool:
        whole = [line for _, line in lines if line is not None]
        if len(whole) < len(lines):  # A line that is too long may never end.
            return True
        return any(is_row(line, defaults, columns) for line in whole) and has_paused()

    head = look_ahead(batches, can_stop)
    if has_grids(head[:SAMPLE], defaults):
        return read_grids(chain([head], batches), defaults)
    reader, head = _choose_reader(head, defaults, columns, tell)
    return reader.read(chain([head], batches))


def _choose_reader(
    head: list[NumberedLine], defaults: Question, columns: str | None, tell: Callable[[str], None]
) -> tuple[LineReader, list[NumberedLine]]:
    """How to read the file, and its first lines less the titles and the header."""
    if attributes := _arff_attributes(head):
        return TableReader(",", attributes), head

    written = [(number, line) for number, line in head[:SAMPLE] if line is not None and not is_skipped(line)]
    top = written[:_TOP_LINES]
    rows = {number for number, line in top if is_row(line, defaults, columns)}
    if header := find_header(top, rows, defaults, columns):
        return _reader_under(header, columns), _without_heading(head, header, rows)

    titles = [number for number, _ in top if number < min(rows, default=0)]
    if titles:
        tell(f"Passed over line {', '.join(map(str, titles))}: no board is there.")
    lines = [line for number, line in written if number not in titles]
    reader = _table_without_header(lines, defaults, columns) or LineReader()
    return reader, [(number, line) for number, line in head if number not in titles]


def _arff_attributes(head: list[NumberedLine]) -> list[str]:
    matches = [_ATTRIBUTE.match(line) for _, line in head if line]
    return ["".join(match.groups("")) for match in matches if match]


def _reader_under(header: WrittenLine, columns: str | None) -> LineReader:
    _, line = header
    names = fields_of(line)
    if len(names) > 1 or columns:
        return TableReader(separator_of(line), names, line)
    return LineReader(line)


def _without_heading(head: list[NumberedLine], header: WrittenLine, rows: Set[int]) -> list[NumberedLine]:
    """A bad row above the header is kept, so that it is reported."""
    header_number, _ = header
    heading = {number for number, line in head if number <= header_number and line is not None} - rows
    return [(number, line) for number, line in head if number not in heading]


def _table_without_header(lines: list[str], defaults: Question, columns: str | None) -> TableReader | None:
    """Lines are a table if most have the same fields, and these are cells or hold a whole board."""
    if not lines or _is_list(lines[0]):
        return None
    shapes = Counter((separator_of(line), len(fields_of(line))) for line in lines)
    [((separator, width), alike)] = shapes.most_common(1)
    first = lines[:_LINES_LOOKED_INTO]
    has_boards = _are_cells(first, width) or _have_board_field(first, separator, width, defaults)
    if columns or (has_boards and alike >= _SAME_SHAPE * len(lines)):
        return TableReader(separator, [str(number) for number in range(1, width + 1)], has_header=False)
    return None


def _is_list(line: str) -> bool:
    before_quotes, _, _ = line.partition('"')
    return line.lstrip()[:1] in "[(" or "[" in before_quotes


def _are_cells(lines: list[str], width: int) -> bool:
    """A slash among short fields parts one board's rows. In a longer line it belongs to a label."""
    short = [line for line in lines if len(line) < _WIDEST_CELL * width]
    return width >= FEWEST_CELLS and not any("/" in line for line in short)


def _have_board_field(lines: list[str], separator: str, width: int, defaults: Question) -> bool:
    if width <= 1 or separator == " ":
        return False
    fields = {field for line in lines for field in split_fields(line, separator)}
    return any(holds_whole_board(field, defaults) for field in fields)
