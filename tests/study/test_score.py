import io
import json
from collections import Counter

import pytest

from tests.support.minimax import PLAIN
from tttdb.errors import InputError
from tttdb.notation.files.boards import read_rows
from tttdb.notation.question import Question
from tttdb.study.score import score_rows

# x wins at 3, only draws at 6, and loses elsewhere.
BOARD = "xx_oo____"


def scored(engine, text, zero_based=False):
    rows = read_rows(io.BytesIO(text.encode()), Question(""), print)
    return score_rows(engine.tablebase, rows, zero_based, print)


def plain_grade(board, cell):
    child = PLAIN.children(board).get(cell)
    if child is None:
        return "illegal"
    before, after = PLAIN.solve(board)[0], PLAIN.solve(child)[0]
    if before == after:
        return "optimal"
    return "wins_thrown_away" if after == "draw" else "losing_moves"


def test_every_move_on_every_board_is_graded_as_a_plain_minimax_does(lite):
    moves = [(board, cell) for board in PLAIN.parents() for cell in range(1, 10)]
    score = scored(lite, "board,move\n" + "".join(f"{board},{cell}\n" for board, cell in moves))
    assert score.counts == Counter(plain_grade(board, cell) for board, cell in moves if PLAIN.turn(board))
    assert (score.finished, score.unread) == (958 * 9, 0)
    assert score.worst["losing_moves"].graded.move.plies_left == 2


@pytest.mark.parametrize(
    ("move", "zero_based"),
    [
        *(
            (move, False)
            for move in [3, 3.0, "3.000e+00", "\uff13", " 3 ", "c1", "C1", 13, "1 3", "(1, 3)", [1, 3]]
        ),
        *((move, True) for move in [2, 2.0, "c1", "0,2", [0, 2]]),
    ],
)
def test_a_move_may_be_written_in_many_ways(lite, move, zero_based):
    assert scored(lite, json.dumps({"board": BOARD, "move": move}), zero_based).counts == {"optimal": 1}


@pytest.mark.parametrize("move", [1, 0, 10, 14, -1, 3.5, "", None, "nan", "inf", "the corner", "3 6 9"])
def test_what_names_no_free_cell_is_illegal(lite, move):
    assert scored(lite, json.dumps({"board": BOARD, "move": move})).counts == {"illegal": 1}


def test_cells_in_columns_a_game_that_o_began_and_notakto_are_graded(lite):
    cells = "c1,c2,c3,c4,c5,c6,c7,c8,c9,Move\n1,1,0,-1,-1,0,0,0,0,3\n"
    assert scored(lite, cells).counts == {"optimal": 1}
    assert scored(lite, f"board,turn,move\n{BOARD},o,6\n").counts == {"optimal": 1}
    notakto = "board,move\nxxx______/_________,14\nxxx______/_________,2 b2\nxxx______/_________,4\n"
    assert scored(lite, notakto).counts == {"optimal": 2, "illegal": 1}


def test_the_command_draws_the_worst_and_reports_bad_rows(tttdb):
    rows = [
        "x________,2",
        f"{BOARD},9",
        f"{BOARD},6",
        f"{BOARD},0",
        f"{BOARD},3",
        "xxxoo____,",
        "xxxx_____,5",
    ]
    text = "\n".join(["board,move", *rows])
    result = tttdb("score", "-", stdin=text, status=2)
    assert (
        "losing move, on line 3:\nAs x it plays 9 (c3), which loses in 2 plies. Right is 3 (c1)."
        in result.stdout
    )
    assert "1   x  |  x  |  W1" in result.stdout
    assert "Line 8: Too many x" in result.stderr
    assert "add --zero-based" in result.stderr
    counts = {"optimal": 1, "losing_moves": 2, "wins_thrown_away": 1, "illegal": 1}
    assert tttdb.json("score", "-", stdin=text, status=2) == [
        {"rows": 5, **counts, "finished": 1, "unread": 1}
    ]


def test_a_file_with_nothing_to_grade_is_refused(tttdb):
    assert "no `move` column" in tttdb.refusal("score", "-", stdin=f"board,guess\n{BOARD},3\n")
    assert "no boards" in tttdb.refusal("score", "-", stdin="board,move\n")


@pytest.mark.parametrize(
    ("table", "stated"),
    [("best_move\n{},3", None), ("move_row,move_col\n{},1,3", None), ("c,r,move\n{},3.0,1.0,9", "r,c")],
)
def test_the_moves_may_be_in_other_columns(lite, table, stated):
    rows = read_rows(io.BytesIO(f"board,{table.format(BOARD)}".encode()), Question(""), print)
    assert score_rows(lite.tablebase, rows, False, print, stated).counts == {"optimal": 1}


def test_of_two_columns_of_moves_neither_is_guessed(lite):
    with pytest.raises(InputError, match="--move-column 'best_move' or 'prediction'"):
        scored(lite, f"board,best_move,prediction\n{BOARD},3,6\n")
