"""How the computer chooses. `_choose` in sql/mysql/routines is the same choice in SQL."""

from hashlib import sha256

from tttdb.game.records import Move, Position, merit

# How many plies ahead each level sees.
SIGHT = {"random": 0, "easy": 1, "medium": 2, "hard": 4, "perfect": None}
MAX_SEED = 2**32 - 1
# Notakto has no distances. There a level sees everything once this many moves are left for each ply of sight.
_MOVES_PER_PLY = 4


def choose(position: Position, level: str, seed: int) -> Move:
    """The level's move in an unfinished position. One seed always gives one move."""
    sight = SIGHT[level]
    if sight is None:
        return position.moves[0]

    def sees_the_end(move: Move) -> bool:
        if move.plies_left is None:
            return len(position.moves) <= _MOVES_PER_PLY * sight
        return move.plies_left <= sight

    def rank(move: Move) -> tuple[tuple[int, int], bool, bytes]:
        """Lower is better: what the level sees of the move, then sparing a board, then a drawn lot."""
        verdict = move.verdict if sees_the_end(move) else "draw"
        seen_to_kill = sight > 0 and move.kills
        lot = sha256(f"{seed}:{position.board}:{move.cell}".encode()).digest()
        return merit(verdict, move.plies_left), seen_to_kill, lot

    return min(position.moves, key=rank)
