"""The game itself, with a cursor."""

from contextlib import suppress

from tttdb.errors import InputError
from tttdb.notation.moves import how_to_move
from tttdb.ui import narration
from tttdb.ui.board import boards_across
from tttdb.ui.live import prompts
from tttdb.ui.live.layout import Frame, fit_board
from tttdb.ui.live.mode import Mode
from tttdb.ui.sessions import Session
from tttdb.ui.text import Line, Look
from tttdb.ui.words import explain_algebra, hint_key

_HELP = (
    "Arrow keys or h j k l move the cursor, and Enter plays there. A click plays too.",
    "Or type a cell, or a word such as hint or resign, and Enter. Esc clears it.",
)


class Playing(Mode):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._variant = session.variant
        self._cursor = self._start()

    @property
    def cursor(self) -> int:
        """It starts afresh when the session goes on to another variant."""
        return self._cursor if self._variant is self.session.variant else self._start()

    @cursor.setter
    def cursor(self, cell: int) -> None:
        self._variant, self._cursor = self.session.variant, cell

    def draw(self, frame: Frame) -> list[Line]:
        session = self.session
        if session.game.over:
            news = frame.wrap(narration.ending(session), "strong")
            news += frame.wrap([f"{narration.score(session)} {prompts.what_next(session)}".strip()])
            prompt, scene = "", narration.scene(session)
        else:
            news = frame.wrap(self._hint_key(), "faint") + frame.wrap(narration.invitation(session))
            prompt = f"{narration.last_move(session)} {narration.to_move(session)}"
            prompt += "." if session.waiting else ":"
            scene = narration.scene(session, cursor=self.cursor)
        help_ = [*_HELP, how_to_move(session.variant), *explain_algebra(session.position)]
        below = frame.footer(news, prompt, help_, prompts.keys(session))
        return fit_board(frame, narration.title(session), scene, self.cursor, below, scrolls=True)

    def draw_last(self, frame: Frame) -> list[Line]:
        """What stays in the scrollback: the board, and a finished game's result."""
        session, below = self.session, []
        if session.game.over:
            below = frame.wrap(narration.ending(session), "strong") + frame.wrap([narration.score(session)])
        return fit_board(frame, narration.title(session), narration.scene(session), self.cursor, below)

    def step(self, down: int, right: int, look: Look) -> None:
        """At a board's edge the cursor crosses to the board drawn beyond, if there is one."""
        variant = self.session.variant
        number, row, col = variant.locate(self.cursor)
        boards_down, row = divmod(row - 1 + down, variant.rows)
        boards_right, col = divmod(col - 1 + right, variant.cols)
        number += boards_down * boards_across(variant, look) + boards_right
        if 1 <= number <= variant.boards:
            self.cursor = variant.cell(number, row + 1, col + 1)

    def enter(self) -> Mode:
        self.click(self.cursor)
        return self

    def submit(self, text: str) -> None:
        if self.session.game.over:
            raise InputError("This game is over.")
        self.click(self.session.read_move(text))

    def preview(self, text: str) -> None:
        with suppress(InputError):
            self.cursor = self.session.read_move(text)

    def click(self, cell: int) -> None:
        if not self.session.game.over:
            self.cursor = cell
            narration.try_move(self.session, cell)

    def back(self) -> Mode:
        return self

    def _start(self) -> int:
        return self.session.variant.cell(1, row=2, col=2)

    def _hint_key(self) -> list[str]:
        session = self.session
        if not session.hints:
            return []
        key = hint_key(session.position, session.algebra)
        if session.has_algebra:
            key[-1] += " Press ? to have it explained." if session.algebra else " Press = for the algebra."
        return key
