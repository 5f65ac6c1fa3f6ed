import click

from tttdb.cli import options


@click.command()
@options.variant
@click.option(
    "--x",
    metavar="LEVEL",
    default="random",
    shell_complete=options.complete_level,
    help=f"x's level: {options.LEVELS}. Default: random.",
)
@click.option(
    "--o",
    metavar="LEVEL",
    default="random",
    shell_complete=options.complete_level,
    help="o's level. Default: random.",
)
@click.option("--games", type=click.IntRange(1, 10**9), metavar="N", help="Play N games and print a tally.")
@options.seed
@options.as_json
@options.db
def selfplay(
    variant: str | None, x: str, o: str, games: int | None, seed: int | None, as_json: bool, db: str | None
) -> None:
    """Watch the computer play itself. Nothing is stored.

    \b
    Examples:
      tttdb selfplay
      tttdb selfplay --x hard --games 10000 --seed 1
    """
    from tttdb.notation.options import read_level, read_seed
    from tttdb.notation.variants import read_variant
    from tttdb.study.selfplay import one_game, tally
    from tttdb.ui.as_json import tally_json
    from tttdb.ui.selfplay import show_game, show_heading, show_tally
    from tttdb.ui.text import echo, terminal_look

    named, seed = read_variant(variant), read_seed(seed)
    levels = {"x": read_level(x), "o": read_level(o)}
    with options.connect(db) as engine:
        if as_json:
            click.echo(tally_json(tally(engine.tablebase, named, levels, seed, games or 1)))
            return
        if games is None:
            lines = show_game(named, *one_game(engine.tablebase, named, levels, seed), terminal_look())
        else:
            results = tally(engine.tablebase, named, levels, seed, games)
            both_random = set(levels.values()) == {"random"}
            summary = engine.tablebase.summary(named) if both_random else None
            odds = summary.random_odds if summary else {}
            lines = show_tally(named, results, odds, terminal_look())
    echo(show_heading(named, levels, seed) + lines)
