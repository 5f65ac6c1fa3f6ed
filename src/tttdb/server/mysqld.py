"""A server program, MySQL's or MariaDB's: finding it, and the command lines that it takes."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from tttdb.errors import Error, quote


class Mysqld(NamedTuple):
    path: Path
    kind: str  # Such as "MySQL 8.4". Data made by one kind is not safe with another.

    @property
    def is_mariadb(self) -> bool:
        return self.kind.startswith("MariaDB")

    def initialize_command(self, data: Path) -> list[str]:
        """Make a data folder whose root account has no password."""
        if not self.is_mariadb:
            return [str(self.path), *_base_options(data), "--initialize-insecure"]
        base = self.path.resolve().parents[1]
        script = shutil.which("mariadb-install-db", path=f"{base / 'bin'}:{base / 'scripts'}")
        if script is None:
            raise Error(f"{self.kind} needs mariadb-install-db, which is not in {base / 'bin'}.")
        # The script mishandles spaces in paths, so it is run inside the data folder.
        options = ["--no-defaults", f"--basedir={base}", "--datadir=./", *_as_root()]
        return [script, *options, "--auth-root-authentication-method=normal", "--skip-test-db"]

    def serve_command(self, data: Path, socket: Path) -> list[str]:
        """The caller adds the options that open or close the network."""
        options = [f"--socket={socket}", f"--pid-file={data / 'mysqld.pid'}"]
        return [str(self.path), *_base_options(data), *options, "--loose-mysqlx=OFF"]


def identify(program: str) -> Mysqld:
    path = shutil.which(os.path.expanduser(program))  # noqa: PTH111
    try:
        banner = subprocess.run([path or program, "--no-defaults", "--version"], capture_output=True).stdout
    except OSError:
        banner = b""
    version = re.search(rb"Ver (\d+\.\d+)", banner)
    if not path or not version:
        raise Error(
            f"Cannot run {quote(program, 200)} as a server. TTTDB_MYSQLD must name a mysqld or mariadbd."
        )
    maker = "MariaDB" if b"MariaDB" in banner else "MySQL"
    return Mysqld(Path(path).absolute(), f"{maker} {version[1].decode()}")


def _base_options(data: Path) -> list[str]:
    # --no-defaults works only as the first option.
    return ["--no-defaults", f"--datadir={data}", *_as_root()]


def _as_root() -> list[str]:
    return ["--user=root"] if os.geteuid() == 0 else []
