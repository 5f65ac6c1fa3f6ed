"""Telling from its first lines what a text file is: one board a line, grids, or a CSV or ARFF table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from tttdb.errors import InputError
from tttdb.notation.files.columns import is_header
from tttdb.notation.files.delimited import LineReader, TableReader, board_part, is_skipped
from tttdb.notation.files.grids import has_grids, read_grids
from tttdb.notation.files.lines import NumberedLine
from tttdb.notation.files.records import (
    SAMPLE,
    Record,
    as_cell,
    is_meant_as_board,
    look_ahead,
    separator_of,
    split_fields,
)
from tttdb.notation.marks import is_cell
from tttdb.notation.question import Question

_TITLE_LINES = 20  # How far down the first row may be.
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")

_Batches = Iterator[list[NumberedLine]]


def read_text(
    batches: _Batches,
    defaults: Question,
    columns: str | None,
    has_paused: Callable[[], bool],
    tell: Callable[[str], None],
) -> Iterator[list[Record]]:
    def can_stop(lines: list[NumberedLine]) -> bool:
        has_row = any(line is None or _is_row(line, defaults, columns) for _, line in lines)
        return any(line is None for _, line in lines) or (has_row and has_paused())

    head = look_ahead(batches, can_stop)
    if has_grids(head[:SAMPLE], defaults):
        return read_grids(chain([head], batches), defaults)
    reader, head = _choose_reader(head, defaults, columns, tell)
    return reader.read(chain([head], batches))


def _is_row(line: str, defaults: Question, columns: str | None) -> bool:
    """Whether it is data, rather than a title or a header."""
    if is_skipped(line):
        return False
    fields = split_fields(line, separator_of(line))
    if is_header(fields, columns) and not (len(fields) == 1 and is_meant_as_board(line, defaults)):
        return False
    cells = [
        cell for cell in map(as_cell, fields) if cell and (is_cell(cell) or cell in (defaults.marks or ()))
    ]
    if separator_of(line) != " " and len(cells) >= 3 and len(cells) * 2 >= sum(map(bool, fields)):
        return True
    if (
        not cells
        and len(fields) >= 9
        and not any(len(field) >= 9 and is_meant_as_board(field, defaults) for field in fields)
    ):
        return False  # A title that a spreadsheet has padded is not an empty board.
    return (
        any(is_meant_as_board(text, defaults) for text in {line, board_part(line), *fields})
        or line.count('"') % 2 == 1
    )


def _choose_reader(
    head: list[NumberedLine], defaults: Question, columns: str | None, tell: Callable[[str], None]
) -> tuple[LineReader, list[NumberedLine]]:
    """How to read the file, and its first lines less the titles and the header."""
    attributes = [found for _, line in head if line and (found := _ATTRIBUTE.match(line))]
    if attributes:
        return TableReader(",", [found[1] or found[2] or found[3] for found in attributes]), head

    written = [(number, line) for number, line in head[:SAMPLE] if line is not None and not is_skipped(line)]
    top = written[: _TITLE_LINES + 2]
    rows = {number for number, line in top if _is_row(line, defaults, columns)}
    if header := _find_header(top, rows, defaults, columns):
        number, line = header
        separator = separator_of(line)
        kept = [each for each in head if each[0] > number or each[0] in rows or each[1] is None]
        names = split_fields(line, separator)
        return (TableReader(separator, names, line) if len(names) > 1 or columns else LineReader(line)), kept

    titles = [number for number, _ in top if number < min(rows, default=0)]
    if titles:
        tell(f"Passed over line {', '.join(map(str, titles))}: no board is there.")
    lines = [line for number, line in written if number not in titles]
    return _headless_table(lines, defaults, columns) or LineReader(), [
        each for each in head if each[0] not in titles
    ]


def _find_header(
    top: list[tuple[int, str]], rows: set[int], defaults: Question, columns: str | None
) -> tuple[int, str] | None:
    """Above the first row, the last line that names a board's columns, or else one that fits that row."""
    first_row = next((each for each in top if each[0] in rows and not _is_stray(each[1], defaults)), None)
    above = [each for each in top if each[0] not in rows and (not first_row or each[0] < first_row[0])]
    for number, line in reversed(above):
        if is_header(split_fields(line, separator_of(line)), columns):
            return number, line
    if not first_row:
        return None
    fitting = [each for each in above if _count_names(each[1], first_row[1]) >= 2]
    return max(fitting, key=lambda each: _count_names(each[1], first_row[1]), default=None)


def _count_names(line: str, row: str) -> int:
    """How many of the row's fields the line names. One with a number in it is a bad row, and names none."""
    separator = separator_of(line)
    names = split_fields(line, separator)
    if separator == " " or len(names) != len(split_fields(row, separator)):
        return 0
    return 0 if any(name.strip().isdigit() for name in names) else sum(map(bool, names))


def _is_stray(line: str, defaults: Question) -> bool:
    """Whether it is a lone bad board, which says nothing of where the rows begin."""
    try:
        defaults._replace(board=line).read()
    except InputError:
        return line.isalnum() or re.fullmatch(r"[\w.-]+", line) is not None
    return False


def _headless_table(lines: list[str], defaults: Question, columns: str | None) -> TableReader | None:
    """Lines are a table if nearly all have the same fields, and these are cells or hold a whole board."""
    if not lines or lines[0].lstrip()[:1] in "[(" or "[" in lines[0].split('"')[0]:
        return None
    shapes = Counter((separator_of(line), len(split_fields(line, separator_of(line)))) for line in lines)
    (separator, width), count = shapes.most_common(1)[0]
    fields = {field for line in lines[:5] for field in split_fields(line, separator)}
    has_boards = (
        width > 1
        and separator != " "
        and any(len(field) >= 9 and is_meant_as_board(field, defaults) for field in fields)
    )
    has_cells = width >= 9 and not any("/" in line for line in lines[:5] if len(line) < 4 * width)
    if columns or (count * 3 >= len(lines) * 2 and (has_cells or has_boards)):
        return TableReader(separator, [str(number + 1) for number in range(width)], has_header=False)
    return None
