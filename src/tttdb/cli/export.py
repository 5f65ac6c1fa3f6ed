import click

from tttdb.cli import options
from tttdb.game.variants import DEFAULT
from tttdb.notation.variants import read_variant


@click.command()
@click.option(
    "--format",
    "kind",
    required=True,
    type=click.Choice(["sql", "csv", "jsonl", "dot", "html"]),
    help="What to write.",
)
@options.variant
@click.option("--from", "board", metavar="BOARD", help="For dot: the first board. Default: the empty one.")
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="For dot: how many plies to draw. Default: 1."
)
@click.option(
    "--output", type=click.Path(), help="A file, written whole or not at all. Default: standard output."
)
@options.db
def export(
    kind: str, variant: str | None, board: str | None, depth: int | None, output: str | None, db: str | None
) -> None:
    """Take the table elsewhere.

    sql installs the game through the mysql client. csv and jsonl are the rows of `positions`. dot is a
    graph of moves for Graphviz. html is one page that plays in a browser.

    \b
    Examples:
      tttdb export --format html --output play.html
      tttdb export --format dot --from x...o...x --depth 2
    """
    from tttdb.export.dot import write_dot
    from tttdb.export.html import write_html
    from tttdb.export.output import open_output
    from tttdb.export.rows import write_csv, write_jsonl
    from tttdb.notation.options import read_start

    if kind != "dot" and (board, depth) != (None, None):
        raise click.UsageError("--from and --depth go only with --format dot.")
    named, start = read_start(variant, board)

    if kind == "sql":  # Made by the solver, so it needs no database.
        from tttdb.export.sql import write_sql

        with open_output(output) as out:
            write_sql(out, dict.fromkeys([DEFAULT, read_variant("notakto"), named]))
        return
    with options.connect(db) as connection, open_output(output) as out:
        if kind == "dot":
            write_dot(out, connection.tablebase, named, start, 1 if depth is None else depth)
        else:
            write = {"csv": write_csv, "jsonl": write_jsonl, "html": write_html}[kind]
            write(out, connection.tablebase, named)
