"""Notakto's misère quotient: the 18-element commutative monoid of Plambeck and Whitehead.

An element is named by its powers of the generators: `1`, `ad`, `ac2`.
"""

import re
from functools import cache
from itertools import product

Powers = tuple[int, ...]  # Of a, b, c and d.

IDENTITY = "1"
LOSING = ("a", "b2", "bc", "c2")  # The side to move loses exactly on these.
_GENERATORS = "abcd"
_RULES = {"a2": "1", "b3": "b", "b2c": "c", "c3": "ac2", "b2d": "d", "cd": "ad", "d2": "c2"}


def reduce(word: str) -> str:
    """The element that a word such as `cab2c` equals, by applying the rules left to right."""
    powers = _powers(word)
    while True:
        for left, right in _rewrites():
            if all(have >= need for have, need in zip(powers, left, strict=True)):
                powers = tuple(have - out + back for have, out, back in zip(powers, left, right, strict=True))
                break
        else:
            return _name(powers)


@cache
def multiply(left: str, right: str) -> str:
    return reduce(f"{left} {right}")


@cache
def elements() -> tuple[str, ...]:
    """Simplest first: by the powers of d and c, then b, then a."""
    names = (_name((a, b, c, d)) for d, c, b, a in product(range(3), repeat=4))
    return tuple(name for name in names if reduce(name) == name)


@cache
def _rewrites() -> list[tuple[Powers, Powers]]:
    return [(_powers(left), _powers(right)) for left, right in _RULES.items()]


def _powers(word: str) -> Powers:
    powers = dict.fromkeys(_GENERATORS, 0)
    for letter, power in re.findall(rf"([{_GENERATORS}])(\d*)", word):
        powers[letter] += int(power or 1)
    return tuple(powers.values())


def _name(powers: Powers) -> str:
    factors = [(letter, power) for letter, power in zip(_GENERATORS, powers, strict=True) if power]
    return "".join(letter if power == 1 else f"{letter}{power}" for letter, power in factors) or IDENTITY
