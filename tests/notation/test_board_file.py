import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.minimax import PLAIN
from tttdb.errors import InputError
from tttdb.notation.files.boards import read_rows
from tttdb.notation.marks import Marks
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


def read(data, defaults=Question(""), columns=None, tell=print, **stated):  # noqa: B008
    found = {}
    for rows in read_rows(io.BytesIO(data), defaults, tell, columns, **stated):
        for number, row, _ in rows:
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
    stream = io.BytesIO(b"variant,board,turn,Move\n3x4,xo..........,o,5\n")
    [[row]] = filter(None, read_rows(stream, Question(""), print))
    assert row.question == Question("xo..........", "3x4", "o")
    assert row.fields["move"] == "5"


def test_a_long_line_is_refused_before_its_end_is_read():
    stream = io.BytesIO(b"x" * 1_000_000 + b"\nx________\n")
    batches = filter(None, read_rows(stream, Question(""), print))
    [(number, error, _)] = next(batches)
    assert (number, "over 10,000 characters" in str(error), stream.tell() < 100_000) == (1, True, True)
    assert list(batches) == [[(2, Question("x________"), {})]]


@given(
    st.lists(
        st.sampled_from([*b'x o _ , " ; | [ ] { } : 1 0 -1 \xff \x00 board x________'.split(), b"\n", b" "]),
        max_size=40,
    )
)
def test_any_bytes_give_rows_in_order(pieces):
    numbers = []
    with suppress(InputError):
        for rows in read_rows(io.BytesIO(b"".join(pieces)), Question(""), print):
            numbers += [row.line for row in rows]
    assert numbers == sorted(numbers)


def test_a_first_board_with_numbered_blanks_is_not_a_header():
    assert read(b"x,o,3,4,5,6,7,8,9,10,11,12\n") == {1: "xo__________"}


@pytest.mark.parametrize("title", ["Values" + "," * 9, "Cells" + "," * 9 + "Label", "Games,,,,Data,,,,,,"])
def test_a_title_padded_by_a_spreadsheet_is_not_an_empty_board(title):
    assert list(read("\n".join([title, *FILES["cells under a header"]]).encode()).values()) == BOARDS


def numbered(board, marks):
    return [marks["xo_".index(cell)] for cell in board]


RECORDS = [{"id": at, "state": list(board), "move": 1} for at, board in enumerate(BOARDS)]
DOCUMENTS = {
    "a title and no header": "\n".join(["Boards from week 3", "", *BOARDS]),
    "a column of another name": "\n".join(["n,cells", *(f'1,"{list(board)}"' for board in BOARDS)]),
    "an id, a board and a move": "\n".join(f"7,{board},5" for board in BOARDS),
    "a move among the cells": "\n".join(["move,p,q,r,s,t,u,v,w,z", *(f"1,{cells}" for cells in CELLS)]),
    "three labels after the cells": "\n".join(
        ["p,q,r,s,t,u,v,w,z,move,player,label", *(f"{cells},1,x,o" for cells in CELLS)]
    ),
    "a Markdown table": "\n".join(["| n | board |", "|---|---|", *(f"| 1 | {board} |" for board in BOARDS)]),
    "mixed spellings": f"{BOARDS[0]}\n{CELLS[1]}\n{numbered(BOARDS[2], [1, 2, 0])}",
    "lists on lines": "\n".join(str(numbered(board, [1, -1, 0])) for board in BOARDS),
    "numbers and a move": "\n".join(" ".join([*numbered(board, ["1", "-1", "0"]), "6"]) for board in BOARDS),
    "decimals": "\n".join(
        " ".join(numbered(board, ["1.00e+00", "-1.00e+00", "0.00e+00"])) for board in BOARDS
    ),
    "ARFF": "\n".join(
        [
            "% A, b",
            "@relation r",
            *(f"@attribute '{name}' {{x,o,b}}" for name in "pqrstuvwz"),
            "@data",
            *CELLS,
        ]
    ),
    "JSON strings": json.dumps(BOARDS),
    "JSON lists": json.dumps([numbered(board, [1, -1, 0]) for board in BOARDS]),
    "JSON rows": json.dumps([[board[:3], board[3:6], board[6:]] for board in BOARDS], indent=1),
    "JSON records": json.dumps(RECORDS, indent=2),
    "JSON under a key": json.dumps({"name": "games", "data": RECORDS, "count": 3}),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON with a last comma": json.dumps(BOARDS, indent=1).replace("\n]", ",\n]"),
    "JSON with last commas in a line": json.dumps(RECORDS).replace("]", ",]").replace("}", ", }"),
    "JSON under ids": json.dumps(
        {"games": {f"g{at}": record for at, record in enumerate(RECORDS)}}, indent=1
    ),
    "a Q-table": json.dumps({"".join(numbered(board, "120")): [0] * 9 for board in BOARDS}, indent=1),
    "a Q-table beside settings": json.dumps(
        {"alpha": 0.1, "q": {board.replace("_", " "): {"3": float("-inf")} for board in BOARDS}}
    ),
    "a Q-table of pairs": json.dumps({str((tuple(numbered(board, [1, -1, 0])), 4)): 0.5 for board in BOARDS}),
    "a board, a turn and the cells": "\n".join(f"{board},x,{','.join(board)}" for board in BOARDS),
    "a row of units": "\n".join([UCI_HEADER, "-," * 9, *(f"{cells},1" for cells in CELLS)]),
    "a log": "".join(
        f"Round begins\n{board[:3]}\n{board[3:6]}\n{board[6:]}\nBot is next\n" for board in BOARDS
    ),
    "grids": "\n\n".join(f"Game 1\n{board[:3]}\n{board[3:6]}\n{board[6:]}" for board in BOARDS),
    "drawn grids": "\n\n".join(
        "\n--+---+--\n".join(" | ".join(board[at : at + 3]) for at in (0, 3, 6)) for board in BOARDS
    ),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_other_formats(kind):
    batches = read_rows(io.BytesIO(DOCUMENTS[kind].encode()), Question(""), print)
    assert [row.question.read().board for rows in batches for row in rows] == BOARDS


