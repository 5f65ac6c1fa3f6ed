"""The ways to store a variant, which uses the first that is built. `_probe` has the same list in SQL."""

from tttdb.game.variants import Variant
from tttdb.tablebase.packed import PackedStore
from tttdb.tablebase.quotient import QuotientStore
from tttdb.tablebase.rows import RowStore
from tttdb.tablebase.store import Store

STORES: tuple[type[Store], ...] = (RowStore, PackedStore, QuotientStore)


def store_for(variant: Variant) -> type[Store]:
    """The way in which `tttdb build` stores it."""
    return next(store for store in STORES if store.holds(variant))
