"""What an `sqlite:///` URL says: which file, and how to open it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from tttdb.errors import InputError, either, quote
from tttdb.home import expand

_PATIENCE = 60
_LONGEST_WAIT = 2_000_000  # Seconds. SQLite counts milliseconds in 32 bits.
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_CHOICES = {
    "mode": ("ro", "rw", "rwc", "memory"),
    "immutable": _YES + _NO,
    "uri": _YES + _NO,
}
# URLs that were written for SQLAlchemy carry these. They make no difference to what tttdb does.
_IGNORED = ("cache", "cached_statements", "check_same_thread", "detect_types", "isolation_level")


class SQLiteFile(NamedTuple):
    path: Path | None  # None for a database in memory.
    mode: str  # SQLite's own: `ro` reads, `rw` also writes, and `rwc` also creates.
    immutable: bool  # A promise that nobody writes to the file, so that it needs no locks.
    timeout: float  # Seconds to wait for another writer.

    @property
    def uri(self) -> str:
        if self.path is None:
            return ":memory:"
        return f"{self.path.as_uri()}?mode={self.mode}&immutable={self.immutable:d}"


def read_sqlite_url(url: URL) -> SQLiteFile:
    options = {
        name: values[-1].lower() for name, values in url.normalized_query.items() if name not in _IGNORED
    }
    timeout = _read_timeout(options.pop("timeout", str(_PATIENCE)))
    for name, value in options.items():
        if name not in _CHOICES:
            raise InputError(f"An SQLite URL has no option {quote(name)}. Use mode, immutable or timeout.")
        if value not in _CHOICES[name]:
            accepted = either(_CHOICES[name], most=8)
            raise InputError(f"The URL's {name} must be {accepted}, not {quote(value)}.")

    file, mode = url.database or "", options.get("mode", "rwc")
    if options.get("uri") in _YES:
        file = file.removeprefix("file:")
    if "\0" in file:
        raise InputError("A file's name cannot hold %00.")
    immutable = options.get("immutable") in _YES
    if file in ("", ":memory:") or mode == "memory":
        return SQLiteFile(None, "rwc", False, timeout)
    return SQLiteFile(expand(file), "ro" if immutable else mode, immutable, timeout)


def _read_timeout(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= _LONGEST_WAIT:
            return float(text)
    raise InputError(f"The URL's timeout must be from 0 to {_LONGEST_WAIT} seconds, not {quote(text)}.")
