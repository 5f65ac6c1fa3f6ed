"""Opening a database and choosing its engine."""

from tttdb.db.mysql import MySQL
from tttdb.db.schema import install
from tttdb.db.sqlite import SQLite
from tttdb.db.urls import as_option, is_local, resolve
from tttdb.play.embedded import EmbeddedEngine
from tttdb.play.engine import Engine
from tttdb.play.procedures import ProcedureEngine
from tttdb.progress import SILENT, Progress


def open_engine(target: str | None, progress: Progress = SILENT, create: bool = True) -> Engine:
    """An engine on an up-to-date schema. `target` is what `--db` takes.

    `create` says whether a database that is missing from somebody's server should be made.
    """
    url = resolve(target, progress)
    option = as_option(target, url)
    if url.drivername == "sqlite":
        engine: Engine = EmbeddedEngine(SQLite(url, option), progress)
    else:
        engine = ProcedureEngine(MySQL(url, option, create or is_local(target)), progress)
    try:
        install(engine.db, progress)
    except BaseException:
        engine.db.close()
        raise
    return engine
