"""A solved grid as transactions, each of which replaces one key range of its rows."""

from collections.abc import Iterator

import numpy as np

from tttdb.db.database import MOST_VARIABLES, Statement
from tttdb.db.sources import literals
from tttdb.solver.rows import Rows, Solution
from tttdb.tablebase.builds import Batch, record_summary

_ROWS_A_TRANSACTION = 20_000
_INSERT = "INSERT INTO positions VALUES "


def row_batches(solution: Solution, dialect: str, statement_bytes: int) -> Iterator[Batch]:
    name = solution.variant.name
    delete = f"DELETE FROM positions WHERE variant = '{name}' AND board "

    # The empty board sorts first, and is the one row with a NULL parent.
    [root] = solution.rows(0, 1).facts
    done = solution.variant.empty
    insert_root = _INSERT + f"({literals((name, done, *root, None))})"
    yield Batch(1, [Statement(delete + f"<= '{done}'"), Statement(insert_root)])

    for start in range(1, solution.summary.positions, _ROWS_A_TRANSACTION):
        rows = solution.rows(start, start + _ROWS_A_TRANSACTION)
        after, done = done, rows.boards[-1].decode()
        clear = Statement(delete + f"> '{after}' AND board <= '{done}'")
        inserts = (
            _text_inserts(name, rows, statement_bytes) if dialect == "mysql" else _bound_inserts(name, rows)
        )
        yield Batch(len(rows.boards), [clear, *inserts])

    ready = record_summary(solution.variant, solution.summary, ready=True)
    yield Batch(0, [Statement(delete + f"> '{done}'"), ready])


def _text_inserts(name: str, rows: Rows, max_bytes: int) -> list[Statement]:
    """For MySQL: the values as SQL text, put together by numpy as one array of bytes."""
    opening, closing = np.array(f"('{name}','".encode()), np.array(b"'),")
    middles = np.array([f"',{literals(facts)},'".encode() for facts in rows.facts])[rows.fact_index]
    values = np.rec.fromarrays(np.broadcast_arrays(opening, rows.boards, middles, rows.parents, closing))
    step = max(1, (max_bytes - len(_INSERT)) // values.itemsize)
    statements = []
    for start in range(0, len(values), step):
        padded = values[start : start + step].tobytes()
        text = padded.replace(b"\0", b"")  # numpy pads short texts with zeros.
        statements.append(Statement(_INSERT + text.decode().removesuffix(",")))
    return statements


def _bound_inserts(name: str, rows: Rows) -> list[Statement]:
    """For SQLite, which binds a value in less than half the time that it takes to parse one."""
    values = np.empty((len(rows.boards), 6), object)  # The columns after `variant`.
    values[:, 0] = list(map(bytes.decode, rows.boards.tolist()))
    values[:, 1:5] = np.array(rows.facts, object)[rows.fact_index]
    values[:, 5] = list(map(bytes.decode, rows.parents.tolist()))
    step = MOST_VARIABLES // values.shape[1]
    return [
        Statement(_INSERT + ",".join([f"('{name}',?,?,?,?,?,?)"] * len(part)), tuple(part.ravel().tolist()))
        for part in np.split(values, range(step, len(values), step))
    ]
