"""Reading a board: its variant, who began, and why it cannot come up if it cannot."""

from functools import reduce
from operator import and_
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.spelling import spell
from tttdb.game.variants import BY_SHAPE, Variant, other, side_to_move

SWAP_MARKS = str.maketrans("xo", "ox")


class Reading(NamedTuple):
    """`board` is as the table has it, with x first. `swapped` says that the user had o begin."""

    variant: Variant
    board: str
    swapped: bool = False
    note: str | None = None


def read_board(text: str, variant: Variant | None = None, turn: str | None = None) -> Reading:
    """A legal board. Without `variant` its shape decides; without `turn`, the counts."""
    board, note = spell(text)
    variant = variant or BY_SHAPE["_" * len(board)]
    if len(board) != variant.size:
        raise InputError(f"That is {len(board)} cells; a {variant.name} board has {variant.size}.")

    x, o = board.count("x"), board.count("o")
    if abs(x - o) > 1:
        raise InputError(f"Too many {'x' if x > o else 'o'}: {x} x and {o} o, but the sides take turns.")
    mover = "o" if x > o else "x" if x < o else turn or "x"
    if turn not in (None, mover):
        raise InputError(f"With {x} x and {o} o it is {mover}'s turn, not {turn}'s.")
    _check_lines(variant, board, mover, either_turn=x == o and turn is None)
    swapped = mover != side_to_move(board)
    return Reading(variant, board.translate(SWAP_MARKS) if swapped else board, swapped, note)


def _check_lines(variant: Variant, board: str, mover: str, either_turn: bool) -> None:
    last = other(mover)
    earlier, latest = variant.lines_of(board, mover), variant.lines_of(board, last)
    if earlier and latest:
        raise InputError("Both sides have a line, but the first line ends the game.")
    went_on = f"Play went on after a {'loss' if variant.misere else 'win'}"
    if earlier:
        advice = " If o began, add --turn o." if either_turn else ""
        raise InputError(f"{went_on}: {mover} had a line before {last} last moved.{advice}")
    if latest and not reduce(and_, latest):
        raise InputError(f"{went_on}: no one move made all of {last}'s lines.")
