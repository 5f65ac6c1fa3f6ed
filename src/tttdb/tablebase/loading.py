"""Writing a solved variant in short transactions, so that games go on meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import select

from tttdb.db import tables
from tttdb.db.database import Database, Statement
from tttdb.progress import Progress


class Batch(NamedTuple):
    """One transaction."""

    rows: int
    statements: list[Statement]


class Load(NamedTuple):
    rows: int
    batches: Iterator[Batch]


def write_load(db: Database, load: Load, label: str, progress: Progress) -> None:
    from concurrent.futures import ThreadPoolExecutor

    with progress.track(label, "rows", load.rows) as advance, ThreadPoolExecutor(1) as ahead:
        coming = ahead.submit(next, load.batches, None)
        while batch := coming.result():
            coming = ahead.submit(next, load.batches, None)  # Prepared while the database is busy.
            db.check_room(batch.rows)
            with turn_to_write(db):
                for statement in batch.statements:
                    db.run(*statement)
            advance(batch.rows)


@contextmanager
def turn_to_write(db: Database) -> Iterator[None]:
    with db.transaction():
        # Builds take turns on this row. Otherwise two variants' gap locks could deadlock.
        db.execute(select(tables.schema).where(tables.schema.c.version == 1).with_for_update()).close()
        yield
