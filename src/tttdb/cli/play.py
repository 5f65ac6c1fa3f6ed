import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from tttdb.cli import options
from tttdb.errors import LostConnectionError
from tttdb.game.records import Game, Setup
from tttdb.play.engine import Engine
from tttdb.play.games import latest_game, read_game

if TYPE_CHECKING:
    from tttdb.ui.session import Session

_LATEST = _OLDEST = -1
_ANYONE = "\0"  # No argument can hold it.
_GOES_WITH = {
    "--resume": ("A resumed game keeps its settings", ["--as"]),
    "--join": ("The challenger has chosen the game", []),
    "--challenge": ("A challenge is to a person, on the empty board", ["--variant", "--as"]),
}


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
    "--level",
    metavar="L",
    shell_complete=options.complete_level,
    help=f"{options.LEVELS}. Default: varied on the live board, else perfect.",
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
@click.option(
    "--challenge",
    metavar="[ACCOUNT]",
    is_flag=False,
    flag_value=_ANYONE,
    help="Wait for a person elsewhere to take the other side. Default: anyone.",
)
@click.option(
    "--join",
    type=int,
    metavar="[ID]",
    is_flag=False,
    flag_value=_OLDEST,
    help="Take up a challenge. Default: the oldest that is open to you.",
)
@click.option("--from", "board", metavar="BOARD", help="Start from this position.")
@options.seed
@options.db
def play(
    resume: int | None,
    challenge: str | None,
    join: int | None,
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
      tttdb play --challenge
    """
    from tttdb.notation.options import read_setup
    from tttdb.ui.duel import Duel
    from tttdb.ui.session import Session

    _check_combination(click.get_current_context())
    setup = read_setup(seed=seed, **choices)  # Before connecting, so that a bad option is refused at once.

    with options.connect(db, announce=True) as engine:
        if challenge is not None:
            game = engine.challenge(setup, None if challenge == _ANYONE else challenge)
        elif join is not None:
            game = engine.join(None if join == _OLDEST else join)
        elif resume is not None:
            game = _resumed(engine, resume, None if choices["side"] is None else setup.side)
        else:
            game = engine.start(setup if choices["level"] else _at_default_level(engine, setup))
        sit((Duel if game.challenge else Session)(engine, game, hints), three_d)


def _check_combination(context: click.Context) -> None:
    given = {each.opts[0] for each in context.command.params if context.params[str(each.name)] is not None}
    for flag, (reason, companions) in _GOES_WITH.items():
        allowed = [*companions, "--hints", "--3d"]
        if flag in given and not given <= {flag, *allowed, "--db"}:
            raise click.UsageError(f"{reason}: {flag} goes only with {', '.join(allowed)} and --db.")


def _at_default_level(engine: Engine, setup: Setup) -> Setup:
    """A person at the live board wants games that differ. A script wants the same one each time."""
    if setup.level and _is_live() and "varied" in engine.levels:
        return replace(setup, level="varied")
    return setup


def _is_live() -> bool:
    from tttdb.ui.text import can_redraw

    return can_redraw() and sys.stdin.isatty()


def _resumed(engine: Engine, game_id: int, side: str | None) -> Game:
    game = latest_game(engine.db, unfinished=True) if game_id == _LATEST else read_game(engine.db, game_id)
    if side:
        engine.sit(game, side)
    return game


def sit(session: "Session", three_d: bool) -> None:
    from tttdb.ui.line_mode import play_lines
    from tttdb.ui.text import terminal_look

    try:
        if _is_live():
            from tttdb.ui.live import LiveBoard

            board = LiveBoard(session, terminal_look(three_d))
            try:
                board.run()
            finally:
                session = board.session
        else:
            play_lines(session, terminal_look(three_d))
    except KeyboardInterrupt:
        click.echo()
    except LostConnectionError as error:
        raise LostConnectionError(f"{error} {session.how_to_resume()}", error.number) from error
    if session.resumable:
        click.echo(session.farewell(), err=True)
