import click

from tttdb.cli import options
from tttdb.study.standings import read_standings


@click.command()
@click.option(
    "--variant", metavar="V", shell_complete=options.complete_variant, help="Only this game. Default: all."
)
@options.as_json
@options.db
def standings(variant: str | None, as_json: bool, db: str | None) -> None:
    """Show every account's record in fair games.

    A game counts if it began on the empty board. A win or a draw also needs no hint and no undo.

    \b
    Example:
      tttdb standings --variant 3x3
    """
    from tttdb.notation.variants import read_variant
    from tttdb.ui.as_json import standing_json
    from tttdb.ui.games import show_standings
    from tttdb.ui.text import echo, say

    named = None if variant is None else read_variant(variant)
    with options.connect(db, create=False) as engine:
        rows = read_standings(engine.db, named)
    echo([say(standing_json(row)) for row in rows] if as_json else show_standings(rows))
