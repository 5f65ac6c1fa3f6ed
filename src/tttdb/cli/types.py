"""Parameter types. A value is read before its command runs, and the shell can complete it.

A refusal is the reader's own `InputError`, so the command line, Python and SQL refuse in the same words.
"""

from collections.abc import Callable, Iterable
from typing import Any

import click
from click.shell_completion import CompletionItem

from tttdb.game.levels import SIGHT
from tttdb.game.variants import VARIANTS
from tttdb.notation.options import OPPONENTS, SIDE_NAMES, read_level, read_seed, read_side
from tttdb.notation.variants import read_variant


class _Word(click.ParamType):  # type: ignore[type-arg]  # It takes none in click 8.2.
    """A word that `read` understands. `name` stands for it in the help, and Tab offers `words`."""

    def __init__(self, name: str, read: Callable[[str], object], words: Iterable[str]) -> None:
        self.name = name
        self._read = read
        self._words = words

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> object:
        return self._read(value) if isinstance(value, str) else value

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(word) for word in self._words if word.startswith(incomplete)]


class _Seed(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_seed(click.INT.convert(value, param, ctx))


VARIANT = _Word("V", read_variant, VARIANTS)
SIDE = _Word("SIDE", read_side, SIDE_NAMES)
LEVEL = _Word("LEVEL", read_level, SIGHT)
OPPONENT = _Word("WHO", str, OPPONENTS)
SEED = _Seed()
