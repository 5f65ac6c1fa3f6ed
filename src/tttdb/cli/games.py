"""Looking back at stored games."""

import sys

import click

from tttdb.cli import options
from tttdb.cli.types import VARIANT
from tttdb.game.variants import Variant
from tttdb.play.games import latest_game, read_any_game, stream_games
from tttdb.study.review import lessons, review_game
from tttdb.study.standings import read_standings
from tttdb.ui.as_json import game_json, review_json, standing_json
from tttdb.ui.games import show_games, show_standings
from tttdb.ui.review import show_review
from tttdb.ui.text import echo, say, terminal_look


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
    with options.connect(db, create=False) as engine:
        game = latest_game(engine.db) if game_id is None else read_any_game(engine.db, game_id)
        steps = review_game(engine.tablebase, game)
        if as_json:
            lines = [say(review_json(game, steps))]
        else:
            mistakes = lessons(engine.tablebase, steps)
            lines = show_review(game, steps, mistakes, terminal_look(), engine.db.player)
    echo(lines)


@click.command()
@click.option("--variant", type=VARIANT, help="Only this game. Default: all.")
@options.as_json
@options.db
def standings(variant: Variant | None, as_json: bool, db: str | None) -> None:
    """Show every account's record in fair games.

    A game counts if it began on the empty board. A win or a draw also needs no hint and no undo.

    \b
    Example:
      tttdb standings --variant 3x3
    """
    with options.connect(db, create=False) as engine:
        rows = read_standings(engine.db, variant)
    echo([say(standing_json(row)) for row in rows] if as_json else show_standings(rows))
