"""The pipeline from a file's bytes to its rows, each with a question to answer."""

import io
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.variants import SHAPES
from tttdb.notation.files import json
from tttdb.notation.files.layout import FileLayout, Sample
from tttdb.notation.files.records import Record, TextReader
from tttdb.notation.files.text import LONGEST_LINE, SAMPLE, Text, split_lines, take_sample
from tttdb.notation.question import Question


class Row(NamedTuple):
    line: int
    question: Question | InputError
    # A table's fields, by their names in lower case, or by number if it has no header.
    fields: Mapping[str, str]


def read_rows(
    stream: io.BufferedIOBase,
    defaults: Question,
    tell: Callable[[str], None],
    columns: str | None = None,
    file_format: str | None = None,
    turn_column: str | None = None,
) -> Iterator[list[Row]]:
    """Lists of rows as they arrive. `tell` hears what was guessed, before the first of them.

    The last three arguments are `--column`, `--format` and `--turn-column`. A file that fits no layout raises
    one InputError, and so does one whose later rows show that its marks were misread.
    """
    text = Text(stream)
    batches = _read_records(text, TextReader(defaults, columns, file_format, tell))
    for head in batches:
        if not all(isinstance(content, InputError) for _, content in head):
            break
        yield [_row(record, FileLayout((), defaults)) for record in head]  # Bad rows need no layout.
    else:
        return

    head = take_sample(chain([head], batches), lambda first: text.has_paused() and not _may_be_units(first))
    readable = [content for _, content in head[:SAMPLE] if not isinstance(content, InputError)]
    sample = Sample(readable, defaults)
    layout = sample.choose(columns, turn_column)
    for note in sample.notes:
        tell(note)
    if sample.begins_with_units(layout) and isinstance(head[0].content, dict):
        tell(f"Passed over line {head.pop(0).line}: no board is there.")

    sample_first = chain([head[:SAMPLE], head[SAMPLE:]], batches)
    for records in _watch_marks(layout, sample.rivals(layout), sample_first):
        yield [_row(record, layout) for record in records]


def _may_be_units(records: list[Record]) -> bool:
    """Whether all that has come is a row of dashes, even under the labels. Only the next row can tell."""
    fields = records[0].content
    if len(records) > 1 or not isinstance(fields, dict) or len(fields) in SHAPES:
        return False
    return {field.strip() for field in fields.values()} - {""} == {"-"}


def _read_records(text: Text, reader: TextReader) -> Iterator[list[Record]]:
    pieces, start = text.pieces(), ""
    for piece in pieces:
        start += piece
        if start.strip() not in ("", "[", "{") or len(start) > LONGEST_LINE:
            break
    if reader.file_format == "json" or (not reader.file_format and json.OPENING.match(start)):
        return json.JsonReader(reader.defaults).read(chain([start], pieces))
    return reader.read(split_lines(chain([start], pieces)), text.has_paused)


def _row(record: Record, layout: FileLayout) -> Row:
    line, content = record
    if isinstance(content, InputError):
        return Row(line, content, {})
    return Row(line, layout.question(content), content if isinstance(content, dict) else {})


def _watch_marks(
    layout: FileLayout, rivals: list[FileLayout], batches: Iterator[list[Record]]
) -> Iterator[list[Record]]:
    """The first batch, which is the sample, may fit other marks too. This follows those until they fail."""
    has_failed = False
    for batch_number, records in enumerate(batches):
        for line, content in records:
            if not rivals or isinstance(content, InputError):
                continue
            fitting = [rival for rival in rivals if rival.read(content)]
            fits = layout.read(content)
            if fits or fitting:  # A row that is bad in any marks proves nothing.
                rivals, has_failed = fitting, has_failed or not fits
            if fitting and has_failed and batch_number > 0:
                raise InputError(
                    f"By line {line} only other marks fit every row, so the answers so far are void. "
                    f"State the marks, as in --marks {fitting[0].defaults.marks}."
                )
        yield records
