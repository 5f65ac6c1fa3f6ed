"""Several games at once against a bot that has to be played a whole game at a time.

The threads only wait for the bot. The games, the database and the findings stay with the thread that calls.
"""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack

from tttdb.audit.bots.seats import GameBot, Seat
from tttdb.audit.findings import Findings, Route
from tttdb.audit.opponents import Game
from tttdb.audit.referee import MisconductError, Waiting, misconduct
from tttdb.errors import BotError
from tttdb.game.records import Move, Position

_TABLES_A_CORE = 2  # More would keep sleeping bots busier, but make thinking ones miss their time.


class _Table(ExitStack):
    """One game. Closing it ends the bot's process."""

    def __init__(self, bot: GameBot, game: Game, waiting: Waiting) -> None:
        super().__init__()
        self.game = game
        self.seconds = 0.0
        self._bot, self._waiting = bot, waiting
        self._seat: Seat | None = None

    def ask(self, position: Position, route: Route) -> Move:
        side, began = str(position.turn), time.monotonic()
        try:
            with self._waiting.for_move(position.board):
                self._seat = self._seat or self.enter_context(self._bot.game(side))
                cell = self._seat.reply(position.board, route[-1] if route else None)
            if move := position.move(cell):
                return move
            raise MisconductError(f"marked cell {cell}, which is not free.")
        except MisconductError as error:
            stderr = self._seat.stderr() if self._seat else ""
            raise misconduct(position.board, side, error, stderr) from error.__cause__
        finally:
            self.seconds = time.monotonic() - began


class Tables:
    def __init__(self, bot: GameBot, findings: Findings, waiting: Waiting) -> None:
        self._bot, self._findings, self._waiting = bot, findings, waiting
        self._size = _TABLES_A_CORE * (os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._size)
        self._open: set[_Table] = set()
        self._asked: dict[Future[Move], tuple[_Table, Position, Route]] = {}

    def play(self, games: Callable[[], Iterator[Game]]) -> None:
        """`games` gives those that are ready. It is called again whenever a table is free."""
        while True:
            while len(self._asked) < self._size and (game := next(games(), None)):
                table = _Table(self._bot, game, self._waiting)
                self._open.add(table)
                self._go_on(table, None)
            if not self._asked:
                return
            for answer in wait(self._asked, return_when=FIRST_COMPLETED).done:
                self._take(answer)

    def close(self) -> None:
        # Ending the bots frees the threads that wait for them. One of those may be starting another.
        self._close_tables()
        self._pool.shutdown()
        self._close_tables()

    def _take(self, answer: Future[Move]) -> None:
        table, position, route = self._asked.pop(answer)
        try:
            move = answer.result()
        except BotError as error:
            self._findings.add_failure(position, route, error, table.seconds)
            self._leave(table)
        else:
            self._findings.add_answer(position, route, move)
            self._go_on(table, move)

    def _go_on(self, table: _Table, move: Move | None) -> None:
        try:
            position, route = table.game.send(move) if move else next(table.game)
        except StopIteration:
            self._leave(table)
            return
        if position.board in self._findings.failures:
            self._leave(table)
        else:
            self._asked[self._pool.submit(table.ask, position, route)] = table, position, route

    def _leave(self, table: _Table) -> None:
        table.close()
        self._open.remove(table)

    def _close_tables(self) -> None:
        for table in self._open:
            table.close()
