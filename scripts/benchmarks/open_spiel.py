"""OpenSpiel's minimax solver, on its own m,n,k game."""

from open_spiel.python.algorithms.minimax_solver import MinimaxSolver

from tttdb.game.variants import Variant


def solve(variant: Variant) -> int:
    """The number of unfinished positions solved."""
    return len(MinimaxSolver(f"mnk(m={variant.cols},n={variant.rows},k={variant.k})").solve())
