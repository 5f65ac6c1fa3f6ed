"""Putting boards to a bot that can be asked about any board."""

import time
from collections import Counter

from tttdb.audit.findings import Findings, Route
from tttdb.audit.referee import Referee
from tttdb.errors import BotError
from tttdb.game.records import Move, Position


class Examiner:
    def __init__(self, referee: Referee, findings: Findings, samples: int | None) -> None:
        self._referee, self._findings, self._samples = referee, findings, samples

    def choices(self, position: Position, route: Route) -> dict[Move, int]:
        """How often the bot has made each move here. It is asked only if the board is new."""
        if position.board not in self._findings.records:
            self.ask(position, route, self._samples or 1)
        return self._findings.choices(position)

    def worst_move(self, position: Position, route: Route) -> Move | None:
        """Its move in a testing game, or the worst of its samples. None if it fails."""
        made = self.choices(position, route) if self._samples else self.ask(position, route, 1)
        return next(reversed(made), None)

    def ask(self, position: Position, route: Route, times: int) -> dict[Move, int]:
        """The moves that it makes now. A board on which it has failed is not put to it again."""
        findings, made = self._findings, Counter[Move]()
        if not findings.may_ask(position.board):
            return made
        findings.check_room_for(position.board)
        began = time.monotonic()
        try:
            for move in self._referee.ask(position, times):
                made[move] += 1
        except BotError as error:
            findings.add_failure(position, route, error, time.monotonic() - began)
        finally:  # What it answered before a failure, or Ctrl-C, still counts.
            for move, count in made.items():
                findings.add_answer(position, route, move, count)
        findings.records[position.board].seconds = (time.monotonic() - began) / times
        return made
