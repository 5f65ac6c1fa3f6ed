"""Starting a console game, and typing at it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tttdb.audit.bots.console.terminal import Terminal
from tttdb.audit.bots.process import ending
from tttdb.audit.referee import MisconductError, time_allowed
from tttdb.errors import InputError, printable

EMPTY = "_" * 9


class CannotFollowError(InputError):
    """tttdb does not understand the program, which says nothing about how well it plays."""

    def __init__(self, why: str, screen: str) -> None:
        super().__init__()
        shown = [f"    {line}".rstrip() for line in screen.split("\n")]
        lines = [f"Cannot follow the program: {why}", *(["Its screen:", *shown] if screen else [])]
        self.args = ("\n".join(map(printable, lines)),)


@dataclass(frozen=True)
class Program:
    command: list[str]
    setup: list[str]
    timeout: float | None

    @contextmanager
    def started(self) -> Iterator[Terminal]:
        """With its opening questions answered."""
        with Terminal(self.command) as terminal:
            try:
                self._open(terminal)
            except MisconductError as error:
                raise CannotFollowError(f"before the first move it {error}", terminal.screen()) from error
            yield terminal

    def enter(self, terminal: Terminal, keys: str, board: str, looks_done: Callable[[], object]) -> None:
        """Type the move that makes `board`, and wait for what comes of it."""
        *first_lines, last_line = keys.split("\n")
        seconds = time_allowed(board, self.timeout)
        for line in first_lines:
            terminal.type(line)
            terminal.wait(seconds, lambda: True)
        terminal.type(last_line)
        terminal.wait(seconds, looks_done)

    def _open(self, terminal: Terminal) -> None:
        def prompts() -> bool:
            return bool(terminal.news()[-1].strip())

        seconds = time_allowed(EMPTY, self.timeout)
        terminal.wait(seconds, prompts)
        for answer in self.setup:
            terminal.type(answer)
            terminal.wait(seconds, prompts)
        if terminal.status is not None:
            raise MisconductError(f"{ending(terminal.status)}.")
