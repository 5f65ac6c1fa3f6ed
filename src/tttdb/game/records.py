"""The values that pass between the layers: rows of the tables, as plain Python."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from tttdb.game.variants import VARIANTS, Variant, other

VERDICT_ORDER = {"win": 0, "draw": 1, "loss": 2}


class Fault(StrEnum):
    """The ways in which a legal move can fall short of the best one."""

    LOSING = "losing"  # It loses, where there was a win or a draw.
    THROWN = "thrown"  # It draws, where there was a win.
    DELAYED = "delayed"  # It still wins, but more slowly than it could.


class Move(NamedTuple):
    """A legal move. `verdict` is for the side that makes it, and `plies_left` counts it.

    `plies_left` is None for a draw that has no end, and in a variant whose table holds no distances.
    """

    cell: int
    row: int
    col: int
    board: str
    verdict: str
    plies_left: int | None
    is_best: bool
    kills: bool = False  # In Notakto: it completes a line, which kills its board.

    @property
    def moves_left(self) -> int | None:
        """The mover's own moves until the game is won or lost, this one included. None for a draw."""
        return None if self.verdict == "draw" or self.plies_left is None else (self.plies_left + 1) // 2

    @property
    def label(self) -> str:
        """Such as W3: the verdict's letter, and the plies left."""
        return f"{self.verdict[0].upper()}{self.plies_left or ''}"


@dataclass(frozen=True, slots=True)
class Position:
    """A board with its `outcome` under perfect play, and its moves, best first."""

    variant: str
    board: str
    turn: str | None
    outcome: str
    plies_left: int | None
    best_move: int | None
    moves: tuple[Move, ...]
    value: str | None = None  # In Notakto: the product of `board_values`.
    board_values: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def optimal_moves(self) -> list[Move]:
        """Those that keep the verdict, best first."""
        return [move for move in self.moves if move.verdict == self.moves[0].verdict]

    def result_at(self, ply: int) -> str | None:
        """The result of a game that gets here in so many plies. None if it goes on."""
        if self.over:
            return self.outcome
        return "draw" if VARIANTS[self.variant].is_out_of_time(ply, self.outcome) else None

    def move(self, cell: int) -> Move | None:
        """The move to `cell`, if it is legal."""
        return next((move for move in self.moves if move.cell == cell), None)

    def fault(self, move: Move) -> Fault | None:
        """What is wrong with one of the moves. Where every move loses, none is at fault."""
        best = self.moves[0]
        if move.verdict != best.verdict:
            return Fault.LOSING if move.verdict == "loss" else Fault.THROWN
        return Fault.DELAYED if move.verdict == "win" and move.plies_left != best.plies_left else None


@dataclass(frozen=True, slots=True)
class Game:
    """A stored game at one moment: the columns of `games`, and the cells played, in order."""

    id: int
    player: str
    variant: str
    side: str
    level: str | None
    seed: int
    start: str
    board: str
    ply: int
    result: str | None
    started_at: datetime
    moves: tuple[int, ...]
    rival: str | None = None  # In a game across the server: who has, or is asked to take, the other side.
    challenge: str | None = None  # In a game across the server: open, joined or withdrawn.
    resigned: bool = False
    # These two say how the game got here. They are not compared, so an undo gives back an equal game.
    assisted: bool | None = field(default=None, compare=False)  # None if it was not recorded.
    loss_undone: bool = field(default=False, compare=False)

    @property
    def turn(self) -> str | None:
        return None if self.result else VARIANTS[self.variant].turn(self.board)

    @property
    def over(self) -> bool:
        return self.result is not None or self.challenge == "withdrawn"

    @property
    def between_accounts(self) -> bool:
        """Whether it is a game across the server, and not one in which an account has both sides."""
        return self.rival not in (None, self.player)

    def side_of(self, account: str) -> str:
        return self.side if account == self.player else other(self.side)

    def opponent_of(self, account: str) -> str | None:
        return self.rival if account == self.player else self.player


@dataclass(frozen=True)
class Setup:
    """The choices that start a game. `level` is None between two people."""

    variant: Variant
    side: str
    level: str | None
    start: str
    seed: int


class Step(NamedTuple):
    """One move of a game, and the position in which it was made."""

    ply: int
    before: Position
    move: Move

    @property
    def side(self) -> str:
        assert self.before.turn is not None
        return self.before.turn

    @property
    def fault(self) -> Fault | None:
        return self.before.fault(self.move)

    @property
    def threw_away(self) -> str | None:
        """`win` or `draw`, if the side had one and this move gave it up."""
        return self.before.moves[0].verdict if self.fault in (Fault.LOSING, Fault.THROWN) else None

    @property
    def better(self) -> list[int]:
        """The cells that would have kept what was thrown away, best first."""
        return [move.cell for move in self.before.moves if move.verdict == self.threw_away]


def verdict_for(side: str, outcome: str) -> str:
    if outcome == "draw":
        return "draw"
    return "win" if outcome == side else "loss"


def merit(verdict: str, plies_left: int | None) -> tuple[int, int]:
    """Lower is better: the fastest win, then any draw, then the slowest loss."""
    plies = plies_left or 0
    if verdict == "draw":
        return VERDICT_ORDER[verdict], 0
    return VERDICT_ORDER[verdict], plies if verdict == "win" else -plies


def best_first(moves: list[Move]) -> tuple[Move, ...]:
    return tuple(
        sorted(moves, key=lambda move: (not move.is_best, merit(move.verdict, move.plies_left), move.cell))
    )
