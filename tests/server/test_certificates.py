"""The class's certificates, as a student's own program checks them. The handshake is in memory."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tttdb.server.address import read_address
from tttdb.server.certificates import Certificates


def shake_hands(certificates, authority, flags):
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(certificates.server)
    asking = ssl.create_default_context(cadata=authority)
    asking.verify_flags = flags
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = asking.wrap_bio(down, up, server_hostname="127.0.0.1")
    for side in (client, serving.wrap_bio(up, down, server_side=True), client):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    return client.getpeercert()["subjectAltName"]


def test_strict_checks_pass(tmp_path):
    certificates = Certificates(tmp_path)
    certificates.issue(read_address("127.0.0.1"))
    assert shake_hands(certificates, certificates.authority.read_text(), ssl.VERIFY_X509_STRICT)


def test_an_earlier_authority_is_renewed_once_and_its_copies_still_work(tmp_path):
    earlier = write_earlier_authority(tmp_path / "authority-key.pem")
    certificates = Certificates(tmp_path)
    certificates.issue(read_address("127.0.0.1"))
    renewed = certificates.authority.read_text()
    certificates.issue(read_address("127.0.0.1"))

    assert certificates.authority.read_text() == renewed
    assert shake_hands(certificates, renewed, ssl.VERIFY_X509_STRICT)
    assert shake_hands(certificates, earlier, ssl.VERIFY_DEFAULT)
    with pytest.raises(ssl.SSLCertVerificationError):
        shake_hands(certificates, earlier, ssl.VERIFY_X509_STRICT)


def write_earlier_authority(path):
    """With no key identifiers and no key usage."""
    key, now, day = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), timedelta(days=1)
    name = x509.Name.from_rfc4514_string("CN=tttdb authority")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    text = (
        draft.add_extension(x509.BasicConstraints(True, 0), True)
        .sign(key, SHA256())
        .public_bytes(Encoding.PEM)
    )
    path.write_bytes(text + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return text.decode()
