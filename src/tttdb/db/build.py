"""Filling a database with a variant's rows."""

from functools import partial

from sqlalchemy import select

from tttdb.db import queries, tables
from tttdb.db.batches import STATEMENT_BYTES, Batch, Inserts, bound_inserts, plan_load, text_inserts
from tttdb.db.database import Database
from tttdb.db.mysql import MySQL
from tttdb.game.records import Summary
from tttdb.game.variants import Variant
from tttdb.progress import Progress


def build(db: Database, variant: Variant, progress: Progress) -> Summary:
    """Solve the variant and replace its rows. Players go on meanwhile, as the new rows equal the old."""
    with db.lock(variant.name, progress):
        return _load(db, variant, progress)


def build_once(db: Database, variant: Variant, progress: Progress) -> None:
    """Build, unless the process that held the lock has just done so."""
    with db.lock(variant.name, progress):
        if not queries.is_built(db, variant):
            progress.note(f"Building {variant.name}, this once.")
            _load(db, variant, progress)


def _load(db: Database, variant: Variant, progress: Progress) -> Summary:
    load = plan_load(variant, _inserts_for(db))
    with progress.track(variant.name, "rows", load.summary.positions) as advance:
        for batch in load.batches:
            _write(db, batch)
            advance(batch.rows)
    return load.summary


def _write(db: Database, batch: Batch) -> None:
    with db.transaction():
        # Builds take turns on this row. Otherwise two variants' gap locks could deadlock.
        db.execute(select(tables.schema).where(tables.schema.c.version == 1).with_for_update()).close()
        for statement in batch.statements:
            db.run(*statement)


def _inserts_for(db: Database) -> Inserts:
    if isinstance(db, MySQL):
        return partial(text_inserts, max_bytes=min(db.packet_limit - 64, STATEMENT_BYTES))
    return bound_inserts
