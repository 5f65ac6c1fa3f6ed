"""The choices that start a game, checked."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from tttdb.errors import InputError, either, quote
from tttdb.game.boards import read_board
from tttdb.game.levels import MAX_SEED, SIGHT
from tttdb.game.variants import Variant, read_variant

SIDE_NAMES = {"x": "x", "o": "o", "first": "x", "second": "o"}


@dataclass(frozen=True)
class Setup:
    """`level` is None between two people."""

    variant: Variant
    side: str
    level: str | None
    start: str
    seed: int


def read_setup(
    variant: str | None = None,
    side: str | None = None,
    level: str | None = None,
    opponent: str | None = None,
    board: str | None = None,
    seed: int | None = None,
) -> Setup:
    """None means the default, as NULL does for `game_start`."""
    rules, start = read_start(variant, board)
    strength = read_level("perfect" if level is None else level)
    computer = opponent is None or _one_of("opponent", opponent, ("computer", "human")) == "computer"
    person = "x" if side is None else read_side(side)
    return Setup(rules, person, strength if computer else None, start, read_seed(seed))


def read_start(variant: str | None, board: str | None) -> tuple[Variant, str]:
    """The variant and board to go on from. Stored games have x begin, so a board that o began is refused."""
    rules = read_variant(variant)
    if board is None:
        return rules, rules.empty
    reading = read_board(str(board), None if variant is None else rules)
    if reading.swapped:
        raise InputError(
            f"o began that game, and here x moves first. With the marks swapped it is {reading.board}."
        )
    return reading.variant, reading.board


def read_side(text: str) -> str:
    return SIDE_NAMES[_one_of("side", text, SIDE_NAMES)]


def read_level(text: str) -> str:
    return _one_of("level", text, SIGHT)


def read_seed(seed: int | None) -> int:
    """The seed as given, or a fresh one."""
    if seed is None:
        return secrets.randbelow(MAX_SEED + 1)
    if not (isinstance(seed, int) and 0 <= seed <= MAX_SEED):
        raise InputError(f"Seed must be a whole number from 0 to {MAX_SEED}; got {quote(str(seed))}.")
    return seed


def _one_of(what: str, text: str, accepted: Collection[str]) -> str:
    word = text.strip().lower()
    if word not in accepted:
        raise InputError(f"Unknown {what} {quote(text)}. Use {either(accepted)}.")
    return word
