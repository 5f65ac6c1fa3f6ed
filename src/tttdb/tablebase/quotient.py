"""Notakto's positions, worked out from its two tables as the `_notakto_` routines do in SQL."""

from collections.abc import Collection
from functools import cached_property, reduce

from sqlalchemy import select

from tttdb.db.database import Database
from tttdb.db.tables import notakto_boards, notakto_products
from tttdb.game.quotient import IDENTITY
from tttdb.game.records import Move, Position, best_first
from tttdb.game.variants import Variant, other, side_to_move


class NotaktoTables:
    """The tables are small, and the same for any number of boards, so they are read once."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def read_positions(self, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
        return {board: self._position(variant, board) for board in boards}

    @cached_property
    def boards(self) -> dict[str, tuple[str, bool]]:
        """From a board to its value, and whether it is live."""
        return {row.board: (row.value, bool(row.live)) for row in self._db.execute(select(notakto_boards))}

    @cached_property
    def products(self) -> dict[tuple[str, str], tuple[str, bool]]:
        """From two values to their product, and whether the side to move loses on it."""
        return {
            (row.value, row.factor): (row.product, bool(row.mover_loses))
            for row in self._db.execute(select(notakto_products))
        }

    def _position(self, variant: Variant, board: str) -> Position:
        parts, side = board.split("/"), side_to_move(board)
        values = tuple(self.boards[part][0] for part in parts)
        value, mover_loses = self.products[self._product(values), IDENTITY]
        moves = []
        for at, part in enumerate(parts):
            if self.boards[part][1]:
                rest = self._product(values[:at] + values[at + 1 :])
                moves += [
                    self._move(variant, board, 9 * at + cell, rest)
                    for cell in range(1, 10)
                    if part[cell - 1] == "_"
                ]

        best = min(moves, key=lambda move: (move.verdict != "win", move.kills, move.cell), default=None)
        ranked = best_first([move._replace(is_best=True) if move is best else move for move in moves])
        outcome = other(side) if mover_loses else side
        return Position(
            variant.name,
            board,
            side if best else None,
            outcome,
            None,
            best.cell if best else None,
            ranked,
            value,
            values,
        )

    def _move(self, variant: Variant, board: str, cell: int, rest: str) -> Move:
        """`rest` is the product of the other boards' values."""
        (number, row, col), child = variant.locate(cell), variant.put(board, cell, "x")
        value, live = self.boards[child[10 * number - 10 : 10 * number - 1]]
        verdict = "win" if self.products[rest, value][1] else "loss"
        return Move(cell, row, col, child, verdict, None, False, not live)

    def _product(self, values: tuple[str, ...]) -> str:
        return reduce(lambda left, right: self.products[left, right][0], values, IDENTITY)
