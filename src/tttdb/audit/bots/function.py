"""A bot that is a function, in Python or JavaScript."""

from collections.abc import Iterator

from tttdb.audit.bots.callee import Callee
from tttdb.audit.bots.search import find_style
from tttdb.audit.bots.style import Style, cell_named, move_text, read_style
from tttdb.audit.referee import MisconductError
from tttdb.errors import InputError, quote
from tttdb.game.variants import SIDES, Variant
from tttdb.tablebase.tablebase import Tablebase


class FunctionBot:
    """Whatever the function's style, the referee hears it in tttdb's own."""

    def __init__(
        self,
        callee: Callee,
        tablebase: Tablebase,
        variant: Variant,
        side: str | None,
        style: str | None,
        zero_based: bool,
    ) -> None:
        self._callee, self._variant = callee, variant
        self._own = Style(base=0 if zero_based else 1)
        signature = callee.signature()  # This loads the bot, so what is wrong with its file is said first.
        if style is not None:
            self._style = self._checked(read_style(style, self._own))
        elif variant.shares_mark:
            self._style = self._own
        else:
            sides = [side] if side else SIDES
            self._style = find_style(callee, signature, tablebase, variant, sides, self._own)
        self.style = str(self._style)

    def ask(self, board: str, mark: str, times: int) -> Iterator[str]:
        results = self._callee.calls(self._style.question(self._variant, board, mark), board, times)
        return (self._answer(result, board) for result in results)

    def _answer(self, result: object, board: str) -> str:
        text = move_text(result, self._style.answer)
        if self._style == self._own:
            return text
        cell = cell_named(text, self._style.base, self._variant)
        if cell is None or board[self._variant.index(cell)] != "_":
            raise MisconductError(
                f"answered {quote(text)}, which is no free cell. It must move even when every move loses. "
                f"It was called with --style '{self._style}'."
            )
        return str(cell - 1 + self._own.base)

    def stderr(self) -> str:
        return self._callee.stderr()

    def _checked(self, style: Style) -> Style:
        if style.base > self._own.base:
            raise InputError("The style has base=1, so leave out --zero-based.")
        if self._variant.shares_mark and style != self._own:
            raise InputError("A Notakto bot has one style: choose(board, mark). It may be --zero-based.")
        return style
