"""Stepping through a finished game."""

from dataclasses import replace

from tttdb.errors import InputError
from tttdb.game.records import Step
from tttdb.game.tactics import reason_for
from tttdb.ui import narration
from tttdb.ui.board import Scene
from tttdb.ui.coach import lesson_scene, lesson_sentence
from tttdb.ui.live.layout import Frame, fit_board, within
from tttdb.ui.live.mode import Mode
from tttdb.ui.live.playing import Playing
from tttdb.ui.sessions import Session
from tttdb.ui.text import Line, Look
from tttdb.ui.words import count, explain_algebra, hint_key, prospect

_KEYS = "left/right moves  up/down mistakes  Enter play on  Esc back  ? help  q quit"
_HELP = (
    "The board is as it stood before the move, which is in [ ]. The cells in < > show why it is a mistake.",
    "Enter starts a new game from this board. The one under review stays as it is.",
)


class Reviewing(Mode):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._steps = session.review()
        if not self._steps:
            raise InputError("This game has no moves to review.")
        self._mistakes = [at for at, step in enumerate(self._steps) if reason_for(step)]
        self._go_to(0)

    def draw(self, frame: Frame) -> list[Line]:
        session, step = self.session, self._steps[self._at]
        title = f"Review of game {session.game.id}: {count(len(self._mistakes), 'mistake')}."
        news = frame.wrap(hint_key(step.before, session.algebra), "faint")
        news += frame.wrap([self._describe(step)], "strong")
        if self._lesson:
            news += frame.wrap([f"A mistake. {lesson_sentence(self._lesson)}"])
        below = frame.footer(news, "", [*_HELP, *explain_algebra(step.before)], _KEYS)
        return fit_board(frame, title, self._scene(step), step.move.cell, below)

    def step(self, down: int, right: int, look: Look) -> None:
        if right:
            self._go_to(within(self._at + right, len(self._steps)))
            return
        ahead = [at for at in self._mistakes[::down] if (at - self._at) * down > 0]
        if not ahead:
            raise InputError(f"There is no {'later' if down > 0 else 'earlier'} mistake.")
        self._go_to(ahead[0])

    def enter(self) -> Mode:
        return Playing(self.session.play_on(self._steps[self._at].before.board))

    def _go_to(self, at: int) -> None:
        self._at = at
        self._lesson = self.session.explain(self._steps[at])

    def _scene(self, step: Step) -> Scene:
        if self._lesson:
            scene = lesson_scene(self._lesson)
        else:
            scene = Scene(self.session.variant, step.before.board, cursor=step.move.cell, hints=step.before)
        return replace(scene, algebra=self.session.algebra)

    def _describe(self, step: Step) -> str:
        played = narration.played(self.session, step.side, step.move.cell)
        return f"Move {step.ply} of {len(self._steps)}. {played}, which {prospect(step.move)}."
