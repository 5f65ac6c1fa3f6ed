"""Runs a Python function as a bot that speaks in lines: host.py FILE_OR_MODULE:FUNCTION.

In a process of its own, a bot that hangs, prints or exits cannot harm the audit. This file
imports nothing of tttdb's, so that it starts quickly. Its first line is `ready`, or a refusal.
"""

import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable

READY = "ready"


def as_text(answer: object) -> str:
    """What a function returned, as a command would have printed it."""
    if (
        isinstance(answer, Iterable)
        and not isinstance(answer, str | bytes | dict)
        and getattr(answer, "ndim", None) != 0
    ):
        answer = " ".join(str(part) for part, _ in zip(answer, range(9), strict=False))
    return " ".join(str(answer).split())[:200]


def _load(target: str) -> Callable[[str, str], object] | str:
    """The function, or why there is none."""
    source, _, name = target.rpartition(":")
    if not source or not name:
        return f"--python takes FILE:FUNCTION or MODULE:FUNCTION, such as bot.py:choose; got {target!r}."
    if source.endswith(".py") or os.sep in source:
        spec = importlib.util.spec_from_file_location(os.path.basename(source).removesuffix(".py"), source)
        if not (spec and spec.loader and os.path.isfile(source)):
            return f"There is no Python file {source!r}."
        sys.path.insert(0, os.path.dirname(os.path.abspath(source)))
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
    else:
        try:
            module = importlib.import_module(source)
        except ModuleNotFoundError as error:
            if not f"{source}.".startswith(f"{error.name}."):
                raise
            return f"There is no module {source!r}. For a file, write {source}.py:{name}."
    function: object = module
    for part in name.split("."):
        function = getattr(function, part, None)
    return function if callable(function) else f"{source} has no function {name!r}."


def _serve(target: str) -> None:
    # The bot's own prints go to stderr, and its own reads find nothing.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[0], sys.argv[1:] = os.getcwd(), []

    choose = _load(target)
    print(choose if isinstance(choose, str) else READY, file=answers)
    while callable(choose) and (question := questions.readline()):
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
