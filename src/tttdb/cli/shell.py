import shlex
import sys
from contextlib import suppress

import click

from tttdb.cli import options
from tttdb.errors import InputError, NotBuiltError, need_unix
from tttdb.game.variants import DEFAULT
from tttdb.notation.variants import read_variant

_GREETING = """\
Tic-tac-toe in SQL, on {database}
  CALL place_x(2, 2);  marks row 2, column 2, and the table replies.
  CALL game_help();    lists the other calls. \\q leaves."""
# Whatever the server's defaults are, a move is stored as soon as it is made.
_SESSION = "SET SESSION autocommit = 1, completion_type = 'NO_CHAIN'"


@click.command()
@options.three_d
@options.mysql_db
def shell(three_d: bool, db: str | None) -> None:
    """Play in the mysql client.

    It starts the private server and installs the game if need be. With piped input, it runs that SQL.

    \b
    Examples:
      tttdb shell --3d
      echo 'CALL place_x(2, 2);' | tttdb shell
    """
    from tttdb.server.client import become_client, find_client, is_mariadb

    need_unix("tttdb shell", "Run `tttdb build --db URL`, and then the mysql client itself.")
    target = options.mysql_target(db)
    if target.startswith("sqlite"):
        raise InputError("The mysql client cannot open SQLite. Use --db local, or a mysql:// URL.")
    interactive = sys.stdin.isatty()
    if three_d and not interactive:
        click.echo("The mysql client pages only on a terminal. For 3D, add: | tttdb pager", err=True)
    with options.connect(target, announce=not interactive) as engine:
        engine.tablebase.require(DEFAULT)
        # A routine cannot build on first use, and a player may not build at all.
        with suppress(NotBuiltError):
            for quick in ("3x3-misere", "notakto"):
                engine.tablebase.require(read_variant(quick))
        client = find_client(engine.tablebase.progress)

    flags = ["--table", f"--init-command={_SESSION}"]
    if interactive:
        click.echo(_GREETING.format(database=engine.db.address.name))
    if three_d:
        flags.append(f"--pager={shlex.join([sys.executable, '-P', '-m', 'tttdb', 'pager'])}")
    login = engine.db.address.login
    assert login, "SQLite was refused above."
    become_client(client, login.for_client(is_mariadb(client)), flags)
