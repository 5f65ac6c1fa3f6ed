"""Deciding once, from a file's first rows, which layout it has.

Each possible layout is tried on those rows, and its fit is how many come out as boards that can come up. The
documented layout stands unless another fits clearly better. If several fit alike, none is taken.
"""

from tttdb.errors import InputError, either, quote
from tttdb.notation.files.candidates import Candidates, find_candidates
from tttdb.notation.files.columns import stated_columns
from tttdb.notation.files.layout import Fields, Layout, Sample
from tttdb.notation.files.markings import (
    nearest_usual_marks,
    numbers_used,
    possible_markings,
    with_usual_marks,
)
from tttdb.notation.files.records import Record, is_meant_as_board
from tttdb.notation.question import Question

_SURE_FIT = 0.9  # The share of the rows above which the documented layout stands at once.
_GOOD_FIT = 0.8  # The share of the rows that another layout must fit, to be a rival.
_CLEAR_LEAD = 3  # How many more rows it must fit, to win. With a smaller lead the file is unclear.
_OPTIONS_NAMED = 4


def choose_layout(records: list[Record], defaults: Question, stated: str | None) -> tuple[Layout, list[str]]:
    """The layout, and what to tell the user of it."""
    table = [content for _, content in records if isinstance(content, dict)]
    sample: Sample = table or [content for _, content in records if isinstance(content, str)]
    if not sample:
        return Layout((), defaults), []
    names = list(dict.fromkeys(name for fields in table for name in fields))
    candidates = _candidates(names, table, defaults, stated)
    if defaults.as_moves:
        return Layout(tuple(candidates.documented or ()), defaults), []

    layout = _best(candidates, defaults, sample, names)
    notes = [] if stated else _notes_on_columns(layout.columns, candidates, names)
    if not defaults.marks:
        notes += _notes_on_marks(layout, sample)
    return layout, notes


def _candidates(names: list[str], table: list[Fields], defaults: Question, stated: str | None) -> Candidates:
    if stated and not table:
        raise InputError(f"No column is {quote(stated)}: the file is not a table.")
    if stated:
        return Candidates(stated_columns(stated, names), [])
    return find_candidates(names, table, defaults) if table else Candidates([], [])


def _best(candidates: Candidates, defaults: Question, sample: Sample, names: list[str]) -> Layout:
    others = [Layout(tuple(columns), defaults) for columns in candidates.others]
    if candidates.documented is not None:
        return _documented_or_rival(Layout(tuple(candidates.documented), defaults), others, sample, names)
    leaders, lead_fit = _leaders(others, sample)
    is_only_candidate = len(others) == 1
    if lead_fit >= _GOOD_FIT * len(sample) or (lead_fit and is_only_candidate):
        return _the_one(leaders, sample, names)
    raise _no_boards()


def _documented_or_rival(
    documented: Layout, others: list[Layout], sample: Sample, names: list[str]
) -> Layout:
    fit = len(documented.readings(sample))
    is_lone_board = len(sample) == 1 and _is_meant(documented, sample)
    if fit > _SURE_FIT * len(sample) or is_lone_board:
        return with_usual_marks(documented, sample)

    leaders, lead_fit = _leaders([documented, *others], sample)
    if lead_fit > fit and lead_fit >= _GOOD_FIT * len(sample):
        if not fit:
            return _the_one(leaders, sample, names)
        only_states_the_usual = leaders == [documented.with_marks(nearest_usual_marks(documented, sample))]
        if only_states_the_usual or (len(leaders) == 1 and lead_fit - fit >= _CLEAR_LEAD):
            return leaders[0]
        raise _unclear([documented, *leaders], sample, names)

    if fit or _is_meant(documented, sample):
        return with_usual_marks(documented, sample)
    raise _no_boards()


def _leaders(layouts: list[Layout], sample: Sample) -> tuple[list[Layout], int]:
    """With every marking tried, those that fit best, and their fit."""
    marked = [each for layout in layouts for each in possible_markings(layout, sample)]
    fits = {layout: len(layout.readings(sample)) for layout in marked}
    best = max(fits.values(), default=0)
    return [layout for layout, fit in fits.items() if fit == best], best


def _the_one(layouts: list[Layout], sample: Sample, names: list[str]) -> Layout:
    if len(layouts) > 1:
        raise _unclear(layouts, sample, names)
    return layouts[0]


def _is_meant(layout: Layout, sample: Sample) -> bool:
    """Whether rows that cannot be read are still bad boards, each worth a message of its own."""
    has_unexplained_numbers = not layout.defaults.marks and numbers_used(layout, sample)
    if len(sample) > 1 and has_unexplained_numbers:
        return False
    texts = layout.texts(sample)
    return not texts or any(is_meant_as_board(text, layout.defaults) for text in texts)


def _no_boards() -> InputError:
    return InputError(
        "Found no boards in the file's first rows. "
        "Say where they are with --column NAME, or how they are written with --marks X,O,BLANK."
    )


def _unclear(layouts: list[Layout], sample: Sample, names: list[str]) -> InputError:
    if len({layout.columns for layout in layouts}) > 1:
        options = [_options_for(layout, names) for layout in layouts]
    else:
        options = [f"--marks {each.defaults.marks or nearest_usual_marks(each, sample)}" for each in layouts]
    return InputError(f"The file reads in more than one way. Say which: {either(options, _OPTIONS_NAMED)}.")


def _options_for(layout: Layout, names: list[str]) -> str:
    first, last = names.index(layout.columns[0]) + 1, names.index(layout.columns[-1]) + 1
    columns = quote(layout.columns[0]) if first == last else f"{first}-{last}"
    marks = f" --marks {layout.defaults.marks}" if layout.defaults.marks else ""
    return f"--column {columns}{marks}"


def _notes_on_columns(columns: tuple[str, ...], candidates: Candidates, names: list[str]) -> list[str]:
    is_obvious = columns in (("board",), tuple(names))
    was_chosen = candidates.others or len(columns) == 1
    if is_obvious or not was_chosen:
        return []
    first, last = (name if name.isdigit() else quote(name) for name in (columns[0], columns[-1]))
    where = f"column {first}" if len(columns) == 1 else f"columns {first} to {last}"
    return [f"Read the board from {where}."]


def _notes_on_marks(layout: Layout, sample: Sample) -> list[str]:
    if layout.defaults.marks:
        return [layout.defaults.marks.note]
    notes = [reading.note for reading in layout.readings(sample) if reading.note]
    return notes[-1:]
