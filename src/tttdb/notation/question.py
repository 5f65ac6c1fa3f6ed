"""What somebody asks to have analyzed."""

from typing import NamedTuple

from tttdb.game.variants import DEFAULT, other, side_to_move
from tttdb.notation.boards import Reading, read_board
from tttdb.notation.marks import Marks
from tttdb.notation.options import read_side
from tttdb.notation.transcript import play_out
from tttdb.notation.variants import read_variant


class Question(NamedTuple):
    """A board, a variant and a turn, all as the user wrote them. With `as_moves`, `board` lists moves."""

    board: str
    variant: str | None = None
    turn: str | None = None
    marks: Marks | None = None
    as_moves: bool = False
    zero_based: bool = False

    def read(self) -> Reading:
        variant = None if self.variant is None else read_variant(self.variant)
        turn = None if self.turn is None else read_side(self.turn)
        if not self.as_moves:
            return read_board(self.board, variant, turn, self.marks)
        variant = variant or DEFAULT
        board = play_out(self.board, variant, self.zero_based)
        return Reading(variant, board, swapped=turn == other(side_to_move(board)))
