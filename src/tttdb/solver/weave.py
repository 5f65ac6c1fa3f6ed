"""Picking columns out of an array of bytes, eight rows at a time.

numpy takes as long to pick a byte as to pick a 64-bit word. So eight rows are woven into one row of words.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WIDTHS = (1, 2, 4)  # In bytes: of the values that each step pairs up.


def greatest_of_columns(values: NDArray[np.uint8], choices: Iterable[NDArray[np.intp]]) -> NDArray[np.uint8]:
    """The maximum of `values[:, columns]` over the choices of columns. There must be at least one."""
    woven = _weave(values)
    picks = (woven.take(columns, axis=1, mode="wrap").view(np.uint8) for columns in choices)
    greatest = next(picks)
    for picked in picks:
        np.maximum(greatest, picked, out=greatest)
    return _unweave(greatest.view(woven.dtype), len(values))


def _weave(rows: NDArray[Any]) -> NDArray[Any]:
    """Each step puts the second half of the rows into the high bytes of the first half."""
    for width in _WIDTHS:
        if len(rows) == 1:
            break
        pairs, low = len(rows) // 2, (len(rows) + 1) // 2
        wide = np.empty((low, rows.shape[1]), f"u{2 * width}")
        wide[:pairs], wide[pairs:] = rows[low:], 0
        wide <<= 8 * width
        wide |= rows[:low]
        rows = wide
    return rows


def _unweave(wide: NDArray[Any], count: int) -> NDArray[Any]:
    """Undo `_weave` of so many rows. `wide` is used up."""
    while wide.itemsize > 1:
        width, low = wide.itemsize // 2, len(wide)
        rows = np.empty((-(-count // width), wide.shape[1]), f"u{width}")
        rows[:low] = wide
        wide >>= 8 * width
        rows[low:] = wide[: len(rows) - low]
        wide = rows
    return wide
