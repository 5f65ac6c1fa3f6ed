"""Taking away what surrounds a board's rows: captions, an assignment, a prefix on every row, labels."""

import re

from tttdb.notation.marks import BLANKS, FEWEST_ROWS, is_cell

_FENCE = re.compile(r'(?m)^\s*"""\w*\s*$')  # Backticks have become quotes by now.
_ASSIGNMENT = re.compile(r"\s*(>>> )?(?=[a-z$])(?P<name>[\w$.:<>\[\], ]*?[\w\]>]) *(:=|=(?!=)|:(?![:=])) ?")
_CALL = re.compile(r"^\s*((np|numpy|torch)\.)?(array|tensor|vec!)|dtype=[^)]*")
_MARGIN = re.compile(r" *(?:(?:>+|//+|%+|#+|\*) ?|--? )")
_ROW_LABEL = re.compile(r" *(?:row ?)?([0-9a-e])(?:[:)] ?|\. | |\t|(?=\|))")
_WIDEST_MARGIN = 20
_COUNTS = ("123456789", "0123456789", "abcdefghi")


def undecorated(text: str) -> list[str]:
    """The text without its decoration. There are two texts if a margin may as well be a column of blanks."""
    text = _FENCE.sub("", text.replace("\\r", "").replace("\\n", "\n")).strip("\n")
    lines = text.split("\n")
    rows = [at for at, line in enumerate(lines) if line.strip() and not _is_caption(line)]
    if len(rows) >= FEWEST_ROWS:
        lines = [line for at, line in enumerate(lines) if rows[0] <= at <= rows[-1] or not _is_caption(line)]
    return [_unassigned("\n".join(each)) for each in _without_margin(lines)]


def _is_caption(line: str) -> bool:
    """Such as `Game 2:` or `X to move`. A line of code that opens the board is no caption."""
    words = [word for word in re.findall("[a-z]{3,}", line) if word not in BLANKS]
    return any(set(word) - set("xobe") for word in words) and not re.search(r"[\[{|=]|^ *row ?\d", line)


def _unassigned(text: str) -> str:
    assignment = _ASSIGNMENT.match(text)
    if assignment and _is_variable(assignment["name"]) and not text.startswith("row"):
        text = re.sub(r"\s*;\s*$", "", text[assignment.end() :])
    elif re.match(r"\s*[a-z] ?= ?\S", text):
        text = text.partition("=")[2].strip(" ;")
    return _CALL.sub("", text)


def _is_variable(name: str) -> bool:
    """After its first letter, it has one that is no mark."""
    return not all(map(is_cell, name[1:]))


def _without_margin(lines: list[str]) -> list[list[str]]:
    """A margin quotes each row, or comments it out. Some margins are also ways to write a blank."""
    filled = [line for line in lines if line.strip()]
    margin = _MARGIN.match(_common_start(filled)) if len(filled) >= FEWEST_ROWS else None
    if not margin:
        return [lines]
    inner = [line[margin.end() :] for line in filled]
    sign, rest = margin[0].strip()[0], "".join(inner)
    if sign not in BLANKS:
        return _without_margin(inner)
    if all(line.lstrip().startswith("|") for line in inner):
        is_bordered = all(line.rstrip().endswith("|") for line in inner)
        is_also_a_blank = sign in rest.replace("--", "")
        return [inner] if is_bordered and not is_also_a_blank else [lines]
    spaced_like_cells = all(re.fullmatch(r" *\S{1,2}( +\S{1,2})*\s*", line) for line in filled)
    if margin[0].endswith(" ") and not spaced_like_cells and not rest.lstrip().startswith(","):
        return [inner]
    if sign in rest:
        return [lines]
    has_other_blanks = re.search(r"[-_.*be#?~0-9]", rest)
    return [inner] if has_other_blanks else [inner, lines]


def _common_start(lines: list[str]) -> str:
    start = lines[0][:_WIDEST_MARGIN]
    while not all(line.startswith(start) for line in lines):
        start = start[:-1]
    return start


def unlabelled(text: str) -> tuple[str, bool]:
    """Without the labels of its columns and rows, and whether it had both, which no cells could imitate."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) < FEWEST_ROWS:
        return text, False
    headings = [at for at, line in enumerate(lines) if _counts(re.findall(r"[^\s|,;]", line))]
    heading = next((at for at in headings if at in (0, 1, len(lines) - 1)), None)
    body = [line for at, line in enumerate(lines) if at != heading]
    labels = [label[1] for line in body if (label := _ROW_LABEL.match(line.lstrip("|")))]
    if not (_counts(labels) or _counts(labels[::-1])):
        return "\n".join(body), False
    rows = [_without_label(line) for line in body]
    # Above a column of labels there is a gap, which a first row of cells would not leave.
    has_corner = heading is not None and _indent(lines[heading]) > min(map(_indent, body))
    return "\n".join(rows), has_corner


def _without_label(line: str) -> str:
    label = _ROW_LABEL.match(line.lstrip("|"))
    if not label:
        return line
    rest = line.lstrip("|")[label.end() :]
    if rest.startswith("|") and not rest.rstrip().endswith("|"):
        rest = rest[1:]
    return rest if rest.startswith("|") else " " + rest


def _counts(labels: list[str]) -> bool:
    return len(labels) >= FEWEST_ROWS and any(count.startswith("".join(labels)) for count in _COUNTS)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t|"))
