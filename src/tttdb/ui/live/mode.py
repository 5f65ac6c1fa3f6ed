"""What the live board asks of each thing that it can be showing."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from tttdb.errors import InputError, quote
from tttdb.ui.live.layout import Frame
from tttdb.ui.sessions import Session
from tttdb.ui.text import Line, Look

# Slow work. The board steps aside while it runs, so that its progress shows and Ctrl-C reaches it.
Job = Callable[[], "Mode"]


class Mode(ABC):
    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def draw(self, frame: Frame) -> list[Line]: ...

    @abstractmethod
    def step(self, down: int, right: int, look: Look) -> None:
        """An arrow key."""

    @abstractmethod
    def enter(self) -> "Mode | Job":
        """Enter, with nothing typed. It gives what comes next."""

    def submit(self, text: str) -> None:
        """Enter, after text that is no command."""
        raise InputError(f"{quote(text)} means nothing here. Esc goes back to the game.")

    def preview(self, text: str) -> None:  # noqa: B027
        """The text so far."""

    def click(self, cell: int) -> None:  # noqa: B027
        """A click on a cell."""

    def tab(self) -> None:  # noqa: B027
        """The Tab key."""

    def back(self) -> "Mode | None":
        """Where Esc leads. None is the game."""
        return None
