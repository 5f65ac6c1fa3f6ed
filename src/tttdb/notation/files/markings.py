"""What the numbers may mean, in a file whose boards are written in numbers."""

import re

from tttdb.notation.files.layout import Layout, Sample
from tttdb.notation.marks import Marks, plain

_SIGNED = Marks(x="1", o="-1", blank="0")
_COUNTED = Marks(x="1", o="2", blank="0")
_USUAL_MARKS = (_SIGNED, _COUNTED)
_NUMBER = re.compile(r"(?<![0-9.+e-])-?[0-9]")
_LETTER_MARK = re.compile(r"(?i)\b[xo]+\b|[xo]_|_[xo]")


def numbers_used(layout: Layout, sample: Sample) -> list[str]:
    """The numbers that most of the boards are written in, if they are."""
    texts = [text for text in map(plain, layout.texts(sample)) if not _LETTER_MARK.search(text)]
    if len(texts) <= len(sample) / 2:
        return []
    return sorted({number for text in texts for number in _NUMBER.findall(text)})


def nearest_usual_marks(layout: Layout, sample: Sample) -> Marks:
    return _COUNTED if _COUNTED.o in numbers_used(layout, sample) else _SIGNED


def with_usual_marks(layout: Layout, sample: Sample) -> Layout:
    """A table keeps to one set of marks. Lines may each have their own."""
    if not layout.columns or layout.defaults.marks:
        return layout
    marks = nearest_usual_marks(layout, sample)
    return layout.with_marks(marks) if sorted(marks) == numbers_used(layout, sample) else layout


def possible_markings(layout: Layout, sample: Sample) -> list[Layout]:
    """The layout with each number as the blank, or as it is if there is nothing to choose."""
    numbers = [] if layout.defaults.marks else numbers_used(layout, sample)
    if len(numbers) != len(Marks._fields):
        return [layout]
    return [layout.with_marks(_marks_with_blank(blank, numbers, layout, sample)) for blank in numbers]


def _marks_with_blank(blank: str, numbers: list[str], layout: Layout, sample: Sample) -> Marks:
    """Of the other two numbers, x is the one that more often began. Failing that it is 1, or the first."""
    x, o = (number for number in numbers if number != blank)
    if o == "1":
        x, o = o, x
    marks = Marks(x, o, blank)
    if marks in _USUAL_MARKS or not _o_began_more_often(layout.with_marks(marks), sample):
        return marks
    return Marks(o, x, blank)


def _o_began_more_often(layout: Layout, sample: Sample) -> bool:
    """A board with as many x as o does not tell that x began."""
    readings = layout.readings(sample)
    as_written = [reading.board for reading in readings if not reading.swapped]
    o_began = len(readings) - len(as_written)
    x_began = sum(board.count("x") > board.count("o") for board in as_written)
    return o_began > x_began
