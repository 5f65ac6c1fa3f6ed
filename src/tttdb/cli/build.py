import click

from tttdb.cli import options
from tttdb.game.variants import DEFAULT, read_variant


@click.command()
@click.argument("names", metavar="[VARIANT]...", nargs=-1, shell_complete=options.complete_variant)
@options.db
def build(names: tuple[str, ...], db: str | None) -> None:
    """Solve variants and fill the tables. Default: 3x3.

    It is safe to run again, even while people play.

    \b
    Examples:
      tttdb build
      tttdb build --db mysql://me@localhost/tttdb
    """
    variants = [read_variant(name) for name in names] or [DEFAULT]

    from tttdb.db.build import build
    from tttdb.ui.builds import describe_build

    with options.connect(db, announce=True) as engine:
        for variant in dict.fromkeys(variants):
            click.echo(describe_build(variant, build(engine.db, variant, engine.progress)))
        if engine.db.dialect == "sqlite":
            engine.progress.note(
                "For MySQL, add --db local (a private server) or --db mysql://USER@HOST/DATABASE."
            )
