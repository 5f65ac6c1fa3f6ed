from contextlib import suppress

import click

from tttdb.cli import options

_EXIT_STATUS = {False: 0, True: 3, None: 5}  # By whether the bot is beatable.


@click.command()
@click.argument("command", nargs=-1)
@click.option(
    "--python", "function", metavar="FILE:FUNCTION", help="Call choose(board, mark) in a file or module."
)
@options.variant
@click.option("--as", "side", metavar="x|o", help="Audit one side only. Default: both.")
@click.option("--zero-based", is_flag=True, help="The bot counts cells, rows and columns from 0.")
@click.option(
    "--samples",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Ask N times about each board, for a bot that moves at random.",
)
@click.option("--max-boards", type=click.IntRange(1), metavar="N", help="Stop after asking about N boards.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=5,
    metavar="SECONDS",
    help="How long one answer may take. Default: 5.",
)
@options.as_json
@options.db
def audit(
    command: tuple[str, ...],
    function: str | None,
    variant: str | None,
    side: str | None,
    zero_based: bool,
    samples: int,
    max_boards: int | None,
    timeout: float,
    as_json: bool,
    db: str | None,
) -> None:
    """Prove a bot beatable or unbeatable.

    COMMAND is sent lines such as `x___o___x o`, and answers each with a move. The exit status is 0 if
    the bot is unbeatable, 3 if it is beatable, 4 if it misbehaved, and 5 if the audit was cut short.

    \b
    Examples:
      tttdb audit 'node bot.js'
      tttdb audit --python bot.py:choose --zero-based
    """
    from tttdb.audit.bots.process import ProcessBot, split_command
    from tttdb.audit.bots.python import PythonBot
    from tttdb.audit.walk import audit
    from tttdb.notation.options import read_side
    from tttdb.notation.variants import read_variant
    from tttdb.ui.as_json import report_json
    from tttdb.ui.audit import show_report
    from tttdb.ui.text import echo, say, terminal_look

    if bool(command) == (function is not None):
        raise click.UsageError("Give either a command, such as 'node bot.js', or --python bot.py:choose.")
    named, side = read_variant(variant), side and read_side(side)
    bot = ProcessBot(split_command(command), timeout) if function is None else PythonBot(function, timeout)

    with options.connect(db) as connection, bot:
        report = audit(connection.tablebase, bot, named, side, zero_based, samples, max_boards)
    with suppress(BrokenPipeError):  # The status is the verdict, whether or not the report is read.
        echo([say(report_json(report))] if as_json else show_report(report, terminal_look(), zero_based))
    click.get_current_context().exit(_EXIT_STATUS[report.beatable])
