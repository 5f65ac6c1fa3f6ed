"""Reading a typed move."""

import re

from tttdb.errors import Code, InputError, quote
from tttdb.game.variants import COLUMN_LETTERS, Variant
from tttdb.notation.arguments import as_whole

_NUMBER = r"(-?[0-9]{1,9})"
_PAIR = re.compile(rf"{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}")
_NAME = re.compile(r"(?P<letter>[a-z])[\s,]*(?P<row>[0-9]{1,9})")
_NAME_REVERSED = re.compile(r"(?P<row>[0-9]{1,9})[\s,]*(?P<letter>[a-z])")
_BOARD_FIRST = re.compile(rf"{_NUMBER}(?:[\s,:]+|(?=[a-z][0-9]))(\S.*)")


def read_cell(value: object, variant: Variant, board: str) -> int:
    """A move as a program gives it: a cell's number, text, or a row and a column."""
    if (number := as_whole(value)) is not None:
        return number
    if isinstance(value, tuple | list):
        value = f"({', '.join(map(str, value))})"  # A tuple's own text would spell out numpy's types.
    return read_move(str(value), variant, board)


def read_move(text: str, variant: Variant, board: str = "") -> int:
    """The cell that `text` names: `6`, `2 3`, `(2, 3)`, `23`, `c2` or `2c`.

    In Notakto a board's number comes first, unless `board` has only one left alive.
    """
    typed, number = _unwrap(text.lower()), 1
    if variant.shares_mark:
        number, typed = _split_off_board(text, typed, variant, board)
    row, col = _read_place(text, typed, variant)
    if 1 <= row <= variant.rows and 1 <= col <= variant.cols:
        return variant.cell(number, row, col)
    raise InputError(
        f"{quote(text.strip())} is off the board. Cells are 1 to {variant.size}, rows 1 to {variant.rows}, "
        f"and columns 1 to {variant.cols} (a to {COLUMN_LETTERS[variant.cols - 1]}).",
        Code.OUT_OF_RANGE,
    )


def how_to_move(variant: Variant) -> str:
    if variant.boards > 1:
        return "Type a board's number and then a cell: 2 5, 2 b2, or 2 2 2 (board, row, column)."
    return f"Type a cell: its number ({variant.cell(1, 2, 2)}), its name (b2), or its row and column (2 2)."


def _read_place(text: str, typed: str, variant: Variant) -> tuple[int, int]:
    """A row and a column, on the board or not."""
    if variant.size <= 9 and re.fullmatch("[0-9]{2}", typed):
        return int(typed[0]), int(typed[1])
    if re.fullmatch(_NUMBER, typed):
        row, col = divmod(int(typed) - 1, variant.cols)
        return row + 1, col + 1
    if pair := _PAIR.fullmatch(typed):
        return int(pair[1]), int(pair[2])
    if name := _NAME.fullmatch(typed) or _NAME_REVERSED.fullmatch(typed):
        return int(name["row"]), ord(name["letter"]) - ord("a") + 1
    what = quote(text.strip()) if text.strip() else "An empty line"
    raise InputError(f"{what} is not a move. {how_to_move(variant)}", Code.NOT_A_NUMBER)


def _split_off_board(text: str, typed: str, variant: Variant, board: str) -> tuple[int, str]:
    live = variant.live_boards(board or variant.empty)
    named = _BOARD_FIRST.fullmatch(typed)
    # Two bare numbers are a board and a cell throughout a game, so that `2 2` never changes its meaning.
    row_and_column = _PAIR.fullmatch(typed) and ("," in typed or (variant.boards == 1 and typed[0] != "1"))
    if len(live) == 1 and (not named or row_and_column):
        return live[0], typed
    if not named:
        _read_place(text, typed, variant)  # What is no cell at all is refused as that.
        raise InputError(f"{quote(text.strip())} names no board. {how_to_move(variant)}", Code.NOT_A_NUMBER)
    number, place = named.groups()
    if not 1 <= int(number) <= variant.boards:
        raise InputError(
            f"Board number must be from 1 to {variant.boards}; got '{number}'.", Code.OUT_OF_RANGE
        )
    return int(number), _unwrap(place)


def _unwrap(text: str) -> str:
    """Without the brackets around it, if it has any."""
    text = text.strip()
    for opening, closing in ("()", "[]"):
        if text.startswith(opening) and text.endswith(closing):
            return text[1:-1].strip()
    return text
