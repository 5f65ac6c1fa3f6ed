"""Nothing here listens, or looks a name up."""

from ipaddress import ip_address

import pytest
from cryptography import x509

from tttdb.errors import Error, InputError
from tttdb.server.address import read_address
from tttdb.server.certificates import Certificates


@pytest.mark.parametrize(
    ("text", "shown", "name"),
    [
        ("192.0.2.7", "192.0.2.7:3306", x509.IPAddress(ip_address("192.0.2.7"))),
        ("Lab.example:3307", "lab.example:3307", x509.DNSName("lab.example")),
        ("2001:db8::7", "[2001:db8::7]:3306", x509.IPAddress(ip_address("2001:db8::7"))),
        ("[2001:DB8:0::7]:1", "[2001:db8::7]:1", x509.IPAddress(ip_address("2001:db8::7"))),
    ],
)
def test_the_certificate_names_the_address_under_the_same_authority(text, shown, name, tmp_path):
    certificates = Certificates(tmp_path)
    certificates.issue(read_address("127.0.0.1"))
    authority = x509.load_pem_x509_certificate(certificates.authority.read_bytes())
    certificates.issue(read_address(text))

    server = x509.load_pem_x509_certificate(certificates.server.read_bytes())
    server.verify_directly_issued_by(authority)
    assert list(server.extensions.get_extension_for_class(x509.SubjectAlternativeName).value) == [name]
    assert str(read_address(text)) == shown
    assert b"PRIVATE" not in certificates.authority.read_bytes()
    assert certificates.server.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["0.0.0.0", "::", "[::]:3307", "*"], "stands for every address"),
        (["", ":3307", "0", "3307", "10.1", "192.0.2.256", "a,b", "a b", "fe80::1%eth0"], "Cannot read"),
        (["a:", "a:0", "a:65536", "a:x"], "port must be from 1 to 65535"),
    ],
)
def test_addresses_that_are_refused(texts, message):
    for text in texts:
        with pytest.raises(InputError, match=message):
            read_address(text)


def test_a_damaged_authority_is_not_silently_replaced(tmp_path):
    (tmp_path / "authority-key.pem").write_text("cut short")
    with pytest.raises(Error, match="is damaged"):
        Certificates(tmp_path).issue(read_address("127.0.0.1"))
