"""Which of a table's columns could hold the board, going by their names and by what is in them."""

from itertools import groupby
from typing import NamedTuple

from tttdb.errors import InputError, quote
from tttdb.game.variants import SHAPES
from tttdb.notation.files.columns import may_be_cell, move_columns, named_columns
from tttdb.notation.files.layout import Fields
from tttdb.notation.files.records import as_cell, holds_whole_board, is_mark
from tttdb.notation.marks import BLANKS
from tttdb.notation.question import Question

_VALUES_TRIED = 20  # Of a column, to see whether it holds whole boards.
_SHORTEST_INDEX = 4  # Rows. Fewer may be cells that happen to count up.
_SPELLED_BLANKS = (BLANKS | {"0"}) - {""}

_Columns = list[str]


class Candidates(NamedTuple):
    documented: _Columns | None  # What the documented rules give, if they give any.
    others: list[_Columns]


def find_candidates(names: _Columns, table: list[Fields], defaults: Question) -> Candidates:
    named = named_columns(names)
    by_words = [] if named and named[0].isdigit() else named  # Bare numbers may be any column's names.
    if len(named) == 1 or len(by_words) in SHAPES:
        return Candidates(named, [])

    values = {name: [fields[name] for fields in table if name in fields] for name in names}
    whole_boards = [[name] for name in names if _holds_boards(values[name], defaults)]
    cells = _cell_columns(values, defaults)
    runs = _runs(names, list(cells), by_words)
    windows = [window for run in runs for window in _windows(run)]
    has_marks = any(any(column) for column in cells.values())
    if len(whole_boards) == 1 and not (windows and has_marks):
        return Candidates(whole_boards[0], [])
    if not whole_boards and not windows:
        _refuse_moves(names)

    runs_less_a_class = [run[:-1] for run in runs]
    usual = [window for window in windows if window in runs or window in runs_less_a_class]
    documented = max(usual, key=len, default=None)
    return Candidates(documented, [columns for columns in whole_boards + windows if columns != documented])


def _holds_boards(column: list[str], defaults: Question) -> bool:
    tried = column[:_VALUES_TRIED]
    return sum(holds_whole_board(value, defaults) for value in tried) >= len(tried) / 2


def _cell_columns(values: dict[str, list[str]], defaults: Question) -> dict[str, list[str]]:
    """Those that could each be one cell. Where blanks are spelled out, an empty column is only padding."""
    as_cells = {name: list(map(as_cell, column)) for name, column in values.items() if may_be_cell(name)}
    found = {name: cells for name, cells in as_cells.items() if _holds_cells(cells, defaults)}
    if any(_SPELLED_BLANKS.intersection(cells) for cells in found.values()):
        return {name: cells for name, cells in found.items() if any(cells)}
    return found


def _holds_cells(cells: list[str], defaults: Question) -> bool:
    return not _is_index(cells) and sum(is_mark(cell, defaults) for cell in cells) >= len(cells) / 2


def _is_index(cells: list[str]) -> bool:
    countings = [list(map(str, range(first, first + len(cells)))) for first in (0, 1)]
    return len(cells) >= _SHORTEST_INDEX and cells in countings


def _runs(names: _Columns, usable: _Columns, named: _Columns) -> list[_Columns]:
    """The usable columns that belong together: by their names, by their number, or as neighbours."""
    if named:
        return [[name for name in named if name in usable]]
    if len(usable) in SHAPES:
        return [usable]
    return [list(run) for is_usable, run in groupby(names, usable.__contains__) if is_usable]


def _windows(run: _Columns) -> list[_Columns]:
    """Each stretch that is as long as some board."""
    return [run[start : start + size] for size in SHAPES for start in range(len(run) - size + 1)]


def _refuse_moves(names: _Columns) -> None:
    if moves := move_columns(names):
        stem = quote(moves[0].rstrip("0123456789-_ "))
        raise InputError(f"The file lists moves. Add --moves {stem}, and --zero-based if cells count from 0.")
