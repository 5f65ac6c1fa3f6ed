"""From a board as somebody wrote it to a string of x, o and _. Whether it is legal comes later."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tttdb.errors import InputError, either, quote
from tttdb.game.variants import SHAPES

BLANKS = frozenset(["", *"_.-*b#?", "none", "null", "nil", "undefined", "nan", "empty", "blank"])
_LOOKALIKES = {
    **dict.fromkeys("\u00d7\u2715\u2716\u2717\u274c\u0445\uff58", "x"),
    **dict.fromkeys("\u25cb\u25ef\u2b55\u043e\uff4f", "o"),
    **dict.fromkeys("\u00b7\u2022\u2b1c", "_"),
    **dict.fromkeys("\u2013\u2014\u2212─═", "-"),
    **dict.fromkeys("\u2018\u2019\u201c\u201d`", '"'),
    **dict.fromkeys("┼┌┐└┘├┤┬┴", "+"),
    **dict.fromkeys("│║", "|"),
    **dict.fromkeys("\r\ufeff\ufe0f\u200b"),
    "\u00a0": " ",
}
_PLAIN = str.maketrans(_LOOKALIKES)
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([\])}])|([^\s,;\[\](){}'"]+)""")
_NUMBER = re.compile(r"[-+]?[0-9]{1,2}")

_Rows = list[list[str]]


class Spelling(NamedTuple):
    board: str
    note: str | None = None  # A guess that the user should hear of.


def spell(text: str, sizes: Collection[int] = SHAPES.keys()) -> Spelling:
    rows = _rows(text.lower().translate(_PLAIN))
    cells = [cell for row in rows for cell in row]
    if unknown := [cell for cell in cells if not is_cell(cell)]:
        raise _not_a_mark(unknown[0])
    if len(cells) not in sizes:
        raise InputError(
            f"That is {len(cells)} cells; a board has {either(map(str, sizes))}, as in x________."
        )
    height, width = SHAPES[len(cells)]
    if len(rows) > 1 and [len(row) for row in rows] != [width] * height:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise InputError(
            f"Its rows have {lengths} cells; a board of {len(cells)} is {height} rows of {width}."
        )
    return _marks(cells)


def is_cell(word: str) -> bool:
    return word in BLANKS or word in ("x", "o") or bool(_NUMBER.fullmatch(word))


def _rows(text: str) -> _Rows:
    text = _without_labels(text)
    if re.fullmatch(r"(\s*\[[^][,]?\]){9,}\s*", text):  # [X][ ][O]
        return [[cell.strip() for cell in re.findall(r"\[(.?)\]", line)] for line in text.strip().split("\n")]
    if "|" in text:
        return _drawn(text)
    if re.search(r"[\[({]", text):
        return _listed(text)
    lines = re.split(r"[\n/]", text.strip("\n\"'"))
    if len(lines) > 4 and all(map(_is_rule, lines[1::2])):
        lines = lines[::2]
    rows = [row for row in map(_split, lines) if row]
    if re.fullmatch(r"[xo \n/]+", text.strip("\"'")) and sum(map(len, rows)) not in SHAPES:
        # Spaces may be the blanks. On one line, only nine characters are clear enough for that.
        characters = sum(map(len, lines))
        if characters == 9 or (len(lines) > 1 and characters in SHAPES):
            return [list(line.replace(" ", "_")) for line in lines]
    return rows


def _without_labels(text: str) -> str:
    """Take away a heading of column letters or numbers, if each row below begins with its own number."""
    heading, _, body = text.strip("\n").partition("\n")
    if not re.fullmatch(r"\s*(a\s+b\s+c|1\s+2\s+3|0\s+1\s+2)(\s+[de345])*\s*", heading):
        return text
    labels = "".join(re.findall(r"(?m)^ *([0-4]) ", body))
    return re.sub(r"(?m)^ *[0-4] ", " ", body) if labels in ("123", "1234", "012", "0123") else text


def _split(line: str) -> list[str]:
    if not re.search(r"[,;\t]", line.strip(" ")):
        return _cells(line.split())
    fields = [field.strip(" \"'") for field in re.split(r"[,;\t]", line)]
    # An empty field is a blank, unless blanks are spelled out or cells are run together.
    if any(field in BLANKS or len(field) > 2 for field in fields if field):
        while not fields[0]:
            del fields[0]
        while not fields[-1]:
            del fields[-1]
    return _cells(fields)


