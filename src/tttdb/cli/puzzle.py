import click

from tttdb.cli import options
from tttdb.study.puzzles.trainer import Trainer

_LONGEST_GAME = 25


@click.command()
@click.option(
    "--variant",
    metavar="V",
    shell_complete=options.complete_variant,
    help="Keep to this grid. Default: 3x3 with --plies or --seed; else it follows your record.",
)
@click.option(
    "--plies",
    type=click.IntRange(1, _LONGEST_GAME),
    metavar="N",
    help="A win in this many moves, counting both sides'.",
)
@click.option("--daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@click.option("--mistakes", is_flag=True, help="Boards on which you went wrong in your own games.")
@click.option("--seed", type=int, metavar="N", help="Repeat a puzzle: 0 to 4294967295.")
@click.option("--json", "as_json", is_flag=True, help="Print the puzzle and its solution, and play nothing.")
@options.three_d
@options.db
def puzzle(
    variant: str | None,
    plies: int | None,
    daily: bool,
    mistakes: bool,
    seed: int | None,
    as_json: bool,
    three_d: bool,
    db: str | None,
) -> None:
    """Find a forced win, and carry it through.

    The wins get longer as you solve them, and your streak is stored.

    \b
    Examples:
      tttdb puzzle
      tttdb puzzle --daily
      tttdb puzzle --variant 3x4 --plies 5
    """
    from tttdb.cli.play import sit
    from tttdb.study.puzzles.trainer import read_request
    from tttdb.ui.as_json import puzzle_json
    from tttdb.ui.puzzle import PuzzleSession

    request = read_request(variant, plies, seed, daily, mistakes)
    with options.connect(db, announce=not as_json) as engine, Trainer(engine.db, engine.tablebase) as trainer:
        if as_json:
            click.echo(puzzle_json(trainer.set_puzzle(request).position))
        else:
            sit(PuzzleSession(engine, trainer, request), three_d)
