"""An audit from start to end: choosing how to play the bot, and playing it."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from tttdb.audit.bots.seats import GameBot
from tttdb.audit.examiner import Examiner
from tttdb.audit.findings import CutShortError, Findings, Route
from tttdb.audit.opponents import Explorers, Game, Testers
from tttdb.audit.plan import Plan
from tttdb.audit.referee import Bot, Referee, Waiting
from tttdb.audit.repeats import Bound, Repeater
from tttdb.audit.report import AuditReport, Stop
from tttdb.audit.summary import Summary
from tttdb.audit.walk import Games, Policy, perfect_games, walk
from tttdb.errors import BotError, InputError
from tttdb.game.records import Move, Position
from tttdb.tablebase.tablebase import Tablebase


class Ending(NamedTuple):
    """What is known, and what to raise once that has been told: the first failure, or Ctrl-C."""

    report: AuditReport
    error: BotError | KeyboardInterrupt | None


def audit(tablebase: Tablebase, bot: Bot | GameBot, plan: Plan) -> Ending:
    tablebase.require(plan.variant)
    stopped, interrupt = None, None
    with tablebase.progress.track("Asking the bot", "answers", None) as advance:
        findings = Findings(plan, advance)
        run = _Audit(tablebase, bot, plan, findings)
        try:
            run.play()
        except CutShortError as cut:
            stopped = cut.why
        except KeyboardInterrupt as error:
            stopped, interrupt = Stop.INTERRUPT, error
    report = run.report(stopped or (Stop.FAILURES if findings.given_up else None))
    if findings.first_error:
        findings.first_error.report = report
    return Ending(report, interrupt or findings.first_error)


def audit_unstarted(tablebase: Tablebase, error: BotError, plan: Plan) -> Ending:
    """The ending for a bot that failed before it could be asked anything, such as on import."""
    findings = Findings(plan, advance=lambda amount: None)
    with suppress(CutShortError):
        findings.add_failure(tablebase.position(plan.variant, plan.variant.empty), (), error, seconds=0)
    error.report = Summary(tablebase, plan, findings, plan.sides).report(Stop.FAILURES)
    return Ending(error.report, error)


def no_verdict(tablebase: Tablebase, plan: Plan, why: str) -> Ending:
    """The ending for a bot that tttdb does not understand, which says nothing of how well it plays."""
    summary = Summary(tablebase, plan, Findings(plan, advance=lambda amount: None), plan.sides)
    return Ending(replace(summary.report(Stop.NOT_UNDERSTOOD), advice=why), None)


class _Audit:
    def __init__(self, tablebase: Tablebase, bot: Bot | GameBot, plan: Plan, findings: Findings) -> None:
        self._tablebase, self._bot, self._plan, self._findings = tablebase, bot, plan, findings
        self._variant, self._sides = plan.variant, _sides(bot, plan)
        self._waiting = Waiting(tablebase.progress)
        self._summary = summary = Summary(tablebase, plan, findings, self._sides)
        lost = summary.lost_from_the_start
        summary.perfect_games = [perfect_games(plan.variant, side, side in lost) for side in self._sides]
        self._bound: Bound | None = None

    def play(self) -> None:
        if isinstance(self._bot, GameBot):
            self._play_game_by_game(self._bot)
            return
        referee = Referee(self._bot, self._variant, self._plan.zero_based, self._waiting)
        examiner = Examiner(referee, self._findings, self._plan.samples)
        if self._plan.games_to_play:
            for game in self._testing_games(self._plan.games_to_play):
                _play(game, examiner)
        else:
            self._play_every_board(examiner)

    def _testing_games(self, count: int) -> Iterator[Game]:
        return Testers(self._tablebase, self._plan, self._findings).games(self._sides, count)

    def _play_every_board(self, examiner: Examiner) -> None:
        def choices(position: Position, route: Route) -> dict[Move, int]:
            self._stop_if_beaten(examiner)
            return examiner.choices(position, route)

        began = time.monotonic()
        self._walk(choices)
        if not self._plan.samples:
            self._bound = Bound(self._findings, began)
            repeater = Repeater(self._tablebase, self._variant, examiner, self._findings, self._bound)
            repeater.run(follow_new_answers=lambda: self._walk(choices))
            if self._findings.random:  # Its chances have shifted with each answer.
                self._walk(choices)

    def _stop_if_beaten(self, examiner: Examiner) -> None:
        """For --stop-at-first. The game with the losing move is played to its end."""
        if not (self._plan.stop_at_first and self._findings.blunders):
            return
        side, route = next(iter(self._findings.blunders.items()))
        while not (position := self._position_after(route)).over:
            move = examiner.worst_move(position, route) if position.turn == side else position.moves[0]
            if move is None:
                break
            route = (*route, move.cell)
        else:
            self._findings.add_loss(side, route)
        raise CutShortError(Stop.FIRST_LOSS)

    def _play_game_by_game(self, bot: GameBot) -> None:
        from tttdb.audit.tables import Tables

        with closing(Tables(bot, self._findings, self._waiting)) as tables:
            if self._plan.games_to_play:
                games = self._testing_games(self._plan.games_to_play)
                tables.play(lambda: games)
                return
            began = time.monotonic()
            explorers = Explorers(self._tablebase, self._plan, self._findings, self._sides)
            tables.play(explorers.games)
            if not self._plan.samples:
                self._bound = bound = Bound(self._findings, began)
                while bound.allows() and explorers.aim_again(bound.repeats().wanted):
                    tables.play(lambda: explorers.games() if bound.allows() else iter(()))
        # A bot with a memory may not play a game that is pieced together, so this walk gives only scores.
        self._walk(lambda position, route: self._findings.choices(position), really_played=False)

    def _walk(self, policy: Policy, really_played: bool = True) -> None:
        on_loss = self._findings.add_loss if really_played else None
        self._summary.bot_games = [Games(self._variant, side, policy, on_loss) for side in self._sides]
        walk(self._tablebase, self._variant, self._summary.bot_games + self._summary.perfect_games)

    def _position_after(self, route: Route) -> Position:
        board = self._variant.boards_along(self._variant.empty, route)[-1]
        return self._tablebase.position(self._variant, board)

    def report(self, stopped: Stop | None) -> AuditReport:
        if isinstance(self._bot, GameBot):
            self._summary.game_bot = self._bot
        else:
            self._summary.style = self._bot.style
        self._summary.repeats = self._bound.repeats() if self._bound else None
        return self._summary.report(stopped)


def _sides(bot: Bot | GameBot, plan: Plan) -> list[str]:
    if not isinstance(bot, GameBot):
        return plan.sides
    possible = bot.sides()
    if plan.side and plan.side not in possible:
        raise InputError(f"This bot cannot be made to play as {plan.side}, where x is whoever begins.")
    return [side for side in plan.sides if side in possible]


def _play(game: Game, examiner: Examiner) -> None:
    with suppress(StopIteration):
        question = next(game)
        while move := examiner.worst_move(*question):
            question = game.send(move)
