"""What a bot must supply if it can only be played a whole game at a time."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol, runtime_checkable

from tttdb.errors import InputError, printable


class CannotFollowError(InputError):
    """tttdb does not understand the program, which says nothing about how well it plays."""

    def __init__(self, why: str, screen: str) -> None:
        super().__init__()
        shown = [f"    {line}".rstrip() for line in screen.split("\n")]
        lines = [f"Cannot follow the program: {why}", *(["Its screen:", *shown] if screen else [])]
        self.args = ("\n".join(map(printable, lines)),)


class Seat(Protocol):
    """The bot's side of one game, from the empty board."""

    def reply(self, board: str, last_move: int | None) -> int:
        """The free cell, from 1, that it marks on `board`. `last_move` made that board, unless it is empty.

        It may raise `MisconductError`, `HangError` once `time_allowed` is up, or `CannotFollowError`.
        """

    def stderr(self) -> str:
        """The end of what it has written there, or on its screen."""


@runtime_checkable
class GameBot(Protocol):
    """Threads may each have a game under way at once."""

    def sides(self) -> list[str]:
        """The sides that it is known to play, where x is whoever begins."""

    def can_play(self, side: str) -> bool:
        """For any other side, this takes as long as a coin toss needs to show itself."""

    def game(self, side: str) -> AbstractContextManager[Seat]:
        """A new game, in which the bot plays `side`. Leaving the block ends its process."""

    def keys(self, side: str, moves: Sequence[int]) -> list[str] | None:
        """The lines that a person would type to play this game against it, if a person can."""
