"""The rows, on both databases."""

from collections import Counter

from tests.support.minimax import PLAIN

REPLY = "SELECT board FROM moves WHERE variant = '3x3' AND parent = 'x________' AND is_best"


def test_every_row_agrees_with_a_plain_minimax(engine):
    query = "SELECT board, turn, outcome, plies_left, best_move, parent FROM positions WHERE variant = '3x3'"
    rows = engine.db.run(query + " ORDER BY board").all()
    assert rows == PLAIN.rows()
    assert Counter(row.outcome for row in rows) == {"x": 2936, "o": 1474, "draw": 1068}
    assert Counter(row.outcome for row in rows if not row.turn) == {"x": 626, "o": 316, "draw": 16}
    assert sum(row.plies_left == 1 and row.outcome == row.turn for row in rows) == 2358


def test_every_move_agrees_with_a_plain_minimax(engine):
    expected = set()
    for board in PLAIN.parents():
        for cell, child in PLAIN.children(board).items():
            outcome, plies, _ = PLAIN.solve(child)
            verdict = {"draw": "draw", PLAIN.turn(board): "win"}.get(outcome, "loss")
            expected.add(("3x3", board, cell, child, verdict, plies + 1, cell == PLAIN.solve(board)[2]))
    rows = engine.db.run("SELECT * FROM moves WHERE variant = '3x3'").all()
    assert len(rows) == 16167
    assert set(rows) == expected


def test_the_reply_is_index_lookups_on_sqlite(lite):
    steps = [row.detail for row in lite.db.run("EXPLAIN QUERY PLAN " + REPLY)]
    assert steps == [
        "SEARCH p USING PRIMARY KEY (variant=? AND board=?)",
        "SEARCH c USING PRIMARY KEY (variant=? AND cell=?)",
        "SEARCH child USING PRIMARY KEY (variant=? AND board=?)",
    ]


def test_the_reply_is_index_lookups_on_mysql(server, sql):
    [(names, rows)] = sql.sets(("EXPLAIN " if server.is_mariadb else "EXPLAIN FORMAT=TRADITIONAL ") + REPLY)
    assert len(rows) == 3
    assert {row[names.index("type")] for row in rows} <= {"const", "eq_ref", "ref"}
    assert max(int(row[names.index("rows")]) for row in rows) <= 9
    assert sql.rows(REPLY) == [("x___o____",)]
