"""What an audit finds. Cells count from 1, whatever the bot does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction


@dataclass(frozen=True)
class Loss:
    """A game that the bot loses as `side`. Move number `losing_ply` lost it; `better` would not have."""

    side: str
    moves: list[int]
    losing_ply: int
    better: list[int]


@dataclass(frozen=True)
class Example:
    """On `board` the bot chose `played`, and should have chosen one of `better`."""

    board: str
    side: str
    played: list[int]
    better: list[int]


@dataclass(frozen=True)
class Flaw:
    """On how many boards the bot does something wrong, and one of those with the fewest marks."""

    count: int = 0
    example: Example | None = None


@dataclass(frozen=True)
class AuditReport:
    """`beatable` is None if the audit was cut short before it found a losing move."""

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
