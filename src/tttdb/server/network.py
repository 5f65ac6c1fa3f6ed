"""Opening the private server to the network: only over TLS, and never to root."""

from collections.abc import Sequence
from pathlib import Path

from tttdb import lazy
from tttdb.server.address import DEFAULT_PORT, NetworkAddress

CLOSED = ("--skip-networking",)

# MariaDB's setup makes roots without a password at 127.0.0.1, ::1 and the host's name, and may make
# nameless accounts. The server runs this before it takes its first connection.
_SHUT_OUT_ROOT = """\
DELETE FROM mysql.user WHERE User = '' OR (User = 'root' AND Host <> 'localhost');
FLUSH PRIVILEGES;
"""


def prepare_to_listen(address: NetworkAddress, folder: Path) -> list[str]:
    """Write the files that the server needs into its folder, and give its options."""

    certificates = lazy.certificates.Certificates(folder)
    certificates.issue(address)
    first_statements = folder / "listen.sql"
    first_statements.write_text(_SHUT_OUT_ROOT)
    return [
        f"--bind-address={address.host}",
        f"--port={address.port}",
        f"--init-file={first_statements}",
        "--skip-name-resolve",  # So that root@localhost means the socket alone.
        "--require-secure-transport=ON",
        f"--ssl-ca={certificates.authority}",
        f"--ssl-cert={certificates.server}",
        f"--ssl-key={certificates.server}",
    ]


def address_in(arguments: Sequence[str]) -> NetworkAddress | None:
    """Where a server that was started with these arguments listens."""
    options = dict(argument.split("=", 1) for argument in arguments if "=" in argument)
    if "--bind-address" not in options:
        return None
    return NetworkAddress(options["--bind-address"], int(options.get("--port", DEFAULT_PORT)))
