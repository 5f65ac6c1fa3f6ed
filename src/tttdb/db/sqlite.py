"""An SQLite file."""

import getpass
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from sqlalchemy import Connection

from tttdb.db.database import Database
from tttdb.errors import DatabaseError, DeniedError, Error
from tttdb.progress import Progress

_PATIENCE = 60  # Seconds to wait for another writer.
_ROOM_FOR_A_ROW = 500  # Bytes: several times what it takes in the log and the file together.


class _BusyError(DatabaseError):
    pass


class SQLite(Database):
    dialect = "sqlite"
    session_setup = ("PRAGMA foreign_keys = ON",)

    @cached_property
    def path(self) -> Path | None:
        """None for a database in memory."""
        file = self.url.database
        return Path(file).expanduser().absolute() if file and file != ":memory:" else None

    @property
    def name(self) -> str:
        return f"SQLite file {self.path}" if self.path else "SQLite in memory"

    @cached_property
    def player(self) -> str:
        try:
            return getpass.getuser()
        except (KeyError, OSError):  # A container may run as a user who has no name.
            return "player"

    def objects(self) -> set[str]:
        return set(self.run("SELECT name FROM sqlite_master").scalars())

    @contextmanager
    def lock(self, name: str, progress: Progress) -> Iterator[None]:
        from filelock import FileLock, Timeout

        if self.path is None:
            yield
            return
        lock = FileLock(f"{self.path.resolve()}-{name}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            progress.note(f"Waiting for another build ({name}) to finish.")
            lock.acquire()
        except OSError as error:
            raise DeniedError(f"Cannot write beside {self.name}: {error.strerror}.") from error
        try:
            # With a write-ahead log, readers never wait for a build. The file keeps the setting.
            self._when_free("PRAGMA journal_mode = WAL")
            yield
        finally:
            lock.release()

    def check_room(self, rows: int) -> None:
        if self.path and shutil.disk_usage(self.path).free < rows * _ROOM_FOR_A_ROW:
            raise DatabaseError(f"The disk of {self.name} is nearly full. Free some space and build again.")

    def shrink(self) -> None:
        with suppress(DatabaseError):  # Without the room to rewrite the file, its free pages are reused.
            self._when_free("VACUUM")
            self.run("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def _open(self) -> Connection:
        url = self.url
        if self.path:
            url = url.set(database=str(self.path))
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise DatabaseError(
                    f"Cannot make the folder {self.path.parent}: {error.strerror}. "
                    "Name another with TTTDB_HOME or --db."
                ) from error
        return self._connect(url, timeout=_PATIENCE)

    def _begin(self) -> None:
        self._when_free("BEGIN IMMEDIATE")

    def _when_free(self, sql: str) -> None:
        """Poll for the write lock. SQLite's own wait backs off, and misses the gaps in a build."""
        deadline = time.monotonic() + _PATIENCE
        self.run("PRAGMA busy_timeout = 0").close()
        try:
            while True:
                try:
                    return self.run(sql).close()
                except _BusyError:
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(0.001)
        finally:
            self._tidy_up(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")

    def _explain(self, error: Exception) -> Error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                return _BusyError(f"{self.name} is locked by another program. Try again when that is done.")
            case sqlite3.SQLITE_NOTADB:
                return DatabaseError(f"{self.path} is not an SQLite database. Name another file with --db.")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                return DeniedError(
                    f"Cannot write to {self.name} ({error}). The file and its folder must be writable."
                )
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return DatabaseError(f"Cannot write to {self.name} ({error}). Free some space and try again.")
        return DatabaseError(f"{self.name}: {error}.")
