"""A program on a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from tttdb.audit.bots.console.waiting import Activity, activity
from tttdb.audit.referee import HangError, MisconductError
from tttdb.errors import InputError, quote

_READ_BYTES = 65536
_MOST_OUTPUT = 2**20  # Bytes for one line typed.
_SHOWN_LINES = 24
_SHOWN_COLUMNS = 200
# Seconds between looks at the program. A prompt comes just before a read, so output starts them short again.
_FIRST_PAUSE = 0.0002
_LONGEST_PAUSE = 0.02
# Where the system cannot say that it is reading, seconds of silence show it: few, if its output looks whole.
_QUIET_WHEN_DONE = 0.02
_QUIET = 2.5

_CLEAR = re.compile(r"\x1b\[[23]J|\x1b\[H\x1b\[0?J|\x1bc|\f")
_NEW_PLACE = re.compile(rf"{_CLEAR.pattern}|\x1b\[[0-9;]*[AFHf]|\r*\n|\r")
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\)|[ -/]*[0-~])|[\0-\x08\x0e-\x1f]")


class Terminal:
    """It keeps all that was written, so a board can be read even if the screen was cleared just after."""

    def __init__(self, command: list[str]) -> None:
        self._keyboard, self._device = os.openpty()
        self._path = os.ttyname(self._device)
        self._output, self._typed_at = b"", 0
        try:
            self._process = subprocess.Popen(
                command,
                stdin=self._device,
                stdout=self._device,
                stderr=self._device,
                env=os.environ | {"TERM": "xterm"},
                start_new_session=True,
            )
        except OSError as error:
            self._close()
            raise InputError(
                f"Cannot run {quote(command[0], 80)}: {error.strerror}. "
                "Give a command, such as 'python game.py'."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._close()

    @property
    def status(self) -> int | None:
        """None if it was still running when last waited for."""
        return self._process.returncode

    def type(self, line: str) -> None:
        self._typed_at = len(self._output)
        os.write(self._keyboard, os.fsencode(f"{line}\n"))

    def news(self) -> list[str]:
        """The lines written since the last one typed."""
        return _plain_lines(self._output[self._typed_at :].decode(errors="replace"))

    def screen(self) -> str:
        pages = _CLEAR.split(self._output.decode(errors="replace"))
        page = next((page for page in reversed(pages) if page.strip()), "")
        lines = "\n".join(_plain_lines(page)).rstrip().split("\n")
        return "\n".join(line[:_SHOWN_COLUMNS].rstrip() for line in lines[-_SHOWN_LINES:])

    def wait(self, seconds: float, looks_done: Callable[[], object]) -> None:
        """Until it has ended, or has taken what was typed and waits for more."""
        heard = began = time.monotonic()
        pause = _FIRST_PAUSE
        while True:
            if self._listen(pause):
                heard, pause = time.monotonic(), _FIRST_PAUSE
            elif self._has_stopped(time.monotonic() - heard, looks_done):
                while self._listen(0):
                    pass
                return
            else:
                pause = min(2 * pause, _LONGEST_PAUSE)
            if time.monotonic() - began > seconds:
                raise HangError(f"did not ask for input in {seconds:g} s. If it is slow, raise --timeout.")

    def _has_stopped(self, quiet: float, looks_done: Callable[[], object]) -> bool:
        if self._process.poll() is not None:
            return True
        if _is_readable(self._device, 0):  # A read that it is blocked in is still the previous one.
            return False
        state = activity(self._process.pid, self._path)
        if state is Activity.UNKNOWN and quiet > _QUIET_WHEN_DONE:
            return quiet > _QUIET or bool(looks_done())
        return state is Activity.READING

    def _listen(self, seconds: float) -> bool:
        if not _is_readable(self._keyboard, seconds):
            return False
        data = os.read(self._keyboard, _READ_BYTES)
        self._output += data
        if len(self._output) - self._typed_at > _MOST_OUTPUT:
            raise MisconductError("flooded its screen: over 1 MiB without asking for input.")
        return bool(data)

    def _close(self) -> None:
        os.close(self._keyboard)
        os.close(self._device)


def _is_readable(descriptor: int, seconds: float) -> bool:
    return bool(select.select([descriptor], [], [], seconds)[0])


def _plain_lines(text: str) -> list[str]:
    """Without colours. What is written after the cursor has jumped counts as a new line."""
    return [_ESCAPE.sub("", line).expandtabs() for line in _NEW_PLACE.split(text)]
