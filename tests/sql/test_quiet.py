"""The routines settle a quiet grid's boards as Python does."""

import json
import random

import pytest

from tttdb.errors import Code
from tttdb.game.variants import VARIANTS
from tttdb.play.connect import open_engine

LARGE = VARIANTS["4x5"]
KEYS = ("cell", "board", "verdict", "plies_left", "is_best")
FIRST_REPLIES = "variant = '4x5' AND block DIV 10000000000 = 19"


@pytest.fixture(scope="module")
def positions(mysql_url):
    """Every position of some games, which last the longer for a share of best moves."""
    chance, found = random.Random(4), {}
    with open_engine(mysql_url) as engine:
        engine.tablebase.require(LARGE)
        for share_of_best in (0, 0, 0, 0.5, 0.5, 0.5, 0.8, 0.8, 0.8, 1):
            board = LARGE.empty
            while moves := found.setdefault(board, engine.tablebase.position(LARGE, board)).moves:
                board = (moves[0] if chance.random() < share_of_best else chance.choice(moves)).board
    return list(found.values())


def test_every_depth_agrees_with_python(positions, sql):
    assert sql.value("SELECT quiet FROM packed_builds WHERE variant = '4x5'")
    assert {position.board.count("_") for position in positions} == set(range(21))
    assert {position.outcome for position in positions if not position.moves} == {"x", "o", "draw"}
    for position in positions:
        sql.rows("CALL _probe('4x5', %s, @moves)", position.board)
        got = [[move[key] for key in KEYS] for move in json.loads(sql.value("SELECT @moves"))]
        assert sorted(got) == sorted([getattr(move, key) for key in KEYS] for move in position.moves)


@pytest.mark.parametrize(
    "edit",
    [
        f"DELETE FROM packed_blocks WHERE {FIRST_REPLIES}",
        f"UPDATE packed_blocks SET data = CONCAT(data, 'x') WHERE {FIRST_REPLIES}",
        "UPDATE packed_builds SET quiet = FALSE WHERE variant = '4x5'",
        "DELETE FROM grid_lines WHERE variant = '4x5' LIMIT 1",
        "UPDATE grid_lines SET line = 7 WHERE variant = '4x5' AND line = 15",
        "UPDATE variants SET misere = TRUE WHERE variant = '4x5'",
    ],
)
def test_an_edit_gives_no_value(positions, sql, edit):
    assert len(sql.rows("CALL moves_of('4x5', %s)", LARGE.empty)) == len(positions[0].moves)
    sql.rows("START TRANSACTION")
    sql.rows(edit)
    assert sql.refusal("CALL moves_of('4x5', %s)", LARGE.empty)[0] == Code.DAMAGED
    sql.rows("ROLLBACK")
