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
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.perf_counter() - start, used.ru_maxrss, used.ru_utime + used.ru_stime)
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
    cpu_seconds: float


class Bench(ExitStack):
    def __init__(self, folder: Path, baseline: Path | None, endgame: Path | None) -> None:
        super().__init__()
        self.folder = folder
        self.baseline, self.endgame = baseline, endgame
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

    def compiled(self, path: Path) -> str:
        """A C program, given as source or compiled."""
        if path.suffix != ".c":
            return str(path.absolute())
        subprocess.run(["cc", "-O2", "-o", self.folder / path.stem, path], check=True)
        return str(self.folder / path.stem)

    def baseline_cpu(self, program: str) -> float:
        """The CPU time that the minimax in C takes for 4x4."""
        return run(program, "4", "4", "4", "0", "stats").cpu_seconds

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
