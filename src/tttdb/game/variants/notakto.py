"""Notakto: both sides mark x, on one or more boards."""

from typing import final

from tttdb.game.variants.rules import Variant

MOST_BOARDS = 9


@final
class Notakto(Variant):
    """Its quotient holds only for these rules, so no other game may be a Notakto."""

    has_distances = False

    @property
    def rule(self) -> str:
        return "A line kills its board; whoever kills the last board loses."

    def mark(self, side: str) -> str:
        return "x"

    def dead_boards(self, board: str) -> set[int]:
        return {number for number, part in enumerate(board.split("/"), 1) if self.lines_of(part, "x")}

    def moves(self, board: str) -> list[int]:
        dead = self.dead_boards(board)
        return [cell for cell in super().moves(board) if self.locate(cell)[0] not in dead]

    def winner(self, board: str) -> str | None:
        return None if self.live_boards(board) else self.turn(board)

    def side_label(self, side: str) -> str:
        return {"x": "first", "o": "second"}[side]

    def side_name(self, side: str) -> str:
        return f"the {self.side_label(side)} player"

    def swap_sides(self, board: str) -> str:
        return board


NOTAKTOS = {
    boards: Notakto(f"notakto{boards}", alias="notakto" if boards == 3 else None, misere=True, boards=boards)
    for boards in range(1, MOST_BOARDS + 1)
}
