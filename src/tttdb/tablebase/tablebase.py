"""The probe, and building and dropping what it reads."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from tttdb.db import schema, tables
from tttdb.db.database import Database
from tttdb.errors import Code, DamagedError, DeniedError, InputError, NotBuiltError
from tttdb.game.records import Position, Summary
from tttdb.game.variants import NOTAKTOS, VARIANTS, Variant
from tttdb.progress import Progress
from tttdb.tablebase import builds
from tttdb.tablebase.catalog import catalog
from tttdb.tablebase.loading import turn_to_write
from tttdb.tablebase.quotient import QuotientStore
from tttdb.tablebase.rows import RowStore
from tttdb.tablebase.store import Store
from tttdb.tablebase.stores import STORES, store_for

SCANNED_COLUMNS = tables.positions.c.keys()
_BOARDS_A_PROBE = 450  # Each is bound twice, and an old SQLite binds at most 999 values.


class Listing(NamedTuple):
    variant: Variant
    summary: Summary
    built: bool


class Tablebase:
    def __init__(self, db: Database, progress: Progress) -> None:
        """Installs or upgrades the schema, if need be."""
        schema.install(db, catalog(), progress)
        self.progress = progress
        self._db = db
        self._stores = {kind: kind(db) for kind in STORES}
        self._ready: set[Variant] = set()

    def position(self, variant: Variant, board: str) -> Position:
        return next(self.stream(variant, [board]))

    def stream(self, variant: Variant, boards: Iterable[str]) -> Iterator[Position]:
        """Look up any number of legal boards, in order, holding few at a time."""
        rest = iter(boards)
        while batch := list(islice(rest, _BOARDS_A_PROBE)):
            found = self._db.retrying(partial(self._probe, variant, batch))
            yield from (found[board] for board in batch)

    def is_built(self, variant: Variant) -> bool:
        return self._store(variant).is_built(variant)

    def check_built(self, variant: Variant) -> None:
        if not self.is_built(variant):
            raise self._not_built(variant)

    def require(self, variant: Variant) -> None:
        """Make sure that the variant can be played, by building it if that is quick."""
        if variant not in self._ready and not self.is_built(variant):
            if not self._store(variant).builds_itself(variant):
                raise self._not_built(variant)
            try:
                self._build_once(variant)
            except DeniedError as error:
                message = f"{variant.name} is not built yet, and building it failed: {error}"
                raise NotBuiltError(message, Code.NOT_BUILT) from error
        self._ready.add(variant)

    def build(self, variant: Variant) -> None:
        """Solve the variant and replace what is stored. Games go on, since the new equals the old."""
        schema.mend(self._db, catalog(), self.progress)
        with self._db.lock(variant.name, self.progress):
            self._store(variant).build(variant, self.progress)

    def drop(self, variant: Variant) -> None:
        """Free the variant's space, and keep its games."""
        with self._db.lock(variant.name, self.progress):
            self._store(variant).drop(variant, self.progress)
            self._db.shrink()

    def summary(self, variant: Variant) -> Summary:
        self.require(variant)
        return builds.read_summaries(self._db)[variant.name]

    def survey(self) -> list[Listing]:
        """Every variant. One that was never seen before is solved, and its summary is kept."""
        summaries = builds.read_summaries(self._db)
        unknown = [variant for variant in VARIANTS.values() if variant.name not in summaries]
        if unknown:
            self.progress.note("Solving the variants that are not built, to count their rows.")
        for variant in unknown:
            summaries[variant.name] = summary = self._store(variant).summarize(variant)
            with suppress(DeniedError), turn_to_write(self._db):
                built_meanwhile = variant.name in builds.read_summaries(self._db)
                if not built_meanwhile:
                    self._db.run(*builds.record_summary(variant, summary, ready=False))
        return [
            Listing(variant, summaries[name], self.is_built(variant)) for name, variant in VARIANTS.items()
        ]

    def scan(self, variant: Variant) -> Iterator[Sequence[Any]]:
        """Every board of a variant, as pages of `SCANNED_COLUMNS`. What is refused is refused at once."""
        store = self._store(variant)
        if not isinstance(store, RowStore):
            raise InputError("Notakto has no rows in `positions`. The sql, dot and html formats take it.")
        return self._count_pages(variant, store.scan(variant), self.summary(variant).positions)

    def quotient(self) -> QuotientStore:
        """Notakto's two tables, for the web page, which carries a probe of its own."""
        self.require(NOTAKTOS[1])
        store = QuotientStore(self._db)
        if not store.is_whole:
            raise self._not_whole(NOTAKTOS[1])
        return store

    def _store(self, variant: Variant) -> Store:
        return self._stores[store_for(variant)]

    def _probe(self, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
        self.require(variant)
        found = self._store(variant).probe(variant, boards)
        if any(board not in found for board in boards):
            raise self._not_whole(variant)
        return found

    def _build_once(self, variant: Variant) -> None:
        with self._db.lock(variant.name, self.progress):
            if not self.is_built(variant):  # The process that held the lock may have built it.
                self.progress.note(f"Building {variant.name}, this once.")
                self._store(variant).build(variant, self.progress)

    def _count_pages(
        self, variant: Variant, pages: Iterator[Sequence[Any]], rows: int
    ) -> Iterator[Sequence[Any]]:
        done = 0
        with self.progress.track(variant.name, "rows", rows) as advance:
            for page in pages:
                yield page
                done += len(page)
                advance(len(page))
        if done != rows:
            raise self._not_whole(variant)

    def _not_whole(self, variant: Variant) -> NotBuiltError | DamagedError:
        """Why something is missing: the variant has been dropped meanwhile, or else it is damaged."""
        self._ready.discard(variant)
        if not self.is_built(variant):
            return self._not_built(variant)
        advice = f"Run: tttdb build {variant.name}{self._db.option}"
        return DamagedError(
            f"{variant.name} is damaged: what is stored is incomplete, or disagrees with itself. {advice}",
            Code.DAMAGED,
        )

    def _not_built(self, variant: Variant) -> NotBuiltError:
        advice = f"Run: tttdb build {variant.name}{self._db.option}"
        return NotBuiltError(f"{variant.name} is not built yet. {advice}", Code.NOT_BUILT)
