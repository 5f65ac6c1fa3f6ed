"""A function that can be called in any style, wherever it lives: in this process, or behind a host."""

import json
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from tttdb.audit.bots import host
from tttdb.audit.bots.adapters import adapter_advice
from tttdb.audit.bots.process import ProcessBot
from tttdb.audit.referee import HangError, MisconductError, time_allowed
from tttdb.errors import BotError, InputError

_LOADING_SECONDS = 30  # For a bot's imports, unless the timeout is longer.
_GRACE_SECONDS = 5  # A host keeps a trial's time itself, but cannot interrupt everything.
_CALLS_AT_ONCE = 20  # Their questions fit in a pipe.


class Signature(NamedTuple):
    """What a host can tell about a function without asking it for a move."""

    needs: int  # Arguments.
    allows: int
    boards: Sequence[str] = ()  # Global variables that may be its board.
    marks: Sequence[str | int | None] = ()  # Constants that may be its marks, likeliest first.
    unset: Sequence[str] = ()  # Variables that it uses as marks, whose values cannot be passed to it.
    parameters: Sequence[str] = ()
    cs50: Mapping[str, object] = {}  # A CS50 module's X, O and EMPTY, and which letter moves `first`.
    is_minimax: bool = False  # Whether it is the function that chooses such a module's moves.

    def takes(self, count: int) -> bool:
        """Optional arguments are left to their defaults, except as far as a board and a mark."""
        return count == self.needs or self.needs < count <= min(self.allows, 2)


class Callee(Protocol):
    """A question comes from `Style.question`. A result is plain data, as JSON could hold it."""

    adapter: str  # What to tell a user whose function cannot be called.

    def signature(self) -> Signature: ...

    def calls(self, question: dict[str, Any], board: str, times: int) -> Iterator[object]:
        """Raises `MisconductError` in place of a result that does not come."""

    def attempt(self, question: dict[str, Any], seconds: float) -> object:
        """A call that may well be wrong. It is interrupted, with `HangError`, after `seconds` of work."""

    def restart(self) -> None:
        """Forget earlier calls, if that can be done."""

    def stderr(self) -> str: ...


class LocalCallee:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self._signature = Signature(**host.signature(function))
        self.adapter = adapter_advice("python", None)

    def signature(self) -> Signature:
        return self._signature

    def calls(self, question: dict[str, Any], board: str, times: int) -> Iterator[object]:
        text = json.dumps(question)  # Each call gets a board of its own, since it may change it.
        return (self._call(json.loads(text)) for _ in range(times))

    def _call(self, question: dict[str, Any]) -> object:
        try:
            return host.call(self._function, question)
        except (Exception, SystemExit) as error:
            raise MisconductError(f"raised {error!r}.") from error

    def attempt(self, question: dict[str, Any], seconds: float) -> object:
        try:
            return self._call(question | {"seconds": seconds})
        except host.OutOfTime:
            raise HangError from None

    def restart(self) -> None:
        """The function is the caller's, and cannot be loaded again."""

    def stderr(self) -> str:
        return ""


class MissingImportError(BotError):
    """The bot needs a package that its interpreter lacks."""


class HostedCallee(ProcessBot):
    """Speaks to host.py or host.cjs, a line of JSON at a time.

    A host greets with a `signature`, a `refusal` of the target, or word of a `missing` import.
    It replies to a question with a `result`, with what the function `raised`, or with `late`.
    """

    _why_no_answer = "Does it loop for ever?"
    _loading_advice = ""
    adapter = ""

    def signature(self) -> Signature:
        if self._process is None:
            self._stdout = self._stderr = b""
            self._start()
        return self._signature

    def calls(self, question: dict[str, Any], board: str, times: int) -> Iterator[object]:
        line, seconds = json.dumps(question), time_allowed(board, self._timeout)
        yield _result(self._exchange(line, seconds))
        for done in range(1, times, _CALLS_AT_ONCE):
            yield from map(_result, self._exchange_many(line, min(times - done, _CALLS_AT_ONCE), seconds))

    def attempt(self, question: dict[str, Any], seconds: float) -> object:
        patience = self._timeout or seconds + _GRACE_SECONDS
        return _result(self._exchange(json.dumps(question | {"seconds": min(seconds, patience)}), patience))

    def restart(self) -> None:
        self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        process = super()._start()
        greeting = self._greeting(process)
        if "refusal" in greeting:
            raise InputError(greeting["refusal"])
        if "missing" in greeting:
            raise MissingImportError(
                f"The bot failed while it was being imported by {self._command[0]}: {greeting['missing']}. "
                "Activate the environment that it needs, or name its Python with --interpreter."
            )
        self._signature = Signature(**greeting["signature"])
        return process

    def _greeting(self, process: subprocess.Popen[bytes]) -> dict[str, Any]:
        seconds = max(self._timeout or 0, _LOADING_SECONDS)
        try:
            return dict(json.loads(self._read_line(process, seconds) or ""))
        except HangError:
            message = f"The bot was still being imported after {seconds:g} s. {self._loading_advice}"
        except (MisconductError, ValueError, TypeError):
            message = "The bot failed while it was being imported."
        raise BotError(message, None, self.stderr())


def _result(line: str) -> object:
    reply = json.loads(line)
    if "late" in reply:
        raise HangError
    if "raised" in reply:
        raise MisconductError(f"raised {reply['raised']}.")
    return reply["result"]
