"""A grid stored as compressed blocks of values. `solver/layout.py` says where each board is."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from sqlalchemy import String, bindparam, delete, select
from zlib_ng import zlib_ng

from tttdb import lazy
from tttdb.db.database import MOST_VARIABLES
from tttdb.db.tables import packed_blocks, packed_builds, packed_cells
from tttdb.game.records import Move, Position, verdict_for
from tttdb.game.variants import Grid, Variant, other
from tttdb.progress import Progress
from tttdb.solver.layout import BLOCKS_A_SHEET, LENGTH_BYTES, Layout, Place, Sheet, layout_of, read_score
from tttdb.tablebase.builds import Load, turn_to_write, write_load
from tttdb.tablebase.packed.batches import Start, checksum, packed_load
from tttdb.tablebase.packed.needs import check_needs, estimate
from tttdb.tablebase.store import Store, agrees_with_its_moves

if TYPE_CHECKING:
    from sqlalchemy import Row

_OF_VARIANT = packed_blocks.c.variant == bindparam("variant", type_=String)
_BLOCKS = select(packed_blocks).where(
    _OF_VARIANT, packed_blocks.c.block.in_(bindparam("blocks", expanding=True))
)
_IN_SHEET = _OF_VARIANT & packed_blocks.c.block.between(bindparam("first"), bindparam("last"))
_MOST_CELLS_UNASKED = 20  # Their build takes seconds.


class PackedStore(Store):
    """`_probe_packed` is the same probe in SQL. numpy is imported only to build."""

    name = "packed"
    since_version = 5
    build_option = "--packed "

    @staticmethod
    def holds(variant: Variant) -> bool:
        return isinstance(variant, Grid)

    @staticmethod
    def builds_itself(variant: Variant) -> bool:
        return variant.size <= _MOST_CELLS_UNASKED

    @staticmethod
    def summarize(variant: Variant) -> None:
        """The blocks do not tell legal boards from illegal ones, so they give no counts."""

    @staticmethod
    def plan(variant: Variant, dialect: str, statement_bytes: int) -> Load:
        return packed_load(layout_of(variant), Start(), dialect, statement_bytes)

    def is_built(self, variant: Variant) -> bool:
        record = self._record(variant)
        return bool(record and record.ready)

    def size(self, variant: Variant) -> int | None:
        record = self._record(variant)
        return int(record.bytes) if record and record.ready else None

    def cost(self, variant: Variant) -> str:
        return estimate(self.db, layout_of(variant), Start()).sentence(variant.name)

    def build(self, variant: Variant, progress: Progress) -> None:
        layout = layout_of(variant)
        start = self._start(layout)
        check_needs(self.db, layout, start, progress)
        load = packed_load(layout, start, self.db.dialect, self.db.statement_bytes, progress)
        write_load(self.db, load, variant.name, progress)

    def probe(self, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
        layout = layout_of(variant)
        places = {board: layout.places(board) for board in boards}
        values = self._read(layout, {at for own, after in places.values() for at in (own, *after.values())})
        found = {}
        for board, (own, after) in places.items():
            try:
                value, values_after = values[own], {cell: values[at] for cell, at in after.items()}
            except KeyError:
                continue
            position = _position(layout, board, value, values_after)
            if agrees_with_its_moves(position):
                found[board] = position
        return found

    def drop(self, variant: Variant, progress: Progress) -> None:
        with turn_to_write(self.db):
            recorded = self.db.execute(delete(packed_builds).where(packed_builds.c.variant == variant.name))
            self.db.execute(delete(packed_cells).where(packed_cells.c.variant == variant.name))
        any_block = select(packed_blocks.c.block).where(_OF_VARIANT).limit(1)
        if recorded.rowcount == 0 and self.db.execute(any_block, {"variant": variant.name}).scalar() is None:
            return
        sheets = list(layout_of(variant).sheets())
        with progress.track(f"Dropping {variant.name}", "parts", len(sheets)) as advance:
            for sheet in sheets:
                with turn_to_write(self.db):
                    self.db.execute(delete(packed_blocks).where(_IN_SHEET), _span(variant, sheet))
                advance(1)

    def _record(self, variant: Variant) -> "Row[Any] | None":
        return self.db.execute(select(packed_builds).where(packed_builds.c.variant == variant.name)).first()

    def _read(self, layout: Layout, places: Iterable[Place]) -> dict[Place, bytes]:
        """The values of those places whose blocks are whole. One block at a time is held plain."""
        by_block = defaultdict(list)
        for place in places:
            by_block[place.block].append(place)
        values, width, numbers = {}, layout.value_bytes, iter(by_block)
        while some := list(islice(numbers, MOST_VARIABLES - 1)):
            rows = self.db.execute(_BLOCKS, {"variant": layout.variant.name, "blocks": some}).all()
            for block, data in _whole(rows):
                plain = zlib_ng.decompress(data[LENGTH_BYTES:])
                for place in by_block[block]:
                    values[place] = plain[place.column * width : (place.column + 1) * width]
        return values

    def _start(self, layout: Layout) -> Start:
        """Where an interrupted build stopped. The chances are not all stored, so a small grid starts over."""
        record = self._record(layout.variant)
        afresh = Start(was_ready=bool(record and record.ready))
        if not record or not record.sheets_done or layout.has_chance:
            return afresh

        sheets, order = lazy.sheets.Sheets(layout), list(layout.sheets())
        needed = {child for sheet in order[record.sheets_done :] for child in sheets[sheet].children}
        blocks = {}
        for sheet in needed.intersection(order[: record.sheets_done]):
            query = select(packed_blocks).where(_IN_SHEET).order_by(packed_blocks.c.block)
            blocks[sheet] = [data for _, data in _whole(self.db.execute(query, _span(layout.variant, sheet)))]
            if len(blocks[sheet]) != len(sheets[sheet].heads):
                return afresh
        return afresh._replace(sheets_done=record.sheets_done, bytes_done=record.bytes, blocks=blocks)


def _whole(rows: Iterable[Any]) -> Iterator[tuple[int, bytes]]:
    for variant, block, stored_checksum, data in rows:
        if isinstance(data, bytes | bytearray) and stored_checksum == checksum(variant, block, data):
            yield block, bytes(data)


def _span(variant: Variant, sheet: Sheet) -> dict[str, object]:
    return {
        "variant": variant.name,
        "first": sheet.first_block,
        "last": sheet.first_block + BLOCKS_A_SHEET - 1,
    }


def _position(layout: Layout, board: str, own: bytes, after: dict[int, bytes]) -> Position:
    """A value begins with the score of the side that has just moved. The best move has the greatest."""
    variant, side = layout.variant, layout.variant.turn(board)
    outcome, plies_left = read_score(own[0], other(side), len(after))
    if plies_left == 0:
        return Position(variant.name, board, None, outcome, 0, None, ())
    free, ties, moves = len(after), layout.tie_breaks, []
    best = max(after, key=lambda cell: (after[cell], ties[cell], -cell), default=None)
    for cell in sorted(after, key=lambda cell: (cell != best, -after[cell][0], cell)):
        row, col = divmod(cell - 1, variant.cols)
        verdict, plies = _worth(after[cell][0], side, free)
        child = board[: cell - 1] + side + board[cell:]
        moves.append(Move(cell, row + 1, col + 1, child, verdict, plies, cell == best))
    return Position(variant.name, board, side, outcome, plies_left, best, tuple(moves))


@cache
def _worth(score: int, side: str, free: int) -> tuple[str, int]:
    """The verdict and plies left of `side`'s move to a board with that score, from one with `free` cells."""
    outcome, plies_after = read_score(score, side, free - 1)
    return verdict_for(side, outcome), plies_after + 1
