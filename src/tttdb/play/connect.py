"""Opening a database and choosing its engine."""

from tttdb.db.connect import open_database
from tttdb.play.embedded import EmbeddedEngine
from tttdb.play.engine import Engine
from tttdb.play.procedures import ProcedureEngine
from tttdb.progress import SILENT, Progress
from tttdb.tablebase.tablebase import Tablebase


def open_engine(target: str | None, progress: Progress = SILENT, create: bool = True) -> Engine:
    """`target` is what `--db` takes."""
    db = open_database(target, progress, create)
    try:
        tablebase = Tablebase(db, progress)
    except BaseException:
        db.close()
        raise
    return EmbeddedEngine(db, tablebase) if db.dialect == "sqlite" else ProcedureEngine(db, tablebase)
