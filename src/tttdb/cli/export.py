import click

from tttdb.cli import options
from tttdb.game.variants import DEFAULT
from tttdb.notation.variants import read_variant

_LARGEST_SAMPLE = 10_000_000  # Its boards are held in memory, to be sorted.


@click.command()
@click.option(
    "--format",
    "kind",
    required=True,
    type=click.Choice(["sql", "csv", "jsonl", "dot", "html"]),
    help="What to write.",
)
@options.variant
@click.option(
    "--labels", is_flag=True, help="For csv and jsonl: add every right move and the symmetry class."
)
@click.option(
    "--sample",
    type=click.IntRange(1, _LARGEST_SAMPLE),
    metavar="N",
    help="For csv and jsonl: only N playable boards, from all stages of the game.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat a sample: 0 to 4294967295.")
@click.option("--from", "board", metavar="BOARD", help="For dot: the first board. Default: the empty one.")
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="For dot: how many plies to draw. Default: 1."
)
@click.option(
    "--output", type=click.Path(), help="A file, written whole or not at all. Default: standard output."
)
@options.db
def export(
    kind: str,
    variant: str | None,
    labels: bool,
    sample: int | None,
    seed: int | None,
    board: str | None,
    depth: int | None,
    output: str | None,
    db: str | None,
) -> None:
    """Take the table elsewhere.

    sql installs the game through the mysql client. csv and jsonl are the rows of `positions`. dot is a
    graph of moves for Graphviz. html is one page that plays in a browser.

    \b
    Examples:
      tttdb export --format html --output play.html
      tttdb export --format csv --labels --variant 4x5 --sample 10000 --seed 1
      tttdb export --format dot --from x...o...x --depth 2
    """
    from tttdb.export.dot import write_dot
    from tttdb.export.html import write_html
    from tttdb.export.output import open_output
    from tttdb.export.rows import every_board, some_boards, write_csv, write_jsonl
    from tttdb.notation.options import read_seed, read_start

    if kind != "dot" and (board, depth) != (None, None):
        raise click.UsageError("--from and --depth go only with --format dot.")
    if kind not in ("csv", "jsonl") and (labels or sample):
        raise click.UsageError("--labels and --sample go only with --format csv or jsonl.")
    if seed is not None and not sample:
        raise click.UsageError("--seed needs --sample.")
    named, start = read_start(variant, board)
    sample_seed = read_seed(seed)

    if kind == "sql":  # Made by the solver, so it needs no database.
        from tttdb.export.sql import write_sql

        with open_output(output) as out:
            write_sql(out, dict.fromkeys([DEFAULT, read_variant("notakto"), named]))
        return
    with options.connect(db) as engine, open_output(output) as out:
        if kind == "dot":
            write_dot(out, engine.tablebase, named, start, 1 if depth is None else depth)
        elif kind == "html":
            write_html(out, engine.tablebase, named)
        else:
            if sample:
                data = some_boards(engine.tablebase, named, labels, sample, sample_seed)
            else:
                data = every_board(engine.tablebase, named, labels)
            write = write_csv if kind == "csv" else write_jsonl
            write(out, data)
    if sample and seed is None:
        click.echo(f"To draw this sample again, add --seed {sample_seed}.", err=True)
