"""A solved variant as transactions, each of which replaces one key range of its rows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tttdb.db import tables
from tttdb.db.database import Statement
from tttdb.db.sources import literals, replace_rows
from tttdb.game.quotient import LOSING, elements, multiply
from tttdb.game.records import Summary
from tttdb.game.variants import NOTAKTOS, Notakto, Variant
from tttdb.solver import notakto
from tttdb.solver.grid import solve
from tttdb.solver.rows import Rows, Solution, summarize_layers

STATEMENT_BYTES = 400_000
_ROWS_A_TRANSACTION = 20_000
_INSERT = "INSERT INTO positions VALUES "

# Turns a variant's name and a run of its rows into INSERT statements.
Inserts = Callable[[str, Rows], list[Statement]]


class Batch(NamedTuple):
    rows: int
    statements: list[Statement]


class Load(NamedTuple):
    summary: Summary
    batches: Iterator[Batch]


def plan_load(variant: Variant, inserts: Inserts) -> Load:
    """Solve the variant. The last batch marks it ready, so a load cut short is never played on."""
    if isinstance(variant, Notakto):
        values = notakto.derive()
        return Load(notakto.summarize(variant, values), _notakto_batches(values))
    solution = Solution(variant)
    return Load(solution.summary, _position_batches(solution, inserts))


def summarize(variant: Variant) -> Summary:
    """What a load would record, without putting the rows in order."""
    if isinstance(variant, Notakto):
        return notakto.summarize(variant, notakto.derive())
    return summarize_layers(variant, solve(variant))


def record_summary(variant: Variant, summary: Summary, ready: bool) -> Statement:
    row = (
        variant.name,
        ready,
        summary.positions,
        summary.outcome,
        str(summary.random_x),
        str(summary.random_o),
    )
    return Statement(replace_rows(tables.builds, [row]))


def _notakto_batches(values: notakto.Values) -> Iterator[Batch]:
    """One transaction, which makes the game ready on any number of boards."""
    boards = [
        (board, notakto.class_of(board), value, notakto.is_live(board)) for board, value in values.items()
    ]
    pairs = [(x, y, multiply(x, y)) for x in elements() for y in elements()]
    products = [(x, y, xy, xy in LOSING) for x, y, xy in pairs]
    statements = []
    for table, rows in ((tables.notakto_boards, boards), (tables.notakto_products, products)):
        statements.append(Statement(f"DELETE FROM {table.name}"))
        statements += [Statement(replace_rows(table, rows[at : at + 128])) for at in range(0, len(rows), 128)]
    ready = [
        record_summary(variant, notakto.summarize(variant, values), True) for variant in NOTAKTOS.values()
    ]
    yield Batch(len(boards), statements + ready)


def _position_batches(solution: Solution, inserts: Inserts) -> Iterator[Batch]:
    name, total = solution.variant.name, solution.summary.positions
    delete = f"DELETE FROM positions WHERE variant = '{name}' AND board "

    # The empty board sorts first, and is the one row with a NULL parent.
    root = solution.rows(0, 1)
    done = solution.variant.empty
    first = _INSERT + f"({literals((name, done, *root.facts[0], None))})"
    yield Batch(1, [Statement(delete + f"<= '{done}'"), Statement(first)])

    for start in range(1, total, _ROWS_A_TRANSACTION):
        rows = solution.rows(start, start + _ROWS_A_TRANSACTION)
        after, done = done, rows.boards[-1].decode()
        clear = Statement(delete + f"> '{after}' AND board <= '{done}'")
        yield Batch(len(rows.boards), [clear, *inserts(name, rows)])
    yield Batch(
        0, [Statement(delete + f"> '{done}'"), record_summary(solution.variant, solution.summary, True)]
    )


def text_inserts(name: str, rows: Rows, max_bytes: int = STATEMENT_BYTES) -> list[Statement]:
    """For MySQL: the values as SQL text, put together by numpy as one array of bytes."""
    middles = np.array([f"',{literals(facts)},'".encode() for facts in rows.facts])[rows.fact_index]
    pieces = np.broadcast_arrays(
        np.array(f"('{name}','".encode()), rows.boards, middles, rows.parents, np.array(b"'),")
    )
    values = np.rec.fromarrays(pieces)
    step = max(1, (max_bytes - len(_INSERT)) // values.itemsize)
    return [
        Statement(_INSERT + values[start : start + step].tobytes().replace(b"\0", b"")[:-1].decode())
        for start in range(0, len(values), step)
    ]


def bound_inserts(name: str, rows: Rows) -> list[Statement]:
    """For SQLite, which binds a value in less than half the time that it takes to parse one."""
    values = np.empty((len(rows.boards), 6), object)
    values[:, 0] = list(map(bytes.decode, rows.boards.tolist()))
    values[:, 1:5] = np.array(rows.facts, object)[rows.fact_index]
    values[:, 5] = list(map(bytes.decode, rows.parents.tolist()))
    return [
        Statement(_INSERT + ",".join([f"('{name}',?,?,?,?,?,?)"] * len(part)), tuple(part.ravel().tolist()))
        for part in np.split(values, range(1000, len(values), 1000))
    ]
