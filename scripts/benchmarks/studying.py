"""Analysis and self-play."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from subprocess import check_output

from sqlalchemy import Engine, event

from benchmarks.bench import RELEASE, TTTDB, Bench, Result, medians, run, timed
from tttdb.game.variants import DEFAULT
from tttdb.play.connect import open_engine
from tttdb.study.selfplay import tally

# It thinks for 10 ms a move, and logs the processor time that its game has taken so far.
_THINKING_BOT = """
import os, sys, time
while True:
    input()
    free = [input() for _ in range(int(input()))]
    done = time.process_time() + 0.01
    while time.process_time() < done:
        pass
    with open(sys.argv[1], "a") as log:
        log.write(f"{os.getpid()} {time.process_time()}\\n")
    print(min(free), flush=True)  # The list is shuffled, so its first would be a random move.
"""


def analyze(bench: Bench) -> Iterator[Result]:
    with open_engine(bench.sqlite) as engine:
        engine.tablebase.require(DEFAULT)
        legal = engine.db.run("SELECT board FROM positions WHERE variant = '3x3'").scalars().all()

    def command(boards: int, url: str = bench.sqlite) -> list[str]:
        path = bench.folder / f"{boards}.txt"
        path.write_text("\n".join(Random(1).choices(legal, k=boards)))
        return [TTTDB, "analyze", "--json", "--file", str(path), "--db", url]

    answers = [json.loads(line) for line in check_output(command(100_000)).splitlines()]

    def from_memory() -> None:
        with Path(os.devnull).open("w") as out:
            out.writelines(json.dumps(answer) + "\n" for answer in answers)

    for name, url in bench.databases.items():
        ready = command(100_000, url)
        ours, theirs = medians(lambda: run(*ready).seconds, lambda: timed(from_memory), rounds=3)  # noqa: B023
        yield Result(f"`analyze --file`, 100,000 boards, {name}", ours, "`json.dumps`", theirs, 4)
    small, large = (run(*command(boards)).megabytes for boards in (100_000, 1_000_000))
    yield Result("Its memory at 1,000,000 boards", large, "at 100,000", small, 1.05, "MB")


def selfplay(bench: Bench) -> Iterator[Result]:
    queries = []

    def count(*arguments: object) -> None:
        queries.append(arguments)

    with open_engine(bench.sqlite) as engine:
        engine.tablebase.require(DEFAULT)
        boards = engine.db.run("SELECT COUNT(*) FROM positions WHERE variant = '3x3'").scalar_one()
        event.listen(Engine, "before_cursor_execute", count)
    with open_engine(bench.sqlite) as engine:
        queries.clear()
        tally(engine.tablebase, DEFAULT, {"x": "random", "o": "random"}, 1, 100_000)
    event.remove(Engine, "before_cursor_execute", count)
    yield Result("`selfplay --games 100000`", len(queries), "boards", boards, 1, "queries")


def audit(bench: Bench) -> Iterator[Result]:
    one_board = [TTTDB, "analyze", "x________", "--db", bench.sqlite]
    whole_audit = [TTTDB, "audit", "--python", _trivial_bot(bench), "--db", bench.sqlite]
    run(*one_board)
    ours, theirs = medians(
        lambda: run(*whole_audit, status=3).seconds, lambda: run(*one_board).seconds, rounds=15
    )
    yield Result("`audit` of a trivial bot", ours, "`analyze` of one board", theirs, 2)
    yield _game_by_game(bench)


def audit_beside_release(bench: Bench) -> Iterator[Result]:
    def auditing(tttdb: list[str]) -> Callable[[], float]:
        url = bench.new_sqlite()
        run(*tttdb, "build", "--packed", "4x4", "--db", url)
        command = [*tttdb, "audit", "--python", _trivial_bot(bench), "--variant", "4x4", "--db", url]
        return lambda: run(*command, status=3).seconds

    ours, theirs = medians(*map(auditing, bench.ours_and_released), rounds=1)
    yield Result("`audit` of a trivial bot on 4x4", ours, RELEASE, theirs, 0.5)


def _trivial_bot(bench: Bench) -> str:
    path = bench.folder / "bot.py"
    path.write_text("def choose(board, mark):\n    return board.index('_') + 1\n")
    return f"{path}:choose"


def _game_by_game(bench: Bench) -> Result:
    bot, log = bench.folder / "codingame.py", bench.folder / "seconds.txt"
    bot.write_text(_THINKING_BOT)
    log.write_text("")
    command = shlex.join([sys.executable, "-S", str(bot), str(log)])
    ours = run(TTTDB, "audit", "--protocol", "codingame", command, "--db", bench.sqlite, status=3).seconds
    seconds_by_game = dict(line.split() for line in log.read_text().splitlines())
    a_core = sum(map(float, seconds_by_game.values())) / (os.cpu_count() or 1)
    return Result("`audit`, game by game", ours, "the bot's own time, shared among the cores", a_core, 1.5)
