"""Deciding once, from a sample of a file's records, which columns hold the board and what its marks mean.

A layout's fit is how many of the records it reads as boards that can come up. The documented layout stands
unless another fits clearly better. If several fit alike, none is taken.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from tttdb.errors import InputError, either, quote
from tttdb.game.variants import SHAPES
from tttdb.notation.boards import Reading
from tttdb.notation.files import table
from tttdb.notation.files.records import Fields
from tttdb.notation.marks import BLANKS, FEWEST_CELLS, Marks, plain
from tttdb.notation.question import Question, as_cell

_ONE_AND_MINUS_ONE, _ONE_AND_TWO = Marks(x="1", o="-1", blank="0"), Marks(x="1", o="2", blank="0")
_USUAL_MARKS = (_ONE_AND_MINUS_ONE, _ONE_AND_TWO)
_NO_BOARDS = (
    "Found no boards in the file's first rows. "
    "Say where they are with --column NAME, or how they are written with --marks X,O,BLANK."
)
_SURE_FIT = 0.9  # The share of the rows above which the documented layout yields only to a perfect fit.
_GOOD_FIT = 0.8  # The share of the rows that another layout must fit, to be a rival.
_CLEAR_LEAD = 3  # How many more rows it must fit, to win. With a smaller lead the file is unclear.
_VALUES_TRIED = 20  # Of a column, to see whether it holds whole boards.
_LABELS = 4  # How many columns beside a board's may look like cells.
_SPELLED_BLANKS = BLANKS - {""} | {"0"}
_NUMBER = re.compile(r"(?<![0-9.+e-])-?[0-9]")
_LETTER_MARK = re.compile(r"\b[xo]+\b|[xo]_|_[xo]")

Columns = tuple[str, ...]


class FileLayout(NamedTuple):
    columns: Columns  # Empty where the records are not a table's.
    defaults: Question
    turn_column: str | None = None

    def question(self, content: Fields | str) -> Question | InputError:
        """A `variant` or turn column fills in what the defaults leave open."""
        if isinstance(content, str):
            return self.defaults.about(content)
        if (missing := [name for name in self.columns if name not in content]) and not self.defaults.as_moves:
            return InputError(f"The row has no value for column {quote(missing[0])}.")
        cells = [content.get(name, "") for name in self.columns]
        if self._has_numbered_blank and not BLANKS.isdisjoint(map(as_cell, cells)):
            return InputError("A cell is empty, but this table writes its blanks as a number.")
        return self.defaults._replace(
            board=cells[0] if len(cells) == 1 else ",".join([cell.strip() or "_" for cell in cells]),
            variant=self.defaults.variant or content.get("variant", "").strip() or None,
            turn=self.defaults.turn or self.turn(content),
        )

    def read(self, content: Fields | str) -> Reading | None:
        question = self.question(content)
        return question.reading if isinstance(question, Question) else None

    def with_marks(self, marks: Marks) -> "FileLayout":
        return self._replace(defaults=self.defaults._replace(marks=marks))

    @property
    def _has_numbered_blank(self) -> bool:
        marks = self.defaults.marks
        return len(self.columns) > 1 and marks is not None and marks.blank.lstrip("-").isdigit()

    def turn(self, fields: Fields) -> str | None:
        """A number in a column called `turn` counts the turns, unless the sample has shown otherwise."""
        side = as_cell(fields.get(self.turn_column or "turn") or fields.get("to_move", ""))
        if side in BLANKS or (side.isdigit() and not self.turn_column):
            return None
        marks = self.defaults.marks
        return ({marks.x: "x", marks.o: "o"} if marks else {"1": "x", "-1": "o", "2": "o"}).get(side, side)


class Sample:
    """A file's first records: a table's, or else one board's text each."""

    def __init__(self, contents: Sequence[Fields | str], defaults: Question) -> None:
        self._table = [content for content in contents if isinstance(content, dict)]
        self._rows = self._table or contents
        self._names = list(dict.fromkeys(name for fields in self._table for name in fields))
        self._defaults = defaults
        self.notes: list[str] = []  # What the user should hear of the choice.

    def choose(self, columns: str | None, turn_column: str | None) -> FileLayout:
        """The arguments are what the user stated."""
        table.check_width(len(self._names))
        turn = table.stated_columns(turn_column, self._names)[0] if turn_column else None
        documented, others = self._candidates(columns, turn)
        if self._defaults.as_moves:
            return FileLayout(documented or (), self._defaults, turn)
        layout = self._best(documented, others)
        is_obvious = layout.columns in (("board",), tuple(self._names))
        if not columns and not is_obvious and (others or len(layout.columns) == 1):
            self.notes.append(f"Read the board from {_describe(layout.columns)}.")
        layout = layout._replace(turn_column=turn) if turn else self._with_turn_column(layout)
        if not layout.defaults.marks:
            self.notes += [reading.note for reading in self._readings(layout) if reading.note][-1:]
        elif not self._defaults.marks:
            self.notes.append(layout.defaults.marks.note)
        return layout

    def rivals(self, layout: FileLayout) -> list[FileLayout]:
        """The layout with each other way to read its numbers, which later records may prove right."""
        numbers = self._numbers(layout)
        if self._defaults.marks or not numbers:
            return []
        triples = [numbers] if len(numbers) == len(Marks._fields) else list(map(sorted, _USUAL_MARKS))
        own = [layout.defaults.marks] if layout.defaults.marks else _USUAL_MARKS
        layouts = [each for triple in triples for each in self._markings(layout, triple)]
        return [each for each in layouts if each.defaults.marks not in own]

    def begins_with_units(self, layout: FileLayout) -> bool:
        """Whether the first row is dashes that say "no unit", in a table whose blanks look otherwise."""
        if len(layout.columns) < FEWEST_CELLS:
            return False
        first, *rest = ({as_cell(row.get(name, "")) for name in layout.columns} for row in self._table)
        later = set().union(*rest)
        return first == {"-"} and "-" not in later and bool(later & {*_SPELLED_BLANKS, ""})

    def _candidates(self, stated: str | None, turn: str | None) -> tuple[Columns | None, list[Columns]]:
        """The columns that the documented rules give, if any, and the others that could hold the board."""
        if stated or not self._table:
            return tuple(table.stated_columns(stated, self._names) if stated else ()), []
        named = table.named_columns(self._names)
        by_words = [] if named and named[0].isdigit() else named  # Bare numbers may be any column's names.
        if len(named) == 1 or len(by_words) in SHAPES:
            return tuple(named), []

        values: dict[str, list[str]] = {name: [] for name in self._names}
        for fields in self._table:
            for name, value in fields.items():
                values[name].append(value)
        wholes: list[Columns] = [(name,) for name in values if self._holds_boards(values[name])]
        cells = self._cell_columns({name: values[name] for name in values if name != turn})
        if by_words or len(cells) in SHAPES:
            runs = [tuple(name for name in by_words or cells if name in cells)]
        else:
            runs = [tuple(run) for are_cells, run in groupby(self._names, cells.__contains__) if are_cells]
        windows = [window for run in runs for window in _windows(run)]
        if len(wholes) == 1:
            has_cells = windows and any(map(any, cells.values()))
            if not has_cells or self._boards(wholes[0]) in map(self._boards, windows):
                return wholes[0], []
        if not wholes:
            _refuse_other_forms(values, len(cells), bool(windows))
        usual = runs + [run[:-1] for run in runs]  # The last column may be a class.
        documented = max(filter(usual.__contains__, windows), key=len, default=None)
        return documented, [columns for columns in wholes + windows if columns != documented]

    def _holds_boards(self, column: list[str]) -> bool:
        return _mostly(self._defaults.resembles_board, column[:_VALUES_TRIED])

    def _cell_columns(self, values: dict[str, list[str]]) -> dict[str, list[str]]:
        """Those that could each be one cell. Where blanks are spelled out, an empty column is padding."""
        found = {}
        for name in filter(table.may_be_cell, values):
            cells = list(map(as_cell, values[name]))
            if not _is_index(cells) and _mostly(self._defaults.is_mark, cells):
                found[name] = cells
        spells_blanks = any(map(_SPELLED_BLANKS.intersection, found.values()))
        return {name: cells for name, cells in found.items() if any(cells) or not spells_blanks}

    def _best(self, documented: Columns | None, others: list[Columns]) -> FileLayout:
        size = len(self._rows)
        usual = None if documented is None else self._with_usual_marks(FileLayout(documented, self._defaults))
        fit = len(self._readings(usual)) if usual else 0
        if usual and (fit == size or (size == 1 and self._is_meant(usual))):
            return usual

        needed = size if fit > _SURE_FIT * size else max(_GOOD_FIT * size, fit + 1)
        if not usual and len(others) == 1:
            needed = 1
        fits: dict[FileLayout, int] = {}
        for columns in others if documented is None else [documented, *others]:
            layout = FileLayout(columns, self._defaults)
            fits |= {each: self._fit(each, needed) for each in self._markings(layout, self._numbers(layout))}
        lead = max(fits.values(), default=0)
        leaders = [layout for layout in fits if fits[layout] == lead >= needed]
        if len(leaders) == 1 and (not fit or lead - fit >= _CLEAR_LEAD):
            return leaders[0]
        if leaders:
            raise self._unclear([usual, *leaders] if usual and fit else leaders)
        if usual and (fit or self._is_meant(usual)):
            return usual
        raise InputError(_NO_BOARDS)

    def _with_turn_column(self, layout: FileLayout) -> FileLayout:
        """Any name but `turn` or `to_move` may mean who moved last, so the boards must bear it out."""
        names = list(filter(table.TURN_NAMES.fullmatch, self._names))
        if self._defaults.turn or not names or any(map(layout.turn, self._table)):
            return layout
        needed = _SURE_FIT * len(self._readings(layout))
        for name in sorted(names, key=len, reverse=True):
            found = layout._replace(turn_column=name)
            may_count_turns = name == "turn" and len(self._rows) <= _CLEAR_LEAD
            if not may_count_turns and any(map(found.turn, self._table)) and self._fit(found, needed):
                self.notes.append(f"Read the side to move from column {quote(name)}.")
                return found
        if doubtful := [name for name in names if name not in ("turn", "to_move")]:
            self.notes.append(f"Passed over column {quote(doubtful[0])}: it is not the side to move.")
        return layout

    def _fit(self, layout: FileLayout, needed: float) -> int:
        """0 as soon as it cannot reach what is needed."""
        fit = len(self._rows)
        for row in self._rows:
            fit -= not layout.read(row)
            if fit < needed:
                return 0
        return fit

    def _readings(self, layout: FileLayout) -> list[Reading]:
        return list(filter(None, map(layout.read, self._rows)))

    def _boards(self, columns: Columns) -> list[str]:
        return [reading.board for reading in self._readings(FileLayout(columns, self._defaults))]

    def _texts(self, layout: FileLayout) -> list[str]:
        """The boards as they are written, good or bad."""
        return [each.board for each in map(layout.question, self._rows) if isinstance(each, Question)]

    def _is_meant(self, layout: FileLayout) -> bool:
        """Whether rows that cannot be read are still bad boards, each worth a message of its own."""
        if len(self._rows) > 1 and self._numbers(layout):
            return False
        texts = self._texts(layout)
        return not texts or any(map(self._defaults.is_meant_as_board, texts))

    def _numbers(self, layout: FileLayout) -> list[str]:
        """The numbers that most of the boards are written in, if they are and no marks were stated."""
        texts = [text for text in map(plain, self._texts(layout)) if not _LETTER_MARK.search(text)]
        if self._defaults.marks or len(texts) <= len(self._rows) / 2:
            return []
        return sorted({number for text in texts for number in _NUMBER.findall(text)})

    def _with_usual_marks(self, layout: FileLayout) -> FileLayout:
        """A table keeps to one set of marks. Lines may each have their own."""
        numbers = self._numbers(layout) if layout.columns else []
        return next((layout.with_marks(marks) for marks in _USUAL_MARKS if sorted(marks) == numbers), layout)

    def _markings(self, layout: FileLayout, numbers: list[str]) -> list[FileLayout]:
        """With each of three numbers as the blank. Of the other two, x more often began, or else it is 1."""
        if len(numbers) != len(Marks._fields):
            return [layout]
        layouts = []
        for blank in numbers:
            x, o = sorted((number for number in numbers if number != blank), key=lambda number: number != "1")
            marked = layout.with_marks(Marks(x, o, blank))
            if Marks(x, o, blank) not in _USUAL_MARKS and self._o_began_more_often(marked):
                marked = layout.with_marks(Marks(o, x, blank))
            layouts.append(marked)
        return layouts

    def _o_began_more_often(self, layout: FileLayout) -> bool:
        """A board with as many x as o does not tell that x began. A poor fit is not read to its end."""
        readings = self._readings(layout) if self._fit(layout, _GOOD_FIT * len(self._rows)) else []
        x_began = sum(not swapped and variant.turn(board) == "o" for variant, board, swapped, _ in readings)
        return sum(reading.swapped for reading in readings) > x_began

    def _unclear(self, layouts: list[FileLayout]) -> InputError:
        options = []
        for layout in layouts:
            marks = layout.defaults.marks
            if len({each.columns for each in layouts}) == 1:
                usual = _ONE_AND_TWO if "2" in self._numbers(layout) else _ONE_AND_MINUS_ONE
                options.append(f"--marks {marks or usual}")
                continue
            first, last = (self._names.index(name) + 1 for name in (layout.columns[0], layout.columns[-1]))
            columns = quote(layout.columns[0]) if first == last else f"{first}-{last}"
            options.append(f"--column {columns} --marks {marks}" if marks else f"--column {columns}")
        return InputError(f"The file reads in more than one way. Say which: {either(options, 4)}.")


