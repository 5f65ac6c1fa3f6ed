"""Reading a file of drawn grids, with blank lines between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from tttdb.errors import InputError
from tttdb.game.variants import SHAPES
from tttdb.notation.files.delimited import LineReader
from tttdb.notation.files.lines import NumberedLine
from tttdb.notation.files.records import Record
from tttdb.notation.marks import FEWEST_ROWS
from tttdb.notation.question import Question
from tttdb.notation.spelling import AmbiguousError, spell

_WIDTHS = {width for _, width in SHAPES.values()}
_NO_MARK = re.compile(r"(?i)[ac-df-np-wyz]")  # Any letter but x, o, and b or e for a blank.
_GRID_LINES = 40  # How many lines a drawn grid may have.


def has_grids(lines: list[NumberedLine], defaults: Question) -> bool:
    blocks = [[line or "" for _, line in block] for is_gap, block in groupby(lines, _is_gap) if not is_gap]
    grids = [block for block in blocks if _is_grid(block, defaults)]
    others = (line for block in blocks if block not in grids for line in block)
    return bool(grids) and len(grids) >= sum(_is_whole_board(line, defaults) for line in others)


def _is_gap(numbered: NumberedLine) -> bool:
    line = numbered[1]
    if line is None:
        return False
    if line.startswith("```"):
        return True
    return not line.strip() and len(line) not in _WIDTHS  # Those are rows whose blanks are spaces.


def _is_whole_board(line: str, defaults: Question) -> bool:
    return bool(re.search("(?i)[xo1]", line)) and _spells(line, defaults)


def _is_grid(block: list[str], defaults: Question) -> bool:
    return FEWEST_ROWS <= len(block) <= _GRID_LINES and _spells("\n".join(block), defaults)


def _spells(text: str, defaults: Question) -> bool:
    try:
        spell(text, marks=defaults.marks)
    except InputError as error:
        return isinstance(error, AmbiguousError)
    return True


def read_grids(batches: Iterable[list[NumberedLine]], defaults: Question) -> Iterator[list[Record]]:
    block: list[NumberedLine] = []
    last_gap: list[NumberedLine] = [(0, "")]
    for lines in chain(batches, [last_gap]):
        records = []
        for line in lines:
            if not _is_gap(line):
                block.append(line)
            if block and (_is_gap(line) or len(block) > _GRID_LINES):
                records += _block_records(block, defaults)
                block = []
        yield records


def _block_records(block: list[NumberedLine], defaults: Question) -> list[Record]:
    """A block is one grid, however bad, unless it is a caption or its lines are boards of their own."""
    lines = [line or "" for _, line in block]
    stand_alone = (line is None or _is_whole_board(line, defaults) for _, line in block)
    if not _is_grid(lines, defaults) and any(stand_alone):
        return list(chain.from_iterable(LineReader().read([block])))
    if len(lines) < FEWEST_ROWS and all(map(_NO_MARK.search, lines)):
        return []
    return [Record(block[0][0], "\n".join(lines))]
