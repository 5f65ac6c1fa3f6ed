from typing import TYPE_CHECKING

import click

from tttdb.errors import printable

if TYPE_CHECKING:
    from tttdb.server.private import PrivateServer

_NOT_RUNNING = "The private server is not running."


@click.command()
@click.argument("action", type=click.Choice(["start", "stop", "status", "url"]))
@click.option(
    "--listen", metavar="ADDRESS[:PORT]", help="With start: also open it to a trusted network, over TLS only."
)
def server(action: str, listen: str | None) -> None:
    """Run the private MySQL server.

    This is the server that `--db local` means. MySQL 8.4 is fetched once, unless TTTDB_MYSQLD names a
    mysqld or mariadbd. `status` exits with 1 when the server is not running.

    \b
    Examples:
      tttdb server start
      tttdb server start --listen 192.0.2.7:3307
      tttdb server url
    """
    from tttdb.home import home
    from tttdb.server.address import read_address
    from tttdb.server.private import PrivateServer
    from tttdb.ui.progress import ConsoleProgress

    if listen is not None and action != "start":
        raise click.UsageError("--listen goes only with start.")
    private = PrivateServer(home())
    match action:
        case "start":
            private.start(ConsoleProgress(), None if listen is None else read_address(listen))
            _show_status(private)
        case "stop":
            click.echo("The private server has stopped." if private.stop() else _NOT_RUNNING)
        case "status":
            is_running = _show_status(private)
            click.get_current_context().exit(0 if is_running else 1)
        case "url":
            click.echo(private.url.render_as_string(hide_password=False))  # Its password is empty.


def _show_status(private: "PrivateServer") -> bool:
    """Whether it is running."""
    pid = private.pid
    if pid is None:
        click.echo(_NOT_RUNNING)
    elif private.kind:
        click.echo(printable(f"{private.kind} is running as process {pid}, on {private.socket}"))
        _invite(private)
    else:
        click.echo(f"The private server is running as process {pid}, but its data has been deleted.")
        click.echo("`tttdb server stop` ends it, and `tttdb server start` sets up a new one.")
    return pid is not None


def _invite(private: "PrivateServer") -> None:
    """If the server is open to the network, say how to reach it."""
    address = private.address
    if address is None:
        return
    from tttdb.server.certificates import Certificates
    from tttdb.ui.invitation import show_invitation

    click.echo(f"It also listens on {address}, over TLS only, until `tttdb server stop`.")
    if address.is_loopback:
        click.echo("That is a loopback address, so only this machine can reach it.")
    certificates = Certificates(private.folder)
    click.echo(show_invitation(address, certificates.authority, certificates.fingerprint))
