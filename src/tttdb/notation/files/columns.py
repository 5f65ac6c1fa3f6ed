"""What the names of a table's columns say about where its board is."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tttdb.errors import InputError, either, quote
from tttdb.notation.marks import FEWEST_CELLS, is_cell

_NOT_A_CELL = re.compile(
    r"unnamed: \d+|(.*[-_ ])?(id|idx|index|class|label|target|result|outcome|winner|notes?|turn"
    r"|variant|player|side|(best|next)?moves?|action|next|best|ply|plies|score|value|depth|game|reward)"
)
_MOVE = re.compile(r"(move|ply|turn)[-_ ]?[0-9]+")
_CORNER = re.compile(
    r"([tmb])(?:op|iddle|id|ottom)?[-_ ]?([lmcr])(?:eft|iddle|id|entre|enter|ight)?(?:[-_ ]square)?"
)
_CELL_NAME = re.compile(r"([a-e])([0-9])")
_NUMBERED = re.compile(r"([a-z_ .-]*)([0-9]{1,2})")


def unique_names(fields: Sequence[str]) -> list[str]:
    """In lower case. A name that is missing or repeated gets its column's number."""
    names: list[str] = []
    for number, field in enumerate(fields, 1):
        name = field.strip(" '\u00a0\ufeff").lower()
        if not name:
            name = f"unnamed: {number}"
        elif name in names:
            name = f"{name} ({number})"
        names.append(name)
    return names


def is_header(fields: Sequence[str], stated: str | None) -> bool:
    """Whether the fields name a board, its cells or a game's moves."""
    names = unique_names(fields)
    if stated and not stated[0].isdigit() and stated.lower().split(",")[0].strip() in names:
        return True
    if {"x", "o"} & set(names) or any("(" in name and is_cell(name.split()[0]) for name in names):
        return False  # A board, perhaps one whose blanks are numbered.
    return bool(named_columns(names) or move_columns(names))


def may_be_cell(name: str) -> bool:
    return not (_NOT_A_CELL.fullmatch(name) or _MOVE.fullmatch(name))


def move_columns(names: Sequence[str]) -> list[str]:
    moves = [name for name in names if _MOVE.fullmatch(name)]
    return moves if len(moves) > 2 else []


def named_columns(names: Sequence[str]) -> list[str]:
    """The `board` column, or else those whose names say where they go (`top-left`, `TL`, `b2`, `cell5`)."""
    if boards := [name for name in names if name in ("board", "boards")]:
        return boards[:1]
    families: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for name in filter(may_be_cell, names):
        if corner := _CORNER.fullmatch(name):
            families["<corners>"][name] = "tmb".index(corner[1]), {"l": 0, "r": 2}.get(corner[2], 1)
        if cell := _CELL_NAME.fullmatch(name):
            families["<cells>"][name] = int(cell[2]), ord(cell[1])
        if numbered := _NUMBERED.fullmatch(name):
            families[numbered[1]][name] = int(numbered[2]), 0
    orders = {
        tuple(sorted(places, key=places.__getitem__))
        for places in families.values()
        if len(set(places.values())) == len(places) >= FEWEST_CELLS
    }
    if len(orders) > 1 and "" in families:
        return []
    longest = [order for order in orders if len(order) == max(map(len, orders))]
    return list(longest[0]) if len(longest) == 1 else []


def stated_columns(stated: str, names: Sequence[str]) -> list[str]:
    """Each part between commas is a name, a number, a range such as 2-10, or the stem of s1, s2..."""
    columns = []
    for part in map(str.strip, stated.lower().split(",")):
        span = re.fullmatch(r"([1-9][0-9]{0,3})(?:-([0-9]{1,4}))?", part)
        if part in names:
            found = [part]
        elif span and int(span[2] or span[1]) <= len(names):
            found = list(names[int(span[1]) - 1 : int(span[2] or span[1])])
        else:
            numbered = [name for name in names if re.fullmatch(re.escape(part) + "[-_ ]?[0-9]{1,2}", name)]
            found = sorted(numbered, key=lambda name: (len(name), name))
        if not found:
            raise InputError(f"No column is {quote(part)}. Choose from {either(map(quote, names), 12)}.")
        columns += found
    return columns
