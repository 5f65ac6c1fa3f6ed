"""A teacher's commands."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tttdb.classroom.accounts import Players, read_account, scratch_database, tidy_name
from tttdb.classroom.handouts import Handouts
from tttdb.classroom.lab import read_progress
from tttdb.classroom.roster import read_roster
from tttdb.cli import options
from tttdb.errors import DeniedError, printable
from tttdb.ui.classroom import show_progress, student_json
from tttdb.ui.text import echo


@click.group()
def players() -> None:
    """Look after a class: its accounts, and its progress in the lab.

    A player may play and read, and has a scratch database of their own.

    \b
    Examples:
      tttdb players add --file roster.csv --handouts handouts > passwords.csv
      tttdb players progress
      tttdb players remove ada
    """


@players.command()
@click.argument("accounts", metavar="[ACCOUNT]...", nargs=-1)
@click.option(
    "--file", "path", metavar="PATH", help="A roster: one name a line, or CSV. - is standard input."
)
@click.option("--column", metavar="NAME", help="The heading of the roster's column with the names.")
@click.option(
    "--handouts",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Write a private file here for each new player, with their lines to paste.",
)
@options.mysql_db
def add(
    accounts: tuple[str, ...], path: str | None, column: str | None, folder: Path | None, db: str | None
) -> None:
    """Make accounts, and print their passwords this once, as CSV.

    A name that is a player already keeps its password, and is not printed.
    """
    if not accounts and path is None:
        raise click.UsageError("Name the accounts, or give a roster with --file.")
    if column and path is None:
        raise click.UsageError("--column needs --file.")
    names = [read_account(account) for account in accounts]
    with _open_players(db) as known:
        if path is not None:
            with options.open_input(path) as roster:
                names += read_roster(roster, column, options.tell, known.names())
        new = known.newcomers(names)
        handouts = Handouts(folder, known.login) if folder else None
        if handouts:
            handouts.prepare(new)
        _print_row("account", "password")
        for name in new:
            password = known.add(name)
            _print_row(name, password)
            if handouts:
                handouts.write(name, password)
    options.tell(f"Players added: {len(new)}. Already there, and unchanged: {len({*names} - {*new})}.")
    if handouts and new:
        options.tell(printable(f"Their handouts are in {folder}, and lead to {handouts.login.server}."))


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
@options.as_json
@options.mysql_db
def progress(as_json: bool, db: str | None) -> None:
    """Show who has solved what in the lab, who is stuck, and who has not begun."""
    with _open_players(db) as known:
        try:
            enrolled = known.names()
        except DeniedError:
            enrolled = []
            options.tell("This account may not list the players, so those who have not begun are left out.")
        found = read_progress(known.db, enrolled)
    if as_json:
        for student in found.students:
            click.echo(student_json(student))
    else:
        echo(show_progress(found))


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
