"""The ways in which games ask for a cell."""

from itertools import product

Numbering = tuple[str, ...]  # What to type for each cell. Two prompts take two lines.


def _by_place(form: str, rows: str, columns: str) -> Numbering:
    return tuple(form.format(row=row, column=column) for row, column in product(rows, columns))


_PAIRS = ("{row}\n{column}", "{row} {column}", "{row},{column}", "{row}, {column}", "{row}{column}")
_COLUMN_FIRST = ("{column}\n{row}", "{column} {row}", "{column},{row}")

# The commonest first, since each one that is tried costs a process.
NUMBERINGS: list[Numbering] = [
    tuple("123456789"),
    tuple("012345678"),
    tuple("789456123"),
    *(_by_place(form, digits, digits) for form in _PAIRS + _COLUMN_FIRST for digits in ("012", "123")),
    *(_by_place("{row}{column}", letters, "123") for letters in ("abc", "ABC")),
    *(_by_place("{column}{row}", "123", letters) for letters in ("abc", "ABC")),
]
