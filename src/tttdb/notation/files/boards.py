"""Finding the boards in a file: its format gives records, and its first records give the layout."""

import io
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.notation.files.choice import choose_layout
from tttdb.notation.files.json import is_json, read_json
from tttdb.notation.files.layout import Layout
from tttdb.notation.files.lines import decode, has_paused, read_lines
from tttdb.notation.files.records import SAMPLE, Record, look_ahead
from tttdb.notation.files.text import read_text
from tttdb.notation.question import Question


class Row(NamedTuple):
    line: int
    question: Question | InputError
    # A table's fields, by their names in lower case, or by number if it has no header.
    fields: Mapping[str, str]


def read_rows(
    stream: io.BufferedIOBase, defaults: Question, tell: Callable[[str], None], columns: str | None = None
) -> Iterator[list[Row]]:
    """Lists of rows as they arrive. `tell` hears what was guessed, before the first of them.

    `columns` says where the board is, as `--column` does. A file that fits no layout raises one InputError.
    """
    batches = _read_records(stream, defaults, tell, columns)
    head = look_ahead(batches, lambda records: _is_enough(records, stream))
    layout, notes = choose_layout(head[:SAMPLE], defaults, columns)
    for note in notes:
        tell(note)
    for records in chain([head], batches):
        if not layout.columns and any(isinstance(record.content, dict) for record in records):
            layout, _ = choose_layout(records[:SAMPLE], defaults, columns)  # Only bad rows came before.
        yield [_row(record, layout) for record in records]


def _is_enough(records: list[Record], stream: io.BufferedIOBase) -> bool:
    """A bad row need not wait for the layout, if no other row is waiting."""
    return bool(records) and (
        all(isinstance(each.content, InputError) for each in records) or has_paused(stream)
    )


def _read_records(
    stream: io.BufferedIOBase, defaults: Question, tell: Callable[[str], None], columns: str | None
) -> Iterator[list[Record]]:
    texts, start = decode(stream), ""
    for text in texts:
        start += text
        if start.strip() not in ("", "[", "{") or len(start) > SAMPLE:
            break
    if is_json(start):
        return read_json(chain([start], texts))
    return read_text(read_lines(chain([start], texts)), defaults, columns, lambda: has_paused(stream), tell)


def _row(record: Record, layout: Layout) -> Row:
    line, content = record
    if isinstance(content, InputError):
        return Row(line, content, {})
    return Row(line, layout.question(content), content if isinstance(content, dict) else {})
