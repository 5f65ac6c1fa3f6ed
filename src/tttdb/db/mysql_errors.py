"""A MySQL server's errors, as one line that says what to do."""

from collections.abc import Callable

from tttdb.errors import (
    Code,
    DamagedError,
    DatabaseError,
    DeniedError,
    Error,
    InputError,
    NotBuiltError,
    StaleGameError,
)

# The routines' own error numbers are all listed in docs/sql.md.
_SIGNALS: dict[int | None, type[Error]] = {
    Code.NOT_BUILT: NotBuiltError,
    Code.STALE_GAME: StaleGameError,
    Code.DAMAGED: DamagedError,
}
_SIGNAL_STATE = "45000"  # That of every refusal by a routine.
_NO_DATABASE = 1049
_MISSING = {1146, 1305, 1356, 1449}  # A table, a routine, what a view reads, or the routines' account.
_NO_RIGHT = {1044, 1142, 1143, 1227, 1370}
_READ_ONLY = {1290, 1792, 1836}
_DISK_FULL = {3, 1021, 1114}


class NoDatabaseError(DatabaseError):
    pass


def explain(
    error: Exception, name: str, option: str, explain_login: Callable[[int | None, str], Error | None]
) -> Error:
    """`name` is the database's, and `option` is what a command needs to use it."""
    number = getattr(error, "errno", None)
    message = " ".join(str(getattr(error, "msg", error)).split())
    if getattr(error, "sqlstate", None) == _SIGNAL_STATE:
        explained = _SIGNALS.get(number, InputError)(message)
    else:
        explained = explain_login(number, message) or _advise(number, message, name, option)
    explained.number = number if number and number > 0 else None
    return explained


def _advise(number: int | None, message: str, name: str, option: str) -> Error:
    if number == _NO_DATABASE:
        return NoDatabaseError(f"There is no {name}. Run: tttdb build{option}")
    if number in _MISSING:
        return DamagedError(f"{message}. To make what is missing, run: tttdb build{option}")
    if number in _READ_ONLY:
        return DeniedError(f"{name} is read-only ({message}). Boards can be analysed there, but not played.")
    if number in _NO_RIGHT:
        return DeniedError(
            f"{message}. Playing needs EXECUTE and SELECT; building needs all rights. "
            f"If that is not your account, the routines run as it; run: tttdb build{option}"
        )
    if number in _DISK_FULL or "No more space" in message:
        return DatabaseError(f"The disk of {name} is full. Free some space and try again.")
    return DatabaseError(f"{name}: {message}")
