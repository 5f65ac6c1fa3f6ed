"""Deciding once, from a file's first rows, which columns hold the board and what its numbers mean.

Each possible layout is tried on those rows, and scored by how many come out as boards that can come up. The
documented layout stands unless another fits clearly better. If several fit alike, none is taken.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, permutations
from typing import NamedTuple

from tttdb.errors import InputError, either, quote
from tttdb.game.variants import SHAPES
from tttdb.notation.boards import Reading
from tttdb.notation.files.columns import may_be_cell, move_columns, named_columns, stated_columns
from tttdb.notation.files.records import Record, as_cell, is_meant_as_board
from tttdb.notation.marks import BLANKS, Marks, is_cell, plain
from tttdb.notation.question import Question

_GOOD_FIT = 0.8  # The share of the rows that another layout must fit, to be a rival.
_CLEAR_LEAD = 3  # How many more rows it must fit, to win. With a smaller lead the file is unclear.
_USUAL_MARKS = (Marks("1", "-1", "0"), Marks("1", "2", "0"))
_NUMBER = re.compile(r"(?<![0-9.+e-])-?[0-9]")

_Fields = dict[str, str]


class Layout(NamedTuple):
    columns: tuple[str, ...]  # Empty where the records are not a table's.
    defaults: Question

    def question(self, content: _Fields | str) -> Question | InputError:
        """A `variant` or `turn` column fills in what the defaults leave open."""
        variant, turn = self.defaults.variant, self.defaults.turn
        if isinstance(content, str):
            return self.defaults._replace(board=content)
        if missing := [name for name in self.columns if name not in content]:
            return InputError(f"The row has {len(content)} fields, and none for column {quote(missing[0])}.")
        if len(self.columns) == 1:
            board = content[self.columns[0]]
        elif self._spells_blanks and not all(content[name].strip() for name in self.columns):
            return InputError("A cell is empty, but this table writes its blanks as a number.")
        else:
            board = ",".join([content[name].strip() or "_" for name in self.columns])
        side = content.get("turn") or content.get("to_move", "")
        is_side = (
            side.strip().lower() not in BLANKS and not side.strip().isdigit()
        )  # A number counts the turns.
        return self.defaults._replace(
            board=board,
            variant=variant or content.get("variant", "").strip() or None,
            turn=turn or (side if is_side else None),
        )

    @property
    def _spells_blanks(self) -> bool:
        marks = self.defaults.marks
        return marks is not None and marks.blank.lstrip("-").isdigit()

    def readings(self, sample: Sequence[_Fields | str]) -> list[Reading]:
        found = []
        for question in map(self.question, sample):
            with suppress(InputError):
                found += [question.read()] if isinstance(question, Question) else []
        return found


def choose_layout(records: list[Record], defaults: Question, stated: str | None) -> tuple[Layout, list[str]]:
    """The layout, and what to tell the user of it."""
    table = [record.content for record in records if isinstance(record.content, dict)]
    sample: Sequence[_Fields | str] = table or [
        each.content for each in records if isinstance(each.content, str)
    ]
    names = list(dict.fromkeys(name for fields in table for name in fields))
    if not sample:
        return Layout((), defaults), []
    if stated and not table:
        raise InputError(f"No column is {quote(stated)}: the file is not a table.")
    usual: list[str] | None
    others: list[list[str]]
    if stated:
        usual, others = stated_columns(stated, names), []
    else:
        usual, others = _possible_columns(names, table, defaults) if table else ([], [])
    if defaults.as_moves:
        return Layout(tuple(usual or ()), defaults), []
    documented = None if usual is None else Layout(tuple(usual), defaults)
    layout = _best(documented, [Layout(tuple(columns), defaults) for columns in others], sample, names)

    notes = []
    if (
        not stated
        and layout.columns not in (("board",), tuple(names))
        and (others or len(layout.columns) == 1)
    ):
        notes.append(f"Read the board from {_describe(layout.columns)}.")
    if layout.defaults.marks and not defaults.marks:
        notes.append(layout.defaults.marks.note)
    elif not defaults.marks:
        notes += [reading.note for reading in layout.readings(sample) if reading.note][-1:]
    return layout, notes


def _possible_columns(
    names: list[str], table: list[_Fields], defaults: Question
) -> tuple[list[str] | None, list[list[str]]]:
    """The columns that the documented rules give, if any, and the others that could hold the board."""
    named = named_columns(names)
    if len(named) == 1 or (len(named) in SHAPES and not named[0].isdigit()):
        return named, []
    values = {name: [fields[name] for fields in table if name in fields] for name in names}
    wholes = [[name] for name in names if _holds_boards(values[name][:20], defaults)]
    cells = {name: list(map(as_cell, column)) for name, column in values.items()}
    usable = [name for name in names if _holds_cells(name, cells[name], defaults)]
    if any(cell and cell in BLANKS | {"0"} for name in usable for cell in cells[name]):
        usable = [
            name for name in usable if any(cells[name])
        ]  # Blanks are spelled out, so these are padding.
    if named and not named[0].isdigit():
        runs = [[name for name in named if name in usable]]
    else:
        runs = [list(run) for is_usable, run in groupby(names, usable.__contains__) if is_usable]
        runs = [usable] if len(usable) in SHAPES else runs
    windows = [run[at : at + size] for run in runs for size in SHAPES for at in range(len(run) - size + 1)]
    if len(wholes) == 1 and not (windows and any(any(cells[name]) for name in usable)):
        return wholes[0], []
    if not wholes and not windows and (moves := move_columns(names)):
        stem = quote(moves[0].rstrip("0123456789-_ "))
        raise InputError(f"The file lists moves. Add --moves {stem}, and --zero-based if cells count from 0.")
    # All the cells, or all but a class after them.
    usual = max(
        (window for window in windows if window in [*runs, *(run[:-1] for run in runs)]),
        key=len,
        default=None,
    )
    return usual, [columns for columns in wholes + windows if columns != usual]


def _holds_boards(values: list[str], defaults: Question) -> bool:
    return 2 * sum(len(value) >= 9 and is_meant_as_board(value, defaults) for value in values) >= len(values)


def _holds_cells(name: str, cells: list[str], defaults: Question) -> bool:
    is_index = len(cells) > 3 and cells in ([str(at + start) for at in range(len(cells))] for start in (0, 1))
    marks = [cell for cell in cells if is_cell(cell) or cell in (defaults.marks or ())]
    return may_be_cell(name) and not is_index and 2 * len(marks) >= len(cells)


def _best(
    documented: Layout | None, others: list[Layout], sample: Sequence[_Fields | str], names: list[str]
) -> Layout:
    fit = len(documented.readings(sample)) if documented else 0
    if documented and (fit > 0.9 * len(sample) or (len(sample) == 1 and _is_meant(documented, sample))):
        return _with_usual_marks(documented, sample)
    bases = [documented, *others] if documented else others
    fits = {rival: len(rival.readings(sample)) for base in bases for rival in _markings(base, sample)}
    best = max(fits.values(), default=0)
    rivals = [rival for rival, count in fits.items() if count == best and best > fit]
    if (rivals and best >= _GOOD_FIT * len(sample)) or (rivals and len(bases) == 1 and not documented):
        is_clear = not documented or not fit or best - fit >= _CLEAR_LEAD
        if len(rivals) == 1 and is_clear:
            return rivals[0]
        plausible = [documented, *rivals] if documented and fit else rivals
        options = either(_options(plausible, sample, names), 4)
        raise InputError(f"The file reads in more than one way. Say which: {options}.")
    if documented and (fit or _is_meant(documented, sample)):
        return _with_usual_marks(documented, sample)
    raise InputError(
        "Found no boards in the file's first rows. "
        "Say where they are with --column NAME, or how they are written with --marks X,O,BLANK."
    )


def _is_meant(layout: Layout, sample: Sequence[_Fields | str]) -> bool:
    """Whether rows that cannot be read are still bad boards, each worth a message of its own."""
    if len(sample) > 1 and not layout.defaults.marks and _numbers(layout, sample):
        return False
    texts = _texts(layout, sample)
    return not texts or any(is_meant_as_board(text, layout.defaults) for text in texts)


def _texts(layout: Layout, sample: Sequence[_Fields | str]) -> list[str]:
    return [question.board for question in map(layout.question, sample) if isinstance(question, Question)]


def _numbers(layout: Layout, sample: Sequence[_Fields | str]) -> list[str]:
    """The numbers that most of the boards are written in, if they are."""
    texts = [
        text
        for text in map(plain, _texts(layout, sample))
        if not re.search(r"(?i)\b[xo]+\b|[xo]_|_[xo]", text)
    ]
    numbers = {number for text in texts for number in _NUMBER.findall(text)}
    return sorted(numbers) if 2 * len(texts) > len(sample) else []


def _with_marks(layout: Layout, marks: Marks) -> Layout:
    return layout._replace(defaults=layout.defaults._replace(marks=marks))


def _with_usual_marks(layout: Layout, sample: Sequence[_Fields | str]) -> Layout:
    """A table keeps to one set of marks. Lines may each have their own."""
    if layout.columns and not layout.defaults.marks:
        for marks in _USUAL_MARKS:
            if sorted(marks) == _numbers(layout, sample):
                return _with_marks(layout, marks)
    return layout


def _markings(layout: Layout, sample: Sequence[_Fields | str]) -> Iterator[Layout]:
    """The layout with each number as the blank. Of the other two, x is the one that more often began."""
    numbers = [] if layout.defaults.marks else _numbers(layout, sample)
    if len(numbers) != 3:
        yield layout
        return
    for blank in numbers:
        orders = sorted(permutations(sorted(set(numbers) - {blank})), key=lambda order: order[0] != "1")
        layouts = [_with_marks(layout, Marks(x, o, blank)) for x, o in orders]
        readings = layouts[0].readings(sample)
        o_began = sum(reading.swapped for reading in readings)
        x_began = sum(not each.swapped and each.board.count("x") > each.board.count("o") for each in readings)
        yield (
            layouts[1] if o_began > x_began and layouts[0].defaults.marks not in _USUAL_MARKS else layouts[0]
        )


def _options(layouts: list[Layout], sample: Sequence[_Fields | str], names: list[str]) -> Iterator[str]:
    """For each layout, the options that state it."""
    differ_in_columns = len({layout.columns for layout in layouts}) > 1
    for layout in layouts:
        options = []
        if differ_in_columns:
            first, last = (names.index(layout.columns[at]) + 1 for at in (0, -1))
            options.append(
                f"--column {first}-{last}" if first != last else f"--column {quote(layout.columns[0])}"
            )
        if marks := layout.defaults.marks:
            options.append(f"--marks {marks}")
        elif not differ_in_columns:
            options.append(f"--marks {_USUAL_MARKS['2' in _numbers(layout, sample)]}")
        yield " ".join(options)


def _describe(columns: tuple[str, ...]) -> str:
    first, last = (name if name.isdigit() else quote(name) for name in (columns[0], columns[-1]))
    return f"column {first}" if len(columns) == 1 else f"columns {first} to {last}"
