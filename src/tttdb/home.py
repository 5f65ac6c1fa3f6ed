"""Where tttdb keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_data_path

# A wheel carries sql/ inside the package. In a checkout it is beside src/.
_PACKAGE = Path(__file__).parent
SQL_DIR = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parents[1] / "sql"


def home() -> Path:
    """The folder of the default SQLite file and the private server."""
    return expand(os.environ.get("TTTDB_HOME") or user_data_path("tttdb", appauthor=False))


def expand(path: str | Path) -> Path:
    """As in a shell, `~name` stays as it is if there is no such user. `Path.expanduser` would raise."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
