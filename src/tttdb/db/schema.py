"""Bringing a database's tables, views and routines up to date."""

from sqlalchemy import delete, func, select

from tttdb.db import sources, tables
from tttdb.db.database import Database
from tttdb.errors import DatabaseError, DeniedError
from tttdb.progress import Progress


def install(db: Database, progress: Progress) -> None:
    """Apply what is missing. With nothing missing this only reads, so any account may call it."""
    migrations, definitions = _missing(db)
    if not migrations and not definitions:
        return
    try:
        with db.lock("schema", progress):
            # Whoever held the lock may have done the work.
            to_apply, to_define = _missing(db)
            steps = [migration.statements for migration in to_apply]
            steps += [[*definition.statements, definition.record] for definition in to_define]
            for step in steps:
                with db.transaction():
                    for sql in step:
                        db.run(sql)
    except DeniedError as error:
        # Routines keep their contract, so a player may go on with another release's.
        if migrations:
            raise DeniedError(f"tttdb is not installed in {db.name}, or is out of date: {error}") from error


def adopt_routines(db: Database, progress: Progress) -> None:
    """Make the routines again as this account, if the one that made them has been dropped."""
    if db.routines_are_orphaned():
        db.execute(delete(tables.definitions))
        install(db, progress)


def _missing(db: Database) -> tuple[list[sources.Migration], list[sources.Definition]]:
    migrations, definitions = sources.migrations(db.dialect), sources.definitions(db.dialect)
    objects = db.objects()
    if tables.schema.name not in objects:
        if objects and not objects & tables.NAMES:
            _check_may_read(db)
        if clashes := objects & sources.own_names(db.dialect):
            raise DatabaseError(
                f"{db.name} already has a {min(clashes)!r} that tttdb did not make. Name another with --db."
            )
        return migrations, definitions

    version = db.execute(select(func.max(tables.schema.c.version))).scalar() or 0
    if version > migrations[-1].version:
        raise DatabaseError(
            f"{db.name} has schema version {version}, and this tttdb knows up to {migrations[-1].version}. "
            "Upgrade tttdb."
        )
    installed = {row.name: row.digest for row in db.execute(select(tables.definitions))} if version else {}
    return (
        [migration for migration in migrations if migration.version > version],
        [each for each in definitions if installed.get(each.name) != each.digest or each.name not in objects],
    )


def _check_may_read(db: Database) -> None:
    """An account without SELECT sees the routines and no tables, which looks like somebody else's work."""
    try:
        db.execute(select(tables.schema))
    except DeniedError:
        raise
    except DatabaseError:
        pass  # There really is no such table.
