import click

from tttdb.cli import options


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@options.as_json
@options.db
def review(game_id: int | None, as_json: bool, db: str | None) -> None:
    """Replay a stored game and mark its mistakes.

    Without an ID, it takes your latest game.

    \b
    Example:
      tttdb review 12
    """
    from tttdb.play.games import latest_game, read_game
    from tttdb.study.review import review
    from tttdb.ui.as_json import review_json
    from tttdb.ui.review import show_review
    from tttdb.ui.text import echo, say, terminal_look

    with options.connect(db, create=False) as engine:
        game = latest_game(engine.db) if game_id is None else read_game(engine.db, game_id)
        steps = review(engine, game)
    echo([say(review_json(game, steps))] if as_json else show_review(game, steps, terminal_look()))
