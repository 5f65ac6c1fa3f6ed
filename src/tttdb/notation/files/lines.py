"""Streaming a text file's lines, whatever its encoding and line ends."""

import codecs
import io
import select
from collections.abc import Iterable, Iterator

from tttdb.errors import InputError

LONGEST_LINE = 4096
_ENDLESS_LINE = 1 << 27  # Characters to skip, looking for the end of a long line, before giving up.
_PAUSE = 0.2  # Seconds of silence, after which a pipe's writer is taken to be waiting for its answers.
_READ_BYTES = 1 << 15
_SIGNATURE_BYTES = 4  # Enough to tell a file's encoding or kind.
_ARCHIVES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # How zip, xls and gzip files begin.

NumberedLine = tuple[int, str | None]  # None stands for a line that is too long.


def read_lines(texts: Iterable[str]) -> Iterator[list[NumberedLine]]:
    """Lists of the lines that have arrived, so that a program at the other end of a pipe need not wait."""
    number, partial, skipped = 1, "", 0
    for text in texts:
        *whole, partial = (partial + text).split("\n")
        lines: list[NumberedLine] = []
        for line in whole:
            if not skipped:
                lines.append((number, line if len(line) <= LONGEST_LINE else None))
            number, skipped = number + 1, 0
        if skipped or len(partial) > LONGEST_LINE:
            if not skipped:
                lines.append((number, None))
            skipped, partial = skipped + len(partial), ""
        yield lines
        if skipped > _ENDLESS_LINE:
            raise InputError(f"Line {number} does not seem to end. Give a text file with one board a line.")
    if partial:
        yield [(number, partial)]


def has_paused(stream: io.BufferedIOBase) -> bool:
    try:
        return not select.select([stream], [], [], _PAUSE)[0]
    except (OSError, ValueError):  # It is in memory, or this system cannot watch it.
        return not stream.seekable()


def decode(stream: io.BufferedIOBase) -> Iterator[str]:
    """The text, piece by piece as it arrives."""
    data = b""
    while len(data) < _SIGNATURE_BYTES and (more := stream.read1(_READ_BYTES)):
        data += more
    make_decoder = codecs.getincrementaldecoder(_encoding(data[:_SIGNATURE_BYTES]))
    decoder = io.IncrementalNewlineDecoder(make_decoder("replace"), translate=True)
    while data:
        yield decoder.decode(data)
        data = stream.read1(_READ_BYTES)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if start.startswith(_ARCHIVES):
        raise InputError("That is a workbook or an archive. Save it as CSV, or unpack it.")
    match [byte == 0 for byte in start[:2]]:  # In UTF-16, one of an ASCII character's bytes is zero.
        case [False, True]:
            return "utf-16-le"
        case [True, False]:
            return "utf-16-be"
    return "utf-8-sig"
