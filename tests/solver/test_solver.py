import random
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from tests.support.minimax import Minimax
from tttdb.errors import InputError
from tttdb.game.variants import VARIANTS, Grid
from tttdb.notation.variants import read_variant
from tttdb.solver.layout import Layout
from tttdb.solver.rows import Solution
from tttdb.solver.sheets import Sheets

# positions, moves, the empty board, outcomes (x, o, draw), finished games (x, o, draw)
KNOWN = {
    "3x3": (5478, 16167, ("draw", 9), (2936, 1474, 1068), (626, 316, 16)),
    "3x3-misere": (5478, 16167, ("draw", 9), (898, 3600, 980), (316, 626, 16)),
    "3x4": (111973, 391062, ("x", 7), (66708, 42205, 3060), (20312, 12070, 28)),
    "3x4-misere": (111973, 391062, ("o", 11), (39769, 60266, 11938), (12070, 20312, 28)),
    "3x5": (2286668, 8813673, ("x", 7), (1320044, 959752, 6872), (526930, 352638, 30)),
    "4x4k3": (6036001, 23453344, ("x", 5), (3444110, 2590569, 1322), (1522416, 1050026, 18)),
    "4x4": (9722011, 51562424, ("draw", 16), (2304458, 1386364, 6031189), (401096, 252940, 5356)),
}


def plain_minimax(variant):
    return Minimax(variant.rows, variant.cols, variant.k, variant.misere)


def as_tuples(rows):
    columns = zip(rows.boards.tolist(), rows.fact_index.tolist(), rows.parents.tolist(), strict=True)
    return [
        (board.decode(), *rows.facts[at], None if up == board else up.decode()) for board, at, up in columns
    ]


@pytest.mark.parametrize("name", KNOWN)
def test_known_figures(name):
    solution = Solution(VARIANTS[name])
    outcomes, finished, moves, last = Counter(), Counter(), 0, b""
    for start in range(0, solution.summary.positions, 500_000):
        rows = solution.rows(start, start + 500_000)
        assert last < rows.boards[0]
        assert (rows.boards[:-1] < rows.boards[1:]).all()
        last = rows.boards[-1]
        for facts, count in zip(rows.facts, np.bincount(rows.fact_index).tolist(), strict=True):
            outcomes[facts.outcome] += count
            finished[facts.outcome] += count * (facts.turn is None)
        unfinished = np.array([facts.turn is not None for facts in rows.facts])[rows.fact_index]
        moves += rows.boards[unfinished].tobytes().count(b"_")
    [root] = solution.rows(0, 1).facts
    tallies = (tuple(tally[outcome] for outcome in ("x", "o", "draw")) for tally in (outcomes, finished))
    assert (outcomes.total(), moves, (root.outcome, root.plies_left), *tallies) == KNOWN[name]
    assert solution.summary.outcome == root.outcome


def test_misere_agrees_row_by_row():
    variant = VARIANTS["3x3-misere"]
    solution, plain = Solution(variant), plain_minimax(variant)
    assert as_tuples(solution.rows(0, 10_000)) == plain.rows()

    @cache
    def x_wins(board):
        children = plain.children(board).values()
        return (
            sum(map(x_wins, children)) / len(children) if children else Fraction(plain.result(board) == "x")
        )

    assert solution.summary.random_x == x_wins(variant.empty)


@pytest.mark.parametrize("name", ["4x4", "4x4k3-misere", "3x5k4", "3x4k4-misere"])
def test_late_positions_agree_with_a_plain_minimax(name):
    variant, chance = VARIANTS[name], random.Random(name)
    solution, plain = Solution(variant), plain_minimax(variant)
    sample = [
        as_tuples(solution.rows(at, at + 1))[0]
        for at in chance.sample(range(solution.summary.positions), 300)
    ]
    late = [row for row in sample if row[0].count("_") <= 7]
    assert len(late) > 200
    for board, turn, outcome, plies_left, best_move, parent in late:
        assert (turn, outcome, plies_left, best_move) == (plain.turn(board), *plain.solve(board))
        earlier = [board[:at] + "_" + board[at + 1 :] for at in reversed(range(variant.size))]
        assert parent == next(
            up
            for up in earlier
            if up.count("x") - up.count("o") in (0, 1) and board in plain.children(up).values()
        )


@pytest.mark.parametrize(
    ("text", "name"),
    [("4X4", "4x4"), ("4x4k4", "4x4"), ("3x3-misère", "3x3-misere"), (" 3x5K3-MISE\u0300RE", "3x5-misere")],
)
def test_variant_spellings(text, name):
    assert read_variant(text).name == name


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("6x6", "must be 3x3, 3x4, 3x5, 4x4, 4x5 or 5x5"),
        ("2x2", "must be 3x3, 3x4, 3x5, 4x4, 4x5 or 5x5"),
        ("4x3", "short side: 3x4"),
        ("3x3k9", "K in a row can be 3"),
        ("3x5k2", "can be 3, 4 or 5"),
        ("3x3-miser", "Did you mean 3x3-misere"),
        ("notacto", "Did you mean notakto"),
        ("chess", "Use 3x3"),
    ],
)
def test_bad_variants_get_the_limit_or_the_nearest_name(text, advice):
    with pytest.raises(InputError, match=advice):
        read_variant(text)


def test_a_grid_with_more_lines_than_the_solver_has_bits_is_refused():
    with pytest.raises(InputError, match=r"5x5k2 has 72 lines.*at most 64"):
        Sheets(Layout(Grid("5x5k2", rows=5, cols=5, k=2)))
