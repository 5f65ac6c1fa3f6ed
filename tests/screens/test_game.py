def test_a_typed_cell_is_played(game):
    player = game().type("b2\r")
    assert player.app.session.game.moves == (5, 1)
    assert "The computer played a1. Your move:" in player.text
