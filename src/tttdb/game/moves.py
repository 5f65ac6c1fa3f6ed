"""Reading a typed move, and saying why a cell cannot be played."""

import re

from tttdb.errors import InputError, quote
from tttdb.game.records import Move, Position
from tttdb.game.variants import COLUMN_LETTERS, VARIANTS, Variant

_NUMBER = r"(-?[0-9]{1,9})"
_PAIR = re.compile(rf"{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}")
_NAME = re.compile(r"([a-z])[\s,]*([0-9]{1,9})|([0-9]{1,9})[\s,]*([a-z])")


def read_move(text: str, variant: Variant) -> int:
    """The cell that `text` names: `6`, `2 3`, `(2, 3)`, `23`, `c2` or `2c`."""
    typed = _unwrap(text.lower())
    if variant.size <= 9 and re.fullmatch("[0-9]{2}", typed):
        typed = " ".join(typed)
    if re.fullmatch(_NUMBER, typed):
        if 1 <= int(typed) <= variant.size:
            return int(typed)
        raise _off_board(text, variant)
    if pair := _PAIR.fullmatch(typed):
        row, col = int(pair[1]), int(pair[2])
    elif name := _NAME.fullmatch(typed):
        row, col = int(name[2] or name[3]), ord(name[1] or name[4]) - ord("a") + 1
    else:
        what = quote(text.strip()) if text.strip() else "An empty line"
        raise InputError(f"{what} is not a move. Type a cell, such as 5, b2 or 2 2 (row, column).")
    if 1 <= row <= variant.rows and 1 <= col <= variant.cols:
        return variant.cell(1, row, col)
    raise _off_board(text, variant)


def legal_move(position: Position, cell: int) -> Move:
    """The move to `cell`, or the same refusal that the stored routines give."""
    if move := position.move(cell):
        return move
    variant = VARIANTS[position.variant]
    if not 1 <= cell <= variant.cells:
        raise InputError(f"Cell must be from 1 to {variant.cells}; got '{cell}'.")
    number, row, col = variant.locate(cell)
    board = position.board.split("/")[number - 1]
    free = " ".join(str(at) for at, mark in enumerate(board, 1) if mark == "_")
    mark = position.board[variant.index(cell)]
    raise InputError(f"Cell {row},{col} already holds {mark}. Free cells: {free}.")


def _unwrap(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]") else text


def _off_board(text: str, variant: Variant) -> InputError:
    return InputError(
        f"{quote(text.strip())} is off the board. Cells are 1 to {variant.size}, rows 1 to {variant.rows}, "
        f"and columns 1 to {variant.cols} (a to {COLUMN_LETTERS[variant.cols - 1]})."
    )
