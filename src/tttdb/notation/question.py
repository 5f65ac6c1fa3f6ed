"""What somebody asks to have analyzed."""

from typing import NamedTuple

from tttdb.notation.boards import Reading, read_board
from tttdb.notation.options import read_side
from tttdb.notation.variants import read_variant


class Question(NamedTuple):
    """A board, a variant and a turn, all as the user wrote them."""

    board: str
    variant: str | None = None
    turn: str | None = None

    def read(self) -> Reading:
        variant = None if self.variant is None else read_variant(self.variant)
        return read_board(self.board, variant, None if self.turn is None else read_side(self.turn))
