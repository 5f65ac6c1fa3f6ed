"""Every legal board of a grid of up to 16 cells, picked out of the solver's sheets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tttdb.game.variants import Variant
from tttdb.solver.grid import solve_with_chances
from tttdb.solver.layout import Layout
from tttdb.solver.sheets import Array, Sheets

_NO_LINE = 0xFFFF  # Every cell, which is what is common to no lines at all.


class Layer(NamedTuple):
    """Some legal boards with `marks` marks, as parallel arrays."""

    marks: int
    x: Array
    o: Array
    score: Array  # For the side that has just moved.
    best_move: Array  # A cell; 0 once the game is over.
    last_moves: Array  # A bitboard of the cells that could have been played last.
    lined: Array  # Whether a line has ended the game.


def solve(variant: Variant) -> Iterator[Layer]:
    """From the fullest boards to the empty one. Images are solved apart, as the lowest cell wins ties."""
    shared = _cells_shared_by_lines(variant)
    for boards, score, _, best_move in solve_with_chances(Sheets(Layout(variant, use_symmetry=False))):
        mover, waiter = boards.bitboards(boards.mover), boards.bitboards(boards.waiter)
        in_lines = shared.take(waiter)
        # The side to move has no line, and one move could have made all of the other side's.
        legal = np.flatnonzero((shared.take(mover) == _NO_LINE) & (in_lines != 0))
        mover, waiter, in_lines = mover.take(legal), waiter.take(legal), in_lines.take(legal)
        x, o = (mover, waiter) if boards.mover == "x" else (waiter, mover)
        yield Layer(
            variant.size - boards.sheet.free,
            x.astype(np.uint16),
            o.astype(np.uint16),
            score.take(legal).astype(np.int8),
            best_move.take(legal),
            last_moves=waiter.astype(np.uint16) & in_lines,
            lined=in_lines != _NO_LINE,
        )


def _cells_shared_by_lines(variant: Variant) -> Array:
    """For each bitboard, the cells common to all its lines. Only one of those can have come last."""
    bitboards = np.arange(1 << variant.size, dtype=np.uint16)
    shared = np.full_like(bitboards, _NO_LINE)
    for line in variant.lines:
        shared[(bitboards & line) == line] &= line
    return shared
