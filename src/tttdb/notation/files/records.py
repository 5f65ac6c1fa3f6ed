"""What every format is first read as: numbered records of named fields."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from tttdb.errors import InputError
from tttdb.notation.marks import FEWEST_CELLS, is_cell, plain, whole_number
from tttdb.notation.question import Question

SAMPLE = 200  # How many of a file's first rows decide how it is read.
SEPARATORS = ",;\t|"
_FEWEST_MARKS = 5  # In a text that is meant as a board.
_SHARE_OF_MARKS = 0.75
_Item = TypeVar("_Item")


class Record(NamedTuple):
    line: int
    content: dict[str, str] | str | InputError  # A table's fields, or else the text of one board.


def look_ahead(batches: Iterator[list[_Item]], can_stop: Callable[[list[_Item]], bool]) -> list[_Item]:
    """Take the first items: a whole sample, unless the file ends or `can_stop` says that fewer must do."""
    items: list[_Item] = []
    for batch in batches:
        items += batch
        if len(items) >= SAMPLE or can_stop(items):
            break
    return items


def is_board(question: Question) -> bool:
    with suppress(InputError):
        return bool(question.read())
    return False


def is_meant_as_board(text: str, defaults: Question) -> bool:
    """Whether it is a board, or mostly marks, which no title or name is."""
    if is_board(defaults._replace(board=text)):
        return True
    text = plain(text)
    for mark in filter(None, defaults.marks or ()):
        text = text.replace(mark, "x")
    words = [whole_number(word) for word in re.findall(r"""[^\s,;|/\[\]()'"]+""", text)]
    cells = [cell for word in words for cell in ([word] if is_cell(word) else word)]
    marks = [cell for cell in cells if is_cell(cell)]
    is_mostly_marks = len(marks) >= _FEWEST_MARKS and len(marks) > len(cells) * _SHARE_OF_MARKS
    return is_mostly_marks and _has_sides(marks)


def _has_sides(marks: list[str]) -> bool:
    """Whether they hold an x or an o, or are a whole board in numbers. Dashes alone are a rule."""
    used = set(marks)
    if used & {"x", "o"}:
        return True
    return len(marks) >= FEWEST_CELLS and used <= {"0", "1", "-1", "2", "-"} and used != {"-"}


def holds_whole_board(field: str, defaults: Question) -> bool:
    return len(field) >= FEWEST_CELLS and is_meant_as_board(field, defaults)


def is_mark(cell: str, defaults: Question) -> bool:
    """Whether it is a usual mark or a stated one. A blank counts."""
    return is_cell(cell) or cell in (defaults.marks or ())


def separator_of(line: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    commonest = max(SEPARATORS, key=unquoted.count)
    if commonest in unquoted:
        return commonest
    return " " if " " in unquoted.strip() else ","


def split_fields(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split() if separator == " " else line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]


def as_cell(field: str) -> str:
    return whole_number(plain(field).strip(" \t'"))
