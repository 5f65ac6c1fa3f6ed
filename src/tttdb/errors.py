"""Every error is one line that names the cause and says what to do."""

from collections.abc import Iterable


class Error(Exception):
    """The base of everything that tttdb raises on purpose."""


class InputError(Error):
    """A board, move, name or option was refused. Nothing has changed."""


class StaleGameError(InputError):
    """Another client moved first. Read the game again."""


class NotBuiltError(Error):
    """The variant's rows are not in the database."""


class DatabaseError(Error):
    """The database could not be reached, or refused the work."""


class DeniedError(DatabaseError):
    """The account lacks a right."""


class BotError(Error):
    """A bot misbehaved when asked about `board`. `stderr` is the end of what it wrote there."""

    def __init__(self, message: str, board: str | None = None, stderr: str = "") -> None:
        super().__init__(message + f"\nThe end of its stderr:\n{stderr}" * bool(stderr.strip()))
        self.board = board
        self.stderr = stderr


def quote(text: str, limit: int = 30) -> str:
    """A user's text, made short and safe for a one-line message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def either(names: Iterable[str], most: int = 6) -> str:
    """Such as `a1, b2 or c3`. A long list is cut short."""
    *some, last = names
    if len(some) >= most:
        return f"{', '.join(some[: most - 1])} or {len(some) + 2 - most} others"
    return f"{', '.join(some)} or {last}" if some else last
