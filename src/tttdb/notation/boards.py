"""Reading a board: its variant, who began, and why it cannot come up if it cannot."""

import re
from contextlib import suppress
from functools import reduce
from operator import and_
from typing import NamedTuple

from tttdb.errors import Code, InputError
from tttdb.game.variants import BY_SHAPE, MOST_BOARDS, NOTAKTOS, SHAPES, Notakto, Variant, other
from tttdb.notation.decoration import without_prose
from tttdb.notation.marks import FEWEST_CELLS, Marks, plain
from tttdb.notation.spelling import Spelling, check_length, spell

_CAPTIONED_TURN = re.compile(
    r"\b([xo])(?:'s (?:turn|move)| to (?:move|play))|(?:turn|to move|next): *([xo])\b"
)


class Reading(NamedTuple):
    """`board` is as the table has it, with x first. `swapped` says that the user had o begin."""

    variant: Variant
    board: str
    swapped: bool = False
    note: str | None = None


def read_board(
    text: str, variant: Variant | None = None, turn: str | None = None, marks: Marks | None = None
) -> Reading:
    """A legal board. Without `variant` its shape decides; without `turn`, the counts."""
    try:
        return _read_board(text, variant, turn, marks)
    except InputError as error:
        error.number = Code.BAD_BOARD.value
        raise


def _read_board(text: str, variant: Variant | None, turn: str | None, marks: Marks | None) -> Reading:
    check_length(text)
    asked = re.fullmatch(r"([xo_]+) ([xo])", text)  # As an audit asks a bot.
    if asked and len(asked[1]) in SHAPES:
        text, turn = asked[1], turn or asked[2]
    elif "\n" in text and turn is None:
        named = {before or after for before, after in _CAPTIONED_TURN.findall(text.lower())}
        turn = named.pop() if len(named) == 1 else None  # A log may name the last turn and the next.
    parts = _several_boards(text, marks)
    is_notakto = isinstance(variant, Notakto) if variant else bool(parts)
    if is_notakto:
        return _read_notakto(parts or [text], turn, marks)
    if parts and variant:
        raise InputError(f"That is {len(parts)} boards, and {variant.name} is played on one.")

    board, note = _spell_for(text, variant, marks)
    variant = variant or BY_SHAPE["_" * len(board)]
    if len(board) != variant.size:
        raise InputError(f"That is {len(board)} cells; a {variant.name} board has {variant.size}.")

    mover = _mover(variant, board, turn, note)
    _check_lines(variant, board, mover)
    swapped = mover != variant.turn(board)
    return Reading(variant, variant.swap_sides(board) if swapped else board, swapped, note)


def _mover(variant: Variant, board: str, turn: str | None, note: str | None) -> str:
    """The side to move, where either may have begun."""
    x, o = board.count("x"), board.count("o")
    if abs(x - o) > 1:
        advice = f" {note} If that is wrong, use --marks X,O,BLANK." if note else ""
        raise InputError(
            f"Too many {'x' if x > o else 'o'}: {x} x and {o} o, but the sides take turns.{advice}"
        )
    if x > o:
        mover = "o"
    elif x < o:
        mover = "x"
    else:
        mover = turn or ("o" if variant.lines_of(board, "x") else "x")  # A line was the last move.
    if turn not in (None, mover):
        raise InputError(f"With {x} x and {o} o it is {mover}'s turn, not {turn}'s.")
    return mover


def _spell_for(text: str, variant: Variant | None, marks: Marks | None) -> Spelling:
    """In the variant's shape if it can be read so. If not, what it is instead makes the clearer refusal."""
    if variant:
        with suppress(InputError):
            return spell(text, [variant.size], marks)
    return spell(text, marks=marks)


def _several_boards(text: str, marks: Marks | None) -> list[str]:
    """Slashes part boards, rather than rows, if a whole board stands between two of them."""
    if "/" not in text:
        return []
    text = without_prose(plain(text), marks)
    if "/" not in text or text.lstrip().startswith("//"):
        return []
    parts = text.split("/")
    for part in (part for part in parts if len(part) >= FEWEST_CELLS):
        with suppress(InputError):
            spell(part, marks=marks)
            return parts
    return []


def _read_notakto(parts: list[str], turn: str | None, marks: Marks | None) -> Reading:
    """Either side may be said to move: the moves are the same for both."""
    if len(parts) > MOST_BOARDS:
        raise InputError(f"Notakto is played on 1 to {MOST_BOARDS} boards; got {len(parts)}.")
    spellings = []
    for number, part in enumerate(parts, 1):
        try:
            spellings.append(spell(part, [NOTAKTOS[1].size], marks))
        except InputError as error:
            raise InputError(f"Board {number}: {error}") from None
        if "o" in spellings[-1].board:
            raise InputError(f"Board {number} has an o, but in Notakto both sides mark x.")
    board = "/".join(spelling.board for spelling in spellings)
    variant = NOTAKTOS[len(parts)]
    return Reading(variant, board, turn not in (None, variant.turn(board)), spellings[0].note)


def _check_lines(variant: Variant, board: str, mover: str) -> None:
    last = other(mover)
    earlier, latest = variant.lines_of(board, mover), variant.lines_of(board, last)
    if earlier and latest:
        raise InputError("Both sides have a line, but the first line ends the game.")
    went_on = f"Play went on after a {'loss' if variant.misere else 'win'}"
    if earlier:
        raise InputError(f"{went_on}: {mover} had a line before {last} last moved.")
    if latest and reduce(and_, latest) == 0:  # The lines have no cell in common.
        raise InputError(f"{went_on}: no one move made all of {last}'s lines.")
