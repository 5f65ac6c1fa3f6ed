"""The solvers, beside their peers."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from benchmarks.bench import TTTDB, Bench, Result, medians, run
from benchmarks.playing import first_turn
from tttdb.play.connect import open_engine

_SOLVER = "from tttdb.solver.rows import solve\nfrom tttdb.game.variants import VARIANTS"


def solve(bench: Bench) -> Iterator[Result]:
    ours = _in_new_process(_SOLVER, "list(solve(VARIANTS['4x4']))")
    mine, theirs = medians(ours, bench.minimax_cpu, rounds=5)
    yield Result("Solving 4x4, CPU", mine, "minimax in C", theirs, 0.5)

    ours = _in_new_process(_SOLVER, "list(solve(VARIANTS['3x4']))")
    for name, module, function in [("easyAI", "easyAI", "easy_ai"), ("OpenSpiel", "pyspiel", "open_spiel")]:
        if find_spec(module) is None:
            print(f"Left out: {name}. Install it with: pip install -e '.[peers]'", file=sys.stderr)
            continue
        peer = _in_new_process(
            f"{_SOLVER}\nfrom benchmarks.{function} import solve", "assert solve(VARIANTS['3x4']) == 79_563"
        )
        [mine], [theirs] = medians(ours, rounds=9), medians(peer, rounds=3)
        yield Result("Solving 3x4, CPU", mine, name, theirs, None)


def notakto(bench: Bench) -> Iterator[Result]:
    derive = _in_new_process("from tttdb.solver.notakto import derive", "derive()")
    ours, theirs = medians(derive, _in_new_process("", "import sqlalchemy"), rounds=7)
    yield Result("Deriving and proving Notakto", ours, "`import sqlalchemy`", theirs, 1)
    for name, url in bench.databases.items():
        with open_engine(url) as engine:
            ours, theirs = medians(first_turn(engine, "notakto9"), first_turn(engine, "3x3"), rounds=200)
        yield Result(f"A turn on nine boards, {name}", ours, "on 3x3", theirs, 10)


def vanishing(bench: Bench) -> Iterator[Result]:
    def first_use() -> float:
        return run(TTTDB, "play", "--variant", "vanishing", "--db", bench.new_sqlite()).cpu_seconds

    ours, theirs = medians(first_use, bench.minimax_cpu, rounds=3)
    yield Result("The first `play` of vanishing, SQLite, CPU", ours, "minimax in C, on 4x4", theirs, 3)
    for name, url in bench.databases.items():
        with open_engine(url) as engine:
            ours, theirs = medians(first_turn(engine, "vanishing"), first_turn(engine, "3x3"), rounds=300)
        yield Result(f"A turn of vanishing, {name}", ours, "on 3x3", theirs, 1)


def _in_new_process(imports: str, work: str) -> Callable[[], float]:
    """The CPU time of `work`, with nothing cached and the imports left out."""
    script = f"import time\n{imports}\nstart = time.thread_time()\n{work}\nprint(time.thread_time() - start)"
    return lambda: float(subprocess.check_output([sys.executable, "-c", script]).split()[-1])
