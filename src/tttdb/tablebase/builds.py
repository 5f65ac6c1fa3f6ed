"""Writing a solved variant in short transactions, so that games go on, and recording that it is ready."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import delete, select, update

from tttdb.db import tables
from tttdb.db.database import Database, Statement
from tttdb.db.sources import replace_rows
from tttdb.db.tables import builds
from tttdb.errors import DeniedError
from tttdb.game.records import Summary
from tttdb.game.variants import Variant
from tttdb.progress import Progress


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


# Several times what it takes in the log and the file together, so that games are left some.
_ROOM_FOR_A_ROW = 500  # Bytes.
_ROOM_FOR_A_BYTE = 5


class Batch(NamedTuple):
    """One transaction."""

    amount: int  # Of the load's unit.
    statements: list[Statement]
    size: int | None = None  # In bytes, if it is not made of small rows.

    @property
    def room(self) -> int:
        """The bytes of disk that must be free before it is written."""
        return self.amount * _ROOM_FOR_A_ROW if self.size is None else self.size * _ROOM_FOR_A_BYTE


class Load(NamedTuple):
    total: int
    batches: Iterator[Batch]
    unit: str = "rows"
    done: int = 0  # By an earlier build.


def write_load(db: Database, load: Load, label: str, progress: Progress) -> None:

    with progress.track(label, load.unit, load.total, load.done) as advance, ThreadPoolExecutor(1) as ahead:
        coming = ahead.submit(next, load.batches, None)
        while batch := coming.result():
            coming = ahead.submit(next, load.batches, None)  # Prepared while the database is busy.
            db.check_room(batch.room)
            with turn_to_write(db):
                for statement in batch.statements:
                    db.run(*statement)
            advance(batch.amount)


@contextmanager
def turn_to_write(db: Database) -> Iterator[None]:
    with db.transaction():
        # Builds take turns on this row. Otherwise two variants' gap locks could deadlock.
        db.execute(select(tables.schema).where(tables.schema.c.version == 1).with_for_update()).close()
        yield
