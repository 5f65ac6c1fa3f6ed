"""Starting the command, in line mode and full screen, and answering a key."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial

import pexpect  # type: ignore[import-untyped]

from benchmarks.bench import RELEASE, TTTDB, Bench, Result, medians, run, timed
from benchmarks.playing import first_board

_KEY_SECONDS = 0.05
_AT_REST = 0.2  # Seconds without output, after which a screen is taken to be drawn.
_WHOLE_SCREEN = 1 << 16  # Bytes.
_RIGHT, _LEFT = "\x1b[C", "\x1b[D"


def start(bench: Bench) -> Iterator[Result]:
    play = [TTTDB, "play", "--db", bench.sqlite]
    run(*play)
    ours, theirs = medians(lambda: run(TTTDB, "--help").seconds, _importing("click"), rounds=21)
    yield Result("`tttdb --help`", ours, "`import click`", theirs, 2)
    ours, theirs = medians(partial(first_board, *play), _importing("click, sqlalchemy"), rounds=21)
    yield Result("Line mode, to the first board", ours, "`import click, sqlalchemy`", theirs, 1.5)
    yield Result("Line mode, peak memory", run(*play).megabytes, "limit", 100, 1, "MB")

    def playing(tttdb: list[str]) -> Callable[[], float]:
        command = [*tttdb, "play", "--db", bench.new_sqlite()]
        run(*command)
        return partial(first_board, *command)

    ours, theirs = medians(*map(playing, bench.ours_and_released), rounds=41)
    yield Result("Line mode, to the first board, from source", ours, RELEASE, theirs, 1)


def screen(bench: Bench) -> Iterator[Result]:
    def first_screen() -> float:
        with Terminal(bench, "3x3", 80, 24) as terminal:
            return timed(terminal.start)

    first_screen()
    ours, theirs = medians(first_screen, _importing("click, sqlalchemy, textual.app"), rounds=21)
    yield Result(
        "Full screen, to the first board", ours, "`import click, sqlalchemy, textual.app`", theirs, 1.5
    )

    for variant, columns, rows in [("3x3", 80, 24), ("3x3", 160, 48), ("notakto9", 160, 48)]:
        with Terminal(bench, variant, columns, rows) as terminal:
            terminal.start()
            terminal.last_drawn()
            for what, keys in {"An arrow key": [_RIGHT, _LEFT], "A move or an undo": ["\r", "u"]}.items():
                seconds = statistics.median(map(terminal.answer, keys * 10))
                yield Result(f"{what}, {variant} at {columns}x{rows}", seconds, "limit", _KEY_SECONDS, 1)


class Terminal(ExitStack):
    """A game on a pseudo-terminal."""

    def __init__(self, bench: Bench, variant: str, columns: int, rows: int) -> None:
        super().__init__()
        self._arguments = ["play", "--variant", variant, "--db", bench.sqlite]
        self._size = rows, columns

    def start(self) -> None:
        environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        self._game = pexpect.spawn(TTTDB, self._arguments, env=environment, dimensions=self._size)
        self.callback(self._game.close, force=True)
        self._game.delaybeforesend = None
        self._game.expect_exact("Your move")

    def answer(self, key: str) -> float:
        """The seconds from the key to the last thing that is drawn because of it."""
        began = time.perf_counter()
        self._game.send(key)
        self._game.read_nonblocking(_WHOLE_SCREEN)
        return self.last_drawn() - began

    def last_drawn(self) -> float:
        """Wait until the screen is at rest, and give the time at which it came to be."""
        ended = time.perf_counter()
        with suppress(pexpect.TIMEOUT):
            while self._game.read_nonblocking(_WHOLE_SCREEN, timeout=_AT_REST):
                ended = time.perf_counter()
        return ended


def _importing(modules: str) -> Callable[[], float]:
    return lambda: run(sys.executable, "-c", f"import {modules}").seconds
