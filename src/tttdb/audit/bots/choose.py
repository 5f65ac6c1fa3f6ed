"""From the options of `tttdb audit` to a bot."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass

from tttdb.audit.bots.callee import HostedCallee
from tttdb.audit.bots.function import FunctionBot
from tttdb.audit.bots.javascript import JavaScriptCallee
from tttdb.audit.bots.process import ProcessBot, split_command
from tttdb.audit.bots.python import PythonCallee
from tttdb.audit.bots.seats import GameBot
from tttdb.audit.bots.sql import SqlBot
from tttdb.audit.referee import Bot
from tttdb.errors import InputError
from tttdb.game.variants import Variant
from tttdb.tablebase.tablebase import Tablebase


@dataclass(frozen=True)
class BotOptions:
    """Exactly one of `command`, `python`, `js` and `sql` is given."""

    command: tuple[str, ...]
    python: str | None
    js: str | None
    sql: str | None
    interpreter: str | None
    style: str | None
    protocol: str | None
    setup: str | None
    zero_based: bool
    timeout: float | None
    db: str | None


def choose_bot(
    options: BotOptions, variant: Variant, side: str | None, tablebase: Tablebase
) -> AbstractContextManager[Bot | GameBot]:
    """Leaving the block ends whatever the bot has started."""
    if options.python is not None:
        python = PythonCallee(options.python, options.interpreter, options.timeout)
        return _function_bot(python, options, variant, side, tablebase)
    if options.js is not None:
        return _function_bot(JavaScriptCallee(options.js, options.timeout), options, variant, side, tablebase)
    if options.sql is not None:
        return SqlBot(options.sql, options.db, options.timeout)
    if options.protocol in ("codingame", "console"):
        return nullcontext(_game_bot(options, variant))
    return ProcessBot(split_command(options.command), options.timeout)


@contextmanager
def _function_bot(
    callee: HostedCallee, options: BotOptions, variant: Variant, side: str | None, tablebase: Tablebase
) -> Iterator[Bot]:
    with callee:
        yield FunctionBot(callee, tablebase, variant, side, options.style, options.zero_based)


def _game_bot(options: BotOptions, variant: Variant) -> GameBot:
    from tttdb.audit.bots.codingame import CodinGameBot
    from tttdb.audit.bots.console.bot import ConsoleBot

    if variant.cells != 9 or variant.shares_mark:
        raise InputError(f"--protocol {options.protocol} is for 3x3 and 3x3-misere, not {variant.name}.")
    command = split_command(options.command)
    if options.protocol == "codingame":
        return CodinGameBot(command, options.timeout)
    return ConsoleBot(command, options.setup, options.timeout)
