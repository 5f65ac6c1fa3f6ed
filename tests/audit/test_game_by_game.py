"""The audit of bots that can only be played a whole game at a time."""

from collections import Counter
from contextlib import contextmanager

import pytest

import tttdb
from tests.support import bots
from tttdb.audit.plan import Plan
from tttdb.audit.referee import HangError
from tttdb.audit.repeats import Bound
from tttdb.audit.run import audit
from tttdb.play.connect import open_engine


class Seated:
    """`choose` is given the moves so far, so it may have a memory."""

    def __init__(self, choose):
        self.choose, self.games, self.ended = choose, [], []

    def sides(self):
        return ["x", "o"]

    @contextmanager
    def game(self, side):
        seat = Seat(self.choose, side)
        self.games.append(seat)
        yield seat
        self.ended.append(seat)

    def keys(self, side, moves):
        return [str(cell) for cell in moves[side == "x" :: 2]]


class Seat:
    def __init__(self, choose, side):
        self.choose, self.side, self.moves = choose, side, []

    def reply(self, board, last_move):
        self.moves += [last_move] if last_move else []
        assert bots.board_after(self.moves) == board
        self.moves.append(self.choose(self.moves, self.side))
        return self.moves[-1]

    def stderr(self):
        return ""


def seated(bot):
    return Seated(lambda moves, side: bot(bots.board_after(moves), side))


@pytest.fixture
def run(sqlite_url):
    with open_engine(sqlite_url) as engine:
        yield lambda bot, **plan: audit(engine.tablebase, bot, Plan(**plan))


@pytest.mark.parametrize("samples", [1, 2])
def test_each_distinct_game_is_played_once_a_sample(run, sqlite_url, samples):
    bot = seated(bots.rules_only)
    report, error = run(bot, samples=samples)
    assert set(Counter((seat.side, *seat.moves) for seat in bot.games).values()) == {samples}
    assert len(bot.ended) == len(bot.games) == report.games
    walked = tttdb.audit(bots.rules_only, samples=1, db=sqlite_url)
    assert (error, report.beatable_as, report.score) == (None, ["o"], walked.score)
    assert (report.boards_asked, report.losing_moves.count) == (
        walked.boards_asked,
        walked.losing_moves.count,
    )
    assert report.shortest_loss.keys == [str(cell) for cell in report.shortest_loss.moves[::2]]
    assert len(report.shortest_loss.moves) == 7


def test_a_loss_that_depends_on_the_order_of_moves_is_found_as_it_was_played(run):
    def choose(moves, side):
        return 3 if moves == [9, 5, 1] else bots.sound(bots.board_after(moves), side)

    report, _ = run(Seated(choose), side="o")
    assert (report.beatable, report.shortest_loss.moves[:4]) == (True, [9, 5, 1, 3])


def test_a_steady_bot_is_played_again_until_each_critical_board_has_had_its_questions(run, monkeypatch):
    monkeypatch.setattr(Bound, "allows", lambda _: True)
    report, _ = run(seated(bots.sound), side="x")
    assert (report.beatable, report.random) == (False, False)
    assert report.repeats.least == report.repeats.wanted == 120


def test_a_rare_blunder_is_found_in_a_bot_that_had_always_answered_alike(run, monkeypatch):
    def blunders_on_a_tenth_visit():
        visits = Counter()

        def choose(board, side):
            visits[board] += 1
            is_tired = board.count("_") == 3 and visits[board] >= 10
            return (bots.first_free if is_tired else bots.sound)(board, side)

        return seated(choose)

    monkeypatch.setattr(Bound, "allows", lambda _: True)
    once, _ = run(blunders_on_a_tenth_visit(), side="x", samples=1)
    assert (once.beatable, once.random, once.repeats) == (False, False, None)
    assert run(blunders_on_a_tenth_visit(), side="x").report.beatable


def test_a_random_bot_is_played_again_within_the_bound(run, monkeypatch):
    bot = seated(bots.any_best)
    monkeypatch.setattr(Bound, "allows", lambda _: len(bot.games) < 2000)
    report, _ = run(bot, side="x")
    assert (report.beatable, report.random) == (False, True)
    assert 2000 <= report.games < 2100


def test_testing_games(run):
    report, _ = run(seated(bots.first_free), games=6)
    assert (report.beatable, report.games) == (True, 6)


def test_it_stops_after_a_few_hangs_and_ends_every_game(run):
    def hang(moves, side):
        raise HangError("hung.")

    bot = Seated(hang)
    report, error = run(bot)
    assert (report.stopped, len(report.failures), report.beatable) == ("failures", 3, None)
    assert "the bot hung." in str(error)
    assert len(bot.ended) == len(bot.games)
