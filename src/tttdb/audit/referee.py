"""From a bot's answer to a legal move, or to an error that says what is wrong with it."""

import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from tttdb.errors import BotError, InputError, quote
from tttdb.game.records import Move, Position
from tttdb.game.variants import SIDES, Variant, side_to_move
from tttdb.notation.moves import read_answer
from tttdb.progress import Progress

_REMEMBERED_ANSWERS = 200  # Enough to tell whether a bot counts from the other number.
_FIRST_MOVE_SECONDS = 60
_MOVE_SECONDS = 5
_QUIET_SECONDS = 3


class MisconductError(Exception):
    """What a bot did instead of answering, as the rest of a sentence that begins "the bot"."""


class HangError(MisconductError):
    """It ran out of time. The audit goes on past other misconduct, but past only a few of these."""


class Bot(Protocol):
    @property
    def style(self) -> str | None:
        """A function's convention, as `--style` takes it. It is read when the audit ends."""

    def ask(self, board: str, mark: str, times: int) -> Iterator[str]:
        """Its move each time, as text. It may raise `MisconductError`, and can be asked again after that."""

    def stderr(self) -> str:
        """The end of what it has written there."""


def is_first_move(board: str) -> bool:
    """Whether the side to move has yet to make a mark."""
    return board.count("x") + board.count("o") < len(SIDES)


def time_allowed(board: str, timeout: float | None) -> float:
    """Seconds for a move. Unless the user says otherwise, a first move may search the whole game."""
    if timeout is not None:
        return timeout
    return _FIRST_MOVE_SECONDS if is_first_move(board) else _MOVE_SECONDS


def misconduct(board: str, mark: str, error: MisconductError, stderr: str) -> BotError:
    return BotError(f"Asked `{board} {mark}`, the bot {error}", board, stderr)


class Waiting:
    """Says what the audit is waiting for, if a side's first move is slow."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._sides: set[str] = set()

    @contextmanager
    def for_move(self, board: str) -> Iterator[None]:
        side = side_to_move(board)
        if side in self._sides:
            yield
            return
        self._sides.add(side)
        text = f"Waiting for the bot's first move as {side}, on {board}."
        timer = threading.Timer(_QUIET_SECONDS, self._progress.note, [text])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


class Referee:
    def __init__(self, bot: Bot, variant: Variant, zero_based: bool, waiting: Waiting) -> None:
        self._bot, self._variant, self._zero_based, self._waiting = bot, variant, zero_based, waiting
        self._recent: deque[tuple[Position, str]] = deque(maxlen=_REMEMBERED_ANSWERS)

    def ask(self, position: Position, times: int) -> Iterator[Move]:
        board = position.board
        mark = self._variant.mark(side_to_move(board))
        moves: dict[str, Move] = {}
        try:
            with self._waiting.for_move(board):
                for answer in self._bot.ask(board, mark, times):
                    if answer not in moves:
                        moves[answer] = self._move(position, answer.strip())
                    yield moves[answer]
        except MisconductError as error:
            raise misconduct(board, mark, error, self._bot.stderr()) from error.__cause__

    def _move(self, position: Position, answer: str) -> Move:
        self._recent.append((position, answer))
        move = self._legal_move(position, answer, self._zero_based)
        if move is None:
            raise MisconductError(self._complaint(position, answer))
        return move

    def _legal_move(self, position: Position, answer: str, zero_based: bool) -> Move | None:
        cell = self._cell(position, answer, zero_based)
        return None if cell is None else position.move(cell)

    def _cell(self, position: Position, answer: str, zero_based: bool) -> int | None:
        try:
            return read_answer(answer, self._variant, position.board, zero_based)
        except InputError:
            return None

    def _complaint(self, position: Position, answer: str) -> str:
        variant, accepted = self._variant, self._what_is_accepted()
        if cell := self._cell(position, answer, self._zero_based):
            dead = variant.locate(cell)[0] in variant.dead_boards(position.board)
            what = "a cell of a dead board" if dead else "a cell that is not free"
            return f"answered {quote(answer)}, {what}. {accepted}"
        if answer.lower() in ("", "-1", "-1 -1", "none", "null", "undefined"):
            return f"answered {quote(answer)}, which is no move. It must move even when every move loses."
        if re.search("[a-zA-Z]{2}", answer):
            return f"answered {quote(answer)}, not a move. {accepted} Debugging output belongs on stderr."
        return f"answered {quote(answer)}, which is not on the board. {accepted}"

    def _what_is_accepted(self) -> str:
        variant = self._variant
        if self._zero_based:
            cells = f"0 to {variant.cells - 1}"
            advice = "Does it count from 1? Then leave out --zero-based."
        else:
            cells = f"1 to {variant.cells}"
            advice = "Does it count from 0? Then pass --zero-based."
        place = "a board, a row and a column" if variant.boards > 1 else "a row and a column"
        accepted = f"Answer with a free cell from {cells}, or {place}."
        legal_the_other_way = all(
            self._legal_move(position, answer, not self._zero_based) for position, answer in self._recent
        )
        return f"{accepted} {advice}" if legal_the_other_way else accepted
