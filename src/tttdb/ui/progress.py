"""Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere."""

import click

from tttdb.progress import Progress


class ConsoleProgress(Progress):
    def note(self, text: str) -> None:
        click.echo(text, err=True)
