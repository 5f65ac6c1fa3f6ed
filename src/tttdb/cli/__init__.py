"""The `tttdb` command. Each subcommand imports what it needs when it runs, so that starting is quick."""

import os
import signal
import sys
from typing import Any

import click

from tttdb.cli.analyze import analyze
from tttdb.cli.audit import audit
from tttdb.cli.build import build
from tttdb.cli.export import export
from tttdb.cli.games import games
from tttdb.cli.pager import pager
from tttdb.cli.play import play
from tttdb.cli.players import players
from tttdb.cli.puzzle import puzzle
from tttdb.cli.review import review
from tttdb.cli.score import score
from tttdb.cli.selfplay import selfplay
from tttdb.cli.server import server
from tttdb.cli.shell import shell
from tttdb.cli.standings import standings
from tttdb.errors import BotError, Error, InputError, printable

_EXIT_STATUS = {BotError: 4, InputError: 2, Error: 1}


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, these would print "Aborted!" or exit with 1.
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            ctx.exit(0)
        finally:
            try:
                sys.stdout.flush()
            except BrokenPipeError:
                _abandon_output()


@click.group(
    cls=_Group,
    commands=[
        analyze,
        audit,
        build,
        export,
        games,
        pager,
        play,
        players,
        puzzle,
        review,
        score,
        selfplay,
        server,
        shell,
        standings,
    ],
)
@click.version_option(package_name="tttdb")
def tttdb() -> None:
    """Tic-tac-toe whose engine is a database.

    \b
    Example:
      tttdb play
    """


def main() -> None:
    """Run the command, turning every expected failure into one line and an exit status."""
    for ending in signal.Signals:  # Exit by an exception, so that clean-up runs; but honour nohup.
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(tttdb.main(prog_name="tttdb", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tttdb"
        _fail(printable(f"{' '.join(error.format_message().split())} See `{command} --help`."), 2)
    except Error as error:
        _fail(str(error), next(status for kind, status in _EXIT_STATUS.items() if isinstance(error, kind)))
    except OSError as error:
        _abandon_output()
        where = f": {error.filename}" if error.filename else ""
        _fail(printable(f"{error.strerror or error}{where}."), 1)


def _fail(message: str, status: int) -> None:
    click.echo(message, err=True)
    sys.exit(status)


def _abandon_output() -> None:
    """Keep Python from trying, as it exits, to flush what cannot be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
