"""Finding a function's style, by trying each on a few boards and seeing under which it plays best.

The boards are late ones, on which even a search with no pruning is quick. A wrong style nearly always
fails on the first two, so a thousand styles take a fraction of a second.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from tttdb.audit.bots.callee import Callee, Signature
from tttdb.audit.bots.style import WHOLE, Style, answers_in, cell_named, move_text
from tttdb.audit.referee import HangError, MisconductError
from tttdb.errors import BotError, quote
from tttdb.game.records import Position
from tttdb.game.variants import Variant, side_to_move
from tttdb.tablebase.tablebase import Tablebase

_Reading = tuple[tuple[str, ...], int]  # A way to read a result: the `answer` and `base` of a style.

_TRIAL_BOARDS = 24
_BOARDS_TO_CHOOSE_FROM = 96
_FREE_CELLS = (3, 4, 4, 5)  # An odd number is one side's turn, and an even number the other's.
_BOARDS_A_MISS = 8  # The right style may meet a fault in the bot: one miss is allowed, and one in this many.
_COST_OF_A_MISS = 2  # In right moves.
# Given a blank that it does not know, a bot may look for a free cell for ever. So a style first gets
# only a glance, and the ones that ran out of time get a second look.
_GLANCE_SECONDS = 0.04
_OWN_STYLE_SECONDS = 1
_SECOND_LOOK_SECONDS = 2
_SECOND_LOOK_HANGS = 2
_SEARCH_SECONDS = 120
_COMPLAINTS_SHOWN = 4

_LETTER_BLANKS = ("none", "space", "empty", "-", "_", "index", ".", "number", "digit", "0")
_LETTERS = [(*pair, blank) for pair in ("XO", "xo") for blank in _LETTER_BLANKS]
_NUMBERS = [
    (*pair, blank) for blank in ("0", "none") for pair in (("1", "-1"), ("1", "2"), ("-1", "1"), ("2", "1"))
]
_BOARDS = [
    *product(("rows", "flat", "padded", "dict"), _LETTERS + _NUMBERS),
    *product(("array", "matrix"), [marks for marks in _NUMBERS if "none" not in marks]),
    *product(("text",), [(*pair, blank) for pair in ("xo", "XO") for blank in ("_", "space", "-", ".")]),
]
_ARGUMENT_LISTS = [
    tuple(names.split())
    for names in (
        "board mark",
        "board",
        "mark board",
        "board true",
        "board free",
        "board mark other",
        "board free mark",
        "board 0 mark",
        "board mark free",
        "board mark 0",
        "board free true",
        "board 0 true",
        "board mark low high",
        "board low high mark",
        "board free low high true",
        "board free low high mark",
        "mark",
        "",
    )
]


def find_style(
    callee: Callee,
    signature: Signature,
    tablebase: Tablebase,
    variant: Variant,
    sides: Sequence[str],
    own: Style,
) -> Style:
    """`own` is tttdb's convention. It wins if its answers are legal, and it stands if nothing else fits."""
    takes_own = signature.takes(len(own.args))
    search = _Search(callee, variant, _trial_boards(tablebase, variant, sides), own)
    if takes_own and search.is_legal_throughout(own):
        return own

    with tablebase.progress.track("Finding how to call the bot", "styles", None) as advance:
        slow = search.glance_at(_candidates(signature), advance)
        search.look_again_at(slow, advance)
        search.drop_needless_global()
    callee.restart()  # It may have cached what it made of the wrong boards.
    if search.best:
        return search.best
    if not takes_own:
        raise BotError(search.why_nothing_fits())
    tablebase.progress.note(f"No style gave legal moves, so it is called with --style '{own}'.")
    return own


def _candidates(signature: Signature) -> Iterator[Style]:
    """The first of two styles wins a tie. A bot that reads a global board is slow to fail without it."""
    if signature.takes(1):
        yield Style("pettingzoo", args=("board",))
    for shared, args in product((*signature.boards, None), _ARGUMENT_LISTS):
        if not signature.takes(len(args)) or not (shared or "board" in args):
            continue
        for shape, marks in _BOARDS:
            for plays in (None, *marks[:2]):
                yield Style(shape, marks, plays, args, shared)


@dataclass
class _Tally:
    """How a bot has done under one style, for each way of reading its results."""

    asked: int = 0
    legal: Counter[_Reading] = field(default_factory=Counter)
    right: Counter[_Reading] = field(default_factory=Counter)

    def scores(self) -> dict[_Reading, int]:
        """Of the readings that have been legal nearly every time."""
        return {
            reading: self.right[reading] - _COST_OF_A_MISS * (self.asked - legal)
            for reading, legal in self.legal.items()
            if self.asked - legal <= 1 + self.asked // _BOARDS_A_MISS
        }


