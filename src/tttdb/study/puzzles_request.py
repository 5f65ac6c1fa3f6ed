"""Which puzzles a player has asked for."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.levels import MAX_SEED
from tttdb.game.variants import Variant
from tttdb.notation.options import read_seed
from tttdb.notation.variants import read_variant


class Request(NamedTuple):
    """With nothing asked, the puzzle follows the player's record."""

    variant: Variant | None = None
    plies: int | None = None
    seed: int | None = None
    day: date | None = None
    mistakes: bool = False

    def following(self) -> "Request":
        """For the next puzzle of a sitting. The seed moves on, and a day has only one puzzle."""
        return self._replace(day=None, seed=None if self.seed is None else (self.seed + 1) & MAX_SEED)


def read_request(
    name: str | None, plies: int | None, seed: int | None, daily: bool, mistakes: bool
) -> Request:
    variant = None if name is None else read_variant(name)
    picks = plies is not None or seed is not None
    if daily and any([variant, picks, mistakes]):
        raise InputError(
            "--daily is the same for everyone. Leave out --variant, --plies, --seed and --mistakes."
        )
    if mistakes and picks:
        raise InputError("--mistakes takes its boards from your games. Leave out --plies and --seed.")
    if variant and variant.shares_mark:
        raise InputError("Notakto has no puzzles: its table holds no distances. Use a grid, such as 3x4.")
    day = datetime.now(UTC).date() if daily else None
    return Request(variant, plies, None if seed is None else read_seed(seed), day, mistakes)
