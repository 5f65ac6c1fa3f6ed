import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttdb.errors import InputError
from tttdb.game.variants import DEFAULT, VARIANTS
from tttdb.notation.moves import read_move


@pytest.mark.parametrize(
    "typed", ["6", " 6 ", "2 3", "2,3", "2, 3", "(2, 3)", "[2,3]", "23", "c2", "C2", "2c", "6\r"]
)
def test_spellings(typed):
    assert read_move(typed, DEFAULT) == 6


@pytest.mark.parametrize("typed", ["0", "10", "-1", "0 0", "0,0", "1 4", "1,4", "d1", "a0", "-1 -1", "100"])
def test_off_the_board_gives_the_range(typed):
    with pytest.raises(InputError, match=r"off the board\. Cells are 1 to 9"):
        read_move(typed, DEFAULT)


@pytest.mark.parametrize("typed", ["1.5", "five", "²", "", "  ", "NULL", "1 2 3", "(1,2", "9" * 5000])
def test_not_a_move_gives_an_example(typed):
    with pytest.raises(InputError, match=r"is not a move.*b2"):
        read_move(typed, DEFAULT)


@given(st.text() | st.text("0123456789 ,()[]-abcde²\n"), st.sampled_from(list(VARIANTS.values())))
def test_any_text_is_a_cell_or_a_one_line_refusal(text, variant):
    try:
        answer = read_move(text, variant)
    except InputError as error:
        answer = str(error)
    assert answer.isprintable() if isinstance(answer, str) else 1 <= answer <= variant.cells


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_cell_name_reads_back(variant):
    cells = list(range(1, variant.cells + 1))
    assert [read_move(variant.cell_name(cell), variant) for cell in cells] == cells