class _Search:
    def __init__(self, callee: Callee, variant: Variant, positions: list[Position], own: Style) -> None:
        self.best: Style | None = None
        self._best_score = -_COST_OF_A_MISS * len(positions)
        self._callee, self._variant, self._positions = callee, variant, positions
        self._bases = (1, 0) if own.base else (0,)  # Only 0 is ever the user's own word.
        self._complaints: Counter[str] = Counter()
        self._deadline = time.monotonic() + _SEARCH_SECONDS

    def is_legal_throughout(self, style: Style) -> bool:
        for position in self._positions:
            try:
                result = self._call(style, position, _OWN_STYLE_SECONDS)
            except MisconductError:
                return False
            cell = cell_named(move_text(result, WHOLE), style.base, self._variant)
            if not (cell and position.move(cell)):
                return False
        return True

    def glance_at(self, styles: Iterator[Style], advance: Callable[[float], object]) -> list[list[Style]]:
        """Returns the styles that were too slow, grouped by how a free cell looks."""
        slow: dict[object, list[Style]] = {}
        for style in styles:
            if self._is_done():
                break
            look = (style.board, style.blank, style.shared)
            if look in slow or not self._try(style, _GLANCE_SECONDS):
                slow.setdefault(look, []).append(style)
            advance(1)
        return list(slow.values())

    def look_again_at(self, groups: list[list[Style]], advance: Callable[[float], object]) -> None:
        if self.best:  # It has found free cells with this blank, so it is not slow but stuck on the others.
            groups = [styles for styles in groups if styles[0].blank == self.best.blank]
        hangs = 0
        for styles in groups:
            for style in styles:
                if self._is_done() or hangs == _SECOND_LOOK_HANGS:
                    return
                advance(1)
                if not self._try(style, _SECOND_LOOK_SECONDS):
                    hangs += 1
                    break

    def drop_needless_global(self) -> None:
        if self.best and self.best.shared and "board" in self.best.args:
            self._best_score -= 1  # So that a tie is enough.
            self._try(replace(self.best, shared=None), _SECOND_LOOK_SECONDS)

    def why_nothing_fits(self) -> str:
        commonest = [f"  It {what}" for what, _ in self._complaints.most_common(_COMPLAINTS_SHOWN)]
        advice = (
            "Name a function that takes a board and returns a move, not only a score, or give its --style."
        )
        return "\n".join(["No way of calling the function gave legal moves.", *commonest, advice])

    def _is_done(self) -> bool:
        return self._best_score == len(self._positions) or time.monotonic() > self._deadline

    def _try(self, style: Style, seconds: float) -> bool:
        """Keep the style if it is the best so far. False if the bot ran out of time."""
        tally = _Tally()
        for position in self._positions:
            tally.asked += 1
            try:
                self._mark(tally, position, self._call(style, position, seconds))
            except HangError:
                return False
            except MisconductError as error:
                self._complaints[str(error)] += 1
            scores = tally.scores()
            if tally.asked > 1 and not self._could_win(scores, tally.asked):
                return True
        answer, base = max(scores, key=scores.__getitem__)
        self.best, self._best_score = replace(style, answer=answer, base=base), scores[answer, base]
        return True

    def _could_win(self, scores: dict[_Reading, int], asked: int) -> bool:
        return any(score + len(self._positions) - asked > self._best_score for score in scores.values())

    def _mark(self, tally: _Tally, position: Position, result: object) -> None:
        for answer, base in product(answers_in(result), self._bases):
            cell = cell_named(move_text(result, answer), base, self._variant)
            if cell and (move := position.move(cell)):
                tally.legal[answer, base] += 1
                tally.right[answer, base] += move.verdict == position.moves[0].verdict
        if not tally.legal:
            self._complaints[f"answered {quote(move_text(result, WHOLE))}."] += 1

    def _call(self, style: Style, position: Position, seconds: float) -> object:
        question = style.question(self._variant, position.board, side_to_move(position.board))
        return self._callee.attempt(question, seconds)


def _trial_boards(tablebase: Tablebase, variant: Variant, sides: Sequence[str]) -> list[Position]:
    """Always the same boards: for each side, those on which luck is least likely to find a right move."""
    chance = random.Random(0)
    boards = dict.fromkeys(_late_board(variant, chance) for _ in range(_BOARDS_TO_CHOOSE_FROM))
    positions = sorted(tablebase.stream(variant, boards), key=_share_of_right_moves)
    chosen = [
        position
        for side in sides
        for position in [each for each in positions if each.turn == side][: _TRIAL_BOARDS // len(sides)]
    ]
    return sorted(chosen, key=lambda position: len(position.moves))


def _late_board(variant: Variant, chance: random.Random) -> str:
    """A board with no line on it."""
    board, free = variant.empty, chance.choice(_FREE_CELLS)
    for cell in chance.sample(range(1, variant.cells + 1), variant.cells):
        side = side_to_move(board)
        after = variant.put(board, cell, side)
        if after.count("_") >= free and not variant.lines_of(after, side):
            board = after
    return board


def _share_of_right_moves(position: Position) -> float:
    return len(position.optimal_moves) / len(position.moves)
