"""Studying a game that can go round in circles: the coach, best lines, self-play and puzzles."""

import random
from collections import Counter

import pytest

from tttdb.errors import InputError
from tttdb.game.levels import choose
from tttdb.game.records import Step
from tttdb.game.tactics import Tactic
from tttdb.game.variants import VANISHING, other
from tttdb.play.connect import open_engine
from tttdb.study.puzzles.find import find_exactly, find_near, solution
from tttdb.study.review import best_line, lessons, replay
from tttdb.study.selfplay import one_game, tally

LINES = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]


@pytest.fixture(scope="module")
def tablebase(vanishing_sqlite_url):
    with open_engine(vanishing_sqlite_url) as engine:
        yield engine.tablebase


@pytest.fixture(scope="module")
def positions(tablebase):
    """The unfinished ones along seeded games, which end only when they must."""
    chance, found = random.Random(1), {}
    for _ in range(30):
        position = tablebase.position(VANISHING, VANISHING.empty)
        for _ in range(14):
            found[position.board] = position
            if going_on := [move for move in position.moves if move.plies_left != 1]:
                position = tablebase.position(VANISHING, chance.choice(going_on).board)
    return list(found.values())


def lasting_marks(board):
    """The two newest of the side to move, which are all that it will still have after its move."""
    order = board.partition(":")[2]
    return {int(cell) for cell in order[-2::-2][:2]}


def lines_within_reach(board):
    """By the free cell that completes each."""
    return {
        cell: line
        for line in LINES
        for cell in line
        if board[cell - 1] == "_" and set(line) - {cell} == lasting_marks(board)
    }


def test_the_coach_names_exactly_the_lines_whose_marks_will_last(tablebase, positions):
    steps = [Step(1, before, move) for before in positions for move in before.moves]
    met = Counter()
    for step, reason, _ in lessons(tablebase, steps):
        wins, threats = lines_within_reach(step.before.board), lines_within_reach(step.move.board)
        assert (bool(wins), bool(threats)) == (step.before.plies_left == 1, step.move.plies_left == 2)
        kind = Tactic.MISSED_WIN if wins else Tactic.MISSED_BLOCK if threats else Tactic.DEEPER
        assert reason.kind == kind
        assert dict(zip([reason.cell], reason.lines, strict=False)) == (wins or threats)
        met[kind] += 1
    assert len(met) == 3
    assert min(met.values()) > 20


def test_a_line_whose_oldest_mark_goes_as_it_is_completed_is_no_missed_win(tablebase):
    before = replay(tablebase, VANISHING, VANISHING.empty, (1, 5, 2, 4, 6, 9, 3))[-1].before
    assert before.board.startswith("xx_")
    found = lessons(tablebase, [Step(7, before, move) for move in before.moves])
    assert {lesson.reason.kind for lesson in found} == {Tactic.DEEPER}


def test_a_best_line_ends_with_the_win_or_when_a_board_comes_round(tablebase, positions):
    endings = set()
    for position in positions[::5]:
        line = best_line(tablebase, VANISHING, position.board)
        *earlier, last = VANISHING.boards_along(position.board, line)
        assert len(set(earlier)) == len(earlier)
        if position.outcome == "draw":
            assert last in earlier or len(line) == 40
        else:
            assert (VANISHING.winner(last), len(line)) == (position.outcome, position.plies_left)
        endings.add(position.outcome)
    assert endings == {"x", "o", "draw"}


def test_a_level_sees_so_far_and_takes_a_draw_for_a_draw(positions):
    for position in positions:
        best = position.moves[0]
        varied, hard = choose(position, "varied", 3), choose(position, "hard", 3)
        assert (varied.verdict, varied.plies_left) == (best.verdict, best.plies_left)
        if best.verdict == "win" and best.plies_left <= 4:
            assert (hard.verdict, hard.plies_left) == ("win", best.plies_left)
        elif best.verdict != "loss":
            assert hard.verdict != "loss" or hard.plies_left > 4


def test_perfect_play_wins_in_13_plies(tablebase):
    moves, result = one_game(tablebase, VANISHING, {"x": "perfect", "o": "varied"}, 0)
    assert (len(moves), result) == (13, "x")


def test_self_play_keeps_both_limits(tablebase):
    levels, draws = {"x": "medium", "o": "medium"}, set()
    for seed in range(40):
        moves, result = one_game(tablebase, VANISHING, levels, seed)
        assert tally(tablebase, VANISHING, levels, seed, 1) == {result: 1}
        assert "draw" not in [move.verdict for move in moves[39:-1]]
        if result == "draw":
            assert len(moves) == 100 or (len(moves) >= 40 and moves[-1].verdict == "draw")
            draws.add(len(moves))
        else:
            assert result == other(VANISHING.turn(moves[-1].board)) == VANISHING.winner(moves[-1].board)
    assert (min(draws), max(draws)) == (40, 100)


@pytest.mark.parametrize("plies", [1, 3, 5, 7, 9, 11, 13])
def test_a_puzzle_is_a_win_of_that_length_which_few_moves_keep(tablebase, plies):
    puzzles = [find_exactly(tablebase, VANISHING, plies, seed) for seed in range(6)]
    assert len({puzzle.board for puzzle in puzzles}) > 3
    for puzzle in puzzles:
        assert (puzzle.outcome, puzzle.plies_left) == (puzzle.turn, plies)
        assert len(solution(puzzle)) <= len(puzzle.optimal_moves) <= len(puzzle.moves) / 3


def test_a_puzzle_longer_than_any_win_is_refused_or_shortened(tablebase):
    with pytest.raises(InputError, match="These lengths did: 1, 3, 5, 7, 9, 11"):
        find_exactly(tablebase, VANISHING, 19, 0)
    assert 13 <= find_near(tablebase, VANISHING, 19, 0).plies_left <= 17
