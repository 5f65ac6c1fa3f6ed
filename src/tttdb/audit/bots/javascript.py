"""A JavaScript function, under node."""

import shutil
from pathlib import Path

from tttdb.audit.bots.callee import HostedCallee
from tttdb.errors import InputError


class JavaScriptCallee(HostedCallee):
    _loading_advice = "Move the code that starts the game to another file."

    def __init__(self, target: str, timeout: float | None) -> None:
        node = shutil.which("node") or shutil.which("nodejs")
        if not node:
            raise InputError("--js needs Node.js, and there is no `node` on the PATH.")
        super().__init__([node, "--no-warnings", str(Path(__file__).with_name("host.cjs")), target], timeout)
