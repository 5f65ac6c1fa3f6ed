"""Opening the database that `--db` names."""

from tttdb import lazy
from tttdb.db.database import Database
from tttdb.db.login.urls import as_option, is_local, resolve
from tttdb.db.sqlite import SQLite
from tttdb.progress import Progress


def open_database(target: str | None, progress: Progress, create: bool) -> Database:
    """`create` says whether a database that is missing from somebody's server should be made."""
    url = resolve(target, progress)
    option = as_option(target, url)
    if url.drivername == "sqlite":
        return SQLite(url, option)

    # The connector is slow to import.

    return lazy.mysql.MySQL(lazy.login.read_login(url), option, create or is_local(target))
