"""The solver's layers as the rows of `positions`: in key order, eight bytes each."""

from collections.abc import Iterable
from fractions import Fraction
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from tttdb.game.records import Summary
from tttdb.game.variants import SIDES, Variant, other
from tttdb.solver.grid import WON, Array, Layer, solve

# In a key a cell is two bits, ordered as the databases order the text.
_MARKS = b"_ox"
_FOUR_CELLS = np.array(
    [bytes(_MARKS[(byte >> shift & 3) % 3] for shift in (6, 4, 2, 0)) for byte in range(256)]
)
_ROW = np.dtype([("last_move", "u1"), ("best_move", "u1"), ("score", "i1"), ("marks", "u1"), ("key", "<u4")])


class Facts(NamedTuple):
    """The columns of `positions` between `board` and `parent`."""

    turn: str | None
    outcome: str
    plies_left: int
    best_move: int | None


class Rows(NamedTuple):
    """A run of rows. Few facts are distinct, so each row has an index into a list of them."""

    boards: Array
    parents: Array  # The empty board is given as its own parent.
    facts: list[Facts]
    fact_index: Array


class Solution:
    def __init__(self, variant: Variant) -> None:
        layers = list(solve(variant))
        self.variant = variant
        self.summary = summarize_layers(variant, layers)
        self._rows = np.empty(self.summary.positions, _ROW)
        filled = 0
        while layers:
            layer = layers.pop()
            _pack(layer, variant.size, self._rows[filled : filled + len(layer.x)])
            filled += len(layer.x)
        self._rows.view("<u8").sort()

    def rows(self, start: int, stop: int) -> Rows:
        rows, size = self._rows[start:stop], self.variant.size
        cleared = np.uint32(3) << 2 * (size - rows["last_move"].astype(np.uint32))
        codes = (rows.view("<u8") >> 8 & 0xFFFFFF).astype(np.uint32)
        _, examples, fact_index = np.unique(codes, return_index=True, return_inverse=True)
        facts = [_facts(size, marks, score, best) for _, best, score, marks, _ in rows[examples].tolist()]
        return Rows(_text(rows["key"], size), _text(rows["key"] & ~cleared, size), facts, fact_index)


def summarize_layers(variant: Variant, layers: Iterable[Layer]) -> Summary:
    positions, outcome, chances = 0, "draw", {side: Fraction(0) for side in SIDES}
    for layer in layers:
        positions += len(layer.x)
        if layer.marks == 0:
            outcome = _facts(variant.size, 0, int(layer.score[0]), 0).outcome
            continue
        # Before the last move there was no line, so the earlier marks could come in any order.
        endings = int(np.bitwise_count(layer.last_moves[np.abs(layer.score) == WON]).sum())
        games = endings * factorial(layer.marks // 2) * factorial((layer.marks - 1) // 2)
        winner = SIDES[(layer.marks + 1 + variant.misere) % 2]
        chances[winner] += Fraction(games, perm(variant.size, layer.marks))
    return Summary(positions, outcome, chances["x"], chances["o"])


def _pack(layer: Layer, size: int, rows: Array) -> None:
    rows["key"] = _spread(layer.x) << 1 | _spread(layer.o)
    rows["marks"], rows["score"], rows["best_move"] = layer.marks, layer.score, layer.best_move
    # The highest cell is the lowest bit.
    bits_below = np.bitwise_count(~layer.last_moves & layer.last_moves - 1)
    rows["last_move"] = size - np.minimum(bits_below, size - 1)


def _spread(bitboards: Array) -> Array:
    """Put a zero above each bit."""
    wide = bitboards.astype(np.uint32)
    for shift, mask in ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555)):
        wide |= wide << shift
        wide &= mask
    return wide


def _text(keys: Array, size: int) -> Array:
    """Keys as an array of byte strings."""
    return _FOUR_CELLS[(keys << 32 - 2 * size).astype(">u4").view(np.uint8)].view("S16").astype(f"S{size}")


def _facts(size: int, marks: int, score: int, best_move: int) -> Facts:
    side = SIDES[marks % 2]
    outcome = "draw" if score == 0 else side if score > 0 else other(side)
    plies_left = size - marks if score == 0 else WON - abs(score)
    return Facts(side if best_move else None, outcome, plies_left, best_move or None)
