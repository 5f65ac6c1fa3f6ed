"""Taking keys and clicks. It redraws in place, so the last board stays in the scrollback."""

import asyncio
from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from tttdb.errors import Error, InputError, LostConnectionError
from tttdb.ui import narration
from tttdb.ui.live.controls import ARROWS, Controls
from tttdb.ui.live.mode import Job
from tttdb.ui.sessions import POLL_SECONDS, Session
from tttdb.ui.text import Look, appearance, echo, say, wants_colour

_PAUSE = 0.7  # Seconds after which a letter that might begin a word is taken as a key.


class LiveBoard:
    def __init__(self, session: Session, look: Look) -> None:
        self.controls = Controls(session, look)
        self._pause: asyncio.TimerHandle | None = None
        window = Window(FormattedTextControl(self._fragments, show_cursor=False), dont_extend_height=True)
        self.app: Application[Job | None] = Application(
            Layout(window), key_bindings=self._bindings(), mouse_support=True
        )
        self.app.ttimeoutlen = 0.05  # How long Esc waits to see whether it begins an arrow key.

    @property
    def session(self) -> Session:
        """Another than at first, once someone has played on from a game across the server."""
        return self.controls.session

    def run(self) -> None:
        def begin() -> None:
            self.app.erase_when_done = False
            self.app.create_background_task(self._keep_looking())

        invitation = narration.invitation(self.session)
        if any(len(line) > self.controls.look.width for line in invitation):
            echo(map(say, invitation))  # The board breaks long lines, and a broken command cannot be pasted.
        while job := self.app.run(pre_run=begin):
            self._work(job)

    def _work(self, job: Job) -> None:
        self.controls.job = None
        try:
            self.controls.mode = job()
        except KeyboardInterrupt:
            echo([[]])
            self.controls.message = "The build is stopped."
        except LostConnectionError:
            raise
        except Error as error:  # The game in hand can go on, even if another cannot be built.
            self.controls.message = str(error)

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._look()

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
        controls = self.controls
        actions: dict[str, Callable[[], object]] = {
            **{arrow: partial(controls.arrow, arrow) for arrow in ARROWS},
            "enter c-j": controls.enter,
            "tab s-tab": controls.tab,
            "backspace": controls.erase,
            "escape c-u": controls.escape,
            f"c-c c-d {Keys.SIGINT.value}": controls.quit,
            "c-z": lambda: self.app.suspend_to_background(),
        }
        bindings = KeyBindings()
        for keys, action in actions.items():
            for key in keys.split():
                bindings.add(key, eager=True)(partial(self._on_key, action))
        bindings.add(Keys.Any)(lambda event: self._do(partial(controls.press, event.data)))
        bindings.add(Keys.BracketedPaste)(lambda event: self._do(partial(controls.paste, event.data)))
        return bindings

    def _on_key(self, action: Callable[[], object], _: KeyPressEvent) -> None:
        self._do(action)

    def _on_mouse(self, cell: int, event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            self._do(partial(self.controls.click, cell))

    def _do(self, action: Callable[[], object]) -> None:
        if self.app.is_done or not self.app.is_running:
            return
        try:
            action()
        except InputError as error:
            self.controls.message = str(error)
        except Error as error:
            self.app.exit(exception=error)
            return
        if self.controls.job or self.controls.leaving:
            self.app.erase_when_done = not self.controls.leaving
            self.app.exit(result=self.controls.job)
        self._watch_for_pause()
        self.app.invalidate()

    def _watch_for_pause(self) -> None:
        if self._pause:
            self._pause.cancel()
        if self.controls.typist.in_doubt:
            self._pause = asyncio.get_running_loop().call_later(_PAUSE, self._do, self.controls.pause)

    def _fragments(self) -> StyleAndTextTuples:
        size = self.app.output.get_size()
        fragments: StyleAndTextTuples = []
        for line in self.controls.draw(size.columns, size.rows, last=self.app.is_done):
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
