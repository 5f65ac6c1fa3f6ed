"""The facade, for programs and for the commands.

The functions import what they use as they run, because the command line passes through here at every start.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Self, SupportsIndex

from tttdb.arguments import described, flag, instance, optional_text, optional_whole, whole
from tttdb.audit.report import AuditReport
from tttdb.errors import Code, InputError
from tttdb.game.records import Game, Position, Setup, Step
from tttdb.game.variants import VARIANTS, Variant, other
from tttdb.progress import Progress

if TYPE_CHECKING:
    from tttdb.classroom.accounts import Players
    from tttdb.db.database import Address
    from tttdb.play.engine import Engine
    from tttdb.study.puzzles.trainer import Trainer
    from tttdb.study.standings import Standing
    from tttdb.tablebase.tablebase import Tablebase


class Connection:
    """An open database, for one thread at a time. It reconnects by itself. Get one from `connect`."""

    def __init__(self, engine: "Engine") -> None:
        self._engine = engine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.db.close()

    def analyze(self, board: str, *, variant: str | None = None, turn: str | None = None) -> Position:
        """Look up a board, spelled in any way that `tttdb analyze` reads."""
        from tttdb.notation.question import Question
        from tttdb.study.analysis import analyze

        variant = optional_text("Variant", variant, Code.UNKNOWN_VARIANT)
        turn = optional_text("Turn", turn, Code.UNKNOWN_SIDE)
        return analyze(self._engine.tablebase, Question(str(board), variant, turn)).position

    def new_game(
        self,
        variant: str | None = None,
        *,
        side: str = "x",
        level: str = "perfect",
        opponent: str = "computer",
        board: str | None = None,
        seed: int | None = None,
    ) -> Game:
        """Store a new game. If it is the computer's turn, it has already moved."""
        from tttdb.notation.options import read_setup

        return self._engine.start(read_setup(variant, side, level, opponent, board, seed))

    def move(self, game: Game, cell: SupportsIndex | str) -> Game:
        """The game after a move and the reply. `cell` is a number, or text such as `b2`."""
        from tttdb.notation.moves import read_cell

        game = instance("The game", game, Game)
        return self._engine.move(game, read_cell(cell, VARIANTS[game.variant], game.board))

    def undo(self, game: Game) -> Game:
        """The game before your last move."""
        return self._engine.undo(instance("The game", game, Game))

    def game(self, id: SupportsIndex) -> Game:
        """One of your stored games, as it stands now."""
        from tttdb.play.games import read_game

        db = self._engine.db
        return db.retrying(lambda: read_game(db, whole("Game id", id)))

    def games(self) -> list[Game]:
        """Your stored games in which somebody has moved, newest first."""
        from tttdb.play.games import stream_games

        return list(stream_games(self._engine.db, self._engine.db.player))

    def review(self, game: Game) -> list[Step]:
        """Each move of a game, weighed against the best one."""
        from tttdb.study.review import review

        return review(self._engine.tablebase, instance("The game", game, Game))

    def build(self, variant: str | None = None) -> None:
        """Solve a variant and store it, as `tttdb build` does."""
        from tttdb.notation.variants import read_variant

        self._engine.db.retrying(lambda: self._engine.tablebase.build(read_variant(variant)))


