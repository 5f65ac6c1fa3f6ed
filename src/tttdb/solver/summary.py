"""What every solver reports about a variant as a whole."""

from fractions import Fraction
from typing import NamedTuple


class Summary(NamedTuple):
    """`random_x` and `random_o` are each side's chance if both move at random.

    A game that a limit on plies can end has no such exact odds.
    """

    positions: int
    outcome: str
    random_x: Fraction | None = None
    random_o: Fraction | None = None

    @property
    def random_odds(self) -> dict[str, Fraction]:
        """By result. It is empty if there are no exact odds."""
        if self.random_x is None or self.random_o is None:
            return {}
        return {"x": self.random_x, "o": self.random_o, "draw": 1 - self.random_x - self.random_o}
