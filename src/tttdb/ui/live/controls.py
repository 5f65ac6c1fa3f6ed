"""What each key and word does. It knows nothing of the terminal."""

from collections.abc import Callable
from copy import copy

from tttdb.ui.live import prompts
from tttdb.ui.live.keys import WORDS, Typist
from tttdb.ui.live.layout import Frame, within
from tttdb.ui.live.menu import Menu
from tttdb.ui.live.mode import Job, Mode
from tttdb.ui.live.playing import Playing
from tttdb.ui.live.reviewing import Reviewing
from tttdb.ui.sessions import PuzzleSession, Session
from tttdb.ui.text import Line, Look, say

ARROWS = {"left": (0, -1), "down": (1, 0), "up": (-1, 0), "right": (0, 1)}


class Controls:
    def __init__(self, session: Session, look: Look) -> None:
        self.look = look
        self.mode: Mode = Playing(session)
        self.typist = Typist()
        self.message = ""
        self.job: Job | None = None
        self.leaving = False
        self._helping = False
        self._hidden = self._scrolled = 0  # Lines of help that the window lacks room for, and has passed.
        self._before_step: Mode = self.mode

    @property
    def session(self) -> Session:
        return self.mode.session

    def draw(self, width: int, height: int, last: bool) -> list[Line]:
        self.look = self.look._replace(width=width)
        frame = Frame(self.look, height, self.typist.text, self.message, self._helping)
        if last:
            return self._playing().draw_last(frame)
        lines = self.mode.draw(frame)
        self._hidden = max(len(lines) - height, 0) if self._helping else 0
        if not self._hidden:
            return lines
        self._hidden += 1  # The line that says how to scroll takes the place of one.
        shown = lines[min(self._scrolled, self._hidden) :][: height - 1]
        return [*shown, say("up/down more  ? back", "faint")]

    def press(self, character: str) -> None:
        if character == " " and not self.typist.text:
            self.enter()
        elif character.isprintable():
            for command in self.typist.press(character):
                self._obey_key(command)
            self._show_typing()

    def pause(self) -> None:
        for command in self.typist.pause():
            self._obey_key(command)

    def paste(self, text: str) -> None:
        if (line := text.strip("\r\n")).isprintable():
            self.typist.paste(line)
            self._show_typing()

    def erase(self) -> None:
        self.typist.erase()
        self._show_typing()

    def escape(self) -> None:
        if not self.typist.text:
            self.mode = self.mode.back() or Playing(self.session)
        self._clear()

    def arrow(self, name: str) -> None:
        self.pause()
        self._clear()
        self._obey(name)

    def tab(self) -> None:
        self._clear()
        self.mode.tab()

    def click(self, cell: int) -> None:
        self._clear()
        self.mode.click(cell)

    def enter(self) -> None:
        text = self.typist.text
        if command := WORDS.get(text.strip().lower()):
            self._obey_word(command)
            return
        self._clear()
        if text:
            self.mode.submit(text)
        elif isinstance(next_ := self.mode.enter(), Mode):
            self.mode = next_
        else:
            self.job = next_

    def quit(self) -> None:
        self.leaving = True

    def _clear(self) -> None:
        self.typist.clear()
        self.message = ""

    def _show_typing(self) -> None:
        """What a key said stays up while its word is finished."""
        if not self.typist.first_key:
            self.message = ""
            self.mode.preview(self.typist.text)

    def _obey_key(self, command: str) -> None:
        if command == "resign" and self.session.game.over:
            command = "review"
        if self._needs_confirming(command) and self.message != prompts.confirmations(self.session)[command]:
            self.message = prompts.confirmations(self.session)[command]
        else:
            self._obey(command)

    def _obey_word(self, command: str) -> None:
        """The word's first letter may have done the work as a key, or asked for this, or moved the cursor."""
        first_key = self.typist.first_key
        self.typist.clear()
        if first_key in ARROWS:
            self.mode = self._before_step
        if first_key != command or self.message == prompts.confirmations(self.session).get(command):
            self._obey(command)
        elif self.message in prompts.confirmations(self.session).values():
            # The n of a slowly typed undo has asked.
            self.message = ""

    def _needs_confirming(self, command: str) -> bool:
        game = self.session.game
        under_way = not game.result and game.ply >= 2 and not game.challenge
        return command == "resign" or (command == "new" and under_way)

    def _obey(self, command: str) -> None:
        self.message = ""
        session = self.session
        prompts.check_offered(session, command)
        match command:
            case "undo":
                self._change_game(session.undo)
            case "resign":
                self._change_game(session.resign)
            case "new" if isinstance(session, PuzzleSession):  # The next may need a build.
                self.job = self._new_game
            case "new":
                self._change_game(session.new_game)
            case "hint":
                session.toggle_hints()
            case "algebra":
                session.toggle_algebra()
            case "review":
                self.mode = Reviewing(session)
            case "menu":
                self.mode = Menu(session)
            case "3d":
                self.look = self.look._replace(three_d=not self.look.three_d)
            case "help":
                self._helping, self._scrolled = not self._helping, 0
            case "quit":
                self.quit()
            case _:
                self._step(*ARROWS[command])

    def _step(self, down: int, right: int) -> None:
        self._before_step = copy(self.mode)
        if self._hidden:
            self._scrolled = within(self._scrolled + down, self._hidden + 1)
        else:
            self.mode.step(down, right, self.look)

    def _change_game(self, change: Callable[[], None]) -> None:
        change()
        self.mode = self._playing()

    def _new_game(self) -> Mode:
        self.session.new_game()
        return self._playing()

    def _playing(self) -> Playing:
        return self.mode if isinstance(self.mode, Playing) else Playing(self.session)
