"""Where tttdb keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder of the default SQLite file and the private server."""
    folder = os.environ.get("TTTDB_HOME") or user_data_path("tttdb", appauthor=False)
    return Path(folder).expanduser().absolute()
