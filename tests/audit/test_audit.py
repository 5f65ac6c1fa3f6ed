from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import tttdb
from tests.support import bots
from tests.support.minimax import PLAIN


@pytest.fixture
def audit(sqlite_url):
    return partial(tttdb.audit, db=sqlite_url)


def shortest_loss_by_brute_force(bot, side, board="_________"):
    children = PLAIN.children(board)
    if not children:
        return 0 if PLAIN.result(board) == bots.OTHER[side] else 99
    boards = [children[bot(board, side)]] if PLAIN.turn(board) == side else children.values()
    return 1 + min(shortest_loss_by_brute_force(bot, side, child) for child in boards)


@pytest.mark.parametrize(
    ("name", "beatable_as", "plies"),
    [
        ("rules_only", ["o"], 7),
        ("fixed_side", ["o"], 5),
        ("full_before_line", ["o"], 9),
        ("two_plies", ["x", "o"], 7),
    ],
)
def test_beatable_bots(audit, name, beatable_as, plies):
    bot = getattr(bots, name)
    report = audit(bot)
    loss = report.shortest_loss
    assert (report.beatable, report.beatable_as, len(loss.moves)) == (True, beatable_as, plies)
    assert plies == min(shortest_loss_by_brute_force(bot, side) for side in "xo")

    board, winner = "_________", bots.OTHER[loss.side]
    for ply, cell in enumerate(loss.moves, 1):
        children = PLAIN.children(board)
        assert PLAIN.turn(board) != loss.side or cell == bot(board, loss.side)
        if ply == loss.losing_ply:
            assert PLAIN.solve(children[cell])[0] == winner
            assert (
                {PLAIN.solve(children[better])[0] for better in loss.better}
                == {PLAIN.solve(board)[0]}
                != {winner}
            )
        board = children[cell]
    assert PLAIN.result(board) == winner


def test_a_sound_bot_is_asked_once_about_each_board(url):
    asked = []
    report = tttdb.audit(
        lambda *question: asked.append(question) or bots.sound(*question), style="base=1", samples=1, db=url
    )
    assert (report.beatable, report.shortest_loss, report.complete) == (False, None, True)
    assert report.boards_asked == len(asked) == len(set(asked))
    assert all(mark == PLAIN.turn(board) for board, mark in asked)
    assert report.losing_moves.count == report.wins_thrown_away.count == report.wins_delayed.count == 0
    assert report.score["o"]["win"] == Fraction(254, 315)
    assert [report.perfect_score[side]["win"] for side in "xo"] == [Fraction(191, 192), Fraction(866, 945)]


def test_minimax_without_depth_delays_wins(audit):
    report = audit(bots.no_depth)
    example = report.wins_delayed.example
    assert (report.beatable, report.wins_thrown_away.count) == (False, 0)
    plies = [
        PLAIN.solve(PLAIN.children(example.board)[cell])[1] for cell in (example.played[0], example.better[0])
    ]
    assert plies[0] > plies[1]


def test_the_counts_agree_with_a_plain_minimax(audit):
    asked = []
    report = audit(
        lambda *question: asked.append(question) or bots.first_free(*question), style="base=1", samples=1
    )
    changes = [
        (mark, PLAIN.solve(board)[0], PLAIN.solve(PLAIN.children(board)[bots.first_free(board, mark)])[0])
        for board, mark in asked
    ]
    assert report.losing_moves.count == sum(
        before != after == bots.OTHER[mark] for mark, before, after in changes
    )
    assert report.wins_thrown_away.count == sum(
        (before, after) == (mark, "draw") for mark, before, after in changes
    )
    assert report.losing_moves.example.board.count("_") == 8


@pytest.mark.parametrize(
    "bot", [bots.from_zero, bots.pairs_from_zero, lambda *question: np.array(bots.pairs_from_zero(*question))]
)
def test_counting_from_zero(audit, bot):
    found = audit(bot)
    assert (found.beatable, found.style.endswith("base=0")) == (False, True)
    with pytest.raises(tttdb.BotError, match="pass --zero-based"):
        audit(bot, style="base=1")
    assert audit(bot, zero_based=True).beatable is False


def test_counting_from_one_with_zero_based(audit):
    with pytest.raises(tttdb.BotError, match="leave out --zero-based"):
        audit(bots.sound, zero_based=True)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (bots.gives_up, "'None', which is no move"),
        (lambda *question: bots.gives_up(*question) or -1, "'-1', which is no move"),
        (lambda *_: "b2", "a cell that is not free"),
        (lambda *_: True, "not a move"),
        (lambda *_: 1.5, "not on the board"),
        (lambda *_: 1 // 0, "raised ZeroDivisionError"),
    ],
)
def test_misbehaviour_names_the_board(audit, bot, message):
    with pytest.raises(tttdb.BotError, match=message) as error:
        audit(bot)
    assert PLAIN.turn(error.value.board)
    assert error.value.board in str(error.value)


def test_samples_show_chance_and_state(audit):
    assert audit(bots.at_random, samples=3, side="x").beatable
    flaw = audit(bots.keeps_state, samples=2).answered_two_ways
    assert (flaw.count, flaw.example.board, flaw.example.played) == (1, "_________", [1, 5])


def test_an_audit_cut_short_never_says_unbeatable(audit):
    needed = audit(bots.sound).boards_asked
    report = audit(bots.sound, max_boards=needed - 1)
    assert (report.beatable, report.boards_asked, report.score) == (None, needed - 1, {})
    assert audit(bots.sound, max_boards=needed).beatable is False
    assert audit(bots.first_free, max_boards=20).beatable is True


def test_a_side_lost_from_the_start_is_blamed_only_for_what_it_worsens(audit, sqlite_url):
    with tttdb.connect(sqlite_url) as db:
        best = audit(lambda board, _: db.analyze(board, variant="notakto").best_move, variant="notakto1")
        two = audit(lambda board, _: db.analyze(board).best_move, variant="notakto2", max_boards=300)
    assert (best.beatable, best.lost_from_the_start, best.shortest_loss) == (False, ["o"], None)
    assert best.score["o"]["loss"] > 0
    assert (two.beatable, two.losing_moves.count) == (None, 0)
    assert audit(bots.first_free, variant="notakto1", side="o").shortest_loss.losing_ply > 0


def test_a_move_on_a_dead_board_is_named(audit):
    with pytest.raises(tttdb.BotError, match=r"a cell of a dead board\. .* a board, a row and a column"):
        audit(lambda *question: (1, bots.first_free(*question)), variant="notakto2")
