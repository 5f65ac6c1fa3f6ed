"""The ways to store a variant. `_probe` has the same list in SQL."""

from tttdb.game.variants import Variant
from tttdb.tablebase.quotient import QuotientStore
from tttdb.tablebase.rows import RowStore
from tttdb.tablebase.store import Store

STORES: tuple[type[Store], ...] = (
    RowStore,
    QuotientStore,
)


def store_for(variant: Variant) -> type[Store]:
    return next(store for store in STORES if store.holds(variant))
