"""A bot that is another program."""

import os
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from tttdb.audit.referee import HangError, MisconductError, time_allowed
from tttdb.errors import InputError, need_unix, quote

_LONGEST_ANSWER = 4096
_READ_BYTES = 65536
_KEPT_STDERR_BYTES = 2000
_SHOWN_STDERR_LINES = 12
# Seconds between looks at whether the bot has ended. Once it has closed its pipes, the end is near.
_WAIT_FOR_OUTPUT = 0.02
_WAIT_FOR_EXIT = 0.001


class ProcessBot:
    """It may stay alive, or exit after each answer. It has a process group of its own, which dies with it."""

    style: str | None = None
    _may_restart = True
    _why_no_answer = "It must read a line at a time, and flush each answer."

    def __init__(self, command: list[str], timeout: float | None) -> None:
        need_unix("Running a bot as a program", "From Python, tttdb.audit(choose) works anywhere.")
        self._command, self._timeout = command, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._pipes = selectors.DefaultSelector()
        self._stdout = self._stderr = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._pipes.close()

    def ask(self, board: str, mark: str, times: int) -> Iterator[str]:
        return (self._exchange(f"{board} {mark}", time_allowed(board, self._timeout)) for _ in range(times))

    def _exchange(self, question: str, seconds: float) -> str:
        """A line for a line. A bot that misbehaves is stopped, and the next question starts it afresh."""
        if self._process is None:
            self._stdout = self._stderr = b""
        with self._stopping_on_misconduct():
            return self._answer(question, seconds)

    def _exchange_many(self, question: str, times: int, seconds: float) -> list[str]:
        """After `_exchange`, for a bot that stays alive. Sending the questions together is quicker."""
        process, answers = self._process, []
        assert process and process.stdin  # noqa: PT018
        with suppress(BrokenPipeError):
            process.stdin.write(f"{question}\n".encode() * times)
        with self._stopping_on_misconduct():
            for _ in range(times):
                answer = self._read_line(process, seconds)
                if answer is None:
                    raise MisconductError(f"{ending(process.returncode)} without answering.")
                answers.append(answer)
        return answers

    @contextmanager
    def _stopping_on_misconduct(self) -> Iterator[None]:
        try:
            yield
        except MisconductError:
            self._pump(0)
            self._stop()
            raise

    def _answer(self, question: str, seconds: float) -> str:
        self._pump(0)
        self._refuse_leftovers()
        while True:
            fresh = self._process is None
            process = self._process or self._start()
            assert process.stdin
            with suppress(BrokenPipeError):
                process.stdin.write(f"{question}\n".encode())
            answer = self._read_line(process, seconds)
            if answer is not None:
                self._refuse_leftovers(answer)
                return answer
            self._stop()
            # A bot that exited cleanly after its last answer is started again.
            if fresh or process.returncode != 0 or not self._may_restart:
                raise MisconductError(f"{ending(process.returncode)} without answering.")

    def stderr(self) -> str:
        self._pump(0)
        lines = self._stderr.decode(errors="replace").splitlines()[-_SHOWN_STDERR_LINES:]
        return "\n".join("".join(filter(str.isprintable, line.expandtabs())) for line in lines)

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self._command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise InputError(
                f"Cannot run {quote(self._command[0], 80)}: {error.strerror}. "
                "Give a command, such as 'node bot.js', or use --python bot.py:choose."
            ) from error
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self._process = process
        os.set_blocking(process.stdin.fileno(), False)  # A bot that never reads must not block the audit.
        self._pipes.register(process.stdout, selectors.EVENT_READ, "stdout")
        self._pipes.register(process.stderr, selectors.EVENT_READ, "stderr")
        return process

    def _read_line(self, process: subprocess.Popen[bytes], timeout: float) -> str | None:
        """None if the bot ends with nothing more to say."""
        deadline = time.monotonic() + timeout
        while b"\n" not in self._stdout:
            if len(self._stdout) > _LONGEST_ANSWER:
                raise MisconductError("flooded its output: over 4 KiB with no end of line.")
            if time.monotonic() > deadline:
                raise HangError(
                    f"gave no answer in {timeout:g} s. {self._why_no_answer} If it is slow, raise --timeout."
                )
            if self._pump(_WAIT_FOR_OUTPUT if self._pipes.get_map() else _WAIT_FOR_EXIT):
                continue
            if process.poll() is not None and not self._pump(0):
                if not self._stdout:
                    return None
                break  # Its last line has no end of line.
        line, _, self._stdout = self._stdout.partition(b"\n")
        return line.decode("utf-8-sig", errors="replace")

    def _pump(self, seconds: float) -> bool:
        """Take in what the bot has written, and say whether any of it was on stdout."""
        before = len(self._stdout)
        for key, _ in self._pipes.select(seconds):
            data = os.read(key.fd, _READ_BYTES)
            if not data:
                self._pipes.unregister(key.fileobj)
            elif key.data == "stdout":
                self._stdout += data
            else:
                self._stderr = (self._stderr + data)[-_KEPT_STDERR_BYTES:]
        return len(self._stdout) > before

    def _refuse_leftovers(self, answer: str | None = None) -> None:
        extra, self._stdout = self._stdout.decode(errors="replace").strip(), b""
        if extra:
            shown = quote(extra.splitlines()[0].strip())
            if answer is not None:
                shown = f"{quote(answer.strip())} and {shown}"
            raise MisconductError(
                f"wrote more than one line for a board: {shown}. Debugging output belongs on stderr."
            )

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes its pipes and reaps it.
            with process, suppress(ProcessLookupError, PermissionError):
                for key in list(self._pipes.get_map().values()):
                    self._pipes.unregister(key.fileobj)
                os.killpg(process.pid, signal.SIGKILL)


def split_command(words: tuple[str, ...]) -> list[str]:
    """One word is split as a shell would split it, but no shell runs."""
    try:
        command = shlex.split(words[0]) if len(words) == 1 else list(words)
    except ValueError as error:
        raise InputError(f"Cannot read the command {quote(words[0], 80)}: {str(error).lower()}.") from error
    if not command:
        raise InputError("The command is empty. Give one such as 'node bot.js'.")
    return command


def ending(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    if status > 0:
        return f"crashed with status {status}"
    return "exited with status 0"
