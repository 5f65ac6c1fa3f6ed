"""Reading the accounts' names in a roster: a list of names, or a table with a column of them."""

import io
import re
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from tttdb.classroom.accounts import read_account
from tttdb.errors import InputError, either, quote
from tttdb.notation.files.table import join_quoted, separator_of, split_fields
from tttdb.notation.files.text import encoding_of, split_lines

# The headings that say where the names are, best first.
_HEADINGS = (
    *("account", "accountname", "username", "login", "loginid", "sisloginid", "userid", "netid", "user"),
    *("identifier", "player", "name", "fullname", "studentname", "student", "email", "emailaddress"),
)
_MOST_BYTES = 1 << 20
_COMMENT_OR_RULE = re.compile(r"# |:?-{3,}:?$")
_LONE_REMARK = re.compile(r"#|sep=|```")
_NOBODY = {"total", "grandtotal", "pointspossible", "studenttest"}  # The last two are in a Canvas gradebook.


class _Row(NamedTuple):
    line: int
    fields: list[str]

    @property
    def filled(self) -> list[int]:
        return [at for at, field in enumerate(self.fields) if field]

    @property
    def first(self) -> str:
        return self.fields[self.filled[0]]


def read_roster(stream: io.BufferedIOBase, column: str | None, tell: Callable[[str], None]) -> list[str]:
    """`column` is a heading. `tell` hears of each choice that is made for the user."""
    rows = _read_rows(stream, tell)
    if heading := _find_heading(rows, column):
        header, at = heading
        tell(f"Taking the names from the column {quote(header.fields[at])}, below line {header.line}.")
        rows = _rows_under(header, rows, tell)
    else:
        at = _only_column(rows, column)
    if not rows:
        raise InputError("The roster has no names. Give one a line, or a table with a column `account`.")
    return _read_names(rows, at, tell)


def _read_rows(stream: io.BufferedIOBase, tell: Callable[[str], None]) -> list[_Row]:
    """Without empty rows and comments."""
    data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InputError("The roster is over 1 MiB. Give a file with one name a line.")
    encoding = encoding_of(data)
    if encoding == "cp1252":
        tell("The roster is not UTF-8, so it is read as Windows-1252. Check the accents in the names.")
    text = re.sub(r"\r\n?", "\n", data.decode(encoding)).replace("\ufeff", "").rstrip("\x1a")
    separator, rows = separator_of(text), []
    for line, row in chain.from_iterable(join_quoted(split_lines([text]), separator)):
        if isinstance(row, InputError):
            raise InputError(f"Line {line} of the roster is too long, or runs over several lines. {row}")
        rows.append(_Row(line, [field.strip() for field in split_fields(row, separator)]))
    return [row for row in rows if _is_data(row)]


def _is_data(row: _Row) -> bool:
    if not row.filled or _COMMENT_OR_RULE.match(row.first):
        return False
    return len(row.filled) > 1 or not _LONE_REMARK.match(row.first)


def _key(heading: str) -> str:
    """Alike for `User Names`, `user_name` and `username`."""
    return re.sub(r"[\W_]", "", heading).casefold().removesuffix("s")


def _find_heading(rows: list[_Row], column: str | None) -> tuple[_Row, int] | None:
    """The header, and the place in it of the names."""
    wanted = [_key(heading) for heading in ([column] if column else _HEADINGS)]
    width = max((len(row.filled) for row in rows), default=0)
    for row in rows:
        keys = [_key(field) for field in row.fields]
        if places := [keys.index(key) for key in wanted if key in keys]:
            return row, places[0]
        if not column and len(row.filled) == width > 1:
            break  # The table has begun, so a `Student` further down is somebody's name.
    return None


def _rows_under(header: _Row, rows: list[_Row], tell: Callable[[str], None]) -> list[_Row]:
    kept = []
    for row in rows:
        if row.fields == header.fields:
            continue
        if row.line < header.line or _key(row.first) in _NOBODY:
            tell(f"Passed over line {row.line}: {quote(row.first)}.")
        elif row.filled[-1] >= len(header.fields):
            raise InputError(
                f"Line {row.line} of the roster has more fields than its header. Quote a name with a comma."
            )
        else:
            kept.append(row)
    return kept


def _only_column(rows: list[_Row], column: str | None) -> int:
    """The place of the names in a roster with no known heading."""
    places = {at for row in rows for at in row.filled}
    if rows and (column or len(places) > 1):
        first = either(quote(field) for field in max(rows, key=lambda row: len(row.filled)).fields if field)
        lacking = f"has no column {quote(column)}" if column else "does not say which column has the names"
        raise InputError(
            f"The roster {lacking}. Head it `account`, or give --column a heading such as {first}."
        )
    return min(places, default=0)


def _read_names(rows: list[_Row], at: int, tell: Callable[[str], None]) -> list[str]:
    firsts: dict[str, _Row] = {}
    for row in rows:
        name = _read_name(row, at)
        first = firsts.setdefault(name, row)
        if first.fields != row.fields:
            raise InputError(
                f"Lines {first.line} and {row.line} of the roster both name {name!r}. Change one."
            )
        if first is not row:
            tell(f"Passed over line {row.line}, which repeats line {first.line}.")
    return list(firsts)


def _read_name(row: _Row, at: int) -> str:
    field = row.fields[at] if at < len(row.fields) else ""
    if "\n" in field:
        raise InputError(
            f"The name on line {row.line} of the roster runs over several lines. Check its quotes."
        )
    try:
        return read_account(field)
    except InputError as error:
        raise InputError(f"Line {row.line} of the roster: {error}") from error
