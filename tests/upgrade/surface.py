"""The public names of Python and of the command, as lines of text. A later release may only add lines.

make_data.py describes a release with these functions, and test_surface.py describes today's code.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any


def python_surface(package: ModuleType) -> Iterator[str]:
    for name in package.__all__:
        value = getattr(package, name)
        yield name
        if not inspect.isclass(value):
            yield from _parameters(name, value)
            continue
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:] if _is_public(base, package))
        for member in _members(value):
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(value, member, None)):
                yield from _parameters(f"{name}.{member}", method)


def _is_public(base: type, package: ModuleType) -> bool:
    return base is Exception or base.__name__ in package.__all__


def _members(kind: type) -> list[str]:
    own = [base for base in kind.__mro__ if base.__module__ != "builtins"]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    return sorted(name for name in names if not name.startswith("_"))


def _parameters(name: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required = [each.name for each in parameters if each.default is each.empty]
    yield f"{name} requires ({', '.join(required)})"
    for place, parameter in enumerate(parameters, start=1):
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name} takes {parameter.name} by name"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} in place {place}"


def command_surface(run: Callable[..., str], *words: str) -> Iterator[str]:
    """Each command, option and listed choice, as `--help` shows them. `run` gives what tttdb prints."""
    command, text = " ".join(["tttdb", *words]), run(*words, "--help")
    yield command
    for actions in re.findall(r"\{(.+)\}", text.partition("\n\n")[0]):
        yield from (f"{command} {action}" for action in actions.split("|"))
    options, _, subcommands = text.partition("\nOptions:\n")[2].partition("\nCommands:\n")
    for option, value in re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: (\S+))?", options, re.MULTILINE):
        yield f"{command} {option} VALUE" if value else f"{command} {option}"
        if choices := re.fullmatch(r"\[(.+\|.+)\]", value):
            yield from (f"{command} {option} {choice}" for choice in choices[1].split("|"))
    for subcommand in re.findall(r"^  (\w+)", subcommands, re.MULTILINE):
        yield from command_surface(run, *words, subcommand)
