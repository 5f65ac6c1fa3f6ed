"""Finding out how a game numbers and draws its cells, by playing two moves under each numbering in turn."""

from typing import NamedTuple

from tttdb.audit.bots.console.drawings import Reading, looks_taken, readings
from tttdb.audit.bots.console.numberings import NUMBERINGS, Numbering
from tttdb.audit.bots.console.program import EMPTY, CannotFollowError, Program
from tttdb.audit.bots.console.terminal import Terminal
from tttdb.audit.referee import HangError, MisconductError

# A move in the top row and one in the bottom row tell all numberings apart, and span the whole drawing.
_FIRST_MOVES = (2, 3, 1)  # A framed row also reads as shifted by one, so one mark can rule out two.
_SECOND_MOVES = (7, 8, 9)


class Manner(NamedTuple):
    numbering: Numbering
    reading: Reading


class _Miss(NamedTuple):
    """How far a numbering got."""

    replies_seen: int
    screen: str


def learn(program: Program) -> Manner:
    misses = []
    for numbering in NUMBERINGS:
        with program.started() as terminal:
            found = try_numbering(program, terminal, numbering)
        if isinstance(found, Manner):
            return found
        misses.append(found)
    nearest = max(misses, key=lambda miss: miss.replies_seen)
    if nearest.replies_seen:
        why = "it seemed to answer a first move, but drew no board that shows a second move and its reply."
    else:
        why = (
            "however a cell was typed, it drew no 3x3 board that shows the move and a reply. "
            "If it asks questions first, answer them with --setup, such as --setup 'x,y'."
        )
    raise CannotFollowError(why, nearest.screen)


def try_numbering(program: Program, terminal: Terminal, numbering: Numbering) -> Manner | _Miss:
    seen: list[tuple[Reading, str]] = []
    try:
        seen = _first_move(program, terminal, numbering)
        reading = _second_move(program, terminal, numbering, seen) if seen else None
    except HangError as error:
        raise CannotFollowError(f"after a trial move it {error}", terminal.screen()) from error
    except MisconductError:  # It need not cope with a move in the wrong numbering.
        reading = None
    return Manner(numbering, reading) if reading else _Miss(int(bool(seen)), terminal.screen())


def _first_move(program: Program, terminal: Terminal, numbering: Numbering) -> list[tuple[Reading, str]]:
    opening = terminal.news()
    cell = min(_FIRST_MOVES, key=lambda cell: looks_taken(opening, cell))
    program.enter(terminal, numbering[cell - 1], EMPTY, lambda: any(readings(terminal.news(), cell)))
    return list(readings(terminal.news(), cell))


def _second_move(
    program: Program, terminal: Terminal, numbering: Numbering, seen: list[tuple[Reading, str]]
) -> Reading | None:
    """The first of the readings so far that also explains this move."""
    likeliest = seen[0][1]
    cell = next(cell for cell in _SECOND_MOVES if likeliest[cell - 1] == "_")

    def survivor() -> Reading | None:
        lines = terminal.news()
        for reading, before in seen:
            board = before[: cell - 1] + reading.other_side + before[cell:]
            reply = reading.new_mark(lines, board)
            if reply and before[cell - 1] == board[reply - 1] == "_":
                return reading
        return None

    program.enter(terminal, numbering[cell - 1], EMPTY, survivor)
    return survivor()
