"""A solved grid as compressed blocks, made on all the cores.

A sheet needs only two sheets of the next fuller boards, and each of those serves two sheets in a row. So
two sheets at a time are held plain, and the rest stay compressed until they are needed.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from math import prod
from typing import NamedTuple, TypeVar

import numpy as np
from zlib_ng import zlib_ng

from tttdb.solver.grid import scores, solve_with_chances
from tttdb.solver.layout import LENGTH_BYTES, Sheet
from tttdb.solver.sheets import Array, Boards, Sheets

_LEVEL = 4  # Of compression. Each step up makes 5x5k4 about a twelfth smaller, and its build a tenth slower.
_VALUES_A_TASK = 1 << 20  # Few enough to stay in the processor's cache.
_FEWEST_ROWS_A_TASK = 16
_CHANCE_BITS = 24
_Result = TypeVar("_Result")


class Packed(NamedTuple):
    sheet: Sheet
    heads: list[int]
    blocks: list[bytes]  # As MySQL's COMPRESS gives them: the plain length in four bytes, then zlib.


def pack_with_chances(sheets: Sheets) -> Iterator[Packed]:
    """A value is four bytes: the score, and then the chance with its high byte first."""
    for boards, score, chance, _ in solve_with_chances(sheets):
        values = ((score << _CHANCE_BITS) | chance).astype(">u4")
        yield Packed(boards.sheet, boards.heads.tolist(), [_compress(row) for row in values])


def pack_scores(
    sheets: Sheets, to_do: list[Sheet], done: dict[Sheet, list[bytes]], threads: int, tick: Callable[[], None]
) -> Iterator[Packed]:
    """A value is one byte. `done` holds the earlier sheets that are still needed, and is used up.

    `tick` is called between small tasks, and can stop the work by raising.
    """
    plain: dict[Sheet, Array] = {}
    # Fresh memory for each sheet would cost more than decompressing into it does.
    largest = max(prod(sheets[sheet].shape) for sheet in sheets.layout.sheets())
    spare = [np.empty(largest, np.uint8) for _ in range(2)]
    with ThreadPoolExecutor(threads) as pool:  # numpy and zlib let other threads run while they work.
        for sheet in to_do:
            boards = sheets[sheet]
            for finished in plain.keys() - boards.children:
                spare.append(np.asarray(plain.pop(finished).base))
            for child in boards.children - plain.keys():
                shape = sheets[child].shape
                plain[child] = spare.pop()[: prod(shape)].reshape(shape)
                _share_out(pool, partial(_expand_rows, done.pop(child), plain[child]), shape, tick)
            spans = _share_out(pool, partial(_solve_rows, boards, plain), boards.shape, tick)
            done[sheet] = [block for span in spans for block in span]
            yield Packed(sheet, boards.heads.tolist(), done[sheet])


def _solve_rows(boards: Boards, children: dict[Sheet, Array], rows: slice) -> list[bytes]:
    return [_compress(row) for row in scores(boards, children, rows)]


def _compress(row: Array) -> bytes:
    return row.nbytes.to_bytes(LENGTH_BYTES, "little") + zlib_ng.compress(row.data, _LEVEL)


def _expand_rows(blocks: list[bytes], values: Array, rows: slice) -> None:
    for row, block in zip(values[rows], blocks[rows], strict=True):
        row.data[:] = zlib_ng.decompress(block[LENGTH_BYTES:], bufsize=len(row) + 1)


def _share_out(
    pool: Executor, work: Callable[[slice], _Result], shape: tuple[int, int], tick: Callable[[], None]
) -> list[_Result]:
    def task(span: slice) -> _Result:
        tick()
        return work(span)

    rows, columns = shape
    most = max(_FEWEST_ROWS_A_TASK, _VALUES_A_TASK // columns)
    step = 1 << (most.bit_length() - 1)  # Rounded down to a power of two, which numpy gathers quickest.
    return list(pool.map(task, [slice(start, start + step) for start in range(0, rows, step)]))
