"""The private server: one user's MySQL, on a socket that nobody else can reach.

The server inherits a lock on its pid file. So it is running exactly when that lock is held,
and a pid or socket left by a crash is never mistaken for it.
"""

import os
import shutil
import signal
import socket
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL

from tttdb.errors import Error
from tttdb.progress import Progress
from tttdb.server import fetch
from tttdb.server.mysqld import Mysqld, identify

try:
    import fcntl
except ImportError:
    raise Error("The private server needs Linux or macOS. Name a server with --db mysql://...") from None

# These halve the server's memory.
LEAN = ("--performance-schema=OFF", "--skip-log-bin")
_PATIENCE = 120  # Seconds to start or stop, crash recovery included.
_LONGEST_SOCKET = 100  # Bytes. Systems allow 103 to 107.


class PrivateServer:
    def __init__(self, home: Path, program: str | None = None, options: Sequence[str] = LEAN) -> None:
        self.home = home
        self.folder = home / "server"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.socket = self.folder / "mysql.sock"
        if len(bytes(self.socket)) > _LONGEST_SOCKET:
            name = f"tttdb-{os.geteuid()}-{sha256(bytes(home.resolve())).hexdigest()[:12]}"
            self.socket = Path("/tmp", name, "mysql.sock")
        self._pid_file = self.folder / "server.pid"
        self._program = program or os.environ.get("TTTDB_MYSQLD")
        self._options = options

    @property
    def url(self) -> URL:
        return URL.create(
            "mysql+mysqlconnector",
            username="root",
            password="",
            host="localhost",
            database="tttdb",
            query={"unix_socket": str(self.socket)},
        )

    @property
    def kind(self) -> str | None:
        """The kind of server that made the data, if there is any."""
        return (self.data / "made-by").read_text() if self.data.exists() else None

    @property
    def pid(self) -> int | None:
        """The server's process, if it is running."""
        with suppress(FileNotFoundError), self._pid_file.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return int(file.read() or 0) or None
        return None

    def start(self, progress: Progress) -> None:
        """Return once the server answers, fetching and initializing it first if need be."""
        with self._in_control():
            _make_private(self.socket.parent)
            if self.pid and not self._wait_until_ready(seconds=5):
                self._halt()  # Its socket has been deleted.
            if self.pid:
                return
            mysqld = self._choose_program(progress)
            if not self.data.exists():
                progress.note(f"Setting up a private {mysqld.kind} in {self.folder}.")
                self._initialize(mysqld)
            self._launch(mysqld)
            if not self._wait_until_ready(_PATIENCE):
                self._halt()
                raise self._failure("did not start")

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.pid:
            return False
        with self._in_control():
            self._halt()
        return True

    @contextmanager
    def _in_control(self) -> Iterator[None]:
        try:
            _make_private(self.folder)
            with FileLock(self.folder / "control.lock"):
                yield
        except OSError as error:
            raise Error(f"Cannot run the private server: {error.strerror}: {error.filename}.") from error

    def _choose_program(self, progress: Progress) -> Mysqld:
        named = identify(self._program) if self._program else None
        kind = named.kind if named else f"MySQL {fetch.VERSION}"
        if self.kind not in (None, kind):
            raise Error(
                f"The data in {self.data} was made by {self.kind}, and {kind} must not open it. "
                f"Name a {self.kind} in TTTDB_MYSQLD, or another folder in TTTDB_HOME."
            )
        return named or identify(str(fetch.fetch_mysql(self.home, progress) / "mysqld"))

    def _initialize(self, mysqld: Mysqld) -> None:
        """Work in a scratch folder, so that a setup cut short never looks like data."""
        for leftover in self.folder.glob("scratch-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=self.folder))
        with self.log.open("w") as log:
            command = mysqld.initialize_command(scratch)
            if subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            ).returncode:
                raise self._failure("could not be set up")
        (scratch / "made-by").write_text(mysqld.kind)
        scratch.rename(self.data)

    def _launch(self, mysqld: Mysqld) -> None:
        for stale in (self.socket, self.socket.with_suffix(".sock.lock")):
            stale.unlink(missing_ok=True)
        with self._pid_file.open("w") as pid_file, self.log.open("w") as log:
            fcntl.flock(pid_file, fcntl.LOCK_EX)
            # The shell writes its own pid and becomes the server, so no kill can come between the two.
            record_pid = ["/bin/sh", "-c", 'echo $$ >"$0"; exec "$@"', str(self._pid_file)]
            self._process = subprocess.Popen(
                [*record_pid, *mysqld.serve_command(self.data, self.socket), *self._options],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
            )
        while not self.pid and self._process.poll() is None:
            time.sleep(0.01)

    def _wait_until_ready(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self.pid:
            with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
                probe.settimeout(_PATIENCE)
                probe.connect(str(self.socket))
                if probe.recv(1):
                    return True
            if time.monotonic() > deadline:
                break
            time.sleep(0.05)
        return False

    def _halt(self) -> None:
        if pid := self.pid:
            os.kill(pid, signal.SIGTERM)
        deadline = time.monotonic() + _PATIENCE
        while self.pid:
            if time.monotonic() > deadline:
                raise self._failure("did not stop")
            time.sleep(0.05)

    def _failure(self, what: str) -> Error:
        errors = [line for line in self.log.read_text(errors="replace").splitlines() if "ERROR" in line]
        cause = f": {errors[0].rpartition('] ')[2].rstrip('.')}" if errors else ""
        return Error(f"The private server {what}{cause}. Its log is {self.log}")


def _make_private(folder: Path) -> None:
    """The server's root account has no password, so this folder is all that guards it."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode):
        raise Error(f"{folder} is not a folder of yours. Remove it, or name another in TTTDB_HOME.")
    folder.chmod(0o700)
