"""A teacher's commands."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager

import click

from tttdb.classroom.accounts import Players, read_account, scratch_database, tidy_name
from tttdb.classroom.roster import read_roster
from tttdb.cli import options


@click.group()
def players() -> None:
    """Make, list and remove the accounts of a class.

    A player may play and read, and has a scratch database of their own.

    \b
    Examples:
      tttdb players add --file roster.csv > passwords.csv
      tttdb players remove ada
    """


@players.command()
@click.argument("accounts", metavar="[ACCOUNT]...", nargs=-1)
@click.option(
    "--file", "path", metavar="PATH", help="A roster: one name a line, or CSV. - is standard input."
)
@click.option("--column", metavar="NAME", help="The heading of the roster's column with the names.")
@options.mysql_db
def add(accounts: tuple[str, ...], path: str | None, column: str | None, db: str | None) -> None:
    """Make accounts, and print their passwords this once, as CSV.

    A name that is a player already keeps its password, and is not printed.
    """
    if not accounts and path is None:
        raise click.UsageError("Name the accounts, or give a roster with --file.")
    if column and path is None:
        raise click.UsageError("--column needs --file.")
    names = [read_account(account) for account in accounts]
    if path is not None:
        with options.open_input(path) as roster:
            names += read_roster(roster, column, options.tell)
    with _open_players(db) as known:
        new = known.newcomers(names)
        _print_row("account", "password")
        for name in new:
            _print_row(name, known.add(name))
    options.tell(f"Players added: {len(new)}. Already there, and unchanged: {len({*names} - {*new})}.")


@players.command("list")
@options.mysql_db
def list_players(db: str | None) -> None:
    """List the accounts that `add` made, and their scratch databases, as CSV."""
    with _open_players(db) as known:
        names = known.names()
    _print_row("account", "scratch_database")
    for name in names:
        _print_row(name, scratch_database(name))


@players.command()
@click.argument("accounts", metavar="ACCOUNT...", nargs=-1, required=True)
@options.mysql_db
def remove(accounts: tuple[str, ...], db: str | None) -> None:
    """Drop accounts that `add` made, and their scratch databases. Their games are kept."""
    names = [tidy_name(account) for account in accounts]
    with _open_players(db) as known:
        known.remove(names)
    click.echo(f"Players removed, with their scratch databases: {len({*names})}. Their games are kept.")


@contextmanager
def _open_players(db: str | None) -> Iterator[Players]:
    with options.connect(options.mysql_target(db), announce=True, create=False) as engine:
        yield Players(engine.db)


def _print_row(*fields: str) -> None:
    """At once, and in UTF-8 whatever the locale, so that no password is lost to a failure."""
    row = io.StringIO()
    csv.writer(row, lineterminator="\n").writerow(fields)
    click.echo(row.getvalue().encode(), nl=False)
