"""The audit: every game at once, a ply at a time, so that whatever is found first is smallest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tttdb.audit.referee import Bot, Referee
from tttdb.audit.report import AuditReport, Example, Flaw, Loss
from tttdb.errors import InputError
from tttdb.game.records import VERDICT_ORDER, Move, Position, merit, verdict_for
from tttdb.game.variants import SIDES, Variant, other
from tttdb.study.review import losing_step, replay
from tttdb.tablebase.tablebase import Tablebase

# A player's choice in a position: how often it makes each move.
_Policy = Callable[[Position], Mapping[Move, int]]


def audit(
    tablebase: Tablebase,
    bot: Bot,
    variant: Variant,
    side: str | None = None,
    zero_based: bool = False,
    samples: int = 1,
    max_boards: int | None = None,
) -> AuditReport:
    if samples < 1 or (max_boards is not None and max_boards < 1):
        raise InputError("The numbers of samples and of boards must be at least 1.")
    sides = [side] if side else list(SIDES)
    winner = tablebase.position(variant, variant.empty).outcome
    with tablebase.progress.track("Asking the bot", "boards", None) as advance:
        examiner = _Examiner(Referee(bot, variant, zero_based), samples, max_boards, advance)
        bots = [_Games(variant, each, examiner.ask) for each in sides]
        perfects = [_Games(variant, each, lambda position: {position.moves[0]: 1}) for each in sides]
        complete = _play_out(tablebase, variant, bots + perfects)

    beatable_as = [each for each in sides if each in examiner.blundered_as]
    return AuditReport(
        beatable=bool(beatable_as) if beatable_as or complete else None,
        variant=variant.name,
        sides=sides,
        beatable_as=beatable_as,
        lost_from_the_start=[each for each in sides if winner == other(each)],
        complete=complete,
        boards_asked=examiner.asked,
        samples=samples,
        shortest_loss=_shortest_loss(tablebase, variant, bots),
        losing_moves=examiner.flaws["losing"],
        wins_thrown_away=examiner.flaws["thrown"],
        wins_delayed=examiner.flaws["delayed"],
        answered_two_ways=examiner.flaws["two ways"],
        score={games.side: games.score for games in bots if complete},
        perfect_score={games.side: games.score for games in perfects if complete},
        style=bot.style,
    )


class _CutShortError(Exception):
    pass


@dataclass(slots=True)
class _Way:
    """How a board is reached: its chance against a random opponent, and one game that leads to it."""

    chance: Fraction
    cells: tuple[int, ...]
    blundered: bool  # Whether the player walks into a loss in that game. Such a game is preferred.


class _Games:
    """All the games of one player on one side."""

    def __init__(self, variant: Variant, side: str, policy: _Policy) -> None:
        self.side = side
        self.score = dict.fromkeys(VERDICT_ORDER, Fraction(0))
        self.first_loss: tuple[int, ...] | None = None
        self.boards = {variant.empty: _Way(Fraction(1), (), False)}
        self._next_boards: dict[str, _Way] = {}
        self._policy = policy

    def visit(self, position: Position) -> None:
        way = self.boards[position.board]
        if position.over:
            verdict = verdict_for(self.side, position.outcome)
            self.score[verdict] += way.chance
            if verdict == "loss" and way.blundered:
                self.first_loss = self.first_loss or way.cells
            return
        own_turn = position.turn == self.side
        choices = self._policy(position) if own_turn else dict.fromkeys(position.moves, 1)
        share = way.chance / sum(choices.values())
        for move, times in choices.items():
            blundered = way.blundered or (own_turn and _flaw(position, move) == "losing")
            self._reach(
                move.board, _Way(share * times if times > 1 else share, (*way.cells, move.cell), blundered)
            )

    def next_ply(self) -> None:
        self.boards, self._next_boards = self._next_boards, {}

    def _reach(self, board: str, way: _Way) -> None:
        known = self._next_boards.setdefault(board, way)
        if known is not way:
            known.chance += way.chance
            if way.blundered and not known.blundered:
                known.cells, known.blundered = way.cells, True


class _Examiner:
    """Asks the bot, and keeps count of its flaws."""

    def __init__(
        self, referee: Referee, samples: int, limit: int | None, advance: Callable[[float], object]
    ) -> None:
        self.asked = 0
        self.flaws: dict[str, Flaw] = defaultdict(Flaw)
        self.blundered_as: set[str | None] = set()
        self._referee, self._samples, self._limit, self._advance = referee, samples, limit, advance

    def ask(self, position: Position) -> Counter[Move]:
        if self.asked == self._limit:
            raise _CutShortError
        answers = Counter(self._referee.ask(position) for _ in range(self._samples))
        self.asked += 1
        self._advance(1)

        found = defaultdict(list)
        for move in answers:
            found[_flaw(position, move)].append(move.cell)
        if len(answers) > 1:
            found["two ways"] = [move.cell for move in answers]
        if "losing" in found:
            self.blundered_as.add(position.turn)
        for kind, cells in found.items():
            if kind:
                flaw = self.flaws[kind]
                self.flaws[kind] = Flaw(flaw.count + 1, flaw.example or _example(position, kind, cells))
        return answers


def _play_out(tablebase: Tablebase, variant: Variant, players: Sequence[_Games]) -> bool:
    """Whether every game reached its end."""
    try:
        while boards := {board: None for games in players for board in games.boards}:
            for position in tablebase.stream(variant, boards):
                for games in players:
                    if position.board in games.boards:
                        games.visit(position)
            for games in players:
                games.next_ply()
    except _CutShortError:
        return False
    return True


def _flaw(position: Position, move: Move) -> str | None:
    """Only a move that worsens the verdict, or puts off a win, counts against the bot."""
    best = position.moves[0]
    if move.verdict != best.verdict:
        return "losing" if move.verdict == "loss" else "thrown"
    return "delayed" if move.verdict == "win" and move.plies_left != best.plies_left else None


def _example(position: Position, kind: str, cells: list[int]) -> Example:
    def worth(move: Move) -> object:
        return merit(move.verdict, move.plies_left) if kind == "delayed" else move.verdict

    better = [move.cell for move in position.moves if worth(move) == worth(position.moves[0])]
    return Example(position.board, str(position.turn), sorted(cells), better)


def _shortest_loss(tablebase: Tablebase, variant: Variant, bots: Sequence[_Games]) -> Loss | None:
    losses = [(len(games.first_loss), games.first_loss, games.side) for games in bots if games.first_loss]
    if not losses:
        return None
    _, cells, side = min(losses)
    step = losing_step(replay(tablebase, variant, variant.empty, cells), side)
    assert step, "a game is kept only if the bot blundered in it"
    return Loss(side, list(cells), step.ply, step.better)
