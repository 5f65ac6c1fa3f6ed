"""A packed grid as transactions. Each replaces whole sheets, and records how far the build has come."""

import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from tttdb import lazy
from tttdb.db import tables
from tttdb.db.database import MOST_VARIABLES, Statement
from tttdb.db.sources import replace_in_parts, replace_rows
from tttdb.progress import SILENT, Progress
from tttdb.solver.layout import BLOCKS_A_SHEET, Layout, Sheet, set_rank
from tttdb.tablebase.builds import Batch, Load

if TYPE_CHECKING:
    from tttdb.solver.blocks import Packed

_BYTES_A_TRANSACTION = 1 << 20  # At least. Small sheets go in together.
_INSERT = "INSERT INTO packed_blocks VALUES "
_ROW_TEXT = 64  # Bytes: what a row of an INSERT takes beside its data.

_Block = tuple[int, int, bytes]  # Its number, checksum and data.


class Start(NamedTuple):
    """What a build starts from."""

    was_ready: bool = False
    sheets_done: int = 0
    bytes_done: int = 0
    blocks: Mapping[Sheet, list[bytes]] = {}  # Of the sheets that are done and still needed.


def checksum(variant: str, block: int, data: bytes | bytearray) -> int:
    """It covers the key too, so that a block in the wrong place is noticed."""
    return crc32(data, crc32(f"{variant}{block}".encode()))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def values_in(layout: Layout, sheets: list[Sheet]) -> int:
    """How many values the sheets hold. It is an estimate, as some heads are their own mirror images."""
    return sum(blocks * boards for blocks, boards in map(layout.shape, sheets))


def packed_load(
    layout: Layout, start: Start, dialect: str, statement_bytes: int, progress: Progress = SILENT
) -> Load:
    sheets = list(layout.sheets())
    solved = _solve(layout, sheets, start, progress)
    batches = _batches(layout, solved, start, dialect, statement_bytes)
    return Load(values_in(layout, sheets), batches, "values", values_in(layout, sheets[: start.sheets_done]))


def _batches(
    layout: Layout, solved: "Iterator[Packed]", start: Start, dialect: str, statement_bytes: int
) -> Iterator[Batch]:
    name, sheets = layout.variant.name, list(layout.sheets())
    yield Batch(0, list(map(Statement, _describe(layout))))

    stored, total = start.sheets_done, start.bytes_done
    waiting: list[_Block] = []
    size = 0
    for done, packed in enumerate(solved, start.sheets_done + 1):
        waiting += _numbered(name, packed)
        size += sum(map(len, packed.blocks))
        finished = done == len(sheets)
        if size < _BYTES_A_TRANSACTION and not finished:
            continue
        total += size
        statements = [
            _delete(name, sheets[stored:done]),
            *_inserts(name, waiting, dialect, statement_bytes),
            _record(layout, start.was_ready or finished, 0 if finished else done, total),
        ]
        yield Batch(values_in(layout, sheets[stored:done]), statements, size)
        stored, waiting, size = done, [], 0


def _solve(layout: Layout, sheets: list[Sheet], start: Start, progress: Progress) -> "Iterator[Packed]":
    """One transaction can take a minute to solve, so `progress` has its chances to stop in between."""
    boards, to_do = lazy.sheets.Sheets(layout), sheets[start.sheets_done :]
    if layout.has_chance:
        for packed in lazy.blocks.pack_with_chances(boards):
            progress.tick()
            yield packed
    else:
        yield from lazy.blocks.pack_scores(boards, to_do, dict(start.blocks), cores(), progress.tick)


def _numbered(name: str, packed: "Packed") -> Iterator[_Block]:
    for head, data in zip(packed.heads, packed.blocks, strict=True):
        number = packed.sheet.first_block + head
        yield number, checksum(name, number, data), data


def _delete(name: str, sheets: list[Sheet]) -> Statement:
    span = f"block >= {sheets[0].first_block} AND block < {sheets[-1].first_block + BLOCKS_A_SHEET}"
    return Statement(f"DELETE FROM packed_blocks WHERE variant = '{name}' AND {span}")


def _record(layout: Layout, ready: bool, sheets_done: int, size: int) -> Statement:
    """`sheets_done` is where to go on from, so a finished build has 0."""
    row = layout.variant.name, ready, len(layout.tail), layout.value_bytes, sheets_done, size
    return Statement(replace_rows(tables.packed_builds, [row]))


def _describe(layout: Layout) -> list[str]:
    """The rows from which `_packed_values` learns the layout."""
    name = layout.variant.name
    cells = [
        (name, symmetry, cell, weight, layout.tie_breaks[cell])
        for cell, weights in enumerate(layout.weights, 1)
        for symmetry, weight in enumerate(weights)
    ]
    ranks = [(members, set_rank(members)) for members in range(1 << len(layout.tail))]
    return [
        f"DELETE FROM packed_cells WHERE variant = '{name}'",
        *replace_in_parts(tables.packed_cells, cells),
        *replace_in_parts(tables.packed_ranks, ranks),
    ]


def _inserts(name: str, blocks: list[_Block], dialect: str, max_bytes: int) -> Iterator[Statement]:
    return _text_inserts(name, blocks, max_bytes) if dialect == "mysql" else _bound_inserts(name, blocks)


def _text_inserts(name: str, blocks: list[_Block], max_bytes: int) -> Iterator[Statement]:
    """For MySQL, and so also for the SQL export: the data in hexadecimal."""
    rows: list[str] = []
    length = 0
    for number, check, data in blocks:
        row = f"('{name}',{number},{check},X'{data.hex()}')"
        if rows and length + len(row) + _ROW_TEXT > max_bytes:
            yield Statement(_INSERT + ",".join(rows))
            rows, length = [], 0
        rows.append(row)
        length += len(row) + 1
    yield Statement(_INSERT + ",".join(rows))


def _bound_inserts(name: str, blocks: list[_Block]) -> Iterator[Statement]:
    step = MOST_VARIABLES // 3
    for start in range(0, len(blocks), step):
        part = blocks[start : start + step]
        values = tuple(value for block in part for value in block)
        yield Statement(_INSERT + ",".join([f"('{name}',?,?,?)"] * len(part)), values)
