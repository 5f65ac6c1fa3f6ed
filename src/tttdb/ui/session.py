"""A sitting at the board: the game in hand, and the words that go with it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from tttdb.errors import Code, InputError
from tttdb.game.levels import MAX_SEED
from tttdb.game.records import Game, Setup, Step, verdict_for
from tttdb.game.variants import SIDES, VARIANTS, Variant, other, side_to_move
from tttdb.notation.moves import read_move
from tttdb.play.engine import Engine
from tttdb.play.games import read_game
from tttdb.study.review import Lesson, explain, lesson_of_loss, review_game
from tttdb.tablebase.tablebase import Tablebase
from tttdb.ui.board import Scene
from tttdb.ui.review import why_it_was_lost
from tttdb.ui.words import cell_is_taken, game_title


class Session:
    """Everyone who plays is at this keyboard. `Duel` is for when one is not."""

    keys = "t hints  u undo  v 3D  n new game  m menu  ? help  q quit"
    commands = "Or type hint, undo, help or quit."
    confirmations: ClassVar[dict[str, str]] = {
        "new": "Press n again for a new game. This one stays stored.",
        "resign": "Press r again to give this game up.",
    }
    new_game_may_build = False

    def __init__(self, engine: Engine, game: Game, hints: bool, start: str = "") -> None:
        self._engine = engine
        self.variant = VARIANTS[game.variant]
        self.hints = hints
        self.algebra = False  # Whether Notakto's hints show the boards' values.
        self.game = game
        # Where each new game starts. One from another board is practice, and is not scored.
        self._start = start or game.start
        self._sides: dict[int, str | None] = {}
        self._results: dict[int, str | None] = {}  # By game, so that an ending undone does not count.
        self._show(game)

    @property
    def waiting(self) -> bool:
        """Whether somebody elsewhere must act first."""
        return False

    @property
    def resumable(self) -> bool:
        return self.game.ply > 0 and not self.game.over

    @property
    def tablebase(self) -> Tablebase:
        return self._engine.tablebase

    @property
    def levels(self) -> list[str]:
        return self._engine.levels

    def refresh(self) -> bool:
        """Take in what has been done elsewhere, and say whether anything has."""
        return False

    def read_move(self, text: str) -> int:
        return read_move(text, self.variant, self.game.board)

    def new_game(self) -> None:
        """Another game like this one, with the sides swapped."""
        self._show(self._store(self.variant, other(self.game.side), self.game.level, self._start))

    def check_may_choose(self) -> None:
        """Refuse, if the next game is not the player's to choose."""

    def choose(self, variant: Variant, side: str, level: str | None) -> None:
        """A game of another kind, with a score of its own."""
        game = self._store(variant, side, level, variant.empty)
        if (variant, level) != (self.variant, self.game.level):
            self._results.clear()
        self.variant, self._start = variant, variant.empty
        self._show(game)

    def build(self, variant: Variant) -> None:
        self._engine.db.retrying(lambda: self.tablebase.build(variant))

    def review(self) -> list[Step]:
        if not self.game.over:
            raise InputError("The review comes after the game.")
        return review_game(self._engine.tablebase, self.game)

    def explain(self, step: Step) -> Lesson | None:
        return explain(self.tablebase, step)

    def play_on(self, board: str) -> "Session":
        """Go on from a board of the review in a new game, and give the sitting that holds it."""
        self._show(self._store(self.variant, self.game.side, self.game.level, board))
        self.record_hint()  # The review has shown the board's verdicts.
        return self

    def try_move(self, cell: int) -> None:
        """`play`, with a refusal that names cells as the board on the screen does."""
        try:
            self.play(cell)
        except InputError as error:
            if error.number != Code.CELL_TAKEN:
                raise
            raise InputError(cell_is_taken(self.position, cell), error.number) from error

    def play(self, cell: int) -> None:
        self._change(lambda: self._engine.move(self.game, cell))

    def undo(self) -> None:
        self._change(lambda: self._engine.undo(self.game))

    def resign(self) -> None:
        self._change(lambda: self._engine.resign(self.game))

    def toggle_hints(self) -> None:
        if not self.hints:
            self.record_hint()
        self.hints = not self.hints

    def toggle_algebra(self) -> None:
        if not self.variant.shares_mark:
            raise InputError("Only Notakto has an algebra.")
        if not self.hints:
            self.toggle_hints()
            self.algebra = False
        self.algebra = not self.algebra

    def record_hint(self) -> None:
        """Call it before a hint is shown."""
        if not self.game.over and not self.game.assisted:
            self._engine.assist(self.game)
            self.game = replace(self.game, assisted=True)

    def title(self) -> str:
        return game_title(self.game, self._engine.db.player)

    def invitation(self) -> list[str]:
        """How the other person joins, until they have."""
        return []

    def scene(self, hints: bool = False, cursor: int | None = None) -> Scene:
        last = self.game.moves[-1] if self.game.moves else None
        shown = self.position if hints or self.hints else None
        marked = self._lesson.reason.marked if self._lesson else frozenset()
        return Scene(self.variant, self.game.board, last, cursor, shown, marked=marked, algebra=self.algebra)

    def last_move(self) -> str:
        """Who just moved where, or nothing at the start."""
        game = self.game
        if not game.moves:
            return ""
        return f"{self.played(other(side_to_move(game.board)), game.moves[-1])}."

    def played(self, side: str, cell: int) -> str:
        return f"{self._subject(side)} played {self.variant.cell_name(cell)}"

    def to_move(self) -> str:
        side = self.variant.side_name(side_to_move(self.game.board))
        return "Your move" if self.game.level else f"Move for {side}"

    def ending(self) -> list[str]:
        """The result, if there is one; and after a person's loss, the move that lost."""
        result = self.game.result
        if result is None or result == "draw":
            return ["A draw."] if result else []
        loser, winner = self._subject(other(result)), self._subject(result)
        victory = "You win!" if winner == "You" else f"{winner} wins."
        if self.game.resigned:
            return [f"{loser} resigned. {victory}"]
        deed = "killed the last board" if self.variant.shares_mark else "made a line, and a line loses"
        why = f"{loser} {deed}. " if self.variant.misere else ""
        if winner == "You":
            return [why + victory]
        return [why + victory, *why_it_was_lost(self._lesson)]

    def what_next(self) -> str:
        return f"Press {self._review_key()}n to play again."

    def score(self) -> str:
        if self.game.level:
            return self._score_against("computer")
        results = Counter(self._results.values())
        wins = ", ".join(f"{self.variant.side_label(side)} {results[side]}" for side in SIDES)
        return f"Score: {wins}, draws {results['draw']}."

    def farewell(self) -> str:
        self._engine.db.check_in_place()
        return f"Game {self.game.id} is stored. Continue with: {self._resume_command()}"

    def how_to_resume(self) -> str:
        """For when the server has gone, and the last move may or may not have reached it."""
        return f"When the server is back, continue with: {self._resume_command()}"

    def _review_key(self) -> str:
        return "r to review, " if self.game.moves else ""

    def _score_against(self, opponent: str) -> str:
        verdicts = Counter(
            verdict_for(side, result)
            for game_id, result in self._results.items()
            if result and (side := self._sides[game_id])
        )
        return f"Score: you {verdicts['win']}, {opponent} {verdicts['loss']}, draws {verdicts['draw']}."

    def _store(self, variant: Variant, side: str, level: str | None, start: str) -> Game:
        """The seed moves on by one, so one seed repeats a whole sitting."""
        return self._engine.start(Setup(variant, side, level, start, (self.game.seed + 1) & MAX_SEED))

    def _resume_command(self) -> str:
        return f"tttdb play --resume {self.game.id}{self._engine.db.address.option}"

    def _subject(self, side: str) -> str:
        if self.game.level:
            return "You" if side == self.game.side else "The computer"
        return self.variant.side_name(side).replace("the", "The")

    def _change(self, action: Callable[[], Game]) -> None:
        try:
            self._show(action())
        except InputError:  # The game may have moved on, or been resigned, elsewhere.
            self._show(read_game(self._engine.db, self.game.id))
            raise

    def _show(self, game: Game) -> None:
        self.position = self._engine.tablebase.position(self.variant, game.board)
        self.game = game
        self._sides[game.id] = self._engine.seat(game)
        if game.start == self._start:
            self._results[game.id] = game.result
        self._lesson: Lesson | None = None
        if game.result in SIDES and not game.resigned and self._subject(game.result) != "You":
            steps = review_game(self._engine.tablebase, game)
            self._lesson = lesson_of_loss(self._engine.tablebase, steps, other(game.result))
        if self.hints:
            self.record_hint()
