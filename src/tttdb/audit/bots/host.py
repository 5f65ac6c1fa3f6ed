"""Runs a Python function as a bot that speaks in lines: host.py FILE_OR_MODULE:FUNCTION.

In a process of its own, a bot that hangs, prints or exits cannot harm the audit. This file
imports nothing of tttdb's, so that it starts quickly. Its first line is `ready`, or a refusal.
"""

import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable
from itertools import islice

READY = "ready"
# An answer is cut short, since a function may return something huge or endless.
_MOST_PARTS = 9
_MOST_CHARACTERS = 200
_STDIN, _STDOUT, _STDERR = 0, 1, 2


class _NoFunctionError(Exception):
    """Why the target names no function."""


def as_text(answer: object) -> str:
    """What a function returned, as a command would have printed it."""
    if (
        isinstance(answer, Iterable)
        and not isinstance(answer, str | bytes | dict)
        and getattr(answer, "ndim", None) != 0  # A numpy array of no dimensions is one number.
    ):
        answer = " ".join(map(str, islice(answer, _MOST_PARTS)))
    return " ".join(str(answer).split())[:_MOST_CHARACTERS]


def _load(target: str) -> Callable[[str, str], object]:
    source, _, name = target.rpartition(":")
    if not source or not name:
        raise _NoFunctionError(
            f"--python takes FILE:FUNCTION or MODULE:FUNCTION, such as bot.py:choose; got {target!r}."
        )
    if source.endswith(".py") or os.sep in source:
        spec = importlib.util.spec_from_file_location(os.path.basename(source).removesuffix(".py"), source)
        if not (spec and spec.loader and os.path.isfile(source)):
            raise _NoFunctionError(f"There is no Python file {source!r}.")
        sys.path.insert(0, os.path.dirname(os.path.abspath(source)))
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
    else:
        try:
            module = importlib.import_module(source)
        except ModuleNotFoundError as error:
            if not f"{source}.".startswith(f"{error.name}."):
                raise  # The module is there, and something that it imports is not.
            raise _NoFunctionError(
                f"There is no module {source!r}. For a file, write {source}.py:{name}."
            ) from None
    function: object = module
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        raise _NoFunctionError(f"{source} has no function {name!r}.")
    return function


def _serve(target: str) -> None:
    # The bot's own prints go to stderr, and its own reads find nothing.
    questions = os.fdopen(os.dup(_STDIN))
    answers = os.fdopen(os.dup(_STDOUT), "w", buffering=1, encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    # It imports from the current folder, and sees no arguments.
    sys.path[0] = os.getcwd()
    del sys.argv[1:]

    try:
        choose = _load(target)
    except _NoFunctionError as refusal:
        print(refusal, file=answers)
        return
    print(READY, file=answers)
    while question := questions.readline():
        board, mark = question.split()
        print(as_text(choose(board, mark)), file=answers)


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    except SystemExit as error:  # A status of 0 would pass for a bot that exits after each answer.
        sys.exit(f"The bot called exit({error.code!r}).")
    except Exception as error:
        import traceback

        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != __file__ and frame.line]
        sys.exit("".join(report.format()).rstrip())
