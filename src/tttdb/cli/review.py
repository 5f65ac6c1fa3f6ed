import click

from tttdb.cli import options
from tttdb.play.games import latest_game, read_any_game
from tttdb.study.review import review_game


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@options.as_json
@options.db
def review(game_id: int | None, as_json: bool, db: str | None) -> None:
    """Replay a stored game and explain its mistakes.

    The game may be any account's. Without an ID, it takes your latest.

    \b
    Example:
      tttdb review 12
    """
    from tttdb.study.review import lessons
    from tttdb.ui.as_json import review_json
    from tttdb.ui.review import show_review
    from tttdb.ui.text import echo, say, terminal_look

    with options.connect(db, create=False) as engine:
        game = latest_game(engine.db) if game_id is None else read_any_game(engine.db, game_id)
        steps = review_game(engine.tablebase, game)
        if as_json:
            lines = [say(review_json(game, steps))]
        else:
            mistakes = lessons(engine.tablebase, steps)
            lines = show_review(game, steps, mistakes, terminal_look(), engine.db.player)
    echo(lines)
