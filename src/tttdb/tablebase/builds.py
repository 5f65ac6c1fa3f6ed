"""The `builds` table: each solved variant's summary, and whether it is ready to play."""

from collections.abc import Iterable
from fractions import Fraction

from sqlalchemy import delete, select, update

from tttdb.db.database import Database, Statement
from tttdb.db.sources import replace_rows
from tttdb.db.tables import builds
from tttdb.errors import DeniedError
from tttdb.game.records import Summary
from tttdb.game.variants import Variant


def is_ready(db: Database, variant: Variant) -> bool:
    return bool(db.execute(select(builds.c.ready).where(builds.c.variant == variant.name)).scalar())


def may_build(db: Database) -> bool:
    """Found by a write that changes nothing."""
    try:
        db.execute(delete(builds).where(builds.c.variant == ""))
    except DeniedError:
        return False
    return True


def mark_not_ready(db: Database, variants: Iterable[Variant]) -> None:
    names = [variant.name for variant in variants]
    db.execute(update(builds).where(builds.c.variant.in_(names)).values(ready=False))


def read_summaries(db: Database) -> dict[str, Summary]:
    return {
        row.variant: Summary(row.positions, row.outcome, Fraction(row.random_x), Fraction(row.random_o))
        for row in db.execute(select(builds))
    }


def record_summary(variant: Variant, summary: Summary, ready: bool) -> Statement:
    odds = str(summary.random_x), str(summary.random_o)
    return Statement(replace_rows(builds, [(variant.name, ready, summary.positions, summary.outcome, *odds)]))
