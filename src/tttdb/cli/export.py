import click

from tttdb.cli import options
from tttdb.game.variants import read_variant


@click.command()
@click.option("--format", "kind", required=True, type=click.Choice(["sql"]), help="What to write.")
@options.variant
@click.option(
    "--output", metavar="PATH", help="A file, written whole or not at all. Default: standard output."
)
@options.db
def export(kind: str, variant: str | None, output: str | None, db: str | None) -> None:
    """Write the table in another form.

    \b
    Example:
      tttdb export --format sql --output tttdb.sql
    """
    from tttdb.export.output import open_output
    from tttdb.export.sql import write_sql

    with open_output(output) as out:
        write_sql(out, dict.fromkeys(map(read_variant, ["3x3", "notakto", variant or "3x3"])))
