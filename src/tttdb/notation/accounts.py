"""Reading the name of an account that is to be made."""

import unicodedata

from tttdb.errors import InputError, quote

LONGEST_NAME = 32  # Characters. It is MySQL's limit, and MariaDB's is higher.
_MOST_BYTES = 95  # With one more, MySQL makes the account and then ignores its rights.
_FIRST_UNFIT = "\ufffd"  # It stands for a lost letter, and what follows does not fit the servers' utf8mb3.
_FORMULA_SIGNS = "=+-@"


def tidy_name(text: str) -> str:
    """As its owner would type it: with single, plain spaces, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def read_account(text: str) -> str:
    name = tidy_name(text)
    if not name:
        raise InputError("An account's name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"{quote(name, 60)} has {len(name)} characters. An account may have {LONGEST_NAME}.")
    if unfit := [each for each in name if not each.isprintable() or each >= _FIRST_UNFIT]:
        raise InputError(f"{quote(name, 60)} holds {unfit[0]!r}, which an account's name cannot.")
    if len(name.encode()) > _MOST_BYTES:
        raise InputError(f"{quote(name, 60)} is too long for MySQL. Shorten it by one character.")
    # Escaping it in the list of passwords would print a name that cannot log in.
    if name[0] in _FORMULA_SIGNS:
        raise InputError(
            f"{quote(name, 60)} starts with {name[0]}, so a spreadsheet would run it as a formula. "
            "Start it with a letter or a digit."
        )
    return name
