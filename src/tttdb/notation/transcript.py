"""Reading a game that is given as its moves."""

import re

from tttdb.errors import InputError, quote
from tttdb.game.variants import Variant
from tttdb.notation.moves import MARK_AND_PLACE, read_answer

_ASSIGNMENT = re.compile(r"^\s*[a-z_][\w.]* *[=:](?!\w)")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\.(?=\s|[a-z<(\[])")
_ARROW = re.compile(r"(?<=\w)-+>?(?=\w)|->")
_BRACKETED_PAIR = r"[(\[] *[0-9]+[\s,]+[0-9]+ *[)\]]"
_WORD = r"""[^\s,;()\[\]'">]+"""
_PADDING = ("?", "-", "_", "-1", "none", "null", "nan")  # What fills a short game's row.


def play_out(text: str, variant: Variant, zero_based: bool) -> str:
    """The board after the moves, with x first."""
    boards, refusals = set(), []
    for moves in _ways_to_split(text, variant):
        try:
            boards.add(_play(moves, variant, zero_based))
        except InputError as error:
            refusals.append(error)
    if len(boards) > 1:
        raise InputError("A line may be two cells, or a row and a column. Write 1 2 3 4, or (1, 2) (3, 4).")
    if not boards:
        raise refusals[0]
    return boards.pop()


def _ways_to_split(written: str, variant: Variant) -> list[list[str]]:
    """Each as a text for each move. There are two ways if the text alone does not settle it."""
    text = _ARROW.sub(" ", _MOVE_NUMBER.sub(" ", _ASSIGNMENT.sub("", written.lower()))).strip()
    if re.fullmatch(r"([0-9],[0-9]([\s;]+|$)){2,}", text):
        return [re.split(r"[\s;]+", text.rstrip("; "))]

    is_list_of_cells = len(re.findall(_BRACKETED_PAIR, text)) == 1 and re.match(r"\[ *[0-9]", text)
    pattern = _WORD if is_list_of_cells else f"[xo]?{_BRACKETED_PAIR}|{_WORD}"
    words = [word.replace(":", " ") for word in re.findall(pattern, text)]
    if not words and text.strip(", ") not in ("", "[]", "()"):
        raise InputError(f"{quote(written)} holds no move. Write moves such as 'b2 a1 9'.")
    while words and words[-1] in _PADDING:
        del words[-1]

    lines = text.split("\n")
    if len(lines) > 1 and all(re.fullmatch(r"\s*[0-9],? +[0-9]\s*", line) for line in lines):
        return [words, lines]
    if len(words) == 1 and variant.cells <= 9 and re.fullmatch("[0-9]{2,}", words[0]):
        is_one_move = re.fullmatch(r"(.)\1", words[0])  # No game has the same cell twice running.
        return [words if is_one_move else list(words[0])]
    return [words]


def _play(moves: list[str], variant: Variant, zero_based: bool) -> str:
    board = variant.empty
    for number, move in enumerate(moves, 1):
        try:
            board = _after(board, move, variant, zero_based)
        except InputError as error:
            advice = " If they count from 0, add --zero-based." if "0" in move and not zero_based else ""
            raise InputError(f"Move {number}: {error}{advice}") from None
    return board


def _after(board: str, move: str, variant: Variant, zero_based: bool) -> str:
    if variant.winner(board):
        raise InputError(f"The game was over before {quote(move)}.")
    cell = read_answer(move, variant, board, zero_based)
    if (marked := MARK_AND_PLACE.fullmatch(move)) and marked[1] != variant.mark(variant.turn(board)):
        raise InputError(f"{quote(move)} is out of turn. x begins, and the sides take turns.")
    if cell in variant.moves(board):
        return variant.play(board, cell)
    if variant.at(board, cell) != "_":
        raise InputError(f"{quote(move)} is already taken.")
    if variant.locate(cell)[0] in variant.dead_boards(board):
        raise InputError(f"{quote(move)} is on a dead board.")
    raise InputError(f"{quote(move)} is free, but the rules do not allow it now.")
