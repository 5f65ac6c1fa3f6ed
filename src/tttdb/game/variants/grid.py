"""K in a row on a grid, plain or misère."""

from typing import final

from tttdb.game.variants.rules import Variant

# Rows and columns, by the number of cells.
SHAPES = {9: (3, 3), 12: (3, 4), 15: (3, 5), 16: (4, 4), 20: (4, 5), 25: (5, 5)}


@final
class Grid(Variant):
    """The classic rules, unchanged. The numpy solver has them built in, so no other game may be a Grid."""


def _grid(rows: int, cols: int, k: int, misere: bool) -> Grid:
    suffix = "-misere" if misere else ""
    in_full = f"{rows}x{cols}k{k}{suffix}"
    name = f"{rows}x{cols}{suffix}" if k == rows else in_full
    return Grid(name, alias=in_full, misere=misere, rows=rows, cols=cols, k=k)


def _line_lengths(rows: int, cols: int) -> list[int]:
    """The Ks that a shape can be played with. The default, which is its short side, comes first."""
    return [rows, *(k for k in range(3, cols + 1) if k != rows)]


GRIDS = [
    _grid(rows, cols, k, misere)
    for rows, cols in SHAPES.values()
    for k in _line_lengths(rows, cols)
    for misere in (False, True)
]
