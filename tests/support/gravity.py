"""A game that tttdb does not ship. Putting it in VARIANTS is all that it takes to play it."""

from tttdb.game.variants import Variant


class Gravity(Variant):
    """A mark may go only on the lowest free cell of a column."""

    @property
    def rule(self) -> str:
        return f"{self.k} in a row wins. A mark goes on the lowest free cell of a column."

    def moves(self, board: str) -> list[int]:
        free = super().moves(board)
        return [cell for cell in free if cell + self.cols not in free]


GRAVITY = Gravity("gravity", rows=3, cols=4)
