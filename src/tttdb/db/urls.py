"""From what `--db` says to a URL. No message here repeats the text, which may hold a password."""

import os
import re
import shlex

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from tttdb.errors import InputError
from tttdb.home import home
from tttdb.progress import SILENT, Progress

_ACCEPTED = "Use mysql://USER:PASSWORD@HOST/DATABASE, mariadb://..., sqlite:///PATH or local."
_MYSQL_DRIVER = "mysql+mysqlconnector"


def resolve(text: str | None, progress: Progress = SILENT) -> URL:
    """The database to use. `local` starts the private server if need be."""
    text = text or os.environ.get("TTTDB_URL")
    if not text:
        return URL.create("sqlite", database=str(home() / "tttdb.sqlite"))
    if text == "local":
        from tttdb.server.private import PrivateServer

        server = PrivateServer(home())
        server.start(progress)
        return server.url
    return _parse(text)


def is_local(text: str | None) -> bool:
    return (text or os.environ.get("TTTDB_URL")) == "local"


def as_option(text: str | None, url: URL) -> str:
    """The `--db` that was given, for advice that names another command. The password is masked."""
    if not text:
        return ""
    shown = url.set(url.get_backend_name()).render_as_string(hide_password=bool(url.password))
    return f" --db {shlex.quote(text if is_local(text) else shown)}"


def _parse(text: str) -> URL:
    if re.match(r"(mysql|mariadb)[^:]*://[^:]*:.*@.*@", text):
        raise InputError("The database URL has an @ in its password. Write it as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise InputError(f"Cannot read the database URL. {_ACCEPTED}") from None
    match url.get_backend_name():
        case "sqlite" if not url.host:
            return url.set(drivername="sqlite")
        case "sqlite":
            raise InputError("An SQLite URL has three slashes before its path: sqlite:///games.db")
        case "mysql" | "mariadb":
            password = url.query.get("password", url.password)
            password = os.environ.get("MYSQL_PWD") if password is None else str(password)
            url = url.difference_update_query(["password"])
            return url.set(_MYSQL_DRIVER, password=password, database=url.database or "tttdb")
    raise InputError(f"tttdb does not run on {url.get_backend_name()}. {_ACCEPTED}")
