import sys

import click

from tttdb.cli import options


@click.command()
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List only the newest N.")
@options.as_json
@options.db
def games(limit: int | None, as_json: bool, db: str | None) -> None:
    """List your stored games, newest first.

    \b
    Example:
      tttdb games --limit 10
    """
    from tttdb.ui.as_json import game_json
    from tttdb.ui.games import show_games
    from tttdb.ui.text import echo

    with options.connect(db, create=False) as connection:
        stored = connection.stream_games(limit)
        if as_json:
            sys.stdout.writelines(f"{game_json(game)}\n" for game in stored)
        else:
            for lines in show_games(stored):
                echo(lines)
