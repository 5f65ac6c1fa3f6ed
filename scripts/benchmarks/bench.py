"""What the benchmarks share: scratch databases, timers and the form of a result."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tttdb.progress import SILENT
from tttdb.server.fetch import fetch_mysql
from tttdb.server.private import PrivateServer

TTTDB = str(Path(sys.executable).with_name("tttdb"))

# A child's peak memory starts at its parent's, so the command is measured from a small process.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Result(NamedTuple):
    """`ours` should be at most `limit` times `theirs`."""

    what: str
    ours: float
    yardstick: str
    theirs: float
    limit: float
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        shown = (f"1/{1 / x:.0f}" if x < 0.1 else f"{x:.2f}" for x in (ratio, self.limit))
        cells = [self.what, self._amount(self.ours), f"{self.yardstick}: {self._amount(self.theirs)}", *shown]
        return f"| {' | '.join(cells)} | {'yes' if ratio <= self.limit else '**no**'} |"

    def _amount(self, value: float) -> str:
        value, unit = (value * 1000, "ms") if self.unit == "s" and value < 1 else (value, self.unit)
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


class Run(NamedTuple):
    seconds: float
    megabytes: float


class Bench(ExitStack):
    def __init__(self, folder: Path, baseline: Path | None) -> None:
        super().__init__()
        self.folder = folder
        self.baseline = baseline
        self.sqlite = f"sqlite:///{folder}/tttdb.sqlite"

    @cached_property
    def mysql(self) -> str:
        """A server with its default settings: the binary log is on, and every commit is flushed."""
        cache = Path(__file__).parents[2] / ".cache"
        program = os.environ.get("TTTDB_MYSQLD") or str(fetch_mysql(cache, SILENT) / "mysqld")
        server = PrivateServer(self.folder, program, options=())
        server.start(SILENT)
        self.callback(server.stop)
        return server.url.render_as_string(hide_password=False)

    @property
    def databases(self) -> dict[str, str]:
        return {"SQLite": self.sqlite, "MySQL": self.mysql}


def run(*command: str, status: int = 0) -> Run:
    """Wall time and peak memory of a command."""
    report = subprocess.check_output([sys.executable, "-Sc", _MEASURE, *command], stdin=subprocess.DEVNULL)
    ended, seconds, kilobytes = report.split()
    if int(ended) != status:
        sys.exit(f"This ended with {int(ended)}: {' '.join(command)}")
    return Run(float(seconds), int(kilobytes) * 1024 / 1e6)


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def medians(*measures: Callable[[], float], rounds: int) -> list[float]:
    """The measures take turns, so that a slow spell of the machine falls on all alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]
