"""What plays against the table. Only starting, moving and undoing differ between databases."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Self

from tttdb.db.database import Database
from tttdb.errors import DeniedError, NotBuiltError
from tttdb.game.records import Game, Position, Setup
from tttdb.game.variants import Variant
from tttdb.play import games as queries
from tttdb.progress import Progress
from tttdb.tablebase.quotient import NotaktoTables

_BOARDS_A_QUERY = 500

_Reader = Callable[[Variant, Collection[str]], dict[str, Position]]


class Engine(ABC):
    def __init__(self, db: Database, progress: Progress) -> None:
        self.db = db
        self.progress = progress
        self._ready: set[str] = set()
        self._readers: dict[str, _Reader] = {
            "grid": partial(queries.read_positions, db),
            "notakto": NotaktoTables(db).read_positions,
        }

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

    def require(self, variant: Variant) -> None:
        """Make sure that the variant can be played, by building it if that is quick."""
        if variant.name not in self._ready and not queries.is_built(self.db, variant):
            if variant.size > 12:
                raise queries.not_built(self.db, variant)
            from tttdb.tablebase.tablebase import build_once

            try:
                build_once(self.db, variant, self.progress)
            except DeniedError as error:
                raise NotBuiltError(
                    f"{variant.name} is not built yet, and building it failed: {error}"
                ) from error
        self._ready.add(variant.name)

    def stream(self, variant: Variant, boards: Iterable[str]) -> Iterator[Position]:
        """Look up any number of legal boards, in order, holding few at a time."""
        rest = iter(boards)
        while batch := list(islice(rest, _BOARDS_A_QUERY)):
            yield from map(self._read(variant, batch).__getitem__, batch)

    def position(self, variant: Variant, board: str) -> Position:
        return self._read(variant, [board])[board]

    def _read(self, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
        self.require(variant)
        found = self._readers["notakto" if variant.shares_mark else "grid"](variant, boards)
        if any(board not in found for board in boards):
            self._ready.discard(variant.name)
            raise queries.not_built(self.db, variant)
        return found
