"""A bot that is a Python function in another process."""

import subprocess
import sys

from tttdb.audit.bots import host
from tttdb.audit.bots.process import ProcessBot
from tttdb.audit.referee import MisconductError
from tttdb.errors import BotError, InputError

_LOADING_TIME = 30  # Seconds for a Python bot's imports, unless the timeout is longer.


class PythonBot(ProcessBot):
    """`host` imports the function, and speaks in lines for it."""

    _why_no_answer = "Does it loop for ever?"

    def __init__(self, target: str, timeout: float | None) -> None:
        super().__init__([sys.executable, "-u", host.__file__, target], timeout)

    def _start(self) -> subprocess.Popen[bytes]:
        process = super()._start()
        try:
            greeting = self._read_line(process, max(self._timeout or 0, _LOADING_TIME))
        except MisconductError:
            greeting = None
        if greeting is None:
            message = "The bot failed while it was being imported."
            if "EOFError" in self.stderr():
                message += " Code that asks for input belongs under `if __name__ == '__main__':`."
            raise BotError(message, None, self.stderr())
        if greeting != host.READY:
            raise InputError(greeting)
        return process
