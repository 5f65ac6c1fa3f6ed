"""Drawing distinct playable boards from a grid. It needs only the rules, so storage cannot change a sample.

A board is playable if it has a free cell and no line. A stage is the boards with one number of marks. Its
candidates are numbered: each set of cells without a line for x, with each way to put o in the other cells.
They are tried in a shuffled order, so every board of a stage is as likely, and none comes twice.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from tttdb.errors import InputError
from tttdb.game.variants import Grid, Variant
from tttdb.solver.sheets import Array

_AT_ONCE = 1 << 14  # Candidates, or boards.
_SHUFFLE_ROUNDS = 4
# A board's key is a number with these as its digits, so keys sort as the boards' texts do.
_DIGITS = "_ox"


def sample_boards(variant: Variant, count: int, seed: int) -> Iterator[str]:
    """In key order. Each stage gives an equal share, and the others make up for one that runs out."""
    if not isinstance(variant, Grid):
        raise InputError(f"--sample takes a grid, such as 4x4. The sql and dot formats take {variant.name}.")
    random, sets = Random(seed), _CellSets(variant)
    stages = [_Stage(_playable_keys(sets, marks, random)) for marks in range(variant.size)]
    random.shuffle(stages)
    drawn, missing = [], count
    while missing and stages:
        share = max(1, missing // len(stages))
        for stage in stages:
            drawn.append(stage.take(min(share, missing)))
            missing -= len(drawn[-1])
        stages = [stage for stage in stages if not stage.is_used_up]
    if missing:
        raise InputError(
            f"{variant.name} has only {count - missing:,} playable boards, and --sample asks for {count:,}."
        )
    return _texts(np.sort(np.concatenate(drawn)), variant.size)


class _Stage:
    """Hands out a stage's keys, as many at a time as are wanted."""

    def __init__(self, batches: Iterator[Array]) -> None:
        self.is_used_up = False
        self._batches = batches
        self._spare: Array = np.empty(0, np.int64)

    def take(self, count: int) -> Array:
        found, total = [self._spare], len(self._spare)
        while total < count:
            batch = next(self._batches, None)
            if batch is None:
                self.is_used_up = True
                break
            found.append(batch)
            total += len(batch)
        taken, self._spare = np.split(np.concatenate(found), [count])
        return taken


class _CellSets:
    """Every set of a grid's cells, as tables that a bitboard indexes."""

    def __init__(self, variant: Variant) -> None:
        self.cells = variant.size
        self._sizes: Array = np.zeros(1, np.uint8)
        for _ in range(self.cells):
            self._sizes = np.concatenate([self._sizes, self._sizes + 1])
        self.lacks_line = np.ones(len(self._sizes), bool)
        by_cell = self.lacks_line.reshape([2] * self.cells)  # An axis for each cell: out of the set, or in.
        for line in variant.lines:
            bits = f"{line:0{self.cells}b}"
            by_cell[tuple(1 if bit == "1" else slice(None) for bit in bits)] = False
        self.without_line = cache(self._without_line)

    def choices(self, size: int, among: int) -> Array:
        """The ways to choose `size` of the lowest `among` bits."""
        return np.flatnonzero(self._sizes[: 1 << among] == size).astype(np.int32)

    def _without_line(self, size: int) -> Array:
        bitboards = self.choices(size, among=self.cells)
        return np.compress(self.lacks_line[bitboards], bitboards)


def _playable_keys(sets: _CellSets, marks: int, random: Random) -> Iterator[Array]:
    o_marks = marks // 2
    x_marks = marks - o_marks
    x_sets, o_choices = sets.without_line(x_marks), sets.choices(o_marks, among=sets.cells - x_marks)
    for candidates in _shuffled(len(x_sets) * len(o_choices), random):
        x = x_sets[candidates // len(o_choices)]
        o = _around(x, o_choices[candidates % len(o_choices)], sets.cells)
        playable = sets.lacks_line[o]
        yield _keys(x[playable], o[playable], sets.cells)


def _shuffled(count: int, random: Random) -> Iterator[Array]:
    """The numbers below `count`, which may be too many to hold. Each step is one to one on `bits` bits."""
    bits = count.bit_length()
    rounds = [(random.getrandbits(bits) | 1, random.getrandbits(bits)) for _ in range(_SHUFFLE_ROUNDS)]
    end = 1 << bits
    for start in range(0, end, _AT_ONCE):
        numbers: Array = np.arange(start, min(start + _AT_ONCE, end), dtype=np.uint64)
        for odd_factor, addend in rounds:
            numbers = (numbers * odd_factor + addend) & (end - 1)
            numbers ^= numbers >> (bits // 2 + 1)
        yield numbers[numbers < count]


def _around(taken: Array, choices: Array, cells: int) -> Array:
    """Bitboards that have the bits of `choices`, in order, in the cells that are not `taken`."""
    placed = np.zeros_like(taken)
    for bit in range(cells):
        is_free = (~taken >> bit) & 1
        placed |= (choices & is_free) << bit
        choices = choices >> is_free
    return placed


def _keys(x: Array, o: Array, cells: int) -> Array:
    keys = np.zeros(len(x), np.int64)
    for bit in reversed(range(cells)):
        digits = _DIGITS.index("x") * ((x >> bit) & 1) + _DIGITS.index("o") * ((o >> bit) & 1)
        keys = keys * len(_DIGITS) + digits
    return keys


def _texts(keys: Array, cells: int) -> Iterator[str]:
    place_values = len(_DIGITS) ** np.arange(cells, dtype=np.int64)[::-1]
    for start in range(0, len(keys), _AT_ONCE):
        digits = keys[start : start + _AT_ONCE, np.newaxis] // place_values % len(_DIGITS)
        yield from np.array(list(_DIGITS))[digits].view(f"U{cells}").ravel().tolist()
