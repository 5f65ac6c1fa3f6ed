"""A Python function in another process, under the user's own interpreter."""

import os
import shutil
import sys
from pathlib import Path

from tttdb.audit.bots import host
from tttdb.audit.bots.adapters import adapter_advice, refuse_unloadable
from tttdb.audit.bots.callee import HostedCallee, MissingImportError, Signature
from tttdb.errors import InputError, quote


class PythonCallee(HostedCallee):
    _loading_advice = "Code that starts the game belongs under `if __name__ == '__main__':`."

    def __init__(self, target: str, interpreter: str | None, timeout: float | None) -> None:
        refuse_unloadable("python", target)
        self.adapter = adapter_advice("python", target)
        if interpreter is not None and not shutil.which(interpreter):
            raise InputError(
                f"--interpreter takes a Python program, like .venv/bin/python; got {quote(interpreter, 80)}."
            )
        self._may_fall_back = interpreter is None
        super().__init__([interpreter or _active_python(), "-u", host.__file__, target], timeout)

    def signature(self) -> Signature:
        try:
            return super().signature()
        except (MissingImportError, InputError) as failure:
            if not self._may_fall_back or self._command[0] == sys.executable:
                raise
            self.restart()
            self._command[0] = sys.executable
            try:
                return super().signature()
            except MissingImportError:
                raise failure from None  # The user's environment is the one to mend.


def _active_python() -> str:
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        folder = os.environ.get(variable)
        if folder and (python := shutil.which(Path(folder, "bin", "python"))):
            return str(python)
    return sys.executable
