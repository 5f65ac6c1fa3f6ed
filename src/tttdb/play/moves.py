"""Finding a move among a position's, or saying why a cell cannot be played."""

from tttdb.errors import Code, InputError
from tttdb.game.records import Move, Position
from tttdb.game.variants import VARIANTS


def legal_move(position: Position, cell: int) -> Move:
    """The move to `cell`, or the same refusal that `_refuse_cell` gives in SQL."""
    if move := position.move(cell):
        return move
    variant = VARIANTS[position.variant]
    if not 1 <= cell <= variant.cells:
        raise InputError(f"Cell must be from 1 to {variant.cells}; got '{cell}'.", Code.OUT_OF_RANGE)

    number, row, col = variant.locate(cell)
    live = variant.live_boards(position.board)
    if number not in live:
        numbers = " ".join(map(str, live))
        raise InputError(f"Board {number} is dead: it has a line. Live boards: {numbers}.", Code.DEAD_BOARD)

    where = f"{row},{col} of board {number}" if variant.boards > 1 else f"{row},{col}"
    held = position.board[variant.index(cell)]
    marks = position.board.split("/")[number - 1]
    free = " ".join(str(at) for at, mark in enumerate(marks, 1) if mark == "_")
    raise InputError(f"Cell {where} already holds {held}. Free cells: {free}.", Code.CELL_TAKEN)
