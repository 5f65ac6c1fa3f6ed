"""Whether a program is waiting for its terminal. Linux says which system call each thread is blocked in."""

import os
import platform
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

# System calls' numbers, by the kind of wait. A kind has several, such as `read` and `readv`.
_CALLS = {
    "x86_64": {
        **dict.fromkeys((0, 19), "read"),
        **dict.fromkeys((23, 270), "select"),
        **dict.fromkeys((232, 281), "epoll"),
        **dict.fromkeys((7, 271, 441), "poll"),
    },
    "aarch64": {
        **dict.fromkeys((63, 65), "read"),
        72: "select",
        22: "epoll",
        **dict.fromkeys((73, 441), "poll"),
    },
}.get(platform.machine(), {})
_FOR_EVER = 0xFFFFFFFF  # The C int -1.


class Activity(Enum):
    READING = auto()
    BUSY = auto()  # Thinking or sleeping.
    UNKNOWN = auto()  # It may be watching the terminal and a timer at once, or the system does not say.


def activity(pid: int, terminal: str) -> Activity:
    """Of a process with all its threads and descendants. `terminal` is the device's path."""
    if not _CALLS:
        return Activity.UNKNOWN
    seen: set[Activity | None] = set()
    try:
        for thread in _threads(pid):
            call = (thread / "syscall").read_text().split()
            if call == ["running"]:
                return Activity.BUSY
            seen.add(_blocked_in(call, thread, terminal))
    except OSError:
        return Activity.UNKNOWN
    return next((state for state in (Activity.READING, Activity.UNKNOWN) if state in seen), Activity.BUSY)


def _threads(pid: int) -> Iterator[Path]:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        yield thread
        for child in (thread / "children").read_text().split():
            yield from _threads(int(child))


def _blocked_in(call: list[str], thread: Path, terminal: str) -> Activity | None:
    """`call` is the system call's number and arguments. None if it has nothing to do with the terminal."""
    number, *arguments = (int(word, 0) for word in call)
    match _CALLS.get(number), arguments:
        case "read", [descriptor, *_]:
            return Activity.READING if _is_open_on(thread, descriptor, terminal) else None
        case "select", [descriptors, _, _, _, timeout, *_] if descriptors:  # With none, it is a sleep.
            return Activity.UNKNOWN if timeout else Activity.READING
        case "epoll", [descriptor, _, _, timeout, *_] if _watches(thread, descriptor, terminal):
            return Activity.READING if timeout & _FOR_EVER == _FOR_EVER else Activity.UNKNOWN
        case "poll", _:
            return Activity.UNKNOWN
    return None


def _is_open_on(thread: Path, descriptor: int, terminal: str) -> bool:
    return os.fspath((thread / f"fd/{descriptor}").readlink()) == terminal


def _watches(thread: Path, epoll: int, terminal: str) -> bool:
    lines = (thread / f"fdinfo/{epoll}").read_text().splitlines()
    watched = (int(line.split()[1]) for line in lines if line.startswith("tfd:"))
    return any(_is_open_on(thread, descriptor, terminal) for descriptor in watched)
