"""The records of a text file: one board a line, drawn grids, or the rows of a CSV or ARFF table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from tttdb.errors import InputError
from tttdb.game.variants import SHAPES
from tttdb.notation.files import table
from tttdb.notation.files.text import LONGEST_LINE, SAMPLE, Line, take_sample
from tttdb.notation.marks import FEWEST_CELLS, FEWEST_ROWS, plain
from tttdb.notation.question import Question
from tttdb.notation.spelling import LONGEST_TEXT, TOO_LONG

Fields = dict[str, str]

_TOP_LINES = 22  # Twenty titles, the header and the first row.
_GRID_LINES = 40  # How many lines a drawn grid may have.
_ARFF_DATA = "@data"  # The last line of its header. In the rows below, `?` is a missing value.
_WIDTHS = {width for _, width in SHAPES.values()}
_NOT_DATA = re.compile(r"# |```|sep=|%|@|\|( ?:?-{3,}:? ?\|)+ *$")
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")
_SIDE_BY_SIDE = re.compile(r" *(\S(\|\S){2,4} +)+\S(\|\S){2,4} *$")
_BARE_LIST = re.compile(r'\s*\(|[^"]*\[')  # Its commas part no fields.
_OPEN_FIELD = re.compile(r'^([^"]*[,;\t])?"[^"]+$')
_GAP = re.compile(r"```.*|(> *)?[0-9]([ ,]+[0-9]|[0-9])?")  # A fence, or a move that was typed in a log.


class Record(NamedTuple):
    line: int
    content: Fields | str | InputError  # A table's fields, or else the text of one board.


@dataclass
class TextReader:
    defaults: Question
    columns: str | None  # As `--column` states them.
    file_format: str | None
    tell: Callable[[str], None]

    def read(self, batches: Iterator[list[Line]], has_paused: Callable[[], bool]) -> Iterator[list[Record]]:
        def can_stop(lines: list[Line]) -> bool:
            may_never_end = len(lines[-1].text) > LONGEST_LINE
            return may_never_end or (has_paused() and self._shows_format(lines))

        head = take_sample(batches, can_stop)
        if sum(bool(_SIDE_BY_SIDE.match(text)) for _, text in head[:_TOP_LINES]) >= FEWEST_ROWS:
            raise InputError("Grids side by side are not read. Put each below the last.")
        if self.file_format == "grids" or (not self.file_format and self._has_grids(head[:SAMPLE])):
            return self._read_grids(chain([head], batches))
        if attributes := ["".join(found.groups("")) for _, text in head if (found := _ATTRIBUTE.match(text))]:
            return self._read_table(chain([head], batches), ",", attributes, _ARFF_DATA)

        written = [line for line in head[:SAMPLE] if not _is_skipped(line.text)]
        header, heading = self._find_heading(written[:_TOP_LINES])
        body = chain([[line for line in head if line.number not in heading]], batches)
        if header and self.file_format != "lines" and (len(_fields(header)) > 1 or self.columns):
            return self._read_table(body, _separator(header), _fields(header), header)
        if not header and (shape := self._table_shape([text for at, text in written if at not in heading])):
            separator, width = shape
            return self._read_table(body, separator, [str(at + 1) for at in range(width)], header=None)
        return (self._line_records(line for line in lines if line.text != header) for lines in body)

    def _shows_format(self, lines: list[Line]) -> bool:
        """Whether a whole record has come. A few cells with no header above may be a grid's first row."""
        rows = [text for _, text in lines if self._is_row(text)]
        if rows and any(self._names_columns(text) for _, text in lines):
            return True
        lengths = [len(part) for fields in map(_fields, rows) for part in (fields, *fields)]
        is_wider_than_a_grid = max(lengths, default=0) > max(_WIDTHS)
        return is_wider_than_a_grid or any(map(self._is_whole_board, rows)) or self._has_grids(lines)

    def _find_heading(self, top: list[Line]) -> tuple[str | None, set[int]]:
        """The header, and the numbers of its line and the titles'. A bad row among them is still reported."""
        above, first_row = [], None
        for line in top:
            if not self._is_row(line.text):
                above.append(line)
            elif not re.fullmatch(r"[\w.-]+", line.text) or self.defaults.about(line.text).reading:
                first_row = line  # A lone bad board says nothing of where the rows begin.
                break
        headers = [line for line in above if self._names_columns(line.text)][-1:]
        if first_row and len(_fields(first_row.text)) == 1:  # Then `My boards` is a title.
            headers = [line for line in headers if _separator(line.text) != " "]
        if not headers and first_row:
            headers = [line for line in above if _count_names(line.text, first_row.text) > 1]
        elif not headers and top == above and len(top) == 1 and _is_lone_header(top[0].text):
            headers = top
        if headers:
            header = max(headers, key=lambda line: sum(map(bool, _fields(line.text))))
            return header.text, {at for at, _ in above if at <= header.number}
        start = min((line.number for line in top if line not in above), default=0)
        if titles := [at for at, _ in above if at < start]:
            self.tell(f"Passed over line {', '.join(map(str, titles))}: no board is there.")
        return None, set(titles)

    def _names_columns(self, text: str) -> bool:
        """Whether the line names a board, its cells or a game's moves."""
        names = table.unique_names(_fields(text))
        if self.columns and not self.columns[0].isdigit() and self.columns.lower().split(",")[0] in names:
            return True
        is_board = {"x", "o"} & set(names) or any(re.match(r"\S{1,2} \(", name) for name in names)
        return not is_board and bool(table.named_columns(names) or table.move_columns(names))

    def _is_row(self, text: str) -> bool:
        """Whether it is data, rather than a title or a header."""
        if _is_skipped(text) or self._names_columns(text):
            return False
        fields = [field for field in _fields(text) if field.strip()]
        marks = sum(map(self.defaults.is_mark, fields))
        fewest = FEWEST_CELLS if _separator(text) == " " else FEWEST_ROWS  # A title has spaces too.
        if marks >= max(fewest, len(fields) / 2):
            return True
        if text.count('"') % 2 or any(map(self.defaults.resembles_board, fields)):
            return True
        if len(text) > LONGEST_TEXT:
            return len(fields) < 2
        is_padded_title = not marks and len(_fields(text)) >= FEWEST_CELLS
        return not is_padded_title and self.defaults.is_meant_as_board(text)

    def _table_shape(self, rows: list[str]) -> tuple[str, int] | None:
        """Lines are a table if two in three have the same fields, and these are cells or hold a board."""
        if not rows or self.file_format == "lines":
            return None
        shapes = Counter((_separator(row), len(_fields(row))) for row in rows)
        [((separator, width), alike)] = shapes.most_common(1)
        if self.columns or self.file_format == "table":
            return separator, width
        if alike * 3 < len(rows) * 2 or width == 1 or _BARE_LIST.match(rows[0]):
            return None
        fields = {field for row in rows[:_TOP_LINES] for field in table.split_fields(row, separator)}
        slashes_part_rows = any(re.fullmatch(r"\S{0,2}/\S{0,2}", field) for field in fields)
        has_cells = width >= FEWEST_CELLS and not slashes_part_rows
        has_boards = separator != " " and any(map(self.defaults.resembles_board, fields))
        return (separator, width) if has_cells or has_boards else None

    def _read_table(
        self, batches: Iterable[list[Line]], separator: str, headings: list[str], header: str | None
    ) -> Iterator[list[Record]]:
        table.check_width(len(headings))
        names, width = table.unique_names(headings), len(headings)
        fewest = max(map(names.index, table.named_columns(names)[: max(SHAPES)]), default=0) + 1

        def content(text: str) -> Fields | str | InputError:
            fields = table.split_fields(text, separator)
            count = len(fields)
            is_another_kind = abs(count - width) > 1 or count == 1  # Of spelling or size; it is not damaged.
            if not header and count != width and (is_another_kind or {count, width} <= SHAPES.keys()):
                return self._board_in(text)
            if count < (fewest if header else width) or any(map(str.strip, fields[width:])):
                others = "the header has" if header else "the others have"
                return InputError(f"The row has {count} fields, and {others} {width}.")
            missing = "?" if header == _ARFF_DATA else None
            return {name: each for name, each in zip(names, fields, strict=False) if each.strip() != missing}

        for rows in table.join_quoted(batches, separator):
            yield [
                Record(at, row if isinstance(row, InputError) else content(row))
                for at, row in rows
                if isinstance(row, InputError) or not (row == header or _is_skipped(row))
            ]

    def _line_records(self, lines: Iterable[Line]) -> list[Record]:
        return [Record(at, self._board_in(text)) for at, text in lines if not _is_skipped(text)]

    def _board_in(self, text: str) -> str | InputError:
        """A line on its own, less any labels beside its board."""
        if len(text) > LONGEST_TEXT:
            return InputError(TOO_LONG)
        if _BARE_LIST.match(text) or table.separator_of(text) not in text:
            return text
        fields = _fields(text)
        if len(boards := list(filter(self.defaults.resembles_board, fields))) == 1:
            return boards[0]
        cells = [field for field in fields if len(field) < 2 or self.defaults.is_mark(field)]
        return ",".join(cells) if len(fields) > len(cells) and len(cells) in SHAPES else text

    def _has_grids(self, lines: list[Line]) -> bool:
        if any(_OPEN_FIELD.search(text) for _, text in lines):
            return False  # Any grid is inside a table's field.
        blocks = list(chain.from_iterable(self._blocks([lines])))
        grids = [block for block in blocks if self._is_grid(block)]
        others = (text for block in blocks if block not in grids for _, text in block)
        return bool(grids) and len(grids) >= sum(map(self._is_whole_board, others))

    def _read_grids(self, batches: Iterable[list[Line]]) -> Iterator[list[Record]]:
        for blocks in self._blocks(batches):
            yield [record for block in blocks for record in self._block_records(block)]

    def _blocks(self, batches: Iterable[list[Line]]) -> Iterator[list[list[Line]]]:
        """A block ends at an empty line, or where prose parts two grids. That prose belongs to neither."""
        block: list[Line] = []
        end_of_rows = 0
        for lines in chain(batches, [[Line(0, "")]]):
            blocks = []
            for line in lines:
                is_gap = _GAP.fullmatch(line.text) or not (line.text.strip() or len(line.text) in _WIDTHS)
                is_row = not is_gap and not self._is_prose(line.text)
                if is_gap or len(block) > _GRID_LINES or (is_row and 0 < end_of_rows < len(block)):
                    blocks.append(block[:end_of_rows] if is_row and end_of_rows else block)
                    block, end_of_rows = [], 0
                if not is_gap:
                    block.append(line)
                    end_of_rows = len(block) if is_row else end_of_rows
                    if not end_of_rows:
                        del block[:-FEWEST_ROWS]  # Only the nearest prose can be a caption.
            yield blocks

    def _block_records(self, block: list[Line]) -> list[Record]:
        """A block is one grid, however bad, unless it is prose or its lines are boards of their own."""
        rows = [line for line in block if not self._is_prose(line.text)]
        if not self._is_grid(block) and any(self._is_whole_board(text) for _, text in rows):
            return self._line_records(rows)
        if not any(text.strip(" -=*#+~") for _, text in rows) and len(rows) < FEWEST_ROWS:
            return []
        return [Record(block[0].number, "\n".join(text for _, text in block))]

    def _is_prose(self, text: str) -> bool:
        """Whether it has a word, and is no labelled row, part of a list, or board."""
        letters = "xobe" + "".join(self.defaults.marks or ())
        words = [word for word in re.findall("[a-z]{2,}", plain(text)) if word.strip(letters)]
        if all(map(self.defaults.is_mark, words)):
            return False
        is_row = re.match(r"(?i)\W*row ?[0-9]", text) or text.count("[") != text.count("]")
        return not is_row and not self._is_whole_board(text)

    def _is_grid(self, block: list[Line]) -> bool:
        drawing = "\n".join(text for _, text in block)
        return len(block) >= FEWEST_ROWS and bool(self.defaults.cells_of(drawing))

    def _is_whole_board(self, text: str) -> bool:
        """An empty one does not count: it may be a rule, or a list of the free cells."""
        return len(text) >= FEWEST_CELLS and bool(self.defaults.cells_of(text).strip("_"))


def _is_skipped(text: str) -> bool:
    """Whether it is empty, a comment, a declaration or a Markdown rule."""
    return not text.strip(table.SEPARATORS + ' "\u00a0\x1a') or bool(_NOT_DATA.match(text))


def _separator(text: str) -> str:
    separator = table.separator_of(text)
    unquoted = re.sub(r'"[^"]*"', "", text)
    return " " if separator not in unquoted and " " in unquoted.strip() else separator


def _fields(text: str) -> list[str]:
    return table.split_fields(text, _separator(text))


def _is_lone_header(text: str) -> bool:
    """With no row below to fit, a header is known by a usual name, such as `id` or `move`."""
    return _count_names(text, text) > 1 and not all(map(table.may_be_cell, _fields(text.lower())))


def _count_names(text: str, row: str) -> int:
    """How many of the row's fields the line names. One with a number in it is a bad row, and names none."""
    names, separator = _fields(text), _separator(text)
    fits = separator != " " and (len(names) == len(table.split_fields(row, separator)) or row.count('"') % 2)
    return sum(map(bool, names)) if fits and not any(name.strip().isdigit() for name in names) else 0
