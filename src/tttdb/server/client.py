"""Handing the terminal to the mysql client."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from sqlalchemy import URL

from tttdb.home import home
from tttdb.progress import Progress
from tttdb.server import fetch
from tttdb.server.mysqld import identify


def find_client(progress: Progress) -> str:
    """The client that came with the private server, else one on the PATH, else a fetched one."""
    folders = [str(fetch.mysql_programs(home())), os.environ.get("PATH", "")]
    if program := os.environ.get("TTTDB_MYSQLD"):
        folders.insert(0, str(identify(program).path.resolve().parents[1] / "bin"))
    clients = (shutil.which(name, path=folder) for folder in folders for name in ("mariadb", "mysql"))
    return next(filter(None, clients), None) or str(fetch.fetch_mysql(home(), progress) / "mysql")


def become_client(client: str, url: URL, options: list[str]) -> NoReturn:
    """Replace this process. The password goes in a file that has no name, never on the command line."""
    socket = url.query.get("unix_socket")
    address = [f"--socket={socket}"] if socket else ["--protocol=tcp", f"--port={url.port or 3306}"]
    address += [f"--host={'localhost' if socket else url.host or 'localhost'}", f"--database={url.database}"]
    address += [f"--user={url.username}"] if url.username else []
    address += [
        f"--{key.replace('_', '-')}={url.query[key]}"
        for key in ("ssl_ca", "ssl_cert", "ssl_key")
        if key in url.query
    ]
    # So that `pager tttdb pager` works even when tttdb was run by its path.
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(sys.executable).parent)])
    environment = {name: value for name, value in os.environ.items() if name != "MYSQL_PWD"} | {"PATH": path}

    with tempfile.TemporaryFile("w+", encoding="utf-8") as secrets:
        if url.password:
            escaped = url.password.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
            secrets.write(f'[client]\npassword="{escaped}"\n')
        secrets.seek(0)
        os.set_inheritable(secrets.fileno(), True)
        command = [client, f"--defaults-file=/dev/fd/{secrets.fileno()}", "--default-character-set=utf8mb4"]
        sys.stdout.flush()
        os.execve(client, [*command, *address, *options], environment)
