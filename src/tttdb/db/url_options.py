"""The options after the ? of a MySQL URL, which arrive as text and in many spellings."""

from tttdb.errors import InputError

_SYNONYMS = {
    "connection_timeout": "connect_timeout",
    "db": "database",
    "passwd": "password",
    "password1": "password",
    "read_default_file": "option_files",
    "socket": "unix_socket",
    "ssl_verify_server_cert": "ssl_verify_identity",
    "sslmode": "ssl_mode",
    "tls_version": "tls_versions",
    "username": "user",
}
_TRUE = {"true", "t", "yes", "y", "on", "1"}
_FALSE = {"false", "f", "no", "n", "off", "0"}
_YEAR = 365 * 24 * 3600


def spell(written: str) -> str:
    """The one name by which an option is known here."""
    name = written.lower().replace("-", "_")
    return _SYNONYMS.get(name, name)


def is_secret(written: str) -> bool:
    return spell(written).startswith("password")


def take_flag(options: dict[str, str], name: str) -> bool | None:
    """Remove a yes-or-no option. None means that it was not given."""
    if name not in options:
        return None
    word = options.pop(name).strip().lower()
    if word not in _TRUE | _FALSE:
        raise InputError(f"The login's {name} must be true or false.")
    return word in _TRUE


def take_number(options: dict[str, str], name: str, default: int, most: int = _YEAR) -> int:
    digits = options.pop(name, str(default)).strip()
    if not digits.isdecimal() or len(digits) > len(str(most)) or int(digits) > most:
        raise InputError(f"The login's {name} must be a whole number, at most {most}.")
    return int(digits)
