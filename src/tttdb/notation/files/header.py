"""Telling a text file's rows from its header and its titles."""

import re
from collections.abc import Set

from tttdb.notation.files.columns import is_header
from tttdb.notation.files.delimited import board_part, is_skipped
from tttdb.notation.files.records import (
    as_cell,
    holds_whole_board,
    is_board,
    is_mark,
    is_meant_as_board,
    separator_of,
    split_fields,
)
from tttdb.notation.marks import FEWEST_CELLS
from tttdb.notation.question import Question

_FEWEST_MARKS = 3  # In a row of cells, however damaged.
_FEWEST_NAMES = 2  # In a header that is known only by its shape.

WrittenLine = tuple[int, str]  # Its number and its text.


def fields_of(line: str) -> list[str]:
    return split_fields(line, separator_of(line))


def is_row(line: str, defaults: Question, columns: str | None) -> bool:
    """Whether it is data, rather than a title or a header."""
    if is_skipped(line) or _names_columns(line, defaults, columns):
        return False
    fields = fields_of(line)
    marks = sum(1 for cell in map(as_cell, fields) if cell and is_mark(cell, defaults))
    filled = sum(1 for field in fields if field)
    if separator_of(line) != " " and marks >= max(_FEWEST_MARKS, filled / 2):
        return True
    if not marks and _is_padded_title(fields, defaults):
        return False
    opens_quote = line.count('"') % 2 == 1
    return opens_quote or any(is_meant_as_board(text, defaults) for text in {line, board_part(line), *fields})


def find_header(
    top: list[WrittenLine], rows: Set[int], defaults: Question, columns: str | None
) -> WrittenLine | None:
    """Above the first row, the last line that names a board's columns, or else one that fits that row."""
    above, first_row = [], None
    for number, line in top:
        if number not in rows:
            above.append((number, line))
        elif not _is_stray(line, defaults):
            first_row = line
            break
    for number, line in reversed(above):
        if is_header(fields_of(line), columns):
            return number, line
    if first_row is None:
        return None
    names = {(number, line): _count_names(line, first_row) for number, line in above}
    fitting = [each for each in above if names[each] >= _FEWEST_NAMES]
    return max(fitting, key=names.__getitem__, default=None)


def _names_columns(line: str, defaults: Question, columns: str | None) -> bool:
    fields = fields_of(line)
    if not is_header(fields, columns):
        return False
    return len(fields) > 1 or not is_meant_as_board(line, defaults)


def _is_padded_title(fields: list[str], defaults: Question) -> bool:
    """A spreadsheet pads a title with empty fields, which must not be taken for an empty board."""
    return len(fields) >= FEWEST_CELLS and not any(holds_whole_board(field, defaults) for field in fields)


def _is_stray(line: str, defaults: Question) -> bool:
    """Whether it is a lone bad board, which says nothing of where the rows begin."""
    is_one_word = re.fullmatch(r"[\w.-]+", line) is not None
    return is_one_word and not is_board(defaults._replace(board=line))


def _count_names(line: str, row: str) -> int:
    """How many of the row's fields the line names. One with a number in it is a bad row, and names none."""
    separator = separator_of(line)
    names = split_fields(line, separator)
    if separator == " " or len(names) != len(split_fields(row, separator)):
        return 0
    if any(name.strip().isdigit() for name in names):
        return 0
    return sum(1 for name in names if name)
