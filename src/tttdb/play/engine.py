"""What plays against the table. Only starting, moving and undoing differ between databases."""

from abc import ABC, abstractmethod
from typing import Self

from tttdb.db.database import Database
from tttdb.game.records import Game, Setup
from tttdb.tablebase.tablebase import Tablebase


class Engine(ABC):
    def __init__(self, db: Database, tablebase: Tablebase) -> None:
        self.db = db
        self.tablebase = tablebase

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @abstractmethod
    def start(self, setup: Setup) -> Game:
        """Store a new game. The computer opens if it is its turn."""

    @abstractmethod
    def move(self, game: Game, cell: int) -> Game:
        """Make a move and the reply, all or nothing. A `game` that is out of date is refused."""

    @abstractmethod
    def undo(self, game: Game) -> Game:
        """Take back a person's last move, and the reply if there was one."""
