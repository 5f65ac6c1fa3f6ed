"""What the rules alone say of a board of a plain grid.

A board is *quiet* if nobody has a line, and neither side has a free cell that would complete one. On any
other board the game is over, or the mover wins at once, or he must block. So one line of play leads from it
to the end of the game or to a quiet board, and only the quiet boards' values need to be stored.
"""

from typing import NamedTuple

from tttdb.game.variants import Variant, other
from tttdb.solver.layout import DRAW

_BITS = {"x": str.maketrans("xo_", "100"), "o": str.maketrans("xo_", "010")}


class Quiet(NamedTuple):
    """The quiet board that some forced blocks lead to."""

    board: str
    blocks: int


def settle(variant: Variant, board: str) -> int | Quiet:
    """The waiter's score on a legal board, or else the quiet board that decides it."""
    side, blocks = variant.turn(board), 0
    while True:
        mover, waiter = (int(board.translate(_BITS[each]), 2) for each in (side, other(side)))
        free, threats = board.count("_"), _lacking(variant, waiter, mover)
        if 0 in threats:
            return before_blocks(DRAW + free + 1, blocks)
        if free == 0:
            return DRAW
        if _lacking(variant, mover, waiter):
            return before_blocks(DRAW - free, blocks)
        if not threats:
            return Quiet(board, blocks)
        at = variant.size - threats[0].bit_length()
        board, side, blocks = board[:at] + side + board[at + 1 :], other(side), blocks + 1


def before_blocks(score: int, blocks: int) -> int:
    """The waiter's score, from that of the board that so many forced blocks make. Each changes the waiter."""
    return 2 * DRAW - score if blocks % 2 else score


def _lacking(variant: Variant, own: int, opponents: int) -> list[int]:
    """For each line that a side has, 0. For each that it can complete, the bit of the cell."""
    open_lines = [line & ~own for line in variant.lines if not line & opponents]
    return [cells for cells in open_lines if cells.bit_count() <= 1]
