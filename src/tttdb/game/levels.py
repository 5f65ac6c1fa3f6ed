"""How the computer chooses. `_choose` in sql/mysql/routines is the same choice in SQL."""

from hashlib import sha256

from tttdb.game.records import Move, Position, merit

# How many plies ahead each level sees.
SIGHT = {"random": 0, "easy": 1, "medium": 2, "hard": 4, "perfect": None}
MAX_SEED = 2**32 - 1


def choose(position: Position, level: str, seed: int) -> Move:
    """The level's move in an unfinished position. One seed always gives one move."""
    sight = SIGHT[level]
    if sight is None:
        return position.moves[0]

    def rank(move: Move) -> tuple[tuple[int, int], bool, bytes]:
        # Notakto has no distances. There a level sees everything once few enough moves are left.
        seen = len(position.moves) <= 4 * sight if move.plies_left is None else move.plies_left <= sight
        lot = sha256(f"{seed}:{position.board}:{move.cell}".encode()).digest()
        return merit(move.verdict if seen else "draw", move.plies_left), sight > 0 and move.kills, lot

    return min(position.moves, key=rank)
