"""A socket in front of the tests' server, which can lose a call or its answer."""

import select
import socket
import tempfile
from contextlib import suppress
from threading import Thread

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        url = make_url(url)
        self._server = url.query["unix_socket"]
        self._folder = tempfile.TemporaryDirectory()  # pytest's own are too long for a socket.
        path = f"{self._folder.name}/relay"
        self.url = url.update_query_dict({"unix_socket": path}).render_as_string(hide_password=False)
        self.away = False
        self.cuts = 0
        self._trap = None
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(path)
        self._listener.listen()
        Thread(target=self._accept, daemon=True).start()

    def lose(self, what, text):
        """Cut the connection at the next statement that holds `text`, losing its "call" or its "answer"."""
        self._trap = what, text.encode()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self._folder.cleanup()

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, client):
        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            server.connect(self._server)
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(1 << 16)
                if not data or self.away:
                    return
                if source is client and self._trap and self._trap[1] in data:
                    if self._trap[0] == "answer":
                        server.sendall(data)
                        server.recv(1 << 16)
                    self._trap, self.cuts = None, self.cuts + 1
                    return
                (server if source is client else client).sendall(data)
