"""Where an export goes."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tttdb.errors import Error


@contextmanager
def open_output(path: str | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears whole or not at all."""
    if path is None or path == "-":
        yield sys.stdout
        return
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe must not be replaced.
            with Path(path).open("w", encoding="utf-8", newline="") as out:
                yield out
        else:
            with _replacing(Path(path).resolve()) as out:
                yield out
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    partial = target.with_name(f".tttdb-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("x", encoding="utf-8", newline="") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
