"""A sitting of puzzles. Each is shown as a game, but only the first answer to it is stored."""

from dataclasses import replace
from datetime import UTC, datetime
from math import ceil
from typing import ClassVar

from tttdb.errors import InputError, either
from tttdb.game.records import Game, Position, Step
from tttdb.game.variants import VARIANTS, other, side_to_move
from tttdb.notation.moves import legal_move
from tttdb.play.engine import Engine
from tttdb.study.puzzles.find import solution
from tttdb.study.puzzles.history import PuzzleKind
from tttdb.study.puzzles.trainer import Puzzle, Request, Trainer
from tttdb.study.review import Lesson, teach
from tttdb.ui.board import Scene
from tttdb.ui.reasons import lesson_sentence
from tttdb.ui.session import Session
from tttdb.ui.words import count, prospect


class PuzzleSession(Session):
    keys = "t hints  u try again  r give up  v 3D  n next puzzle  ? help  q quit"
    commands = "Or type hint, resign, help or quit."
    confirmations: ClassVar[dict[str, str]] = {
        "new": "Press n again to skip this puzzle.",
        "resign": "Press r again to see the answer. It counts as a miss.",
    }
    new_game_may_build = True

    def __init__(self, engine: Engine, trainer: Trainer, request: Request) -> None:
        self._trainer, self._request = trainer, request
        self._puzzle = trainer.set_puzzle(request)
        self._counts = not trainer.has_tried(self._puzzle)  # Whether this try is the one that is stored.
        self._lesson: Lesson | None = None  # Why the last move is wrong.
        super().__init__(engine, _as_game(self._puzzle, engine.db.player), hints=False)

    @property
    def resumable(self) -> bool:
        return False

    def new_game(self) -> None:
        request = self._request.following()
        self._puzzle, self._request = self._trainer.set_puzzle(request), request
        self._begin()

    def check_may_choose(self) -> None:
        raise InputError("Puzzles have no menu. To keep to one grid, run: tttdb puzzle --variant V")

    def review(self) -> list[Step]:
        raise InputError("A puzzle has no review. Press u to try it again.")

    def play(self, cell: int) -> None:
        """A right move is met by the best defence. A wrong one ends the puzzle."""
        move = legal_move(self.position, cell)
        if cell not in solution(self.position):
            self._refute(Step(self.game.ply + 1, self.position, move))
            return
        self._advance(cell)
        if move.verdict == "win" and not self.position.over:
            self._advance(self.position.moves[0].cell)
        if move.verdict == "draw" or self.position.over:
            self._end(solved=True)

    def undo(self) -> None:
        if not self.game.moves and not self.game.over:
            raise InputError("There is no move to take back.")
        self._begin()

    def resign(self) -> None:
        if self.game.over:
            raise InputError("This puzzle is over.")
        self._end(solved=False)

    def record_hint(self) -> None:
        if not self.game.over:
            self._trainer.store(self._puzzle, solved=False)
            self._counts = False

    def title(self) -> str:
        puzzle = self._puzzle
        name = {PuzzleKind.DAILY: f"Puzzle of {puzzle.token}", PuzzleKind.MISTAKE: "From your games"}
        heading = f"{name.get(puzzle.kind, 'Puzzle')}: {self.variant.name}."
        return f"{heading} {_task(puzzle.position)}. {self.variant.rule}"

    def scene(self, hints: bool = False, cursor: int | None = None) -> Scene:
        marked = self._lesson.marked if self._lesson else frozenset()
        return replace(super().scene(hints, cursor), marked=marked)

    def to_move(self) -> str:
        if not self.game.moves:
            return "Your move"
        return f"Now win in {_plies(self.position)}"

    def ending(self) -> list[str]:
        """It ends with the record, which line mode would otherwise leave out."""
        if not self.game.over:
            return []
        record = self._trainer.record
        streak = f"Streak {record.streak}, best {record.best_streak}."
        return [*self._judgement(), f"{streak} Solved {record.solved} of {record.tried}."]

    def what_next(self) -> str:
        return "Press n for the next puzzle."

    def score(self) -> str:
        return ""

    def how_to_resume(self) -> str:
        return "The puzzles that you finished before this one are stored."

    def _judgement(self) -> list[str]:
        if self._lesson:
            step = self._lesson.step
            wrong = f"Not {self.variant.cell_name(step.move.cell)}, which {prospect(step.move)}."
            return [f"{wrong} {lesson_sentence(self._lesson)}", self._answer(step.before)]
        if self.game.result != self.game.side:
            return [self._answer(self.position)]
        if self._counts:
            return ["Solved!"]
        return ["Solved, but after a hint or an earlier try it does not count."]

    def _answer(self, position: Position) -> str:
        return f"Right was {either(map(self.variant.cell_name, solution(position)))}."

    def _begin(self) -> None:
        self._counts = not self._trainer.has_tried(self._puzzle)
        self._lesson, self.hints = None, False
        self._show(_as_game(self._puzzle, self._engine.db.player))

    def _advance(self, cell: int) -> None:
        game, board = self.game, legal_move(self.position, cell).board
        self._show(replace(game, board=board, ply=game.ply + 1, moves=(*game.moves, cell)))

    def _refute(self, step: Step) -> None:
        """A slower win is wrong too, and its refutation is the defence that holds out."""
        [self._lesson] = teach(self._puzzle.tablebase, [step])
        self._advance(step.move.cell)
        self._end(solved=False)

    def _end(self, solved: bool) -> None:
        self._trainer.store(self._puzzle, solved)
        self.game = replace(self.game, result=self.game.side if solved else other(self.game.side))

    def _show(self, game: Game) -> None:
        self.variant = VARIANTS[game.variant]
        self.position = self._puzzle.tablebase.position(self.variant, game.board)
        self.game = game


def _as_game(puzzle: Puzzle, account: str) -> Game:
    """What the screens draw. It is never stored, and its result says only whether the puzzle was solved."""
    board = puzzle.position.board
    return Game(
        id=0,
        player=account,
        variant=puzzle.position.variant,
        side=side_to_move(board),
        level="perfect",
        seed=0,
        start=board,
        board=board,
        ply=0,
        result=None,
        started_at=datetime.now(UTC),
        moves=(),
    )


def _task(position: Position) -> str:
    if position.outcome == "draw":
        return f"{position.turn} to play and hold the draw"
    own_moves = ceil((position.plies_left or 0) / 2)
    return f"{position.turn} to play and win in {_plies(position)} ({count(own_moves, 'move')} of yours)"


def _plies(position: Position) -> str:
    return count(position.plies_left or 0, "ply", "plies")
