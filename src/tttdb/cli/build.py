import click

from tttdb.cli import options
from tttdb.game.variants import DEFAULT
from tttdb.notation.variants import read_variant


@click.command()
@click.argument("names", metavar="[VARIANT]...", nargs=-1, shell_complete=options.complete_variant)
@click.option(
    "--list", "listing", is_flag=True, help="Show each variant's rows, who wins, and how it is stored."
)
@click.option(
    "--drop",
    "dropping",
    metavar="VARIANT",
    multiple=True,
    shell_complete=options.complete_variant,
    help="Free a variant's space. Its games are kept.",
)
@click.option("--packed", is_flag=True, help="Store a grid as compressed blocks, with no rows to query.")
@options.db
def build(
    names: tuple[str, ...], listing: bool, dropping: tuple[str, ...], packed: bool, db: str | None
) -> None:
    """Solve variants and fill the tables. Default: 3x3.

    A variant is 3x3, 3x4, 3x5, 4x4, 4x5 or 5x5; then kK for K in a row; then -misere if a line loses. Or
    it is notakto. Above 16 cells a grid is always packed. It is safe to build again, even while people play.

    \b
    Examples:
      tttdb build 4x4 3x4k4-misere notakto
      tttdb build 5x5k4
      tttdb build --db mysql://me@localhost/tttdb
    """
    to_drop = dict.fromkeys(map(read_variant, dropping))
    to_build = dict.fromkeys(map(read_variant, names) if names or listing or dropping else [DEFAULT])

    from tttdb.ui.builds import describe_build, describe_drop, show_survey
    from tttdb.ui.text import echo

    with options.connect(db, announce=True) as engine:
        for variant in to_drop:
            engine.tablebase.drop(variant)
            click.echo(describe_drop(variant))
        for variant in to_build:
            click.echo(describe_build(engine.tablebase.build(variant, packed)))
        if listing:
            echo(show_survey(engine.tablebase.survey()))
        if to_build and engine.db.address.dialect == "sqlite":
            click.echo(
                "For MySQL, add --db local (a private server) or --db mysql://USER@HOST/DATABASE.", err=True
            )