class CommandConnection(Connection):
    """Private: a connection with what the commands need beyond the public API."""

    def __init__(self, target: str | None, progress: Progress, create: bool) -> None:
        from tttdb.play.connect import open_engine

        super().__init__(open_engine(target, progress, create))

    @property
    def tablebase(self) -> "Tablebase":
        return self._engine.tablebase

    @property
    def address(self) -> "Address":
        return self._engine.db.address

    @property
    def players(self) -> "Players":
        from tttdb.classroom.accounts import Players

        return Players(self._engine.db)

    @property
    def account(self) -> str:
        return self._engine.db.player

    @property
    def levels(self) -> list[str]:
        return self._engine.levels

    def check_in_place(self) -> None:
        self._engine.db.check_in_place()

    def start(self, setup: Setup) -> Game:
        """`new_game`, for choices that have been read already."""
        return self._engine.start(setup)

    def challenge(self, setup: Setup, rival: str | None) -> Game:
        return self._engine.challenge(setup, rival)

    def join(self, game_id: int | None) -> Game:
        return self._engine.join(game_id)

    def rematch(self, played: Game) -> Game:
        """Challenge the same person again. The sides change, unless the last challenge was withdrawn."""
        side = self.seat(played) or played.side
        setup = Setup(VARIANTS[played.variant], other(side) if played.result else side, None, played.start, 0)
        return self.challenge(setup, played.opponent_of(self.account))

    def offered_rematch(self, played: Game) -> int | None:
        from tttdb.play.games import find_rematch

        db = self._engine.db
        return db.retrying(lambda: find_rematch(db, played, self.seat(played) or played.side))

    def seat(self, game: Game) -> str | None:
        return self._engine.seat(game)

    def sit(self, game: Game, side: str) -> None:
        self._engine.sit(game, side)

    def resign(self, game: Game) -> Game:
        return self._engine.resign(game)

    def assist(self, game: Game) -> Game:
        self._engine.assist(game)
        return replace(game, assisted=True)

    def any_game(self, game_id: int) -> Game:
        from tttdb.play.games import read_any_game

        db = self._engine.db
        return db.retrying(lambda: read_any_game(db, game_id))

    def latest_game(self, unfinished: bool = False) -> Game:
        from tttdb.play.games import latest_game

        db = self._engine.db
        return db.retrying(lambda: latest_game(db, unfinished))

    def stream_games(self, account: str | None, limit: int | None) -> Iterator[Game]:
        """`games` for any account, or for all, holding few at a time."""
        from tttdb.play.games import stream_games

        return stream_games(self._engine.db, account, limit)

    def standings(self, variant: Variant | None) -> "list[Standing]":
        from tttdb.study.standings import read_standings

        return read_standings(self._engine.db, variant)

    def trainer(self) -> "Trainer":
        from tttdb.study.puzzles.trainer import Trainer

        return Trainer(self._engine.db, self.tablebase)


def connect(db: str | None = None) -> Connection:
    """Open what `--db` would: a URL, `local`, or by default $TTTDB_URL or the SQLite file."""
    from tttdb.play.connect import open_engine

    return Connection(open_engine(optional_text("db", db)))


def audit(
    choose: Callable[..., object],
    *,
    variant: str | None = None,
    side: str | None = None,
    style: str | None = None,
    zero_based: bool = False,
    samples: int | None = None,
    max_boards: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    stop_at_first: bool = False,
    all_mistakes: bool = False,
    db: str | None = None,
) -> AuditReport:
    """Play every possible opponent against a function. Its `style` is found by trying, unless given."""
    from tttdb.audit.bots.callee import LocalCallee
    from tttdb.audit.bots.function import FunctionAudit
    from tttdb.audit.plan import Plan
    from tttdb.notation.options import read_seed, read_side
    from tttdb.notation.variants import read_variant
    from tttdb.play.connect import open_engine

    if not callable(choose):
        raise InputError(f"choose must be a function of a board and a mark; got {described(choose)}.")
    plan = Plan(
        variant=read_variant(variant),
        side=None if side is None else read_side(side),
        zero_based=flag("zero_based", zero_based),
        samples=optional_whole("samples", samples),
        max_boards=optional_whole("max_boards", max_boards),
        games=optional_whole("games", games),
        seed=None if seed is None else read_seed(seed),
        stop_at_first=flag("stop_at_first", stop_at_first),
        list_all=flag("all_mistakes", all_mistakes),
    )
    style = optional_text("style", style)
    with open_engine(optional_text("db", db)) as engine:
        report, error = FunctionAudit(LocalCallee(choose), engine.tablebase, plan).run(style)
    if error:
        raise error
    return report
