"""The modules that are slow to import, and that most commands never need. `lazy.sheets` imports one.

Everything else is imported at the top of its file. The commands themselves are loaded by name, in `cli`.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

_MODULES = {
    "mysql": "tttdb.db.mysql",
    "lab": "tttdb.db.lab",
    "login": "tttdb.db.login.login",
    "rsa": "tttdb.db.login.rsa",
    "private_server": "tttdb.server.private",
    "certificates": "tttdb.server.certificates",
    "blocks": "tttdb.solver.blocks",
    "solved_rows": "tttdb.solver.rows",
    "sheets": "tttdb.solver.sheets",
    "row_batches": "tttdb.tablebase.row_batches",
    "arrays": "tttdb.notation.arrays",
    "lookup": "tttdb.tablebase.bulk.lookup",
    "values": "tttdb.tablebase.bulk.values",
    "sample": "tttdb.study.sample",
    "audit_report": "tttdb.ui.audit",
    "screens": "tttdb.screens.terminal",
    "fcntl": "fcntl",  # Windows has none.
    "filelock": "filelock",
    "psutil": "psutil",
    "pyfiglet": "pyfiglet",
    "rattler": "rattler",  # Only the server extra installs it.
    "tqdm": "tqdm",
}

if TYPE_CHECKING:
    import fcntl

    import filelock
    import psutil
    import pyfiglet
    import rattler
    import tqdm

    from tttdb.db import lab, mysql
    from tttdb.db.login import login, rsa
    from tttdb.notation import arrays
    from tttdb.screens import terminal as screens
    from tttdb.server import certificates
    from tttdb.server import private as private_server
    from tttdb.solver import blocks, sheets
    from tttdb.solver import rows as solved_rows
    from tttdb.study import sample
    from tttdb.tablebase import row_batches
    from tttdb.tablebase.bulk import lookup, values
    from tttdb.ui import audit as audit_report

    __all__ = [
        "arrays",
        "audit_report",
        "blocks",
        "certificates",
        "fcntl",
        "filelock",
        "lab",
        "login",
        "lookup",
        "mysql",
        "private_server",
        "psutil",
        "pyfiglet",
        "rattler",
        "row_batches",
        "rsa",
        "sample",
        "screens",
        "sheets",
        "solved_rows",
        "tqdm",
        "values",
    ]
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in _MODULES:
            raise AttributeError(name)
        return import_module(_MODULES[name])