def _cells(words: list[str]) -> list[str]:
    """A word is one cell, or a run of them."""
    return [cell for word in words for cell in ([word] if is_cell(word) else word)]


def _listed(text: str) -> _Rows:
    """Lists as Python, JSON and numpy print them."""
    rows: _Rows = [[]]
    for single, double, bracket, word in _LIST_ITEM.findall(
        re.sub(r"^\s*(np\.)?array|dtype=[^)]*", "", text)
    ):
        if bracket:
            rows.append([])
        elif word:
            rows[-1] += _cells([re.sub(r"(?<=[0-9])\.0*$", "", word)])
        else:
            rows[-1] += [cell.strip() for cell in _cells([single or double])]
    return [row for row in rows if row]


def _drawn(text: str) -> _Rows:
    """A grid with uprights: drawn by hand, by a program, by the mysql client or by tttdb."""
    lines = [line for line in text.split("\n") if line.strip()]
    ruled_like_mysql = _is_rule(lines[0]) and sum(map(_is_rule, lines)) == 3
    lines = [line for line in lines if not _is_rule(line)]
    if len(lines) > 4 and all(re.fullmatch(r"[-_=| ]+", line) for line in lines[1::2]):
        lines = lines[::2]  # Rules with uprights in them.

    rows = [line.split("|") for line in lines]
    if rows and all(len(row) == 3 and len(row[1]) >= 3 and not (row[0] + row[2]).strip() for row in rows):
        return _rows("\n".join(row[1] for row in rows))  # Uprights on the outside only.
    padded = all(row[0] and row[-1] for row in rows)
    if not padded and all(len(row) >= 5 and not (row[0] + row[-1]).strip() for row in rows):
        rows = [row[1:-1] for row in rows]  # A border.
    rows = [
        _cells([re.sub(r"^[(\[*]\s*(\w+)\s*[)\]*]$", r"\1", cell.strip()) for cell in row]) for row in rows
    ]
    return rows[1:] if _has_heading(rows, ruled_like_mysql) else rows


def _is_rule(line: str) -> bool:
    return bool(re.fullmatch(r"[-_=+:\s]+", line) or (re.fullmatch(r"[-=+:|\s]+", line) and "--" in line))


def _has_heading(rows: _Rows, ruled_like_mysql: bool) -> bool:
    """Whether a first row of 1, 2, 3... names the columns, rather than numbering blank cells."""
    if len(rows) < 4 or rows[0] != list("12345"[: len(rows[0])]):
        return False
    rest = {cell for row in rows[1:] for cell in row}
    if any(cell.isdigit() for cell in rest):
        return False
    return (len(rows), len(rows[0])) != (4, 4) or bool(rest & BLANKS) or ruled_like_mysql


def _marks(cells: list[str]) -> Spelling:
    numbers = {at: int(cell) for at, cell in enumerate(cells) if _NUMBER.fullmatch(cell)}
    values, letters, blanks = set(numbers.values()), {"x", "o"} & set(cells), BLANKS & set(cells)
    note = None
    if values != {0} and not blanks and {number - at for at, number in numbers.items()} in ({0}, {1}):
        meaning = dict.fromkeys(values, "_")  # Blanks show their cell's number.
    elif not values:
        meaning = {}
    elif not letters and (values <= {1, -1, 0} or values <= {1, 2, 0}) and not (blanks and 0 in values):
        meaning = {1: "x", -1: "o", 2: "o", 0: "_"}
        note = (
            f"Read 1 as x, {-1 if -1 in values else 2 if 2 in values else '-1 or 2'} as o, and 0 as a blank."
        )
    elif values != {0}:
        raise _not_a_mark(str(next(number for number in numbers.values() if number)))
    elif bool(blanks) == ("o" in letters):
        raise InputError("0 could be o or a blank. Write o for the mark and _ for a blank.")
    else:
        meaning = {0: "o" if blanks else "_"}
    marks = [
        meaning[numbers[at]] if at in numbers else "_" if cell in BLANKS else cell
        for at, cell in enumerate(cells)
    ]
    return Spelling("".join(marks), note)


def _not_a_mark(word: str) -> InputError:
    return InputError(f"{quote(word)} is not a mark. Write x, o, and _ for a blank, as in x___o____.")