@pytest.mark.parametrize("marks", ["1 -1 0", "1 2 0", "1 0 -1", "0 1 -1", "1 0 2", "2 3 1"])
@pytest.mark.parametrize(
    "row", ["{cells}", "{at},{cells}", "{cells},{move}", "{at},{cells},{move}", "[{cells}]"]
)
def test_columns_and_marks_are_found_from_the_first_rows(marks, row):
    boards, notes = sorted(PLAIN.parents())[::149], []
    lines = [
        row.format(at=at, cells=",".join(numbered(board, marks.split())), move=at % 9)
        for at, board in enumerate(boards)
    ]
    assert list(read("\n".join(lines).encode(), tell=notes.append).values()) == boards
    assert notes[-1] == Marks(*marks.split()).note


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a,b\n5.1,setosa\n4.9,setosa\n", "Found no boards"),
        ("before,after\nx________,xo_______\n", "--column 'before' or --column 'after'"),
        (f"{'0,0,1,' * 9}a\n{'1,0,0,' * 9}b\n", "one-hot"),
        ("x|_|_   x|o|_   _|x|_\n" * 3, "side by side"),
        ("[" * 50_000, "nested 50 deep"),
        ('{"note": "' + "a" * 5_000_000, "4 MiB"),
        (",".join("0" * 2001), "2,000 columns"),
        ("move1,move2,move3\n1,4,6\n", "--moves 'move'"),
        ("-1,1,-1,-1,-1,-1,-1,-1,-1\n1,0,-1,-1,1,0,0,1,-1\n", "--marks 1,-1,0 or --marks 1,0,-1"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_file_gets_one_message(text, advice):
    with pytest.raises(InputError, match=advice):
        read(text.encode())


def test_what_is_guessed_can_be_stated():
    assert read(b"before,after\nx________,xo_______\n", columns="After") == {2: "xo_______"}
    assert read(b"1,A,B,.,.,.,.,.,.,.\n", Question("", marks=Marks("a", "b", ".")), "2-10") == {
        1: "xo_______"
    }
    moves = Question("", as_moves=True, zero_based=True)
    assert read(b"MOVE1,MOVE2,MOVE3,won\n1,4,?,no\n", moves, "move") == {2: "_x__o____"}
    assert read(b"id,played\n1,1 4\n", moves, "played") == {2: "_x__o____"}


def test_a_bad_json_line_spoils_only_itself():
    rows = read(b'{"board": "x........"}\n{"board": \n{"board": "xo......."}\n{"board": "xo..x...."}\n')
    assert rows == {1: "x________", 2: "! That is not valid JSON.", 3: "xo_______", 4: "xo__x____"}


@pytest.mark.parametrize(
    "document",
    [RECORDS * 2000, {"games": RECORDS * 2000}, BOARDS * 9000],
    ids=["records", "keyed", "strings"],
)
def test_a_json_array_is_answered_before_its_end_is_read(document):
    stream = io.BytesIO(json.dumps(document).encode())
    batches = filter(None, read_rows(stream, Question(""), print))
    rows = next(batches)
    assert stream.tell() < 200_000 < len(stream.getvalue())
    rows += [row for batch in batches for row in batch]
    assert [row.question.read().board for row in rows[-300:]] == BOARDS * 100
    assert len(rows) in (6000, 27000)


def test_a_bad_first_row_is_not_taken_for_the_header():
    rows = read(b"id,state,move\na,lost,b\n2,x........,5\n3,xo.......,5\n")
    assert [rows[2][0], rows[3], rows[4]] == ["!", "x________", "xo_______"]


def test_a_table_of_numbers_may_have_true_minus_signs_but_no_gaps():
    boards = sorted(PLAIN.parents())[::499]
    lines = [",".join(numbered(board, ["1", "0", "\u22121"])) for board in boards]
    *rows, gap = read("\n".join([*lines, "1,,,,,,,,"]).encode()).values()
    assert (rows, gap[:17]) == (boards, "! A cell is empty")


def test_an_arff_attribute_may_have_an_empty_name():
    assert read(b"@attribute '' numeric\n@attribute board string\n@data\n7,x________\n") == {4: "x________"}


def test_the_usual_marks_are_not_their_own_rival():
    data = b'{"board": [null,1,0,-1,0,0,0,0,0]}\n{"board": [1,0,0,0,-1,0,0,0,1]}\n'
    assert read(data) == {1: "_x_o_____", 2: "x___o___x"}


def questions(text, **stated):
    batches = read_rows(io.BytesIO(text.encode()), Question(""), print, **stated)
    return [row.question for rows in batches for row in rows]


@pytest.mark.parametrize("size", [1, 10_000])
def test_a_json_record_means_the_same_at_any_size(size):
    log = [{"step": step, "said": "thinking"} for step in range(size)]
    record = {"log": log, "history": BOARDS, "board": "xo__________", "turn": "o", "variant": "3x4-misere"}
    assert questions(json.dumps(record)) == [Question("xo__________", "3x4-misere", "o")]


def test_a_large_q_table_is_read_whole():
    boards = sorted(PLAIN.parents())[::5]
    table = {"episodes": 5, "q": {board: [0.0] * 9 for board in boards}, "wins": dict.fromkeys(range(50), 1)}
    assert [question.board for question in questions(json.dumps(table))] == boards


@pytest.mark.parametrize(
    ("table", "stated", "turns"),
    [
        ("board,next_player\nxx_oo____,O\nx________,O", None, ["o", "o"]),
        ("board,whose_turn\n110220000,2\n120000000,1", None, ["o", "x"]),
        ("board,player\nxo_______,o\nx________,x", None, [None, None]),  # It says who moved last.
        ("board,turn\nxo_______,2\nx________,1", None, [None, None]),  # It counts the turns.
        ("board,up\nxx_oo____,o", "Up", ["o"]),
    ],
)
def test_the_side_to_move_is_taken_from_a_column_that_the_boards_bear_out(table, stated, turns):
    assert [question.turn for question in questions(table, turn_column=stated)] == turns


def test_the_format_can_be_stated():
    grid = b"x__\n_o_\n___\n"
    assert read(grid, file_format="grids") == {1: "x___o____"}
    assert read(b"x________\n" + grid, file_format="lines")[2].startswith("! That is 3 cells")
    assert read(b'"x________" "xo_______"', file_format="json") == {1: "xo_______"}


class Pipe(io.BytesIO):
    """It gives a line at a time, and pauses after each."""

    def read1(self, size):
        return self.readline(size)

    def seekable(self):
        return False


def test_a_pipe_stops_once_only_other_marks_fit_its_rows():
    first, bad, telling = b"1,0,1,0,1,0,-1,-1,-1\n", b"1,1,1,1,1,0,0,0,0\n", b"1,-1,-1,-1,-1,-1,-1,-1,-1\n"
    batches = filter(None, read_rows(Pipe(first + bad + telling), Question(""), print))
    assert [next(batches)[0].line, next(batches)[0].line] == [1, 2]
    with pytest.raises(InputError, match=r"By line 3 .* void.* --marks 1,0,-1"):
        next(batches)


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_pipe_that_pauses_gives_the_same_boards(kind):
    batches = read_rows(Pipe(DOCUMENTS[kind].encode()), Question(""), print)
    assert [row.question.read().board for rows in batches for row in rows] == BOARDS


def test_a_pipe_gets_its_answer_to_an_empty_board_of_dashes_at_once():
    pipe = Pipe(f"{UCI_HEADER}\n{'-,' * 9}draw\n{CELLS[0]},x\n".encode())
    [row] = next(filter(None, read_rows(pipe, Question(""), print)))
    assert (row.question.read().board, bool(pipe.read())) == ("_________", True)


@pytest.mark.parametrize("padding", range(4))
def test_a_word_of_json_may_be_cut_between_two_reads(padding):
    text = '{"board": "x________", "q": [' + " " * padding + "NaN," * 10_000 + "]}"
    assert read(text.encode()) == {1: "x________"}


@pytest.mark.parametrize("text", ["", "\n", "board\n", "id,state,move\n", "[]"])
def test_an_empty_file_or_a_header_alone_has_no_rows(text):
    assert questions(text) == []


def test_a_numpy_file_is_refused_by_name():
    with pytest.raises(InputError, match=r"\.npy"):
        read(b"\x93NUMPY\1\0")


def test_a_missing_value_in_arff_is_no_blank():
    header = "".join(f"@attribute c{cell} {{x,o,b}}\n" for cell in range(1, 10))
    rows = read(f"{header}@data\nx,?,b,b,o,b,b,b,b\n{CELLS[0]}\n".encode())
    assert rows == {11: "! The row has no value for column 'c2'.", 12: BOARDS[0]}
