"""Which fields of a line hold the board: by a header's names, or by the look of the line."""

import csv
import re
from typing import NamedTuple

from tttdb.game.variants import SHAPES
from tttdb.notation.spelling import BLANKS, is_cell

SEPARATORS = ",;\t|"
_NOT_CELLS = re.compile(
    r"|id|index|unnamed: \d+|class|label|target|result|outcome|winner|notes?|turn|to_move|variant"
)
_CORNER = re.compile(
    r"([tmb])(?:op|iddle|id|ottom)?[-_ ]?([lmcr])(?:eft|iddle|id|entre|enter|ight)?(?:[-_ ]square)?"
)
_NUMBERED = re.compile(r"([a-e])?(?(1)|[a-z_ ]*)([0-9]{1,2})")


class Header(NamedTuple):
    line: str
    separator: str
    names: list[str]
    board_columns: list[int]


def read_header(line: str) -> Header | None:
    separator = _separator(line)
    names = [name.strip(" '\u00a0").lower() for name in split_fields(line, separator)]
    if separator == " " or line[:1] in "[(":
        return None
    if columns := [at for at, name in enumerate(names) if name in ("board", "boards")]:
        return Header(line, separator, names, columns[:1])

    others = [at for at, name in enumerate(names) if not _NOT_CELLS.fullmatch(name)]
    worded = others if sum(not is_cell(names[at]) for at in others) > len(others) // 2 else []
    for columns in (_in_cell_order(names), worded):
        if size := next((size for size in (len(columns), len(columns) - 1) if size in SHAPES), None):
            return Header(line, separator, names, columns[:size])  # One more is a class.
    return None


def _in_cell_order(names: list[str]) -> list[int]:
    """The columns whose names say where they go (`top-left`, `TL`, `b2`, `cell5`), whatever their order."""
    if {"x", "o"} & set(names):
        return []  # A board whose blanks are numbered.
    places = {}
    for at, name in enumerate(names):
        if corner := _CORNER.fullmatch(name):
            places[at] = "tmb".index(corner[1]), {"l": 0, "r": 2}.get(corner[2], 1)
        elif (numbered := _NUMBERED.fullmatch(name)) and not _NOT_CELLS.fullmatch(name):
            places[at] = int(numbered[2]), ord(numbered[1] or "a")
    distinct = len(set(places.values())) == len(places)
    return sorted(places, key=places.__getitem__) if distinct else []


def board_part(line: str) -> str:
    """With no header to go by: the line, less any class or labels."""
    separator = _separator(line)
    if (separator == " " and line.count(" ") < 9) or line.lstrip()[:1] in "[(":
        return line
    fields = [field.strip().lower() for field in split_fields(line, separator)]
    filled = [field for field in fields if field]
    if filled and len(filled[0]) >= 9:
        return filled[0]
    if not any(map(is_cell, filled)):
        return line  # A title's empty fields are not an empty board.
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
    commonest = max(SEPARATORS, key=unquoted.count)
    return commonest if commonest in unquoted else " " if " " in unquoted.strip() else ","


def split_fields(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=separator == " " or '"' in line))
    except csv.Error:
        return [line]
