"""MySQL's RSA exchange, which carries a password where there is no TLS. The pure connector lacks it."""

from itertools import cycle
from typing import Any

from cryptography.hazmat.primitives.asymmetric.padding import MGF1, OAEP
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from mysql.connector.network import MySQLSocket
from mysql.connector.plugins.caching_sha2_password import MySQLCachingSHA2PasswordAuthPlugin
from mysql.connector.plugins.sha256_password import MySQLSHA256PasswordAuthPlugin

from tttdb.errors import DatabaseError

_STATUS = 4  # Where a packet's first byte is, after its header.
_MORE_DATA = 1
_NOT_CACHED = b"\x04"
_NONCE_BYTES = 20


class CachingSha2(MySQLCachingSHA2PasswordAuthPlugin):
    _ASK_FOR_KEY = b"\x02"

    def __init__(self, password: str, nonce: bytes) -> None:
        super().__init__("", password)
        self._nonce = nonce

    def auth_response(self, auth_data: bytes, **kwargs: Any) -> bytes:
        self._nonce = auth_data
        return self._scramble(auth_data)

    def auth_more_response(self, sock: MySQLSocket, auth_data: bytes, **kwargs: Any) -> bytes:
        if auth_data == _NOT_CACHED:
            return _send_encrypted(sock, self._ASK_FOR_KEY, self._password, self._nonce)
        return bytes(sock.recv())


class Sha256(MySQLSHA256PasswordAuthPlugin):
    _ASK_FOR_KEY = b"\x01"

    def auth_switch_response(self, sock: MySQLSocket, auth_data: bytes, **kwargs: Any) -> bytes:
        if self._password:
            return _send_encrypted(sock, self._ASK_FOR_KEY, self._password, auth_data)
        sock.send(b"\0")
        return bytes(sock.recv())


def _send_encrypted(sock: MySQLSocket, ask_for_key: bytes, password: str, nonce: bytes) -> bytes:
    """Mix the password with the nonce, and encrypt it with the server's public key."""
    sock.send(ask_for_key)
    reply = bytes(sock.recv())
    mixed = bytes(a ^ b for a, b in zip(password.encode() + b"\0", cycle(nonce[:_NONCE_BYTES])))
    try:
        key = load_pem_public_key(reply[_STATUS + 1 :]) if reply[_STATUS] == _MORE_DATA else None
        if not isinstance(key, RSAPublicKey):
            raise ValueError("not an RSA key")
        encrypted = key.encrypt(mixed, OAEP(MGF1(SHA1()), SHA1(), label=None))
    except ValueError as error:
        raise DatabaseError(
            f"MySQL at {sock.address} has no RSA key that can carry the password, so it was not sent. "
            "Turn TLS on at the server, and do not disable it in the URL."
        ) from error
    sock.send(encrypted)
    return bytes(sock.recv())
