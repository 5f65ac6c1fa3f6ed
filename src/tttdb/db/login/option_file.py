"""Option files such as ~/.my.cnf, read as the mysql client reads them.

The connector's own reader takes a password's quotes, escapes and comment for a part of it.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from tttdb.errors import InputError, quote

_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "r": "\r", "s": " ", "\\": "\\", '"': '"', "'": "'"}
_BEFORE_COMMENT = re.compile(r"""(?: "(?:\\.|[^"\\])*"? | '(?:\\.|[^'\\])*'? | [^#"'] )*""", re.VERBOSE)


def read_option_file(
    path: Path, groups: Collection[str], included_by: tuple[Path, ...] = ()
) -> Iterator[tuple[str, str]]:
    """The names and values in those groups, in order, so that the last one can win."""
    group = None
    for line in map(str.strip, _text(path).split("\n")):
        if include := re.fullmatch(r"!include(dir)?\s+(.+)", line):
            named = Path(include[2])
            for file in sorted(named.glob("*.cnf")) if include[1] else [named]:
                if file.is_file() and file not in included_by:
                    yield from read_option_file(file, groups, (*included_by, path))
        elif heading := re.match(r"\[(.*?)\]", line):
            group = heading[1].strip().lower()
        elif group in groups and not line.startswith(";"):
            name, equals, value = _BEFORE_COMMENT.findall(line)[0].partition("=")
            name = name.strip().removeprefix("loose-")
            if equals:
                yield name, _unquote(value.strip())
            elif name not in ("", "password"):  # Alone, `password` only tells the client to ask for one.
                yield name, "true"


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "It is not UTF-8"
        raise InputError(f"Cannot read the option file {quote(str(path), 200)}. {reason}.") from None


def _unquote(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), value)
