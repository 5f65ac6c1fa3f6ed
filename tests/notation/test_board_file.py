import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttdb.errors import InputError
from tttdb.notation.files.boards import read_rows
from tttdb.notation.question import Question

BOARDS = ["xxxoo____", "__x_o____", "x___o___x"]
CELLS = [",".join(board.replace("_", "b")) for board in BOARDS]
UCI_HEADER = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class"
FILES = {
    "one a line": BOARDS,
    "a board column": ["id,board,note", *(f'{n},{board},"a, b"' for n, board in enumerate(BOARDS))],
    "a board column alone": ["board", *BOARDS],
    "boards with a class": [f"{board},positive" for board in BOARDS],
    "cells": CELLS,
    "cells and a class": [f"{cells},positive" for cells in CELLS],
    "cells and a winner": [f"{cells},x" for cells in CELLS],
    "cells under a header": [UCI_HEADER, *(f"{cells},1" for cells in CELLS)],
    "cells between labels": [f"true,{cells},some note" for cells in CELLS],
    "named cells, in another order": [",".join(row.split(",")[::-1]) for row in [UCI_HEADER[:-6], *CELLS]],
    "named cells after an unknown column": ["game," + UCI_HEADER[:-6], *(f"x,{cells}" for cells in CELLS)],
    "named cells before three more columns": [
        "c1,c2,c3,c4,c5,c6,c7,c8,c9,move,score,depth",
        *(f"{cells},1,0,0" for cells in CELLS),
    ],
    "cells under numbers": ["1,2,3,4,5,6,7,8,9", *CELLS],
    "empty cells, after an index": [
        "," + UCI_HEADER,
        *(f"7,{cells.replace('b', '')},true" for cells in CELLS),
    ],
}
CHANGES = {
    "clean": lambda text: text.encode(),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "uprights": lambda text: text.replace(",", "|").encode(),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "capitals": lambda text: text.upper().encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n\n,,,\n")).encode(),
    "trailing separators": lambda text: text.replace("\n", ",,,\n").encode(),
    "quotes": lambda text: "".join(
        '"' + line.replace('"a, b"', "a").replace(",", '","') + '"\n' for line in text.splitlines()
    ).encode(),
}


def read(data, defaults=Question("")):  # noqa: B008
    found = {}
    for rows in read_rows(io.BytesIO(data), defaults):
        for number, row in rows:
            try:
                found[number] = row.read().board if isinstance(row, Question) else f"! {row}"
            except InputError as error:
                found[number] = f"! {error}"
    return found


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("kind", FILES)
def test_every_form_gives_the_same_boards(kind, change):
    assert list(read(CHANGES[change]("\n".join(FILES[kind]) + "\n")).values()) == BOARDS


@pytest.mark.parametrize("kind", ["a board column", "a board column alone", "cells under a header"])
def test_a_title_above_the_header_is_passed_over(kind):
    text = "\n".join(["sep=,", "Endgames, by board size,,", "", *FILES[kind]])
    assert read(text.encode()) == dict(zip([5, 6, 7], BOARDS, strict=True))


@pytest.mark.parametrize("title", ["Boards,,", "Board", "My boards", "=========="])
def test_a_title_is_not_taken_for_the_header(title):
    assert list(read("\n".join([title, *FILES["a board column"]]).encode()).values()) == BOARDS


def test_a_bad_row_above_the_header_is_reported():
    assert [row[0] for row in read(b"xxxooo___\nTitle\nboard\nx________\n").values()] == ["!", "x"]


def test_a_bad_first_row_is_not_taken_for_a_title():
    assert read(b"x_q______\nx________\n") == {
        1: "! 'q' is not a mark. Write x, o, and _ for a blank, as in x___o____.",
        2: "x________",
    }


def test_a_quoted_board_may_span_lines_and_an_open_quote_spoils_one_row():
    rows = read(b'board,n\n"x..\n.o.\n...",1\n"x........,2\n.x.......,3\n')
    assert rows == {2: "x___o____", 5: "! A quote is opened and never closed.", 6: "_x_______"}


def test_a_row_with_too_few_or_too_many_cells_is_refused():
    rows = read(f"{UCI_HEADER}\nx,b,b\n{CELLS[1]},b,b,x\n".encode())
    assert [row[:14] for row in rows.values()] == ["! The row has "] * 2


def test_variant_and_turn_columns_fill_in_for_the_options():
    [[(_, row)]] = filter(None, read_rows(io.BytesIO(b"variant,board,turn\n3x4,b,o\n"), Question("")))
    assert row == ("b", "3x4", "o")


def test_a_long_line_is_refused_before_its_end_is_read():
    stream = io.BytesIO(b"x" * 1_000_000 + b"\nx________\n")
    batches = filter(None, read_rows(stream, Question("")))
    [(number, error)] = next(batches)
    assert (number, "over 4 KiB" in str(error), stream.tell() < 100_000) == (1, True, True)
    assert list(batches) == [[(2, Question("x________"))]]


@given(
    st.lists(st.sampled_from([*b'x o _ , " ; | \xff \x00 board x________'.split(), b"\n", b" "]), max_size=40)
)
def test_any_bytes_give_rows_in_order(pieces):
    numbers = [number for rows in read_rows(io.BytesIO(b"".join(pieces)), Question("")) for number, _ in rows]
    assert numbers == sorted(set(numbers))


def test_a_first_board_with_numbered_blanks_is_not_a_header():
    assert read(b"x,o,3,4,5,6,7,8,9,10,11,12\n") == {1: "xo__________"}


@pytest.mark.parametrize("title", ["Values" + "," * 9, "Cells" + "," * 9 + "Label", "Games,,,,Data,,,,,,"])
def test_a_title_padded_by_a_spreadsheet_is_not_an_empty_board(title):
    assert list(read("\n".join([title, *FILES["cells under a header"]]).encode()).values()) == BOARDS
