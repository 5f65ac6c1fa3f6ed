"""Processes that may outlive the tttdb that started them, and finding them again.

A process inherits a lock on its pid file. So it is running exactly when that lock is held,
and a pid left by a crash is never mistaken for it.
"""

import os
import signal
import subprocess
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from tttdb import lazy


class PidFile:
    """fcntl is imported late, because Windows has none."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def pid(self) -> int | None:
        """The process, if it is running."""
        import fcntl

        with suppress(FileNotFoundError), self._path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return int(file.read() or 0) or None
        return None

    def launch(self, command: Sequence[str], folder: Path, log: Path) -> subprocess.Popen[bytes]:
        """Start a command in a process group of its own."""
        import fcntl

        with self._path.open("w") as pid_file, log.open("w") as output:
            fcntl.flock(pid_file, fcntl.LOCK_EX)
            # The shell writes its own pid and becomes the command, so no kill can come between the two.
            record_pid = ["/bin/sh", "-c", 'echo $$ >"$0"; exec "$@"', str(self._path)]
            process = subprocess.Popen(
                [*record_pid, *command],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
            )
        while not self.pid and process.poll() is None:
            time.sleep(0.01)
        return process

    def kill(self) -> None:
        """End the process and its children, with no chance to tidy up."""
        if pid := self.pid:
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)


def arguments_of(pid: int) -> list[str]:
    """Empty if the process has ended."""

    with suppress(lazy.psutil.Error):
        return lazy.psutil.Process(pid).cmdline()
    return []


def find_by_arguments(arguments: Collection[str]) -> int | None:
    """This user's process that was given all these arguments. It serves when a pid file has been deleted."""

    for process in lazy.psutil.process_iter():
        with suppress(lazy.psutil.Error):
            if process.uids().effective == os.geteuid() and set(arguments) <= set(process.cmdline()):
                return process.pid
    return None
