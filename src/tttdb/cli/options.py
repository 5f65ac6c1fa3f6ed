"""Options that several commands share, and opening the database that one of them names."""

from collections.abc import Callable, Iterable

import click

from tttdb.api import CommandConnection
from tttdb.errors import either
from tttdb.game.levels import SIGHT
from tttdb.game.variants import VARIANTS


def completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, typed: [word for word in words if word.startswith(typed)]


LEVELS = either(SIGHT)
complete_level = completing(SIGHT)
complete_variant = completing(VARIANTS)

db = click.option(
    "--db",
    metavar="URL",
    help="A database URL, or `local` for the private MySQL server. Default: $TTTDB_URL, else an SQLite file.",
)
variant = click.option(
    "--variant", metavar="V", shell_complete=complete_variant, help="The game. Default: 3x3."
)
seed = click.option("--seed", type=int, metavar="N", help="Repeat the computer's choices: 0 to 4294967295.")
three_d = click.option("--3d", "three_d", is_flag=True, help="Draw boards in 3D.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")


def connect(target: str | None, announce: bool = False, create: bool = True) -> CommandConnection:
    from tttdb.ui.progress import ConsoleProgress

    connection = CommandConnection(target, ConsoleProgress(), create)
    if announce:
        click.echo(f"Using {connection.address.name}", err=True)
    return connection
