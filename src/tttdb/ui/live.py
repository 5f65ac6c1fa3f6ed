"""The live board: keys and clicks. It redraws in place, so the last board stays in the scrollback."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from tttdb.errors import Error, InputError
from tttdb.ui.board import boards_across
from tttdb.ui.live_screen import Controls, compose
from tttdb.ui.session import Session
from tttdb.ui.text import Look, appearance, echo, say, wants_colour
from tttdb.ui.waiting import keep_looking

_CONFIRM_NEW = "Press n again for a new game. This one stays stored."
_CONFIRM_RESIGN = "Press r again to give this game up."
_LONGEST_TYPED = 20


class LiveBoard:
    def __init__(self, session: Session, look: Look) -> None:
        self.session = session
        self.controls = Controls(look, session.variant.cell(1, row=2, col=2))
        self._last_message = ""
        window = Window(FormattedTextControl(self._fragments, show_cursor=False), dont_extend_height=True)
        self.app: Application[None] = Application(
            Layout(window), key_bindings=self._bindings(), mouse_support=True
        )
        self.app.ttimeoutlen = 0.05  # How long Esc waits to see whether it begins an arrow key.

    def run(self) -> None:
        def watch() -> None:
            self.app.create_background_task(keep_looking(self._look))

        invitation = self.session.invitation()
        if any(len(line) > self.controls.look.width for line in invitation):
            echo(map(say, invitation))  # The board breaks long lines, and a broken command cannot be pasted.
        self.app.run(pre_run=watch)

    def _look(self) -> None:
        if self.app.is_done:
            return
        try:
            if self.session.refresh():
                self.controls.message = ""
                self.app.invalidate()
        except InputError as error:  # A rematch was withdrawn just as it was accepted.
            self.controls.message = str(error)
            self.app.invalidate()
        except Error as error:
            self.app.exit(exception=error)

    def _bindings(self) -> KeyBindings:
        actions: dict[str, Callable[[], object]] = {
            "left h": partial(self._step, down=0, right=-1),
            "down j": partial(self._step, down=1, right=0),
            "up k": partial(self._step, down=-1, right=0),
            "right l": partial(self._step, down=0, right=1),
            "enter c-j": self._enter,
            "backspace": lambda: self._retype(self.controls.typed[:-1]),
            "escape c-u": lambda: self._retype(""),
            "t": self.session.toggle_hints,
            "u": self.session.undo,
            "r": self._resign,
            "v": self._toggle_3d,
            "n": self._new_game,
            "?": self._toggle_help,
            f"q c-c c-d {Keys.SIGINT.value}": lambda: self.app.exit(),
            "c-z": lambda: self.app.suspend_to_background(),
        }
        bindings = KeyBindings()
        for keys, action in actions.items():
            for key in keys.split():
                spellings = {key, key.upper()} if len(key) == 1 else {key}
                for spelling in spellings:
                    bindings.add(spelling, eager=True)(partial(self._on_key, action))
        for text_key in (Keys.Any, Keys.BracketedPaste):
            bindings.add(text_key)(lambda event: self._do(partial(self._type, event.data)))
        return bindings

    def _on_key(self, action: Callable[[], object], _: KeyPressEvent) -> None:
        self._do(action)

    def _on_mouse(self, cell: int, event: MouseEvent) -> None:
        clicked = event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT
        if clicked and not self.session.game.over:
            self._do(partial(self._play, cell))

    def _do(self, action: Callable[[], object]) -> None:
        if self.app.is_done:
            return
        self._last_message, self.controls.message = self.controls.message, ""
        try:
            action()
        except InputError as error:
            self.controls.message = str(error)
        except Error as error:
            self.app.exit(exception=error)

    def _step(self, down: int, right: int) -> None:
        """Move the cursor. At a board's edge it crosses to the board drawn beyond, if there is one."""
        variant = self.session.variant
        number, row, col = variant.locate(self.controls.cursor)
        across = boards_across(variant, self.controls.look._replace(width=self.app.output.get_size().columns))
        boards_down, row = divmod(row - 1 + down, variant.rows)
        boards_right, col = divmod(col - 1 + right, variant.cols)
        number += boards_down * across + boards_right
        if 1 <= number <= variant.boards:
            self.controls.cursor = variant.cell(number, row + 1, col + 1)
        self.controls.typed = ""

    def _type(self, text: str) -> None:
        if text == " " and not self.controls.typed:
            self._enter()
        elif text.strip("\r\n").isprintable() and not self.session.game.over:
            self._retype((self.controls.typed + text.strip("\r\n"))[:_LONGEST_TYPED])

    def _retype(self, typed: str) -> None:
        self.controls.typed = typed
        with suppress(InputError):  # The cursor previews a cell as soon as the text names one.
            self.controls.cursor = self.session.read_move(typed)

    def _enter(self) -> None:
        typed, self.controls.typed = self.controls.typed, ""
        if not self.session.game.over:
            self._play(self.session.read_move(typed) if typed else self.controls.cursor)

    def _play(self, cell: int) -> None:
        self.controls.cursor, self.controls.typed = cell, ""
        self.session.play(cell)

    def _new_game(self) -> None:
        game = self.session.game
        under_way = not game.result and game.ply >= 2 and not game.challenge
        confirmed = self._last_message == _CONFIRM_NEW
        if confirmed or not under_way:
            self.controls.typed = ""
            self.session.new_game()
        else:
            self.controls.message = _CONFIRM_NEW

    def _resign(self) -> None:
        if self._last_message == _CONFIRM_RESIGN or self.session.game.over:
            self.session.resign()
        else:
            self.controls.message = _CONFIRM_RESIGN

    def _toggle_3d(self) -> None:
        self.controls.look = self.controls.look._replace(three_d=not self.controls.look.three_d)

    def _toggle_help(self) -> None:
        self.controls.helping = not self.controls.helping

    def _fragments(self) -> StyleAndTextTuples:
        size = self.app.output.get_size()
        fragments: StyleAndTextTuples = []
        for line in compose(self.session, self.controls, size.columns, size.rows, leaving=self.app.is_done):
            for span in line:
                if span.cell:
                    fragments.append((_style(span.style), span.text, partial(self._on_mouse, span.cell)))
                else:
                    fragments.append((_style(span.style), span.text))
            fragments.append(("", "\n"))
        return fragments[:-1]


def _style(style: str) -> str:
    colour, bold, reverse = appearance(style)
    words = []
    if colour and wants_colour():
        words.append(colour.rgb)
    if bold:
        words.append("bold")
    if reverse:
        words.append("reverse")
    return " ".join(words)
