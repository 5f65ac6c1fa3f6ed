"""Why a move is a mistake, as far as the board shows it. Only the table can say that it is one."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from tttdb.game.records import Step
from tttdb.game.variants import VARIANTS, Variant, other, side_to_move

Cells = tuple[int, ...]


class Kind(StrEnum):
    MISSED_WIN = "missed_win"
    MISSED_BLOCK = "missed_block"
    ALLOWED_FORK = "allowed_fork"
    MADE_LINE = "made_line"
    DEEPER = "deeper"


class Reason(NamedTuple):
    kind: Kind
    cell: int | None = None  # Where the win, the block or the fork is.
    lines: tuple[Cells, ...] = ()  # The line that is at stake, or the two of a fork.

    @property
    def marked(self) -> frozenset[int]:
        return frozenset(cell for line in self.lines for cell in line)


def reason_for(step: Step) -> Reason | None:
    """None if the move is no mistake."""
    if step.threw_away or better_timed(step):
        return read_mistake(VARIANTS[step.before.variant], step.before.board, step.move.cell)
    return None


def read_mistake(variant: Variant, board: str, cell: int) -> Reason:
    """What is wrong with playing `cell`, given that something is."""
    side = side_to_move(board)
    after = variant.put(board, cell, variant.mark(side))
    if variant.misere:
        if _is_fatal(variant, after):
            return Reason(Kind.MADE_LINE, cell, (_line_made(variant, after, cell),))
        return Reason(Kind.DEEPER)
    return (
        _win_at_once(variant, board, side, Kind.MISSED_WIN)
        or _win_at_once(variant, after, other(side), Kind.MISSED_BLOCK)
        or _fork(variant, after, other(side))
        or Reason(Kind.DEEPER)
    )


def better_timed(step: Step) -> list[int]:
    """The cells with the move's own verdict that win at once where it does not, or that lose more slowly."""
    variant, played = VARIANTS[step.before.variant], step.move
    alike = [move for move in step.before.moves if move.verdict == played.verdict]
    if played.verdict == "win":
        best = [move for move in alike if move.plies_left == 1]
    elif played.verdict == "draw":
        best = alike
    elif variant.shares_mark:  # Its table holds no distances, so only the last move is known to be sooner.
        best = [move for move in alike if not _is_fatal(variant, move.board)]
    else:
        longest = max(move.plies_left or 0 for move in alike)
        best = [move for move in alike if move.plies_left == longest]
    return [] if played in best else [move.cell for move in best]


def _is_fatal(variant: Variant, board: str) -> bool:
    """Whether a misere game has ended with a line: in Notakto, with one on every board."""
    return all(variant.cells_in_lines(part) for part in board.split("/"))


def _line_made(variant: Variant, board: str, cell: int) -> Cells:
    return next(
        line
        for line in _lines(variant)
        if cell in line and len({board[variant.index(each)] for each in line}) == 1
    )


def _winning_cells(variant: Variant, board: str, side: str) -> dict[int, Cells]:
    """Each free cell with which `side` would complete a line, and that line."""
    found: dict[int, Cells] = {}
    for line in _lines(variant):
        missing = [cell for cell in line if board[cell - 1] != side]
        if len(missing) == 1 and board[missing[0] - 1] == "_":
            found.setdefault(missing[0], line)
    return found


def _win_at_once(variant: Variant, board: str, side: str, kind: Kind) -> Reason | None:
    wins = _winning_cells(variant, board, side)
    return Reason(kind, min(wins), (wins[min(wins)],)) if wins else None


def _fork(variant: Variant, board: str, side: str) -> Reason | None:
    """A move that gives `side` two cells to win on, and leaves the other side none."""
    for cell, mark in enumerate(board, 1):
        if mark == "_":
            after = variant.put(board, cell, side)
            threats = _winning_cells(variant, after, side)
            if len(threats) > 1 and not _winning_cells(variant, after, other(side)):
                first, second, *_ = threats.values()
                return Reason(Kind.ALLOWED_FORK, cell, (first, second))
    return None


@cache
def _lines(variant: Variant) -> list[Cells]:
    """Every line of every board."""
    return [
        tuple(number * variant.size + cell for cell in variant.cells_of(line))
        for number in range(variant.boards)
        for line in variant.lines
    ]
