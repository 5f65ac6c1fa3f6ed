"""Several games at once against a bot that has to be played a whole game at a time.

The threads only wait for the bot. The games, the database and the findings stay with the thread that calls.
"""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack

from tttdb.audit.bots.seats import CannotFollowError, GameBot, Seat
from tttdb.audit.findings import Findings, Route
from tttdb.audit.opponents import Game
from tttdb.audit.referee import MisconductError, Waiting, misconduct
from tttdb.errors import BotError
from tttdb.game.records import Move, Position
from tttdb.notation.moves import legal_move

_GAMES_A_CORE = 2  # More would keep sleeping bots busier, but make thinking ones miss their time.


class _Match(ExitStack):
    """One game, and the bot's process for it, which closing ends."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.seat: Seat | None = None
        self.seconds = 0.0  # That the bot's latest turn took.


class GamePool:
    def __init__(
        self, bot: GameBot, findings: Findings, waiting: Waiting, is_dead_draw: Callable[[Position], bool]
    ) -> None:
        self._bot, self._findings, self._waiting, self._is_dead_draw = bot, findings, waiting, is_dead_draw
        self._size = _GAMES_A_CORE * (os.cpu_count() or 1)
        self._threads = ThreadPoolExecutor(self._size)
        self._asked: dict[Future[Move], tuple[_Match, Position, Route]] = {}

    def play(self, games: Callable[[], Iterator[Game]]) -> None:
        """`games` gives those that are ready. It is called again whenever a thread is free."""
        while True:
            while len(self._asked) < self._size and (game := next(games(), None)):
                self._go_on(_Match(game), None)
            if not self._asked:
                return
            for answer in wait(self._asked, return_when=FIRST_COMPLETED).done:
                self._take(answer)
                del self._asked[answer]

    def close(self) -> None:
        # Ending the bots frees the threads that wait for them. One of those may be starting another.
        for wait_for_threads in (False, True):
            self._threads.shutdown(wait_for_threads)
            for match, _, _ in self._asked.values():
                match.close()

    def _go_on(self, match: _Match, move: Move | None) -> None:
        try:
            position, route = match.game.send(move) if move else next(match.game)
        except StopIteration:
            match.close()
        else:
            self._asked[self._threads.submit(self._ask, match, position, route)] = match, position, route

    def _ask(self, match: _Match, position: Position, route: Route) -> Move:
        side, began = str(position.turn), time.monotonic()
        try:
            with self._waiting.for_move(position.board):
                match.seat = match.seat or match.enter_context(self._bot.game(side))
                return legal_move(position, match.seat.reply(position.board, route[-1] if route else None))
        except MisconductError as error:
            stderr = match.seat.stderr() if match.seat else ""
            raise misconduct(position.board, side, error, stderr) from error.__cause__
        finally:
            match.seconds = time.monotonic() - began

    def _take(self, answer: Future[Move]) -> None:
        match, position, route = self._asked[answer]
        try:
            move = answer.result()
        except BotError as error:
            match.close()
            self._findings.add_failure(position, route, error, match.seconds)
        except CannotFollowError:
            match.close()
            if not self._is_dead_draw(position):  # Elsewhere a move that was not seen may hide a loss.
                raise
            self._findings.add_early_draw(position, route)
        else:
            self._findings.add_answer(position, route, move)
            self._go_on(match, move)
