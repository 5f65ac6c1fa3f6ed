"""Streaming the records of JSON and JSON Lines, in bounded memory."""

import json
import re
from collections.abc import Iterable, Iterator

from tttdb.errors import InputError
from tttdb.notation.files.records import Record, is_board
from tttdb.notation.marks import FEWEST_CELLS, is_cell
from tttdb.notation.question import Question

_LARGEST_RECORD = 1 << 16  # Characters. Anything larger must be a collection, and is never decoded whole.
_COMMENTS = r"(?:[\s,]|(?://|#|```).*\n)*"
_OPENING = re.compile(_COMMENTS + r'(\{\s*"|\[\s*\{|\[\s*\[\s*\[|\[ *\n)')
_BETWEEN = re.compile(_COMMENTS + r'("(?:[^"\\\n]|\\.)*"\s*:\s*)?')  # A value's key, if it has one.
_COLLECTION = re.compile(r'\[\s*[\[{"]|\{ *\n')
_LONGEST_BOARD = 200  # Characters.
_DECODER = json.JSONDecoder()

# Where the next step begins, and the record passed on the way.
_Step = tuple[int, dict[str, str] | str | InputError | None]


def is_json(start: str) -> bool:
    """Whether it opens an object or a list of boards. A list of cells is a board, in a file of one a line."""
    if _OPENING.match(start):
        return True
    text = start.lstrip()
    if not text.startswith("["):
        return False
    try:
        first_item, _ = _DECODER.raw_decode(text[1:].lstrip())
        return _holds_a_board([first_item])
    except (ValueError, RecursionError):
        return False


def read_json(texts: Iterable[str]) -> Iterator[list[Record]]:
    scanner = _Scanner()
    for text in texts:
        yield list(scanner.scan(text, is_last=False))
        if scanner.is_broken:
            return
    yield list(scanner.scan("\n", is_last=True))


class _Scanner:
    """Steps into each collection, and decodes the records in it one at a time."""

    def __init__(self) -> None:
        self.is_broken = False
        self._text = ""
        self._line = 1
        self._depth = 0

    def scan(self, more: str, is_last: bool) -> Iterator[Record]:
        text, done = self._text + more, 0
        while not self.is_broken and (between := _BETWEEN.match(text, done)) and between.end() < len(text):
            start = between.end()
            step = self._step(text, start, bool(between[1]), is_last)
            if step is None:
                break
            end, content = step
            if content is not None:
                yield Record(self._line + text.count("\n", done, start), content)
            self._line += text.count("\n", done, end)
            done = end
        self._text = text[done:]
        if is_last and self._depth and not self.is_broken:
            yield Record(self._line, InputError("The JSON ends before its last bracket is closed."))

    def _step(self, text: str, start: int, has_key: bool, is_last: bool) -> _Step | None:
        """None asks for more text."""
        if text[start] in "]}" and self._depth:
            self._depth -= 1
            return start + 1, None
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            return self._step_undecoded(text, start, getattr(error, "pos", start), is_last)
        if not isinstance(value, dict | list) and not text[end:].strip() and not is_last:
            return None  # It may be cut short, or be a key.
        if _is_collection(value):
            return self._step_into(start)
        if has_key and not is_board(Question(_as_text(value))):
            return end, None  # Something that the file says about its list of boards.
        return end, _fields(value) if isinstance(value, dict) else _as_text(value)

    def _step_undecoded(self, text: str, start: int, fault: int, is_last: bool) -> _Step | None:
        """What does not decode may be cut short, or be a collection, or be bad."""
        is_line_open = text.find("\n", fault) < 0
        is_endless = is_line_open and len(text) - start > _LARGEST_RECORD
        if is_line_open and not (is_last or is_endless):
            return None
        opens_collection = not self._depth and _COLLECTION.match(text, start)
        if opens_collection or (is_endless and text[start] in "[{"):
            return self._step_into(start)
        self.is_broken = bool(self._depth) or is_endless
        rest = " The rest of the file is not read." if self.is_broken else ""
        return max(text.find("\n", start), start + 1), InputError(f"That is not valid JSON.{rest}")

    def _step_into(self, bracket: int) -> _Step:
        self._depth += 1
        return bracket + 1, None


def _is_collection(value: object) -> bool:
    if isinstance(value, list):
        return not value or _holds_a_board(value)
    if not isinstance(value, dict) or "board" in value:
        return False
    lists = [each for each in value.values() if isinstance(each, list) and _holds_a_board(each)]
    fields = (_as_text(each)[:_LONGEST_BOARD] for each in value.values())
    return bool(lists) and not any(is_board(Question(field)) for field in fields)


def _holds_a_board(items: list[object]) -> bool:
    return any(isinstance(item, dict) or _count_cells(item) >= FEWEST_CELLS for item in items)


def _count_cells(value: object) -> int:
    if isinstance(value, list):
        return sum(map(_count_cells, value))
    return len(value) if isinstance(value, str) and not is_cell(value.lower()) else 1


def _fields(record: dict[str, object]) -> dict[str, str]:
    """An inner object's fields count as the record's own, unless it has some of the same name."""
    fields: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields = _fields(value) | fields
        else:
            fields[key.lower()] = _as_text(value)
    return fields


def _as_text(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
