"""What a bot must supply if it can only be played a whole game at a time."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol, runtime_checkable


class Seat(Protocol):
    """The bot's side of one game, from the empty board."""

    def reply(self, board: str, last_move: int | None) -> int:
        """The cell, from 1, that it marks on `board`. `last_move` made that board, and is None at the start.

        A bot that misbehaves raises `MisconductError`, or `HangError` once `time_allowed` is up. One that
        tttdb cannot follow raises `InputError`, which ends the audit with no verdict.
        """

    def stderr(self) -> str:
        """The end of what it has written there, or on its screen."""


@runtime_checkable
class GameBot(Protocol):
    """Threads may each have a game under way at once."""

    def sides(self) -> list[str]:
        """The sides that it can be made to play, where x is whoever begins."""

    def game(self, side: str) -> AbstractContextManager[Seat]:
        """A new game, in which the bot plays `side`. Leaving the block ends its process."""

    def keys(self, side: str, moves: Sequence[int]) -> list[str] | None:
        """The lines that a person would type to play this game against it, if a person can."""
