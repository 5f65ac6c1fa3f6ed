"""A variant that is stored as a graph, played through the routines alone."""

import random

import pytest
from sqlalchemy import make_url

from tests.support.mysql import Client
from tttdb.game.levels import SIGHT, choose
from tttdb.game.variants import VANISHING
from tttdb.play.connect import open_engine

DRAWN = "_xoooxx__:523746"
NOTE = (("note",), [("The capital is the mark that vanishes next, when its side moves.",)])


@pytest.fixture(scope="module")
def position(mysql_url):
    with open_engine(mysql_url) as engine:
        engine.tablebase.require(VANISHING)
        yield lambda board: engine.tablebase.position(VANISHING, board)


@pytest.fixture
def sql(position, server, mysql_url):
    with Client(server.account(make_url(mysql_url).database, "EXECUTE, SELECT")) as client:
        yield client


def start(sql, board=None, level=None, side="x", seed=0):
    opponent = "computer" if level else "human"
    sql.rows("CALL game_start('vanishing', %s, %s, %s, %s, %s, @id)", side, level, opponent, board, seed)
    return sql.sets("CALL resume_game(@id)")


def stored(sql):
    return sql.rows("SELECT board, ply, result FROM games WHERE id = @tttdb_game")[0]


def place(sql, cell):
    _, row, col = VANISHING.locate(cell)
    return sql.sets(f"CALL place_{VANISHING.turn(stored(sql)[0])}(%s, %s)", row, col)


def sample(games, plies):
    """The boards of some random games, finished ones included."""
    lots = random.Random(1)
    for _ in range(games):
        board = VANISHING.empty
        for _ in range(plies):
            yield (board := VANISHING.play(board, lots.choice(VANISHING.moves(board))))
            if VANISHING.result(board):
                break


def test_a_win_from_the_edge_in_the_real_client(sql, position, server, mysql_url):
    calls, board = ["new_game('infinite', NULL, NULL)"], VANISHING.empty
    while moves := position(board).moves:
        if VANISHING.turn(board) == "x":
            calls += ["hint()", f"place_x({moves[0].row}, {moves[0].col})"]
        board = moves[0].board
    url = server.account(make_url(mysql_url).database, "EXECUTE, SELECT")
    run = server.mysql(url, "".join(f"CALL {call};" for call in [*calls, "review_game(NULL)"]), "--table")
    assert run.stderr == ""
    assert run.stdout.count("vanishes next") == run.stdout.count("You win!") == 1
    assert f"|   13 | x    |    {board[-1]} |" in run.stdout


def test_moves_and_capitals_are_those_of_the_rules(sql, position):
    for board in sample(games=6, plies=14):
        moves = position(board).moves
        assert sql.rows("CALL moves_of('vanishing', %s)", board) == [
            (m.cell, m.row, m.col, m.verdict, m.plies_left, m.is_best) for m in moves
        ]
        [shown] = sql.boards("CALL display_board(%s)", board)
        fading = VANISHING.fading(board) if moves else None
        assert shown == "".join(
            mark.upper() if cell == fading else mark for cell, mark in enumerate(board[:9], 1)
        )


@pytest.mark.parametrize("level", SIGHT)
def test_each_level_chooses_as_python_does(sql, position, level):
    for seed, board in enumerate([DRAWN, *sample(games=3, plies=10)]):
        if (before := position(board)).moves:
            start(sql, board, level, "o" if before.turn == "x" else "x", seed)
            assert stored(sql)[0] == choose(before, level, seed).board


def test_the_capital_is_explained_once_and_undo_brings_a_mark_back(sql):
    start(sql)
    assert [NOTE in place(sql, cell) for cell in (1, 5, 2, 3, 7, 4, 6)] == [False] * 4 + [True, False, False]
    assert stored(sql) == (DRAWN, 7, None)
    assert sql.rows("CALL cell_at(NULL, 2, 2)") == [("o",)]
    assert sql.refusal("CALL place_o(2, 2)") == (31003, "Cell 2,2 already holds o. Free cells: 1,1 3,2 3,3.")
    assert sql.refusal("CALL place_x(1, 1)")[0] == 31004
    assert sql.boards("CALL undo_move()") == ["Xxooo_x__"]
    assert stored(sql) == ("xxooo_x__:152374", 6, None)


def test_a_move_and_its_reply_are_each_shown_as_they_left_the_board(sql, position):
    start(sql, "xxooo_x__:152374", "perfect")
    reply = position(DRAWN).moves[0].board
    first, second = sql.boards("CALL place_x(2, 3)")
    assert (first, second.lower(), second[1]) == ("_xooOxx__", reply[:9], "X")
    sql.rows("CALL undo_move()")
    assert stored(sql) == ("xxooo_x__:152374", 0, None)


def test_a_drawn_board_ends_the_game_at_ply_40(sql, position):
    start(sql, DRAWN, "perfect", "o")
    for _ in range(20):
        last = place(sql, position(stored(sql)[0]).best_move)
    assert last[-1] == (("result",), [("After 40 plies, nobody can force a win. A draw.",)])
    assert stored(sql)[1:] == (40, "draw")
    assert sql.rows("CALL hint()") == []
    assert {row[-1] for row in sql.rows("CALL review_game(NULL)")} == {None}
    sql.rows("CALL undo_move()")
    assert stored(sql)[1:] == (38, None)


