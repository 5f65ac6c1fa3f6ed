"""Minimax for every board of a variant, as numpy passes over layers.

A layer is all the boards with the same number of marks, and depends only on the next fuller
one, so the work runs from the full board down to the empty one. A layer is a 2-D array: which
of the marks are x (a *pattern*) by which cells are taken, each ranked among the sets of its
size. A move adds one cell to the taken set and slips one bit into the pattern, so a child's
index is two small table lookups, with no hashing or sorting.

What a move is worth is one int32: its score, then the chance of beating a random opponent,
then its bit. The best move is therefore one maximum. Chances are exact: each is scaled by the
product of the opponent's numbers of choices still to come. Illegal boards are solved with the
rest, since no legal board leads to one, and are dropped on the way out.
"""

from collections.abc import Iterator
from functools import cache
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tttdb.game.variants import Variant

Array = NDArray[Any]
Packable = TypeVar("Packable", int, Array)

# A score is for the side to move: WON - n wins in n plies, n - WON loses in n, and 0 draws.
WON = 20
_NO_LINE = 0xFFFF  # Every cell, which is what is common to no lines at all.
_CHANCE_SHIFT = 4  # Below it, the bit of the move.
_SCORE_SHIFT = 25  # A move's chance is at most 15 * 13 * ... * 1, which needs 21 bits.
_MOVE_MASK = (1 << _CHANCE_SHIFT) - 1
_BELOW_SCORE_MASK = (1 << _SCORE_SHIFT) - 1
_BLOCK = 1 << 17  # Moves weighed at a time: few enough to stay in the processor's cache.


class Layer(NamedTuple):
    """The legal boards with `marks` marks, as parallel arrays."""

    marks: int
    x: Array
    o: Array
    score: Array
    best_move: Array  # A cell; 0 once the game is over.
    last_moves: Array  # A bitboard of the cells that could have been played last.


class _Values(NamedTuple):
    """What one layer tells the next emptier one."""

    worth: Array  # Of the move that makes this board, to the side that makes it.
    chance: Array  # That the side to move, playing best moves, beats a random opponent.


def solve(variant: Variant) -> Iterator[Layer]:
    """Every legal board, solved, from the fullest layer to the empty board."""
    shared = _cells_shared_by_lines(variant)
    children = None
    for marks in range(variant.size, -1, -1):
        free = variant.size - marks
        x, o = _bitboards(variant.size, marks)
        mover, waiter = (x, o) if marks % 2 == 0 else (o, x)
        in_lines = shared.take(waiter)
        lined = in_lines != _NO_LINE
        last_moves = waiter & in_lines
        # The side to move has no line, and one move could have made all of the other side's.
        legal = (shared.take(mover) == _NO_LINE) & (in_lines != 0)

        if children is None:  # The full boards: drawn, unless they have a line.
            best, waiter_chance = np.zeros(x.shape, np.int32), np.zeros(x.shape, np.int32)
            best_move = np.zeros(x.shape, np.uint8)
        else:
            best, waiter_chance = _weigh_moves(variant.size, marks, children)
            best_move = variant.size - (best & _MOVE_MASK).astype(np.uint8)

        # A line ends the game, whatever the moves from there would be worth.
        np.putmask(best_move, lined, 0)
        if variant.misere:
            np.putmask(best, lined, _worth(WON, chance=_certainty(free - 1)))
            np.putmask(waiter_chance, lined, 0)
        else:
            np.putmask(best, lined, _worth(-WON, chance=0))
            np.putmask(waiter_chance, lined, _certainty(free))

        score = (best >> _SCORE_SHIFT).astype(np.int8)
        # To the side that moved here the score is the opposite, and one ply further from the end.
        waiter_score = (np.sign(score) - score).astype(np.int32)
        children = _Values(
            worth=_worth(waiter_score, waiter_chance),
            chance=(best & _BELOW_SCORE_MASK) >> _CHANCE_SHIFT,
        )
        keep = np.flatnonzero(legal)
        yield Layer(
            marks, x.take(keep), o.take(keep), score.take(keep), best_move.take(keep), last_moves.take(keep)
        )


def _worth(score: Packable, chance: Packable) -> Packable:
    """A move's worth, with room left below for its bit."""
    return (score << _SCORE_SHIFT) | (chance << _CHANCE_SHIFT)


