"""Lending the terminal to the application, and getting it back whatever ends it."""

import asyncio
import signal

from tttdb.screens.app import GameApp


def run(app: GameApp) -> None:
    asyncio.run(_run(app))
    if app.failure:
        raise app.failure


async def _run(app: GameApp) -> None:
    await app.run_async()
