"""Reading a game that is given as its moves."""

import re
from contextlib import suppress

from tttdb.errors import InputError, quote
from tttdb.game.variants import Variant, side_to_move
from tttdb.notation.moves import read_move

_PAIR = re.compile(r"[(\[]\s*([0-9]+)[\s,]+([0-9]+)\s*[)\]]")
_LONE_PAIR = re.compile(r"[(\[]?\s*([0-9]+)[\s,]+([0-9]+)\s*[)\]]?")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\.(?=\s|[a-z])")
_PADDING = ("?", "-", "_", "-1", "none", "null", "nan")  # What fills a short game's row.


def play_out(text: str, variant: Variant, zero_based: bool) -> str:
    """The board after the moves, with x first."""
    board = variant.empty
    for number, word in enumerate(_words(text, variant), 1):
        try:
            board = _play(board, word, variant, zero_based)
        except InputError as error:
            raise InputError(f"Move {number}: {error}") from None
    return board


def read_one_move(text: str, variant: Variant, board: str, zero_based: bool) -> int:
    """The cell that a table's field names. pandas may write cell 5 as `5.0`, and numpy as `5.0e+00`."""
    if pair := _LONE_PAIR.fullmatch(text):
        text = ":".join(pair.groups())
    with suppress(ValueError):
        if float(text).is_integer():
            text = str(int(float(text)))
    return _cell(text, variant, board, zero_based)


def _words(text: str, variant: Variant) -> list[str]:
    """A word for each move. A row and a column, or a board and a cell, are joined by a colon."""
    text = _MOVE_NUMBER.sub(" ", text.lower())
    if re.fullmatch(r"\s*([0-9],[0-9]([\s;]+|$)){2,}", text):
        text = text.replace(",", ":")
    if len(_PAIR.findall(text)) > 1 or re.fullmatch(r"\s*[(\[]?\(.*", text):
        text = _PAIR.sub(r" \1:\2 ", text)
    words = re.findall(r"""[^\s,;()\[\]'">]+""", re.sub(r"(?<=\w)-+>?(?=\w)|->", " ", text))
    while words and words[-1] in _PADDING:
        del words[-1]
    if len(words) == 1 and variant.cells <= 9 and re.fullmatch("[0-9]{2,}", words[0]):
        return list(words[0])
    return words


def _play(board: str, word: str, variant: Variant, zero_based: bool) -> str:
    if variant.cells_in_lines(board) and not (variant.shares_mark and variant.live_boards(board)):
        raise InputError(f"The game was over before {quote(word)}.")
    cell = _cell(word, variant, board, zero_based)
    if board[variant.index(cell)] != "_":
        raise InputError(f"{quote(word)} is already taken.")
    if variant.locate(cell)[0] in variant.dead_boards(board):
        raise InputError(f"{quote(word)} is on a dead board.")
    return variant.put(board, cell, variant.mark(side_to_move(board)))


def _cell(word: str, variant: Variant, board: str, zero_based: bool) -> int:
    first = 0 if zero_based else 1
    if re.fullmatch("[0-9]{1,9}", word):
        if 0 <= int(word) - first < variant.cells:
            return int(word) - first + 1
        advice = " If they count from 0, add --zero-based." if int(word) == 0 else ""
        raise InputError(
            f"{quote(word)} is off the board. Cells are {first} to {variant.cells - 1 + first}.{advice}"
        )
    if pair := re.fullmatch("([0-9]{1,9}):([0-9]{1,9})", word):
        word = " ".join(str(int(number) - first + 1) for number in pair.groups())
    return read_move(word, variant, board)
