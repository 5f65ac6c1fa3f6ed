"""Waiting for the other person, by reading the game again and again. Between two looks nothing is held."""

import time
from collections.abc import Callable

from tttdb.ui.session import Session

_PAUSE = 0.2  # Seconds between two looks.


def wait_for_change(session: Session) -> None:
    while not session.refresh():
        time.sleep(_PAUSE)


async def keep_looking(look: Callable[[], None]) -> None:
    """For the live board, whose keys go on working between two looks."""
    import asyncio

    while True:
        await asyncio.sleep(_PAUSE)
        look()
