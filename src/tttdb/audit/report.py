"""What an audit finds. Cells count from 1, whatever the bot does."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

STAGES = ("opening", "middle", "end")  # The thirds of a game that fills the board.


class Kind(StrEnum):
    LOSING = "losing_move"
    THROWN = "win_thrown_away"
    DELAYED = "win_delayed"
    TWO_WAYS = "answered_two_ways"


class Stop(StrEnum):
    """Why an audit ended early."""

    MAX_BOARDS = "max_boards"
    FIRST_LOSS = "first_loss"
    FAILURES = "failures"
    INTERRUPT = "interrupt"


@dataclass(frozen=True)
class Loss:
    """A game that the bot loses as `side`. Move number `losing_ply` lost it; `better` would not have.

    The first `played` moves were really played, and any others are best play by both sides.
    `keys` are the lines that a person would type to play it against a console game.
    """

    side: str
    moves: list[int]
    losing_ply: int
    better: list[int]
    played: int
    keys: list[str] | None


@dataclass(frozen=True)
class Example:
    """On `board` the bot chose `played`, and should have chosen one of `better`."""

    board: str
    side: str
    played: list[int]
    better: list[int]


@dataclass(frozen=True)
class Mistake(Example):
    kind: Kind


@dataclass(frozen=True)
class Failure:
    """The bot gave no legal move on `board`, to which `moves` lead."""

    board: str
    moves: list[int]
    error: str


@dataclass(frozen=True)
class Repeats:
    """Where a wrong move would lose, the bot was to be asked `wanted` times, within `seconds` in all.

    `least` is the fewest times that it was, on a side that is not beaten. It is None if every side is.
    """

    least: int | None
    wanted: int
    seconds: int


@dataclass(frozen=True)
class Stage:
    """Of the bot's `moves` on boards where it could go wrong, `right` kept the verdict."""

    stage: str
    moves: int
    right: int


@dataclass(frozen=True)
class Flaw:
    """On how many boards the bot does something wrong, and one of those with the fewest marks."""

    count: int = 0
    example: Example | None = None


@dataclass(frozen=True)
class AuditReport:
    """`beatable` is None if no losing move was found, but some games were left unplayed."""

    beatable: bool | None
    variant: str
    sides: list[str]
    beatable_as: list[str]
    lost_from_the_start: list[str]
    complete: bool
    boards_asked: int
    samples: int
    shortest_loss: Loss | None
    losing_moves: Flaw
    wins_thrown_away: Flaw
    wins_delayed: Flaw
    answered_two_ways: Flaw
    # By side and then verdict, the chance against a random opponent. Empty if the audit was cut short.
    score: Mapping[str, Mapping[str, "Fraction"]]
    perfect_score: Mapping[str, Mapping[str, "Fraction"]]
    style: str | None
    random: bool
    repeats: Repeats | None
    failures: list[Failure]
    stopped: Stop | None
    games: int | None  # How many were played, if the audit went game by game.
    stages: list[Stage] | None  # Only for testing games.
    mistakes: list[Mistake] | None  # Only if all were asked for.
