"""From a board as somebody wrote it to a string of x, o and _. Whether it is legal comes later.

There are three steps: strip the decoration, find the rows and columns, and read the marks. A step that cannot
tell two readings apart passes both on. Exactly one must come out as a board.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from tttdb.errors import InputError, either
from tttdb.game.variants import SHAPES
from tttdb.notation.decoration import undecorated, unlabelled
from tttdb.notation.grid import Grid, find_grids, is_shape
from tttdb.notation.marks import BLANKS, NUMBER, Marks, as_stated, as_usual, is_cell, not_a_mark, plain

_STAND_INS = "\ue000\ue001\ue002"  # Private characters, for stated marks that are words or punctuation.


class Spelling(NamedTuple):
    board: str
    note: str | None = None  # A guess that the user should hear of.


class AmbiguousError(InputError):
    """The text is a board in more than one way."""


def spell(text: str, sizes: Collection[int] = SHAPES.keys(), marks: Marks | None = None) -> Spelling:
    if marks is None and len(text) in sizes and not text.strip("xo_"):
        return Spelling(text)
    text = plain(text)
    if marks:
        text, marks = _with_stand_ins(text, marks)
    results = [result for bare in undecorated(text) for result in _readings(bare, sizes, marks)]
    spellings = list(dict.fromkeys(result for result in results if isinstance(result, Spelling)))
    if len(spellings) > 1:
        boards = [f"{each.board} ({'x'.join(map(str, SHAPES[len(each.board)]))})" for each in spellings]
        raise AmbiguousError(f"That could be {either(boards)}. Say which with --variant.")
    if not spellings:
        raise next(result for result in results if isinstance(result, InputError))
    return spellings[0]


def _with_stand_ins(text: str, marks: Marks) -> tuple[str, Marks]:
    """One character for each mark that would otherwise be split up, or taken for a rule."""
    stand_ins = {
        mark: stand_in
        for mark, stand_in in zip(marks, _STAND_INS, strict=True)
        if not _reads_as_one_cell(mark, marks)
    }
    if stand_ins:
        pattern = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
        text = re.sub(pattern, lambda found: stand_ins[found[0]], text)
    return text, Marks(*(stand_ins.get(mark, mark) for mark in marks))


def _reads_as_one_cell(mark: str, marks: Marks) -> bool:
    is_letter = len(mark) == 1 and mark.isalpha()
    is_usual_blank = mark == marks.blank and mark in BLANKS
    return is_letter or is_usual_blank or bool(NUMBER.fullmatch(mark))


def _readings(text: str, sizes: Collection[int], marks: Marks | None) -> list[Spelling | InputError]:
    """What could be labels is read as cells first, unless both the rows and the columns have them."""
    bare, surely_labelled = unlabelled(text)
    results = []
    for each in [bare] if surely_labelled else dict.fromkeys([text, bare]):
        for grid in find_grids(each):
            results.append(_reading(grid, sizes, marks))
        if any(isinstance(result, Spelling) for result in results):
            break
    return results


def _reading(grid: Grid, sizes: Collection[int], marks: Marks | None) -> Spelling | InputError:
    cells = [cell for row in grid for cell in row]
    if unknown := [cell for cell in cells if not is_cell(cell) and cell not in (marks or ())]:
        return not_a_mark(unknown[0])
    if len(cells) not in sizes:
        return InputError(
            f"That is {len(cells)} cells; a board has {either(map(str, sizes), len(sizes))}, as in x________."
        )
    if not is_shape(grid):
        height, width = SHAPES[len(cells)]
        lengths = ", ".join(str(len(row)) for row in grid)
        return InputError(
            f"Its rows have {lengths} cells; a board of {len(cells)} is {height} rows of {width}."
        )
    try:
        return Spelling(as_stated(cells, marks)) if marks else Spelling(*as_usual(cells))
    except InputError as error:
        return error
