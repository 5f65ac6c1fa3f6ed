"""Filling a database with a variant's rows, and emptying it of them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from sqlalchemy import delete, select, update

from tttdb.db import tables
from tttdb.db.database import Database
from tttdb.db.mysql import MySQL
from tttdb.db.schema import adopt_routines
from tttdb.errors import DeniedError
from tttdb.game.records import Summary
from tttdb.game.variants import NOTAKTOS, VARIANTS, Notakto, Variant
from tttdb.play import games as queries
from tttdb.progress import Progress
from tttdb.tablebase.loading import (
    STATEMENT_BYTES,
    Batch,
    Inserts,
    bound_inserts,
    plan_load,
    record_summary,
    summarize,
    text_inserts,
)

_ROWS_A_DELETE = 1000  # Few, because a server needs free space to delete, and the disk may be full.


def build(db: Database, variant: Variant, progress: Progress) -> Summary:
    """Solve the variant and replace its rows. Players go on meanwhile, as the new rows equal the old."""
    adopt_routines(db, progress)
    with db.lock(variant.name, progress):
        return _load(db, variant, progress)


def build_once(db: Database, variant: Variant, progress: Progress) -> None:
    """Build, unless the process that held the lock has just done so."""
    with db.lock(variant.name, progress):
        if not queries.is_built(db, variant):
            progress.note(f"Building {variant.name}, this once.")
            _load(db, variant, progress)


def drop(db: Database, variant: Variant, progress: Progress) -> None:
    """Delete the variant's rows, and keep its games. Notakto's rows serve every number of boards."""
    with db.lock(variant.name, progress):
        sharing = NOTAKTOS.values() if isinstance(variant, Notakto) else [variant]
        with _turn_to_write(db):
            names = [each.name for each in sharing]
            db.execute(update(tables.builds).where(tables.builds.c.variant.in_(names)).values(ready=False))
            if isinstance(variant, Notakto):
                db.execute(delete(tables.notakto_boards))
                db.execute(delete(tables.notakto_products))
        with progress.track(f"Dropping {variant.name}", "rows", None) as advance:
            for rows in _delete_positions(db, variant):
                advance(rows)
        db.shrink()


def survey(db: Database, progress: Progress) -> list[tuple[Variant, Summary, bool]]:
    """Every variant, and whether it is built. One never seen before is solved, and its summary kept."""
    known = queries.read_builds(db)
    unknown = [variant for variant in VARIANTS.values() if variant.name not in known]
    if unknown:
        progress.note("Solving the variants that are not built, to count their rows.")
    for variant in unknown:
        summary = summarize(variant)
        known[variant.name] = summary, False
        with suppress(DeniedError), _turn_to_write(db):
            if variant.name not in queries.read_builds(db):  # A build may have finished meanwhile.
                db.run(*record_summary(variant, summary, ready=False))
    return [(variant, *known[name]) for name, variant in VARIANTS.items()]


def _load(db: Database, variant: Variant, progress: Progress) -> Summary:
    load = plan_load(variant, _inserts_for(db))
    with (
        progress.track(variant.name, "rows", load.summary.positions) as advance,
        ThreadPoolExecutor(1) as ahead,
    ):
        coming = ahead.submit(next, load.batches, None)
        while batch := coming.result():
            coming = ahead.submit(next, load.batches, None)  # Prepared while the database is busy.
            _write(db, batch)
            advance(batch.rows)
    return load.summary


def _write(db: Database, batch: Batch) -> None:
    db.check_room(batch.rows)
    with _turn_to_write(db):
        for statement in batch.statements:
            db.run(*statement)


def _delete_positions(db: Database, variant: Variant) -> Iterator[int]:
    """A key range at a time. Each starts where the last ended, as MySQL would step over deleted rows."""
    board, after = tables.positions.c.board, ""
    while after != "~":
        rest = tables.positions.c.variant == variant.name, board > after
        last = select(board).where(*rest).order_by(board).offset(_ROWS_A_DELETE - 1).limit(1)
        after = db.execute(last).scalar() or "~"
        with _turn_to_write(db):
            deleted = db.execute(delete(tables.positions).where(*rest, board <= after)).rowcount
        yield deleted


@contextmanager
def _turn_to_write(db: Database) -> Iterator[None]:
    with db.transaction():
        # Builds take turns on this row. Otherwise two variants' gap locks could deadlock.
        db.execute(select(tables.schema).where(tables.schema.c.version == 1).with_for_update()).close()
        yield


def _inserts_for(db: Database) -> Inserts:
    if isinstance(db, MySQL):
        return partial(text_inserts, max_bytes=min(db.packet_limit - 64, STATEMENT_BYTES))
    return bound_inserts