def _mostly(is_true: Callable[[str], bool], column: list[str]) -> bool:
    return sum(map(is_true, column)) >= len(column) / 2


def _is_index(cells: list[str]) -> bool:
    """Three rows or fewer may be cells that happen to count up."""
    countings = (list(map(str, range(first, first + len(cells)))) for first in (0, 1))
    return len(cells) > 3 and cells in countings


def _windows(run: Columns) -> list[Columns]:
    """Each stretch that is as long as some board, and leaves out no more than a few labels."""
    sizes = [size for size in SHAPES if size + _LABELS >= len(run)]
    return [run[start : start + size] for size in sizes for start in range(len(run) - size + 1)]


def _describe(columns: Columns) -> str:
    first, last = (name if name.isdigit() else quote(name) for name in (columns[0], columns[-1]))
    return f"column {first}" if len(columns) == 1 else f"columns {first} to {last}"


def _refuse_other_forms(values: dict[str, list[str]], cells: int, has_windows: bool) -> None:
    if not has_windows and (moves := table.move_columns(list(values))):
        stem = quote(moves[0].rstrip("0123456789-_ "))
        raise InputError(f"The file lists moves. Add --moves {stem}, and --zero-based if cells count from 0.")
    flags = sum(set(map(as_cell, column)) <= {"0", "1", "true", "false"} for column in values.values())
    if flags >= max(2 * FEWEST_CELLS, cells - 2) and cells not in SHAPES and cells - 1 not in SHAPES:
        raise InputError("The cells are one-hot. Give one column for each cell, or a column of boards.")
