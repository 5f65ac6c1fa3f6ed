"""A bot that is a function in this process."""

from collections.abc import Callable

from tttdb.audit.bots.host import as_text
from tttdb.audit.referee import MisconductError


class FunctionBot:
    style: str | None = None

    def __init__(self, choose: Callable[[str, str], object]) -> None:
        self._choose = choose

    def ask(self, board: str, mark: str) -> str:
        try:
            return as_text(self._choose(board, mark))
        except (Exception, SystemExit) as error:
            raise MisconductError(f"raised {error!r}.") from error

    def stderr(self) -> str:
        return ""
