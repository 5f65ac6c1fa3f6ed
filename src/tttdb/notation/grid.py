"""Finding the rows and columns of a bare board, whatever its cells mean."""

import re
from itertools import groupby

from tttdb.game.variants import SHAPES
from tttdb.notation.marks import BLANKS, FEWEST_CELLS, FEWEST_ROWS, is_cell, whole_number

_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([\])}])|([^\s,;\[\](){}'"]+)""")
_HIGHLIGHT = re.compile(r"^[(\[*]\s*(\w+)\s*[)\]*]$")
_FEWEST_RULED_LINES = 2 * FEWEST_ROWS - 1  # The rows, with a rule between each two.
_FEWEST_COLUMNS = min(width for _, width in SHAPES.values())

Grid = list[list[str]]


def find_grids(text: str) -> list[Grid]:
    """There are two if an empty first row may as well be a Markdown table's heading."""
    if re.fullmatch(r"(\s*\[[^][,]?\]){9,}\s*", text):  # [X][ ][O]
        rows = [re.findall(r"\[(.?)\]", line) for line in text.strip().split("\n")]
        return [[[cell.strip() for cell in row] for row in rows]]
    if "|" in text:
        return _drawn(text)
    if re.search(r"[\[({]", text):
        return [_listed(text)]
    return [_without_frame(_typed(text))]


def is_shape(grid: Grid) -> bool:
    """Whether it is one run of as many cells as a board has, or has a board's rows and columns."""
    size = sum(map(len, grid))
    if size not in SHAPES:
        return False
    height, width = SHAPES[size]
    return len(grid) == 1 or list(map(len, grid)) == [width] * height


def _typed(text: str) -> Grid:
    lines = re.split(r"[\n/]", text.strip("\n\"'"))
    if len(lines) >= _FEWEST_RULED_LINES and all(map(_is_rule, lines[1::2])) and not _are_rows_alike(lines):
        lines = lines[::2]
    rows = [row for row in map(_split, lines) if row]
    if re.fullmatch(r"[xo \n/]+", text.strip("\"'")) and sum(map(len, rows)) not in SHAPES:
        # Spaces may be the blanks. On one line, only nine characters are clear enough for that.
        characters = sum(map(len, lines))
        if characters == FEWEST_CELLS or (len(lines) > 1 and characters in SHAPES):
            return [list(line.replace(" ", "_")) for line in lines]
    return rows


def _are_rows_alike(lines: list[str]) -> bool:
    """Whether every other line is a row of blanks, though it looks like a rule."""
    rows = list(map(_split, lines))
    blanks = {cell for row in rows for cell in row if cell in BLANKS}
    spacing = {line.strip().count(" ") for line in lines}
    return is_shape(rows) and len(blanks) == len(spacing) == 1 and all(all(map(is_cell, row)) for row in rows)


def _split(line: str) -> list[str]:
    if not re.search(r"[,;\t]", line.strip(" ")):
        return _cells(line.split())
    fields = [field.strip(" \"'") for field in re.split(r"[,;\t]", line)]
    # An empty field is a blank, unless blanks are spelled out or cells are run together.
    if any(field in BLANKS or len(field) > 2 for field in fields if field):
        while not fields[0]:
            del fields[0]
        while not fields[-1]:
            del fields[-1]
    return _cells(fields)


def _cells(words: list[str]) -> list[str]:
    """A word is one cell, or a run of them."""
    return [cell for word in map(whole_number, words) for cell in ([word] if is_cell(word) else word)]


def _listed(text: str) -> Grid:
    """Lists as Python, JSON and numpy print them."""
    rows: Grid = [[]]
    for single, double, bracket, word in _LIST_ITEM.findall(text):
        if bracket:
            rows.append([])
        else:
            rows[-1] += [cell.strip() for cell in _cells([word or single or double])]
    return [row for row in rows if row]


def _drawn(text: str) -> list[Grid]:
    """A grid with uprights: drawn by hand, by a program, by the mysql client or by tttdb."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        return [_between_uprights(lines)]
    if all(_has_doubled_uprights(line) for line in lines if not _is_rule(line)):
        lines = [line.replace("||", "|") for line in lines]
    grid = _between_uprights(_row_lines(lines))
    rules = [at for at, line in enumerate(lines) if _is_rule(line)]
    if grid and _has_heading(grid, ruled_like_mysql=len(rules) == 3 and rules[0] == 0):
        return [grid[1:]]
    if grid and rules == [1] and not any(grid[0]):
        spells_blanks = any(cell and cell in BLANKS for row in grid for cell in row)
        return [grid[1:]] if spells_blanks and is_shape(grid[1:]) else [grid, grid[1:]]
    return [_without_frame(grid)]


def _has_doubled_uprights(line: str) -> bool:
    """Whether each cell has uprights of its own. Among cells of uneven widths, `||` is a blank."""
    cells = line.strip().strip("|").split("||") if line.strip().startswith("|") else line.split("||")
    widths = set(map(len, cells))
    if len(cells) < _FEWEST_COLUMNS or "|" in "".join(cells) or len(widths) > 1:
        return False
    return min(widths) > 0


def _row_lines(lines: list[str]) -> list[str]:
    """Without the rules, and without the spacer lines that make a row tall."""
    bands = [list(band) for is_rule, band in groupby(lines, _is_rule) if not is_rule]
    written = [[line for line in band if line.strip("| ")] for band in bands]
    if len(bands) >= FEWEST_ROWS and all(len(band) <= 1 for band in written):
        return [(marked or band)[0] for marked, band in zip(written, bands, strict=True)]
    lines = [line for band in bands for line in band]
    if len(lines) >= _FEWEST_RULED_LINES and all(re.fullmatch(r"[-_=| ]+", line) for line in lines[1::2]):
        return lines if is_shape(_between_uprights(lines)) and _one_blank(lines) else lines[::2]
    return lines


def _one_blank(lines: list[str]) -> bool:
    return len({cell for row in _between_uprights(lines) for cell in row if cell in BLANKS}) == 1


def _between_uprights(lines: list[str]) -> Grid:
    rows = [line.split("|") for line in lines]
    insides = [_inside_border(row) for row in rows]
    if rows and all(len(inside) == 1 and len(inside[0]) >= _FEWEST_COLUMNS for inside in insides):
        return _typed("\n".join(inside[0] for inside in insides))  # Uprights on the outside only.
    padded = all(row[0] and row[-1] for row in rows)
    if not padded and all(len(inside) >= _FEWEST_COLUMNS for inside in insides):
        rows = insides
    return [_cells([_HIGHLIGHT.sub(r"\1", cell.strip()) for cell in row]) for row in rows]


def _inside_border(row: list[str]) -> list[str]:
    """Empty if anything is written outside the first and last uprights."""
    return [] if (row[0] + row[-1]).strip() else row[1:-1]


def _is_rule(line: str) -> bool:
    if re.fullmatch(r"[-_=+:\s]+", line):
        return True
    return bool(re.fullmatch(r"[-_=+:|\s]+", line) and re.search(r"--|==|__\|_|:-|-:", line))


def _has_heading(grid: Grid, ruled_like_mysql: bool) -> bool:
    """Whether a first row of 1, 2, 3... names the columns, rather than numbering blank cells."""
    if len(grid) <= FEWEST_ROWS or grid[0] != [str(number + 1) for number in range(len(grid[0]))]:
        return False
    rest = {cell for row in grid[1:] for cell in row}
    if any(cell.isdigit() for cell in rest):
        return False
    return not is_shape(grid) or bool(rest & BLANKS) or ruled_like_mysql


def _without_frame(grid: Grid) -> Grid:
    """A sign that only fills whole rows or columns is a frame, if the blanks look otherwise."""
    blanks = {cell for row in grid for cell in row if cell in BLANKS}
    if len(blanks) < 2 or len(grid) < FEWEST_ROWS:
        return grid
    for sign in sorted(blanks):
        rows = [row for row in grid if set(row) != {sign}]
        if len(set(map(len, rows))) == 1:
            columns = [column for column in zip(*rows, strict=True) if set(column) != {sign}]
            inner = [list(row) for row in zip(*columns, strict=True)]
            if is_shape(inner) and not any(sign in row for row in inner):
                return inner
    return grid
