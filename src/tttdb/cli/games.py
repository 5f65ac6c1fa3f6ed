import sys

import click

from tttdb.cli import options
from tttdb.play.games import stream_games


@click.command()
@click.option("--player", metavar="ACCOUNT", help="List this account's games instead.")
@click.option("--all", "everyone", is_flag=True, help="List every account's games.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List only the newest N.")
@options.as_json
@options.db
def games(player: str | None, everyone: bool, limit: int | None, as_json: bool, db: str | None) -> None:
    """List your stored games, newest first.

    \b
    Example:
      tttdb games --limit 10
    """
    from tttdb.ui.as_json import game_json
    from tttdb.ui.games import show_games
    from tttdb.ui.text import echo

    if everyone and player is not None:
        raise click.UsageError("Give --player or --all, not both.")
    with options.connect(db, create=False) as engine:
        account = engine.db.player if player is None and not everyone else player
        stored = stream_games(engine.db, account, limit)
        if as_json:
            sys.stdout.writelines(f"{game_json(game)}\n" for game in stored)
        else:
            for lines in show_games(stored, account):
                echo(lines)
