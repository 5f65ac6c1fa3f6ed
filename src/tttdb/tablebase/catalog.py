"""The fixed rows from which the routines learn the rules: `variants`, `cells` and `levels`."""

from functools import cache

from tttdb.db import tables
from tttdb.db.sources import Definition, replace_rows
from tttdb.game.levels import SIGHT
from tttdb.game.variants import BY_SHAPE, VARIANTS, Variant
from tttdb.notation.variants import rule_of
from tttdb.tablebase.stores import store_for


@cache
def catalog() -> tuple[Definition, ...]:
    variants = VARIANTS.values()
    return (
        Definition("variants", [replace_rows(tables.variants, map(_variant_row, variants))]),
        Definition("cells", [replace_rows(tables.cells, _cell_rows(variant)) for variant in variants]),
        Definition("levels", [replace_rows(tables.levels, SIGHT.items())]),
    )


def _variant_row(variant: Variant) -> list[object]:
    row = {
        "variant": variant.name,
        "alias": variant.alias,
        "is_default": BY_SHAPE[variant.empty] is variant,
        "boards": variant.boards,
        "height": variant.rows,
        "width": variant.cols,
        "empty_board": variant.empty,
        "rule": rule_of(variant),
        "stored_as": store_for(variant).name,
        "shares_mark": variant.shares_mark,
        "misere": variant.misere,
    }
    return [row[column.name] for column in tables.variants.c]


def _cell_rows(variant: Variant) -> list[tuple[object, ...]]:
    cells = range(1, variant.cells + 1)
    return [(variant.name, cell, *variant.locate(cell), variant.index(cell) + 1) for cell in cells]
