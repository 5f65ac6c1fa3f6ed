"""An audit from start to end: choosing how to play the bot, and summing up what was found."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from typing import NamedTuple

from tttdb.audit.bots.seats import GameBot
from tttdb.audit.examiner import Examiner
from tttdb.audit.findings import CutShortError, Findings, Route
from tttdb.audit.opponents import Explorers, Game, Testers
from tttdb.audit.plan import Plan
from tttdb.audit.referee import Bot, Referee, Waiting
from tttdb.audit.repeats import Bound, Repeater
from tttdb.audit.report import STAGES, AuditReport, Example, Flaw, Kind, Loss, Mistake, Stage, Stop
from tttdb.audit.walk import Games, Policy, perfect_games, walk
from tttdb.errors import BotError, InputError
from tttdb.game.records import Move, Position
from tttdb.game.variants import other
from tttdb.study.review import best_line, losing_step, replay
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
    report = run.report(stopped)
    if findings.first_error:
        findings.first_error.report = report
    return Ending(report, interrupt or findings.first_error)


def audit_unstarted(tablebase: Tablebase, error: BotError, plan: Plan) -> Ending:
    """The ending for a bot that failed before it could be asked anything, such as on import."""
    return audit(tablebase, _Unstarted(error), plan)


class _Unstarted:
    style = None

    def __init__(self, error: BotError) -> None:
        self._error = error

    def ask(self, board: str, mark: str, times: int) -> Iterator[str]:
        raise self._error

    def stderr(self) -> str:
        return self._error.stderr


class _Audit:
    def __init__(self, tablebase: Tablebase, bot: Bot | GameBot, plan: Plan, findings: Findings) -> None:
        self._tablebase, self._bot, self._plan, self._findings = tablebase, bot, plan, findings
        self._variant, self._sides = plan.variant, _sides(bot, plan)
        self._waiting = Waiting(tablebase.progress)
        self._bots: list[Games] = []
        winner = self._position_after(()).outcome
        self._lost = [side for side in self._sides if winner == other(side)]
        self._perfects = [perfect_games(plan.variant, side, side in self._lost) for side in self._sides]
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
        self._bots = [Games(self._variant, side, self._known_choices) for side in self._sides]
        walk(self._tablebase, self._variant, self._bots + self._perfects)

    def _known_choices(self, position: Position, route: Route) -> dict[Move, int]:
        record = self._findings.records.get(position.board)
        return record.choices(position) if record else {}

    def _walk(self, policy: Policy) -> None:
        self._bots = [Games(self._variant, side, policy, self._findings.add_loss) for side in self._sides]
        walk(self._tablebase, self._variant, self._bots + self._perfects)

    def _position_after(self, route: Route) -> Position:
        board = self._variant.boards_along(self._variant.empty, route)[-1]
        return self._tablebase.position(self._variant, board)

    def report(self, stopped: Stop | None) -> AuditReport:
        plan, findings = self._plan, self._findings
        complete = bool(self._bots) and not stopped and all(games.complete for games in self._bots)
        return AuditReport(
            beatable=self._verdict(stopped),
            variant=self._variant.name,
            sides=self._sides,
            beatable_as=[side for side in self._sides if side in findings.blunders],
            lost_from_the_start=self._lost,
            complete=complete,
            boards_asked=len(findings.records),
            samples=plan.samples or 1,
            shortest_loss=self._shortest_loss(),
            losing_moves=self._flaw(Kind.LOSING),
            wins_thrown_away=self._flaw(Kind.THROWN),
            wins_delayed=self._flaw(Kind.DELAYED),
            answered_two_ways=self._flaw(Kind.TWO_WAYS),
            score={games.side: games.score for games in self._bots if complete},
            perfect_score={games.side: games.score for games in self._perfects if complete},
            style=None if isinstance(self._bot, GameBot) else self._bot.style,
            random=findings.random,
            repeats=self._bound.repeats() if self._bound else None,
            failures=sorted(findings.failures.values(), key=lambda failure: len(failure.moves)),
            stopped=stopped,
            games=findings.games or None,
            stages=self._stages() if plan.games_to_play else None,
            mistakes=self._mistakes() if plan.list_all else None,
        )

    def _verdict(self, stopped: Stop | None) -> bool | None:
        if self._findings.blunders:
            return True
        left_open = stopped or self._findings.failures or self._plan.games_to_play
        return None if left_open else False

    def _flaw(self, kind: Kind) -> Flaw:
        examples = self._findings.mistakes[kind].values()
        return Flaw(len(examples), min(examples, key=_marks, default=None))

    def _mistakes(self) -> list[Mistake]:
        return [
            Mistake(**asdict(example), kind=kind)
            for kind, examples in self._findings.mistakes.items()
            for example in sorted(examples.values(), key=_marks)
        ]

    def _stages(self) -> list[Stage]:
        judged = self._findings.judged
        return [Stage(name, judged[name, True] + judged[name, False], judged[name, True]) for name in STAGES]

    def _shortest_loss(self) -> Loss | None:
        """A game that was played to its end, or else a losing move and the line that would punish it."""
        routes = self._findings.losses or self._findings.blunders
        if not routes:
            return None
        played, route, side = min((len(route), route, side) for side, route in routes.items())
        route += best_line(self._tablebase, self._variant, self._position_after(route).board)
        step = losing_step(replay(self._tablebase, self._variant, self._variant.empty, route), side)
        assert step, "a game is kept only if the bot blundered in it"
        keys = self._bot.keys(side, route) if isinstance(self._bot, GameBot) else None
        return Loss(side, list(route), step.ply, step.better, played, keys)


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


def _marks(example: Example) -> int:
    return len(example.board) - example.board.count("_")
