import click

from tttdb.errors import printable


@click.command()
@click.argument("action", type=click.Choice(["start", "stop", "status", "url"]))
def server(action: str) -> None:
    """Run the private MySQL server.

    This is the server that `--db local` means. MySQL 8.4 is fetched once, unless TTTDB_MYSQLD names a
    mysqld or mariadbd. `status` exits with 1 when the server is not running.

    \b
    Examples:
      tttdb server start
      tttdb server url
    """
    from tttdb.home import home
    from tttdb.server.private import PrivateServer
    from tttdb.ui.progress import ConsoleProgress

    private = PrivateServer(home())
    if action == "start":
        private.start(ConsoleProgress())
    if action == "url":
        click.echo(private.url.render_as_string(hide_password=False))  # Its password is empty.
    elif action == "stop" and private.stop():
        click.echo("The private server has stopped.")
    elif pid := private.pid:
        if private.kind:
            click.echo(printable(f"{private.kind} is running as process {pid}, on {private.socket}"))
        else:
            click.echo(f"The private server is running as process {pid}, but its data has been deleted.")
            click.echo("`tttdb server stop` ends it, and `tttdb server start` sets up a new one.")
    else:
        click.echo("The private server is not running.")
        click.get_current_context().exit(1 if action == "status" else 0)
