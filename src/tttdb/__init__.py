"""Tic-tac-toe whose engine is a database.

The names in `__all__` are the public API, and keep working in every later release. Every
submodule is private.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tttdb.api import Connection, audit, connect
    from tttdb.audit.report import AuditReport
    from tttdb.errors import BotError, DatabaseError, Error, InputError, NotBuiltError, StaleGameError
    from tttdb.game.records import Game, Move, Position, Step
    from tttdb.tablebase.bulk.lookup import Lookup

__all__ = [
    "AuditReport",
    "BotError",
    "Connection",
    "DatabaseError",
    "Error",
    "Game",
    "InputError",
    "Lookup",
    "Move",
    "NotBuiltError",
    "Position",
    "StaleGameError",
    "Step",
    "audit",
    "connect",
]

# The quickest to import come first.
_HOMES = ("errors", "game.records", "audit.report", "api", "tablebase.bulk.lookup")


class _Package(ModuleType):
    """Imports a public name at its first use, because every command starts by importing this package."""

    def __getattr__(self, name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = (import_module(f"{__name__}.{home}") for home in _HOMES)
        value = next(getattr(home, name) for home in homes if hasattr(home, name))
        setattr(self, name, value)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the package `tttdb.audit` would bind it here, and hide the public function.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *__all__})


sys.modules[__name__].__class__ = _Package