def _weigh_moves(size: int, marks: int, children: _Values) -> tuple[Array, Array]:
    """For each board, its best move's worth, and the waiting side's chance after a random move."""
    patterns = _child_patterns(marks)
    places, bits = _child_places(size, marks)
    best = np.empty((len(patterns), places.shape[1]), np.int32)
    chance = np.empty_like(best)
    step = max(1, _BLOCK // places.size)

    def gather(values: Array, block: Array) -> Array:
        """[pattern, nth free cell, taken set]: the value of the child that the move makes."""
        by_place = values.take(block, axis=0).reshape(len(block), -1)
        return by_place.take(places, axis=1, mode="wrap")  # No place wraps: this mode is the quickest.

    for start in range(0, len(patterns), step):
        span = slice(start, start + step)
        worths = gather(children.worth, patterns[span])
        worths |= bits
        worths.max(axis=1, out=best[span])
        gather(children.chance, patterns[span]).sum(axis=1, out=chance[span], dtype=np.int32)
    return best, chance


def _child_patterns(marks: int) -> Array:
    """[pattern, slot]: the pattern's rank once the mover's bit is slipped in at that slot."""
    patterns, slots = _patterns(marks)[:, None], np.arange(marks + 1)
    movers_bit = 1 if marks % 2 == 0 else 0  # A pattern has a 1 for each x.
    below = patterns & ((1 << slots) - 1)
    above = patterns - below
    children = (above << 1) | (movers_bit << slots) | below
    ranks: Array = _ranks(marks + 1)[children]
    return ranks


def _child_places(size: int, marks: int) -> tuple[Array, Array]:
    """[nth free cell, taken set]: the child's place in a (slot, taken set) array; and the cell's bit."""
    taken = _sets(size, marks)
    bits = _bits(~taken, size).T
    slots = bits - np.arange(size - marks)[:, None]  # How many taken cells lie below the free one.
    places = slots * len(_sets(size, marks + 1)) + _ranks(size)[taken | (1 << bits)]
    return np.ascontiguousarray(places), np.ascontiguousarray(bits, np.int32)


def _bitboards(size: int, marks: int) -> tuple[Array, Array]:
    """[pattern, taken set]: x's cells and o's."""
    taken, patterns = _sets(size, marks), _patterns(marks)
    cells = (1 << _bits(taken, size).T).astype(np.uint16)
    half = marks // 2  # A table for each half of a pattern is far smaller than one for the whole.
    x = _unions(cells[:half], len(taken))[patterns & ((1 << half) - 1)]
    x |= _unions(cells[half:], len(taken))[patterns >> half]
    return x, x ^ taken.astype(np.uint16)


def _unions(cells: Array, width: int) -> Array:
    """Row n is the union of the rows of `cells` that the bits of n pick."""
    unions = np.zeros((1, width), np.uint16)
    for cell in cells:
        unions = np.concatenate([unions, unions | cell])
    return unions


def _cells_shared_by_lines(variant: Variant) -> Array:
    """For each bitboard, the cells common to all its lines. Only one of those can have come last."""
    bitboards = np.arange(1 << variant.size, dtype=np.uint16)
    shared = np.full_like(bitboards, _NO_LINE)
    for line in variant.lines:
        shared[(bitboards & line) == line] &= line
    return shared


def _certainty(choices: int) -> int:
    """A chance of 1, when the random opponent's next move is one of `choices`."""
    return prod(range(choices, 0, -2))


def _patterns(marks: int) -> Array:
    """Every choice of which marks are x. Since x begins, the odd mark is x's."""
    return _sets(marks, (marks + 1) // 2)


@cache
def _sets(width: int, count: int) -> Array:
    """The numbers of `width` bits with `count` of them set, in order."""
    return np.flatnonzero(np.bitwise_count(np.arange(1 << width, dtype=np.uint16)) == count)


@cache
def _ranks(width: int) -> Array:
    """Each number's place among those with as many bits set."""
    ranks = np.empty(1 << width, np.intp)
    for count in range(width + 1):
        sets = _sets(width, count)
        ranks[sets] = np.arange(len(sets))
    return ranks


def _bits(sets: Array, width: int) -> Array:
    """[set, n]: the set's nth lowest bit."""
    is_set = (sets[:, None] >> np.arange(width)) & 1
    _, bits = np.nonzero(is_set)
    return bits.reshape(len(sets), -1)
