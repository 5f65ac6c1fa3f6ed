"""The variants. `rules.py` says what one is, and each other file is a family of them."""

from tttdb.game.variants.grid import GRIDS, SHAPES, Grid
from tttdb.game.variants.notakto import MOST_BOARDS, NOTAKTOS, Notakto
from tttdb.game.variants.rules import SIDES, Variant, other
from tttdb.game.variants.shape import COLUMN_LETTERS, bitboard
from tttdb.game.variants.vanishing import VANISHING

__all__ = [
    "BY_SHAPE",
    "COLUMN_LETTERS",
    "DEFAULT",
    "MOST_BOARDS",
    "NOTAKTOS",
    "SHAPES",
    "SIDES",
    "VANISHING",
    "VARIANTS",
    "Grid",
    "Notakto",
    "Variant",
    "bitboard",
    "other",
]

# By name. To add a game, add it here.
VARIANTS: dict[str, Variant] = {variant.name: variant for variant in [*GRIDS, *NOTAKTOS.values(), VANISHING]}
DEFAULT = VARIANTS["3x3"]
# From an empty board to the variant that a board of that shape means: the first of that shape above.
BY_SHAPE = {variant.empty: variant for variant in reversed(VARIANTS.values())}
