"""Bringing a database's tables, views and routines up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, func, select

from tttdb.db import sources, tables
from tttdb.db.database import Database
from tttdb.db.mysql_errors import OrphanedError
from tttdb.db.sources import Definition
from tttdb.errors import DatabaseError, DeniedError, Error
from tttdb.progress import Progress

# The first release's. All that it offered works on it, for those who may not migrate.
_OLDEST_USABLE = 2


class Plan(NamedTuple):
    """A database's schema version, and the steps that would bring it up to date. Each is a transaction."""

    version: int
    steps: list[list[str]]


def install(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """Apply what is missing, if the account may. `catalog` holds the fixed rows of the private tables."""
    try:
        upgrade(db, catalog, progress)
    except DeniedError as error:
        if plan(db, catalog).version < _OLDEST_USABLE:
            raise DeniedError(
                f"tttdb is not installed in {db.name}, or is out of date: {error}", error.number
            ) from error


def upgrade(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """With nothing missing this only reads."""
    if not plan(db, catalog).steps:
        return
    with db.lock("schema", progress):
        for step in plan(db, catalog).steps:  # Whoever held the lock may have done the work.
            with db.transaction():
                for statement in step:
                    if not _has_run(db, statement):
                        db.run(statement)


def adopt_routines(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """Make the routines again as this account, if the one that made them has been dropped."""
    if db.dialect == "mysql" and _orphaned(db):
        db.execute(delete(tables.definitions))
        install(db, catalog, progress)


def plan(db: Database, catalog: Sequence[Definition]) -> Plan:
    objects, migrations = db.objects(), sources.migrations(db.dialect)
    version = _read_version(db, objects)
    if version > migrations[-1].version:
        raise DatabaseError(
            f"{db.name} has schema version {version}, and this tttdb knows up to {migrations[-1].version}. "
            "Upgrade tttdb."
        )
    digests = {row.name: row.digest for row in db.execute(select(tables.definitions))} if version else {}

    steps = [migration.statements for migration in migrations if migration.version > version]
    for definition in [*catalog, *sources.definitions(db.dialect)]:
        if digests.get(definition.name) != definition.digest or definition.name not in objects:
            steps.append([*definition.statements, definition.record])
    steps += [sources.retire(routine) for routine in sources.RETIRED_ROUTINES if routine in digests]
    return Plan(version, steps)


def _read_version(db: Database, objects: set[str]) -> int:
    """0 if tttdb is not installed, and nothing is in its way."""
    if tables.schema.name in objects:
        return db.execute(select(func.max(tables.schema.c.version))).scalar() or 0
    if objects and not objects & tables.NAMES:
        _check_may_read(db)
    if clashes := objects & sources.own_names(db.dialect):
        raise DatabaseError(
            f"{db.name} already has a {min(clashes)!r} that tttdb did not make. Name another with --db."
        )
    return 0


def _has_run(db: Database, statement: str) -> bool:
    """Only a statement that adds a column cannot simply be run again."""
    added = sources.column_added_by(statement)
    return added is not None and added[1] in db.columns(added[0])


def _check_may_read(db: Database) -> None:
    """An account without SELECT sees the routines and no tables, which looks like somebody else's work."""
    try:
        db.execute(select(tables.schema))
    except DeniedError:
        raise
    except DatabaseError:
        pass  # There really is no such table.


def _orphaned(db: Database) -> bool:
    try:
        db.run("CALL game_undo(NULL, NULL)")  # Always refused: the question is by whom.
    except Error as error:
        return isinstance(error, OrphanedError)
    return False
