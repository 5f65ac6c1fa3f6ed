"""SQLite's views are written so that it uses its indexes."""


def test_one_players_standings_read_only_their_games(lite):
    plan = lite.db.run("EXPLAIN QUERY PLAN SELECT * FROM standings WHERE player = ?", ("ann",))
    steps = " ".join(step.detail for step in plan)
    assert "games_by_player (player=?)" in steps
    assert "games_by_rival (rival=?)" in steps
