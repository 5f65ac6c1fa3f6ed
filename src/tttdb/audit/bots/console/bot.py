"""A console game as a bot."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tttdb.audit.bots.console.drawings import Reading
from tttdb.audit.bots.console.learning import Manner, learn, try_numbering
from tttdb.audit.bots.console.program import CannotFollowError, Program
from tttdb.audit.bots.console.terminal import Terminal
from tttdb.audit.bots.process import ending
from tttdb.audit.referee import MisconductError
from tttdb.errors import need_unix

# Some games toss a coin for who begins. A fair one hides that for 16 more starts one time in 65,536.
_STARTS_TO_SEE_A_TOSS = 16
_STARTS_TO_WIN_A_TOSS = 100


class ConsoleBot:
    def __init__(self, command: list[str], setup: str | None, timeout: float | None) -> None:
        need_unix("Playing a console game", "From Python, tttdb.audit(choose) works anywhere.")
        self._program = Program(command, [] if setup is None else _answers(setup), timeout)
        self._numbering, reading = learn(self._program)
        self._readings = {reading.side: reading}
        self._learn_the_other_side(reading)

    def sides(self) -> list[str]:
        return [side for side in "xo" if side in self._readings]

    @contextmanager
    def game(self, side: str) -> Iterator["_Seat"]:
        reading = self._readings[side]
        for _ in range(_STARTS_TO_WIN_A_TOSS):
            with self._program.started() as terminal:
                if reading.side_taken(terminal.news()) == side:
                    yield _Seat(self._program, terminal, Manner(self._numbering, reading))
                    return
        why = "it did not draw its first move." if side == "x" else "it no longer lets its opponent begin."
        raise CannotFollowError(why, terminal.screen())

    def keys(self, side: str, moves: Sequence[int]) -> list[str]:
        persons_moves = moves[1::2] if side == "x" else moves[::2]
        typed = [line for cell in persons_moves for line in self._numbering[cell - 1].split("\n")]
        return self._program.setup + typed

    def _learn_the_other_side(self, known: Reading) -> None:
        for _ in range(_STARTS_TO_SEE_A_TOSS):
            with self._program.started() as terminal:
                if known.side_taken(terminal.news()) == known.side:
                    continue
                found = try_numbering(self._program, terminal, self._numbering)
                if not isinstance(found, Manner) or found.reading.side == known.side:
                    raise CannotFollowError("its opening board does not show who begins.", terminal.screen())
                self._readings[found.reading.side] = found.reading
                return


def _answers(setup: str) -> list[str]:
    """They are parted by commas or line ends, real or written out."""
    lines = setup.replace("\\n", "\n").removesuffix("\n")
    return [answer.strip() for answer in re.split("[,\n]", lines)]


class _Seat:
    def __init__(self, program: Program, terminal: Terminal, manner: Manner) -> None:
        self._program, self._terminal = program, terminal
        self._numbering, self._reading = manner

    def reply(self, board: str, last_move: int | None) -> int:
        def drawn_move() -> int | None:
            return self._reading.new_mark(self._terminal.news(), board)

        if last_move:
            self._program.enter(self._terminal, self._numbering[last_move - 1], board, drawn_move)
        cell = drawn_move() or self._undrawn_move(board)
        if board[cell - 1] != "_":
            raise MisconductError(f"drew its mark on cell {cell}, which is not free.")
        return cell

    def stderr(self) -> str:
        return self._terminal.screen()

    def _undrawn_move(self, board: str) -> int:
        status = self._terminal.status
        if status:
            raise MisconductError(f"{ending(status)} without moving.")
        if board.count("_") == 1:  # Many games call the result without drawing a move that is forced.
            return board.index("_") + 1
        stop = "asked for input" if status is None else "ended"
        why = (
            f"it was to move on {board}, where x began, but {stop} without drawing that board with its move."
        )
        raise CannotFollowError(why, self.stderr())
