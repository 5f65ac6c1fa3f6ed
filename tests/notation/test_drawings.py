"""A drawing is read as its own board or refused, and never silently as another."""

import random

import pytest

from tttdb.errors import InputError
from tttdb.game.variants import BY_SHAPE, SHAPES
from tttdb.notation.boards import read_board

# What stands before a row's cells, between them, and after them.
ROWS = [
    *[("", between, "") for between in ("", " ", ",", ", ", "\t", "|", " | ")],
    (" ", " | ", " "),
    ("|", "|", "|"),
    ("| ", " | ", " |"),
    ("", "|", "|"),
    ("", " | ", " | "),
    ("|", "", "|"),
    ("| ", " ", " |"),
    ("[", "][", "]"),
    ("['", "', '", "'],"),
    ('"', '" "', '"'),
]
MARKS = ["xo.", "XO-", "xo_", "XO*", "XO ", "XO ", "120"]


def legal_board(size, chance):
    variant, board = BY_SHAPE["_" * size], "_" * size
    for at in chance.sample(range(size), chance.choice([1, 2, 3, chance.randint(1, size), size])):
        if not (variant.lines_of(board, "x") or variant.lines_of(board, "o")):
            board = board[:at] + BY_SHAPE["_" * len(board)].turn(board) + board[at + 1 :]
    return board


def ruled(rows, chance):
    rule = chance.choice(["=" * len(rows[0]), "-" * (len(rows[0]) + 1)])
    if "|" in rows[0] and chance.random() < 0.5:
        rule = "".join("+" if sign == "|" else "-" for sign in rows[0])
    parted = f"\n{rule}\n".join(rows).split("\n")
    return chance.choice([parted, [rule, *parted, rule], [rule, *rows, rule]])


def drawing(board, chance):
    width, marks = SHAPES[len(board)][1], chance.choice(MARKS)
    before, between, after = chance.choice(ROWS)
    cells = board.translate(str.maketrans("xo_", marks))
    lines = [before + between.join(cells[at : at + width]) + after for at in range(0, len(cells), width)]
    is_list, has_uprights = "[" in before, "|" in between
    if not is_list and chance.random() < 0.2:
        heading = "   " + " ".join(chance.choice(["abcde", "12345", "01234"])[:width])
        lines = [heading, *(f"{number} {line}" for number, line in enumerate(lines, 1))]
    elif not is_list and chance.random() < 0.4:
        lines = ruled(lines, chance)
    if has_uprights and chance.random() < 0.3:
        lines = [line.rstrip() for line in lines]
    margin = chance.choice(
        ["", "", "", "> ", "// ", "# ", "    " if has_uprights or " " not in marks else ""]
    )
    above = chance.choice([[], [], ["Game 12, move 3"], ["[bot] The position now:", ""]])
    below = chance.choice([[], [], ["", "Free cells: 3, 4, 5, 6, 7"], ["Play again? (y/n)"]])
    if is_list:
        above = above[1:]
    return "\n".join([*above, *(margin + line for line in lines), *below])


def drawings(size, count):
    chance = random.Random(size)
    for _ in range(count):
        board = legal_board(size, chance)
        yield board, drawing(board, chance)


@pytest.mark.parametrize("size", SHAPES)
def test_a_drawing_is_its_own_board_or_names_its_shape(size):
    shape, answered = "x".join(map(str, SHAPES[size])), 0
    for board, text in drawings(size, 300):
        try:
            reading = read_board(text)
        except InputError as error:
            refusal = str(error)
        else:
            is_noted_frame = reading.variant.size == 9 and shape in (reading.note or "")
            assert reading.board == board or is_noted_frame, text
            answered += 1
            continue
        assert f"{board} ({shape})" in refusal, text
    assert answered > 270


@pytest.mark.parametrize("size", SHAPES)
def test_with_its_variant_stated_every_drawing_is_read(size):
    for board, text in drawings(size, 300):
        assert read_board(text, BY_SHAPE["_" * size]).board == board, text
