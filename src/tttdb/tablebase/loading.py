"""Writing a solved variant in short transactions, so that games go on meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import select

from tttdb.db import tables
from tttdb.db.database import Database, Statement
from tttdb.progress import Progress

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
    from concurrent.futures import ThreadPoolExecutor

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
