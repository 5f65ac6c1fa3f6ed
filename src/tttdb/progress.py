"""How slow work tells its caller where it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing. The command line overrides both methods."""

    def note(self, text: str) -> None:
        """One line about a step that is starting."""

    @contextmanager
    def track(self, label: str, unit: str, total: int | None) -> Iterator[Callable[[float], object]]:
        """Yield a function to call with each further amount of work done."""
        yield lambda amount: None


SILENT = Progress()
