"""Players' accounts on a server: each may play and read, and has a scratch database of its own."""

import re
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256

from tttdb.db.database import Database
from tttdb.errors import DatabaseError, DeniedError, InputError, quote

RIGHTS = "SELECT, EXECUTE, SHOW VIEW"  # EXPLAIN on a view needs the last.

# This grant adds nothing to RIGHTS, and marks the accounts that `add` made. Unlike a row in a table, it
# goes when its account does, so it can never vouch for a later account of the same name.
_MARK = "SELECT (version) ON tttdb_schema"
_MARKED = """
    SELECT CONVERT(User USING utf8mb4) FROM mysql.columns_priv
    WHERE Host = '%' AND Db = DATABASE() AND Table_name = 'tttdb_schema' AND Column_name = 'version'"""
_ACCOUNTS = "SELECT CONVERT(User USING utf8mb4) AS user, CONVERT(Host USING utf8mb4) AS host FROM mysql.user"

# Without the characters that look alike on paper. A server's password policy may ask for each kind.
_PASSWORD_GROUPS = ("ABCDEFGHJKLMNPQRSTUVWXYZ", "abcdefghijkmnpqrstuvwxyz", "23456789")
_GROUP_LENGTH = 6

LONGEST_NAME = 32  # Characters. It is MySQL's limit, and MariaDB's is higher.
_MOST_BYTES = 95  # With one more, MySQL makes the account and then ignores its rights.
_FIRST_UNFIT = "\ufffd"  # It stands for a lost letter, and what follows does not fit the servers' utf8mb3.
_FORMULA_SIGNS = "=+-@"
_DIGEST_LENGTH = 6


class Players:
    """The accounts that `add` has made for one database."""

    def __init__(self, db: Database) -> None:
        if db.login is None:
            raise InputError("SQLite has no accounts. Use --db local, or a mysql:// URL.")
        self.db, self.login = db, db.login

    def names(self) -> list[str]:
        with self._needing_rights():
            return sorted(self.db.run(_MARKED).scalars())

    def newcomers(self, names: Sequence[str]) -> list[str]:
        """Those that are not players yet. If any of them cannot become one, all are refused."""
        players = self.names()
        new = [name for name in dict.fromkeys(names) if name not in players]
        with self._needing_rights():
            hosts = {row.user: row.host for row in self.db.run(_ACCOUNTS)}
            databases = set(self.db.run("SHOW DATABASES").scalars())
        for name in new:
            if name in hosts:
                raise InputError(
                    f"The server already has an account {name!r}, at the host {hosts[name]!r}, and the two "
                    "would share their games. Choose another name. No account was made."
                )
            if scratch_database(name) in databases:
                raise InputError(
                    f"The server already has a database {scratch_database(name)}, which {name!r} would be "
                    "given. Drop it, or choose another name. No account was made."
                )
        return new

    def add(self, name: str) -> str:
        """Make one of the `newcomers` a player, wholly or not at all, and give its password."""
        account, scratch, password = _account(name), scratch_database(name), _new_password()
        with self._needing_rights(), ExitStack() as undo:
            self.db.run(f"CREATE USER {account} IDENTIFIED BY '{password}'")
            undo.callback(self._try, f"DROP USER {account}")
            self.db.run(f"GRANT {_MARK} TO {account}")
            self.db.run(f"CREATE DATABASE {scratch} CHARACTER SET utf8mb4")
            undo.callback(self._try, f"DROP DATABASE {scratch}")
            self.db.run(f"GRANT {RIGHTS} ON {self._only(self.login.database)}.* TO {account}")
            self.db.run(f"GRANT ALL ON {self._only(scratch)}.* TO {account}")
            undo.pop_all()
        return password

    def remove(self, names: Sequence[str]) -> None:
        """Drop these players and their scratch databases, and keep their games."""
        players = self.names()
        if strangers := [name for name in names if name not in players]:
            raise InputError(
                f"{quote(strangers[0], 60)} is not among the accounts that `tttdb players add` made here. "
                f"Nothing was removed. To see them, run: tttdb players list{self.db.option}"
            )
        with self._needing_rights():
            for name in dict.fromkeys(names):
                self.db.run(f"DROP DATABASE IF EXISTS {scratch_database(name)}")
                self.db.run(f"DROP USER IF EXISTS {_account(name)}")

    def _only(self, database: str) -> str:
        """For a GRANT, where _ and % are wildcards unless MySQL's partial_revokes is on."""
        is_literal = "ON" in self.db.run("SHOW VARIABLES LIKE 'partial_revokes'").scalars(1).all()
        return _quoted(database if is_literal else re.sub(r"[_%\\]", r"\\\g<0>", database))

    def _try(self, sql: str) -> None:
        with suppress(DatabaseError):
            self.db.run(sql)

    @contextmanager
    def _needing_rights(self) -> Iterator[None]:
        try:
            yield
        except DeniedError as error:
            raise DeniedError(
                f"{self.db.player!r} may not manage players. That takes CREATE USER, SELECT on the mysql "
                f"database, and all rights WITH GRANT OPTION on {self.login.database} and on `scratch\\_%`.",
                error.number,
            ) from error


def make_own_scratch(db: Database) -> None:
    """For someone with no teacher to make it. An account that may not make it goes without."""
    scratch = scratch_database(db.player)
    if scratch not in db.run("SHOW DATABASES").scalars().all():
        with suppress(DatabaseError):
            db.run(f"CREATE DATABASE {scratch} CHARACTER SET utf8mb4")


def read_account(text: str) -> str:
    name = tidy_name(text)
    if not name:
        raise InputError("An account's name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"{quote(name, 60)} has {len(name)} characters. An account may have {LONGEST_NAME}.")
    if unfit := [each for each in name if not each.isprintable() or each >= _FIRST_UNFIT]:
        raise InputError(f"{quote(name, 60)} holds {unfit[0]!r}, which an account's name cannot.")
    if len(name.encode()) > _MOST_BYTES:
        raise InputError(f"{quote(name, 60)} is too long for MySQL. Shorten it by one character.")
    # Escaping it in the list of passwords would print a name that cannot log in.
    if name[0] in _FORMULA_SIGNS:
        raise InputError(
            f"{quote(name, 60)} starts with {name[0]}, so a spreadsheet would run it as a formula. "
            "Start it with a letter or a digit."
        )
    return name


def tidy_name(text: str) -> str:
    """As its owner would type it: with single, plain spaces, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def scratch_database(name: str) -> str:
    """A name that needs no quotes. A digest keeps apart the accounts that would be spelled alike."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"[^a-z0-9_]", "_", letters)[: len(name)]
    if plain == name:
        return f"scratch_{name}"
    return f"scratch_{plain}_{sha256(name.encode()).hexdigest()[:_DIGEST_LENGTH]}"


def _account(name: str) -> str:
    return f"{_quoted(name)}@`%`"


def _quoted(identifier: str) -> str:
    return "`" + identifier.replace("`", "``") + "`"


def _new_password() -> str:
    groups = ("".join(secrets.choice(group) for _ in range(_GROUP_LENGTH)) for group in _PASSWORD_GROUPS)
    return "-".join(groups)
