"""Bringing a database's tables, views and routines up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from tttdb.db import ownership, sources, tables
from tttdb.db.database import Database
from tttdb.db.sources import Definition
from tttdb.errors import DamagedError, DatabaseError, DeniedError
from tttdb.progress import Progress

# The first release's. All that it offered works on it, for those who may not migrate.
_OLDEST_USABLE = 2


class UpgradePlan(NamedTuple):
    """A database's schema version, and the steps that would bring it up to date. Each is a transaction."""

    version: int
    lost_tables: list[str]
    steps: list[list[str]]


def install(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """Apply what is missing, if the account may, and note in `db` the schema's version after that.

    `catalog` holds the fixed rows of the private tables.
    """
    try:
        upgrade(db, catalog, progress)
    except DeniedError as error:
        version = plan(db, catalog).version
        if version < _OLDEST_USABLE:
            raise DeniedError(
                f"tttdb is not installed in {db.name}, or is out of date: {error}", error.number
            ) from error
    else:
        version = sources.migrations(db.dialect)[-1].version
    db.schema_version = version


def upgrade(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """With nothing missing this only reads."""
    if not plan(db, catalog).steps:
        return
    with db.lock("schema", progress):
        needed = plan(db, catalog)  # Whoever held the lock may have done the work.
        _refuse_strangers(db)
        _apply(db, needed.steps)
    for table in needed.lost_tables:
        progress.note(f"The table `{table}` was missing from {db.name}, and has been made again.")


def mend(db: Database, catalog: Sequence[Definition], progress: Progress) -> None:
    """Upgrade, and put right what only a slower look would show: edited fixed rows, and unusable routines."""
    upgrade(db, catalog, progress)
    if _is_newer(_read_digests(db)):
        return
    with db.lock("schema", progress):
        _refuse_strangers(db)
        _apply(db, [definition.statements for definition in catalog])
        if db.dialect == "mysql" and not _routines_can_play(db):
            _adopt_routines(db)


def plan(db: Database, catalog: Sequence[Definition]) -> UpgradePlan:
    objects, migrations = db.objects(), sources.migrations(db.dialect)
    if objects and tables.schema.name not in objects:
        _refuse_strange_database(db, objects)
    digests = _read_digests(db) if tables.definitions.name in objects else {}
    version = _read_version(db) if tables.schema.name in objects else 0
    if version > migrations[-1].version:
        raise DatabaseError(
            f"{db.name} has schema version {version}, and this tttdb knows up to {migrations[-1].version}. "
            "Upgrade tttdb."
        )
    applied = [migration for migration in migrations if migration.version <= version]
    lost = [table for migration in applied for table in migration.tables if table not in objects]
    # Every migration is safe to run again, so a lost table is made by running them all.
    steps = [migration.statements for migration in migrations if lost or migration.version > version]
    if tables.games.name in lost:  # What is left of them would pass for part of new games.
        orphans = "DELETE FROM {} WHERE game_id NOT IN (SELECT id FROM games)"
        steps.append([orphans.format(table.name) for table in tables.PARTS_OF_GAMES])
    if not _is_newer(digests):
        steps += _definition_steps(db, catalog, objects, digests)
    return UpgradePlan(version, lost, steps)


def _definition_steps(
    db: Database, catalog: Sequence[Definition], objects: set[str], digests: dict[str, str]
) -> list[list[str]]:
    def is_current(definition: Definition) -> bool:
        if definition.name not in objects or digests.get(definition.name) != definition.digest:
            return False
        if definition.rows is None:
            return True
        return db.run(f"SELECT COUNT(*) FROM {definition.name}").scalar() == definition.rows

    steps = []
    if digests.get(sources.REVISION_ROW) != str(sources.REVISION):
        steps.append([sources.record_revision()])
    for definition in [*catalog, *sources.definitions(db.dialect)]:
        if not is_current(definition):
            steps.append([*definition.statements, definition.record])
    return steps + [sources.retire(routine) for routine in sources.RETIRED_ROUTINES if routine in digests]


def _apply(db: Database, steps: list[list[str]]) -> None:
    for step in steps:
        with db.transaction():
            for statement in step:
                if not _has_run(db, statement):
                    db.run(statement)


def _has_run(db: Database, statement: str) -> bool:
    """Only a statement that adds a column cannot simply be run again."""
    if added := sources.column_added_by(statement):
        table, column = added
        return column in db.columns(table)
    return False


def _read_version(db: Database) -> int:
    return db.execute(select(func.max(tables.schema.c.version))).scalar() or 0


def _read_digests(db: Database) -> dict[str, str]:
    return {row.name: row.digest for row in db.execute(select(tables.definitions))}


def _is_newer(digests: dict[str, str]) -> bool:
    revision = digests.get(sources.REVISION_ROW, "")
    return revision.isdecimal() and int(revision) > sources.REVISION


def _refuse_strangers(db: Database) -> None:
    """As for an account that may not migrate, the old schema then goes on serving."""
    stranger = db.run(ownership.strange_table(db.dialect)).scalar()
    if not stranger and {tables.schema.name, tables.definitions.name} <= db.objects():
        stranger = db.run(ownership.strange_definition(db.dialect)).scalar()
    if stranger:
        raise DeniedError(
            f"{db.name} has a {stranger!r} that tttdb did not make, and now needs that name. "
            f"Rename it, and run: tttdb build{db.option}"
        )


def _refuse_strange_database(db: Database, objects: set[str]) -> None:
    if not objects & tables.NAMES:
        _check_may_read(db)
    if stranger := db.run(ownership.in_a_strange_database(db.dialect)).scalar():
        raise DatabaseError(
            f"{db.name} already has a {stranger!r} that tttdb did not make. Name another with --db."
        )


def _check_may_read(db: Database) -> None:
    """An account without SELECT sees the routines and no tables, which looks like somebody else's work."""
    try:
        db.execute(select(tables.schema))
    except DeniedError:
        raise
    except DatabaseError:
        pass  # There really is no such table.


def _routines_can_play(db: Database) -> bool:
    """The account that they run as may have been dropped, or may have no rights on this database."""
    try:
        db.run("CALL _check_rights()")
    except (DeniedError, DamagedError):
        return False
    return True


def _adopt_routines(db: Database) -> None:
    """Make the routines again, so that they run as this account."""
    _apply(db, [definition.statements for definition in sources.definitions(db.dialect)])
    if not _routines_can_play(db):
        raise DeniedError(
            f"The routines in {db.name} run as {db.player!r}, and cannot use rights that come from a role. "
            "Grant the rights on the database to the account itself."
        )
