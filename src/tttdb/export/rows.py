"""`positions` as a data set."""

import csv
import json
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from tttdb.errors import InputError
from tttdb.game.variants import Notakto, Variant
from tttdb.play.engine import Engine
from tttdb.play.games import POSITION_COLUMNS, scan_positions


def write_csv(out: TextIO, engine: Engine, variant: Variant) -> None:
    """NULL is an empty field."""
    pages, writer = _pages(engine, variant), csv.writer(out, lineterminator="\n")
    writer.writerow(POSITION_COLUMNS)
    for page in pages:
        writer.writerows(page)


def write_jsonl(out: TextIO, engine: Engine, variant: Variant) -> None:
    for page in _pages(engine, variant):
        out.writelines(json.dumps(dict(zip(POSITION_COLUMNS, row, strict=True))) + "\n" for row in page)


def _pages(engine: Engine, variant: Variant) -> Iterator[Sequence[Any]]:
    """Whatever can be refused is refused here, before anything is written."""
    if isinstance(variant, Notakto):
        raise InputError("Notakto has no rows in `positions`. The sql, dot and html formats take it.")
    engine.require(variant)
    return scan_positions(engine.db, variant, engine.progress)
