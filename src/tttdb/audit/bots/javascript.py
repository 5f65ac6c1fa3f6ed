"""A JavaScript function, under node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from tttdb.audit.bots.adapters import UnloadableError, refuse_unloadable
from tttdb.audit.bots.callee import HostedCallee
from tttdb.errors import InputError

_HOST = Path(__file__).parent / "node" / "host.cjs"


class JavaScriptCallee(HostedCallee):
    _loading_advice = "Move the code that starts the game to another file."

    def __init__(self, target: str, timeout: float | None) -> None:
        refuse_unloadable("javascript", target)
        node = shutil.which("node") or shutil.which("nodejs")
        if not node:
            raise InputError("--js needs Node.js, and there is no `node` on the PATH.")
        super().__init__([node, "--no-warnings", str(_HOST), target], timeout)
        self._target = target

    def _greeting(self, process: subprocess.Popen[bytes]) -> dict[str, Any]:
        """Only node can tell that a file named .js is of a kind that it cannot load."""
        greeting = super()._greeting(process)
        if "unloadable" in greeting:
            raise UnloadableError("javascript", self._target, greeting["unloadable"])
        return greeting
