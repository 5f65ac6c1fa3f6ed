"""Certificates made for one run of the tests. Each file but an authority's holds its key too."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


class Certificates:
    """`authority` signed `server`, which is for 127.0.0.1 alone, and `client`. `other` signed `stranger`."""

    def __init__(self, folder):
        self._folder, self._keys = folder, {}
        self.authority = self._make("authority", signer="authority")
        self.server = self._make("server", signer="authority")
        self.client = self._make("client", signer="authority")
        self.other = self._make("other", signer="other")
        self.stranger = self._make("stranger", signer="other")

    def _make(self, name, signer):
        key = self._keys[name] = ec.generate_private_key(ec.SECP256R1())
        now, day = datetime.now(UTC), timedelta(days=1)
        certificate = (
            x509.CertificateBuilder()
            .subject_name(x509.Name.from_rfc4514_string(f"CN={name}"))
            .issuer_name(x509.Name.from_rfc4514_string(f"CN={signer}"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - day)
            .not_valid_after(now + day)
            .add_extension(x509.BasicConstraints(ca=name == signer, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
            .sign(self._keys[signer], SHA256())
        )
        text = certificate.public_bytes(Encoding.PEM)
        if name != signer:
            text += key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path = self._folder / f"{name}.pem"
        path.write_bytes(text)
        return path
