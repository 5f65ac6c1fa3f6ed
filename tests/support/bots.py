"""Bots with the mistakes that people really make. Each takes (board, mark)."""

import random
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"x": "o", "o": "x"}


@cache
def won(board, mark):
    return any(all(board[at] == mark for at in line) for line in LINES)


def options(board, mark):
    return {at + 1: board[:at] + mark + board[at + 1 :] for at in range(len(board)) if board[at] == "_"}


def board_after(moves):
    board = "_________"
    for ply, cell in enumerate(moves):
        board = options(board, "xo"[ply % 2])[cell]
    return board


def minimax(distance=True, full_first=False, sight=9, scores_for=None):
    @cache
    def worth(board, mark, depth):
        """Of `board` to `mark`, who has just moved."""
        full = "_" not in board
        if won(board, mark) and not (full and full_first):
            return 20 - depth * distance
        if full or depth == sight:
            return 0
        return -max(worth(child, OTHER[mark], depth + 1) for child in options(board, OTHER[mark]).values())

    @cache
    def choose(board, mark):
        sign, children = 1 if scores_for in (None, mark) else -1, options(board, mark)
        return max(children, key=lambda cell: sign * worth(children[cell], mark, 1))

    choose.worth = worth
    return choose


sound = minimax()
no_depth = minimax(distance=False)
fixed_side = minimax(scores_for="x")
full_before_line = minimax(full_first=True)
two_plies = minimax(sight=2)


@cache
def rules_only(board, mark):
    urgent = [
        cell
        for side in (mark, OTHER[mark])
        for cell, child in options(board, side).items()
        if won(child, side)
    ]
    return next(cell for cell in [*urgent, 5, 1, 3, 7, 9, 2, 4, 6, 8] if board[cell - 1] == "_")


def first_free(board, mark):
    return board.replace("/", "").index("_") + 1


def gives_up(board, mark):
    threats = [cell for cell, child in options(board, OTHER[mark]).items() if won(child, OTHER[mark])]
    return None if len(threats) > 1 else rules_only(board, mark)


def from_zero(board, mark):
    return sound(board, mark) - 1


def pairs_from_zero(board, mark):
    return divmod(from_zero(board, mark), 3)


def chatty(board, mark):
    print("thinking about", board)
    return sound(board, mark)


def at_random(board, mark, chance=random.Random(1)):  # noqa: B008
    return chance.choice(list(options(board, mark)))


def keeps_state(board, mark, seen=set()):  # noqa: B006
    """It opens in the centre the first time, and in a corner after that."""
    first_time = board == "_________" and board not in seen
    seen.add(board)
    return 5 if first_time else sound(board, mark)


def rare_blunder(seed):
    """Sound, but for one board, on which it takes a corner one time in twenty."""
    chance = random.Random(seed)
    return lambda board, mark: 3 if board == "x___o___x" and chance.random() < 1 / 20 else sound(board, mark)


@cache
def _best_cells(board):
    mark = "xo"[board.count("x") - board.count("o")]
    worths = {cell: sound.worth(child, mark, 1) for cell, child in options(board, mark).items()}
    return [cell for cell in worths if worths[cell] == max(worths.values())]


def any_best(board, mark, chance=random.Random(1)):  # noqa: B008
    return chance.choice(_best_cells(board))
