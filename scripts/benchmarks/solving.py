"""The solvers, beside their peers."""

import subprocess
import sys
from collections.abc import Callable, Iterator

from benchmarks.bench import Bench, Result, medians
from benchmarks.playing import first_turn
from tttdb.db.connect import open_engine


def notakto(bench: Bench) -> Iterator[Result]:
    derive = _in_new_process("from tttdb.game.notakto import derive", "derive()")
    ours, theirs = medians(derive, _in_new_process("", "import sqlalchemy"), rounds=7)
    yield Result("Deriving and proving Notakto", ours, "`import sqlalchemy`", theirs, 1)
    for name, url in bench.databases.items():
        with open_engine(url) as engine:
            ours, theirs = medians(first_turn(engine, "notakto9"), first_turn(engine, "3x3"), rounds=200)
        yield Result(f"A turn on nine boards, {name}", ours, "on 3x3", theirs, 10)


def _in_new_process(imports: str, work: str) -> Callable[[], float]:
    """The CPU time of `work`, with nothing cached and the imports left out."""
    script = f"import time\n{imports}\nstart = time.thread_time()\n{work}\nprint(time.thread_time() - start)"
    return lambda: float(subprocess.check_output([sys.executable, "-c", script]).split()[-1])
