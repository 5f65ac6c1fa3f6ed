"""`positions` as a data set."""

import csv
import json
from typing import TextIO

from tttdb.game.variants import Variant
from tttdb.tablebase.tablebase import SCANNED_COLUMNS, Tablebase


def write_csv(out: TextIO, tablebase: Tablebase, variant: Variant) -> None:
    """NULL is an empty field."""
    pages, writer = tablebase.scan(variant), csv.writer(out, lineterminator="\n")
    writer.writerow(SCANNED_COLUMNS)
    for page in pages:
        writer.writerows(page)


def write_jsonl(out: TextIO, tablebase: Tablebase, variant: Variant) -> None:
    for page in tablebase.scan(variant):
        out.writelines(json.dumps(dict(zip(SCANNED_COLUMNS, row, strict=True))) + "\n" for row in page)
