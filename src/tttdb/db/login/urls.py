"""From what `--db` says to a URL and its options. No message here repeats a password."""

import os
import re
import shlex

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from tttdb import lazy
from tttdb.errors import InputError
from tttdb.home import home
from tttdb.progress import SILENT, Progress

_ACCEPTED = "Use mysql://USER:PASSWORD@HOST/DATABASE, mariadb://..., sqlite:///PATH or local."
_AT_IN_LOGIN_PASSWORD = re.compile(r"(mysql|mariadb)[^:]*://[^:]*:.*@.*@")
# In mysql://HOST:PORT/DATABASE?password=a@b, the b would be taken for the host, and shown.
_AT_IN_OPTION_PASSWORD = re.compile(r"(?i)(mysql|mariadb)[^:]*://[^:/]*:[^@]*[?&]passw\w*=[^@]*@")
_EMPTY_SSL_OPTION = re.compile(r"(?i)[?&]ssl[\w-]*=?(&|$)")


def resolve(text: str | None, progress: Progress = SILENT) -> URL:
    """The database to use. `local` starts the private server if need be."""
    text = text or os.environ.get("TTTDB_URL")
    if not text:
        return URL.create("sqlite", database=str(home() / "tttdb.sqlite"))
    if text == "local":
        server = lazy.private_server.PrivateServer(home())
        server.start(progress)
        return server.url
    return _parse(text)


def is_local(text: str | None) -> bool:
    return (text or os.environ.get("TTTDB_URL")) == "local"


def as_option(text: str | None, url: URL) -> str:
    """The `--db` that was given, for advice that names another command. Passwords are masked."""
    if not text:
        return ""
    if is_local(text):
        return " --db local"
    masked = url.update_query_dict({name: "***" for name in url.query if is_secret(name)})
    shown = masked.render_as_string(hide_password=bool(url.password)).replace("=%2A%2A%2A", "=***")
    return f" --db {shlex.quote(shown)}"


def _parse(text: str) -> URL:
    if _AT_IN_LOGIN_PASSWORD.match(text) or _AT_IN_OPTION_PASSWORD.match(text):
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
            # SQLAlchemy drops an empty option, so `ssl-ca=$UNSET` would go on with nothing checked.
            if _EMPTY_SSL_OPTION.search(text.rpartition("@")[2]):
                raise InputError("An ssl option of the database URL is empty. Fill it in or leave it out.")
            return url.set(drivername="mysql")
    raise InputError(f"tttdb does not run on {url.get_backend_name()}. {_ACCEPTED}")


_SYNONYMS = {
    "connection_timeout": "connect_timeout",
    "db": "database",
    "passwd": "password",
    "password1": "password",
    "read_default_file": "option_files",
    "socket": "unix_socket",
    "ssl_verify_server_cert": "ssl_verify_identity",
    "sslmode": "ssl_mode",
    "tls_version": "tls_versions",
    "username": "user",
}
_TRUE = {"true", "t", "yes", "y", "on", "1"}
_FALSE = {"false", "f", "no", "n", "off", "0"}
_YEAR = 365 * 24 * 3600


def spell(written: str) -> str:
    """The one name by which an option is known here."""
    name = written.lower().replace("-", "_")
    return _SYNONYMS.get(name, name)


def is_secret(written: str) -> bool:
    return spell(written).startswith("password")


def take_flag(options: dict[str, str], name: str) -> bool | None:
    """Remove a yes-or-no option. None means that it was not given."""
    if name not in options:
        return None
    word = options.pop(name).strip().lower()
    if word not in _TRUE | _FALSE:
        raise InputError(f"The login's {name} must be true or false.")
    return word in _TRUE


def take_number(options: dict[str, str], name: str, default: int, most: int = _YEAR) -> int:
    digits = options.pop(name, str(default)).strip()
    if not digits.isdecimal() or len(digits) > len(str(most)) or int(digits) > most:
        raise InputError(f"The login's {name} must be a whole number, at most {most}.")
    return int(digits)
