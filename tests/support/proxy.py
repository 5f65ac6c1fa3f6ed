"""A relay on loopback in front of the tests' server, which records what clients send."""

import socket
import socketserver
import threading
from contextlib import suppress

_OFFERS_TLS = 0x08  # In the second byte of the greeting's capabilities.


class Proxy(socketserver.ThreadingTCPServer):
    """It can stand for a server that has no TLS, or one that asks for another login plugin."""

    def __init__(self, server_port, tls=True, switch_to=None):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.server_port, self.tls, self.switch_to = server_port, tls, switch_to
        self.port = self.server_address[1]
        self.sent = bytearray()
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def __exit__(self, *_):
        """Wait for the clients to hang up, so that `sent` is complete."""
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with socket.create_connection(("127.0.0.1", proxy.server_port)) as server:
            greeting = bytearray(_packet(server))
            if not proxy.tls:
                # After the version come the connection's id, 8 bytes of the nonce and a filler.
                greeting[greeting.index(0, 5) + 15] &= ~_OFFERS_TLS
            client.sendall(greeting)
            if proxy.switch_to:
                proxy.sent += _packet(client)
                switch = b"\xfe" + proxy.switch_to.encode() + b"\0" + b"n" * 20 + b"\0"
                client.sendall(len(switch).to_bytes(3, "little") + b"\x02" + switch)
                proxy.sent += client.recv(65536)
                return
            answers = threading.Thread(target=_copy, args=[server, client, bytearray()])
            answers.start()
            _copy(client, server, proxy.sent)
            answers.join()


def _packet(source):
    header = source.recv(4, socket.MSG_WAITALL)
    return header + source.recv(int.from_bytes(header[:3], "little"), socket.MSG_WAITALL)


def _copy(source, target, record):
    with suppress(OSError):
        while data := source.recv(65536):
            record += data
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)
