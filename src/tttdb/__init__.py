"""Tic-tac-toe whose engine is a database.

The names in `__all__` are the public API, and keep working in every later release. Every
submodule is private.
"""

# `audit` names both a package and a function. `api` imports the package, so the function is bound last.
from tttdb.api import Connection, audit, connect
from tttdb.audit.report import AuditReport
from tttdb.errors import BotError, DatabaseError, Error, InputError, NotBuiltError, StaleGameError
from tttdb.game.records import Game, Move, Position, Step

__all__ = [
    "AuditReport",
    "BotError",
    "Connection",
    "DatabaseError",
    "Error",
    "Game",
    "InputError",
    "Move",
    "NotBuiltError",
    "Position",
    "StaleGameError",
    "Step",
    "audit",
    "connect",
]
