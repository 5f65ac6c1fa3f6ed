import click

from tttdb.cli import options


@click.command()
@options.as_json
@options.db
def games(as_json: bool, db: str | None) -> None:
    """List your stored games, newest first.

    \b
    Example:
      tttdb games --json
    """
    from tttdb.ui.as_json import game_json
    from tttdb.ui.games import show_games
    from tttdb.ui.text import echo, say

    with options.connect(db, create=False) as connection:
        stored = connection.games()
    echo([say(game_json(game)) for game in stored] if as_json else show_games(stored))