def test_any_game_ends_at_ply_100(sql, position):
    def goes_on(move):
        return move.verdict != "draw" and not VANISHING.result(move.board)

    def wander(board, plies):
        """Cells that keep to boards which are won for somebody, and never win."""
        if plies == 0:
            return []
        for move in filter(goes_on, position(board).moves):
            if (rest := wander(move.board, plies - 1)) is not None:
                return [move.cell, *rest]
        return None

    start(sql)
    *cells, last = wander(VANISHING.empty, 100)
    for ply, cell in enumerate(cells):
        sql.rows("CALL game_move(@id, %s, %s)", ply, cell)
    assert place(sql, last)[-1][1] == [("No game goes on past ply 100. A draw.",)]


def test_a_challenge(sql, server, mysql_url):
    sql.rows("CALL challenge(NULL, 'vanishing', 'x')")
    with Client(server.account(make_url(mysql_url).database, "EXECUTE, SELECT")) as rival:
        rival.rows("CALL join_game(%s)", sql.value("SELECT @tttdb_game"))
        for client, cell in zip([sql, rival] * 4, (1, 5, 2, 3, 7, 4, 6), strict=False):
            assert client.rows("CALL await_move(5)")[-1][0].startswith("Your turn")
            place(client, cell)
        assert sql.rows("CALL await_move(0)")[-1][0].startswith("Waiting for")
        assert sql.refusal("CALL place_x(1, 1)")[0] == 31004
        assert rival.boards("CALL resume_game(NULL)") == ["_xooOxx__"]


def test_a_puzzle_may_be_longer_than_the_board_has_cells(sql):
    sql.rows("CALL puzzle_record('long', 'picked', 'vanishing', '_________', 13, TRUE)")
    sql.rows("CALL puzzle_record('order', 'picked', 'vanishing', 'XX__o____:152', 9, TRUE)")
    mine = (
        "SELECT board, plies FROM puzzle_attempts WHERE player = SUBSTRING_INDEX(USER(), '@', 1) ORDER BY id"
    )
    assert sql.rows(mine) == [("_________", 13), ("xx__o____:152", 9)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("moves_of('vanishing', 'xx__o____')", "oldest first, as in xx__o____:152; got 'xx__o____'."),
        ("moves_of(NULL, 'xx__o____:')", "as in xx__o____:152; got 'xx__o____:'."),
        ("display_board('xx__o____:125')", "as in xx__o____:152; got 'xx__o____:125'."),
        ("moves_of(NULL, CONCAT('_xoooxx__:', REPEAT(1, 25)))", "got '_xoooxx__:1111111111...'."),
        ("puzzle_record('t', 'picked', 'vanishing', 'xx__o____', 9, 1)", "as in xx__o____:152;"),
        ("moves_of('vanishing', 'xxx______:123')", "cannot come up in a game of vanishing"),
        ("moves_of('vanishing', '____________')", "A vanishing board has 9 cells"),
        ("moves_of('3x3', 'xx__o____:152')", "A 3x3 board has 9 cells"),
        ("moves_of('notakto', 'x________:1')", "A Notakto board is"),
        ("cell_at('xx__o____:1é', 1, 1)", "a colon and cells, as in xx__o____:152; got 'xx__o____:1é'."),
    ],
)
def test_a_board_that_is_written_wrongly(sql, call, message):
    number, text = sql.refusal(f"CALL {call}")
    assert number == 31010
    assert message in text


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM graph_moves WHERE {board}",
        "DELETE FROM graph_moves WHERE {board} AND is_best",
        "DELETE FROM graph_moves WHERE {board} AND cell = 9",
        "UPDATE graph_moves SET is_best = NOT is_best WHERE {board}",
        "UPDATE graph_moves SET verdict = 'draw', plies_left = NULL WHERE {board}",
        "UPDATE graph_moves SET plies_left = plies_left + 2 WHERE {board}",
        "UPDATE graph_moves SET ends_game = TRUE WHERE {board} AND cell = 9",
        "UPDATE graph_moves SET turn = 'x' WHERE {board}",
        "UPDATE graph_moves SET board = 'lost' WHERE {board} AND cell = 9",
    ],
)
def test_damage_is_noticed(position, mysql_url, damage):
    with Client(mysql_url) as owner:
        owner.rows("START TRANSACTION")
        owner.rows(damage.format(board="variant = 'vanishing' AND parent = 'xx__o____:152'"))
        number, text = owner.refusal("CALL moves_of(NULL, 'xx__o____:152')")
        owner.rows("ROLLBACK")
    assert number == 31020
    assert text.startswith("vanishing is damaged. Run: tttdb build vanishing")


@pytest.mark.parametrize("call", ["new_game('vanishing', NULL, NULL)", "display_board('xx__o____:152')"])
def test_unbuilt_it_is_refused_with_the_command(position, mysql_url, call):
    with Client(mysql_url) as owner:
        owner.rows("START TRANSACTION")
        owner.rows("DELETE FROM builds WHERE variant = 'vanishing'")
        number, text = owner.refusal(f"CALL {call}")
        owner.rows("ROLLBACK")
    assert number == 31006
    assert "Run: tttdb build vanishing" in text


def test_a_turn_reads_few_rows(sql):
    def rows_read():
        return sum(int(value) for _, value in sql.rows("SHOW SESSION STATUS LIKE 'Handler_read%'"))

    before = rows_read()
    start(sql, "xxooo_x__:152374", "hard")
    sql.rows("CALL place_x(2, 3)")
    assert rows_read() - before < 2000
