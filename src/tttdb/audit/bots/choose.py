"""From the options of `tttdb audit` to a bot."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from tttdb.audit.bots.process import ProcessBot, split_command
from tttdb.audit.bots.python import PythonBot
from tttdb.audit.bots.seats import GameBot
from tttdb.audit.referee import Bot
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
    options: BotOptions, variant: Variant, tablebase: Tablebase
) -> AbstractContextManager[Bot | GameBot]:
    """Leaving the block ends whatever the bot has started."""
    if options.python is not None:
        return PythonBot(options.python, options.timeout)
    return ProcessBot(split_command(options.command), options.timeout)
