"""A filter for the mysql client's output: boards are redrawn in 3D, and the rest passes byte for byte."""

import re
from collections.abc import Iterable, Iterator

from tttdb.game.variants import VARIANTS
from tttdb.ui.board import Scene, draw
from tttdb.ui.text import Look, plain

_BORDER = re.compile(rb"\+(-+\+)+\r?\n?")
_RECORD = re.compile(rb"\*{27} (\d+)\. row \*{27}\r?\n?")  # What \G prints above each row.
_FIELD = re.compile(rb" *(\w+): (.*?)\r?\n?")
_LONGEST = 140  # Lines. No board's result set has more, so nothing longer is held back.
# By whether a column numbers the boards, then by rows and columns.
_SHAPES = {
    (variant.shares_mark, variant.boards * variant.rows, variant.cols): variant
    for variant in reversed(VARIANTS.values())
}

_Table = list[list[bytes]]  # The column names, then the rows.


def redraw(lines: Iterable[bytes], width: int) -> Iterator[bytes]:
    for block in _blocks(lines):
        scene = _scene(_ascii_table(block) or _vertical_table(block))
        if scene:
            yield (
                "".join(f"{plain(line)}\n" for line in draw(scene, Look(width, three_d=True))).encode()
                + b"\n"
            )
        else:
            yield b"".join(block)


def _blocks(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Each short result set as one block, and all else a line at a time."""
    held: list[bytes] = []
    for line in lines:
        if held and not _continues(held, line):
            yield held
            held = []
        held.append(line)
        opened = _BORDER.fullmatch(held[0]) or _RECORD.fullmatch(held[0])
        closed = len(held) > 3 and _BORDER.fullmatch(line)
        if not opened or closed or len(held) > _LONGEST:
            yield held
            held = []
    if held:
        yield held


def _continues(held: list[bytes], line: bytes) -> bool:
    if _BORDER.fullmatch(held[0]):
        return line.startswith(b"|") or line.rstrip() == held[0].rstrip()
    record = _RECORD.fullmatch(line)
    return record[1] != b"1" if record else bool(_FIELD.fullmatch(line))


def _ascii_table(block: list[bytes]) -> _Table:
    if len(block) < 5 or not all(_BORDER.fullmatch(block[at]) for at in (0, 2, -1)):
        return []
    return [[cell.strip() for cell in line.strip().split(b"|")[1:-1]] for line in [block[1], *block[3:-1]]]


def _vertical_table(block: list[bytes]) -> _Table:
    first = _RECORD.fullmatch(block[0])
    if not first or first[1] != b"1":
        return []
    records: list[dict[bytes, bytes]] = []
    for line in block:
        if field := _FIELD.fullmatch(line):
            records[-1][field[1]] = field[2]
        else:
            records.append({})
    return [list(records[0]), *(list(record.values()) for record in records)]


def _scene(table: _Table) -> Scene | None:
    """A board is a result set with the columns 1, 2, 3... and one mark in each cell."""
    numbered = bool(table) and table[0][:1] == [b"board"]
    names, *rows = [row[numbered:] for row in table] or [[]]
    variant = _SHAPES.get((numbered, len(rows), len(names)))
    if variant is None or names != [b"%d" % col for col in range(1, variant.cols + 1)]:
        return None
    if not all(len(row) == len(names) and set(row) <= {b"x", b"o", b"_"} for row in rows):
        return None
    cells = b"".join(map(b"".join, rows)).decode()
    return Scene(variant, "/".join(re.findall("." * variant.size, cells)), for_sql=True)
