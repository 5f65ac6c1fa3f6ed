"""What the benchmarks share: scratch databases, the yardsticks, timers and the form of a result."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import mysql.connector
from sqlalchemy import make_url

from tttdb.progress import SILENT
from tttdb.server.fetch import fetch_mysql
from tttdb.server.private import PrivateServer

TTTDB = str(Path(sys.executable).with_name("tttdb"))
RELEASE = "14320c2"
_ROOT = Path(__file__).parents[2]

# A child's peak memory starts at its parent's, so the command is measured from a small process.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.perf_counter() - start, used.ru_maxrss, used.ru_utime + used.ru_stime)
"""


class NoReleaseError(Exception):
    """It ends a group, so each group compares with the release last."""


class Result(NamedTuple):
    """`ours` should be at most `limit` times `theirs`. With no limit, the figure is only for the record."""

    what: str
    ours: float
    yardstick: str
    theirs: float
    limit: float | None
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        cells = [self.what, self._amount(self.ours), f"{self.yardstick}: {self._amount(self.theirs)}"]
        if self.limit is None:
            cells += [_ratio(ratio), "none", ""]
        else:
            cells += [_ratio(ratio), _ratio(self.limit), "yes" if ratio <= self.limit else "no"]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        unit = self.unit
        if unit == "s" and value < 1:
            value, unit = (value * 1e6, "µs") if value < 0.001 else (value * 1000, "ms")
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def _ratio(value: float) -> str:
    return f"1/{1 / value:,.0f}" if value < 0.1 else f"{value:.2f}"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


class Bench(ExitStack):
    def __init__(self, folder: Path, built: Path | None) -> None:
        super().__init__()
        self.folder = folder
        self.built = built
        self.sqlite = f"sqlite:///{folder}/tttdb.sqlite"

    @cached_property
    def mysql(self) -> str:
        """A server with its default settings: the binary log is on, and every commit is flushed."""
        program = os.environ.get("TTTDB_MYSQLD") or str(fetch_mysql(_ROOT / ".cache", SILENT) / "mysqld")
        server = PrivateServer(self.folder, program, options=())
        server.start(SILENT)
        self.callback(server.stop)
        return server.url.render_as_string(hide_password=False)

    @cached_property
    def ours_and_released(self) -> list[list[str]]:
        """The commands that run this tree and the release. Both run from source, so that they start alike."""
        archive = subprocess.run(["git", "-C", _ROOT, "archive", RELEASE, "src", "sql"], capture_output=True)
        if archive.returncode:
            raise NoReleaseError(f"git cannot find the release, {RELEASE}. It takes a whole clone.")
        released = self.folder / RELEASE
        released.mkdir()
        subprocess.run(["tar", "-x", "-C", released], input=archive.stdout, check=True)
        return [
            ["env", f"PYTHONPATH={tree / 'src'}", sys.executable, "-m", "tttdb"] for tree in (_ROOT, released)
        ]

    def compiled(self, name: str) -> str:
        """One of the C programs in yardsticks/."""
        program, source = self.folder / name, Path(__file__).with_name("yardsticks") / f"{name}.c"
        if not program.exists():
            subprocess.run(["cc", "-O2", "-o", program, source], check=True)
        return str(program)

    def minimax_cpu(self) -> float:
        """The CPU time that the minimax in C takes for 4x4."""
        return run(self.compiled("minimax"), "4", "4", "4", "0", "stats").cpu_seconds

    def new_sqlite(self) -> str:
        """The URL of a database that nothing else uses."""
        return f"sqlite:///{tempfile.mkdtemp(dir=self.folder)}/tttdb.sqlite"

    def client(self, url: str) -> Any:
        """A plain cursor on a MySQL database. Unlike tttdb's own connection, it upgrades nothing."""
        server = make_url(url)
        connection = mysql.connector.connect(
            unix_socket=server.query["unix_socket"],
            user=server.username,
            database=server.database,
            autocommit=True,
        )
        self.callback(connection.close)
        return connection.cursor()

    @property
    def databases(self) -> dict[str, str]:
        return {"SQLite": self.sqlite, "MySQL": self.mysql}


def run(*command: str, status: int = 0) -> Run:
    """Wall time, peak memory and CPU time of a command."""
    report = subprocess.check_output([sys.executable, "-Sc", _MEASURE, *command], stdin=subprocess.DEVNULL)
    ended, seconds, kilobytes, cpu_seconds = report.split()
    if int(ended) != status:
        sys.exit(f"This ended with {int(ended)}: {' '.join(command)}")
    return Run(float(seconds), int(kilobytes) * 1024 / 1e6, float(cpu_seconds))


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def medians(*measures: Callable[[], float], rounds: int) -> list[float]:
    """The measures take turns, so that a slow spell of the machine falls on all alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]
