"""The positions in which an account has gone wrong, for practice."""

from collections.abc import Iterator
from typing import NamedTuple

from tttdb.db.database import Database
from tttdb.game.records import Game
from tttdb.game.variants import VARIANTS, Variant, side_to_move
from tttdb.notation.moves import legal_move
from tttdb.play.games import read_undone_moves, stream_own_games
from tttdb.tablebase.tablebase import Tablebase


class Blunder(NamedTuple):
    """A board on which the side to move had a win or a draw, and threw it away."""

    variant: Variant
    board: str


def own_blunders(db: Database, tablebase: Tablebase) -> Iterator[Blunder]:
    """The connecting account's, undone ones included, each once.

    The newest game comes first, and within a game the fullest board. A variant that is not built is left out.
    """
    seen: set[Blunder] = set()
    for game in stream_own_games(db):
        variant = VARIANTS[game.variant]
        if not tablebase.is_built(variant):
            continue
        moves = sorted(_own_moves(db, game), key=lambda move: (move[0].count("_"), move))
        positions = tablebase.stream(variant, [board for board, _ in moves])
        for position, (board, cell) in zip(positions, moves, strict=True):
            blunder = Blunder(variant, board)
            if legal_move(position, cell) not in position.optimal_moves and blunder not in seen:
                seen.add(blunder)
                yield blunder


def _own_moves(db: Database, game: Game) -> list[tuple[str, int]]:
    """Each as the board and the cell played on it."""
    boards = VARIANTS[game.variant].boards_along(game.start, game.moves)
    moves = [*zip(boards, game.moves, strict=False), *read_undone_moves(db, game)]
    if game.level or game.between_accounts:
        return [(board, cell) for board, cell in moves if side_to_move(board) == game.side_of(db.player)]
    return moves
