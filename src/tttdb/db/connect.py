"""Opening a database and choosing its engine."""

from sqlalchemy import URL

from tttdb.db.embedded import EmbeddedEngine
from tttdb.db.engine import Engine
from tttdb.db.mysql import MySQL
from tttdb.db.procedures import ProcedureEngine
from tttdb.db.schema import install
from tttdb.db.sqlite import SQLite
from tttdb.db.urls import resolve
from tttdb.progress import SILENT, Progress


def open_engine(target: URL | str | None, progress: Progress = SILENT) -> Engine:
    """An engine on an up-to-date schema. `target` is a URL, or what `--db` takes."""
    url = target if isinstance(target, URL) else resolve(target, progress)
    if url.drivername == "sqlite":
        engine: Engine = EmbeddedEngine(SQLite(url), progress)
    else:
        engine = ProcedureEngine(MySQL(url), progress)
    try:
        install(engine.db, progress)
    except BaseException:
        engine.db.close()
        raise
    return engine
