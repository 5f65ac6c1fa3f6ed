import sys

import click

from tttdb.cli import options
from tttdb.errors import LostConnectionError

_LATEST = -1


@click.command()
@options.variant
@click.option(
    "--as",
    "side",
    metavar="SIDE",
    shell_complete=options.completing(["x", "o", "first", "second"]),
    help="x (or first), or o (or second). Default: x.",
)
@click.option(
    "--level", metavar="L", shell_complete=options.complete_level, help=f"{options.LEVELS} (the default)."
)
@click.option(
    "--opponent",
    metavar="WHO",
    shell_complete=options.completing(["computer", "human"]),
    help="computer (the default), or human for two people at one keyboard.",
)
@click.option("--hints", is_flag=True, help="Mark every free cell with its verdict.")
@options.three_d
@click.option(
    "--resume",
    type=int,
    metavar="[ID]",
    is_flag=False,
    flag_value=_LATEST,
    help="Continue a stored game. Default: your latest unfinished one.",
)
@click.option("--from", "board", metavar="BOARD", help="Start from this position.")
@options.seed
@options.db
def play(
    resume: int | None,
    three_d: bool,
    db: str | None,
    seed: int | None,
    hints: bool,
    **choices: str | None,
) -> None:
    """Play a game. Every move is stored as it is made.

    \b
    Examples:
      tttdb play
      tttdb play --as o --level medium --hints
    """
    from tttdb.notation.options import read_setup
    from tttdb.ui.line_mode import play_lines
    from tttdb.ui.session import Session
    from tttdb.ui.text import can_redraw, terminal_look

    if resume is not None and any(choice is not None for choice in [seed, *choices.values()]):
        raise click.UsageError(
            "A resumed game keeps its settings: --resume goes only with --hints, --3d and --db."
        )
    setup = read_setup(seed=seed, **choices)  # Before connecting, so that a bad option is refused at once.

    with options.connect(db, announce=True) as connection:
        if resume is None:
            game = connection.start(setup)
        elif resume == _LATEST:
            game = connection.latest_game(unfinished=True)
        else:
            game = connection.game(resume)
        session = Session(connection, game, hints)
        try:
            if can_redraw() and sys.stdin.isatty():
                from tttdb.ui.live import LiveBoard

                LiveBoard(session, terminal_look(three_d)).app.run()
            else:
                play_lines(session, terminal_look(three_d))
        except KeyboardInterrupt:
            click.echo()
        except LostConnectionError as error:
            raise LostConnectionError(f"{error} {session.how_to_resume()}", error.number) from error
        if session.game.ply and not session.game.result:
            click.echo(session.farewell(), err=True)
