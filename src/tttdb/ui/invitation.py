"""What a teacher passes on, so that a class can reach the private server."""

from pathlib import Path

from tttdb.errors import printable
from tttdb.server.address import NetworkAddress


def show_invitation(address: NetworkAddress, authority: Path, fingerprint: str) -> str:
    file = authority.name
    login = f"--protocol=tcp -h {address.host} -P {address.port} --ssl-ca={file}"
    return f"""
Give each student this file, and an account from `tttdb players add`:
  {printable(str(authority))}
In the folder where they saved it, they check that it is yours:
  openssl x509 -in {file} -noout -fingerprint -sha256
It must print:
  {fingerprint}
Then they connect with MySQL's client, with MariaDB's, or with tttdb:
  mysql {login} --ssl-mode=VERIFY_IDENTITY -u ACCOUNT -p tttdb
  mariadb {login} --ssl-verify-server-cert -u ACCOUNT -p tttdb
  export TTTDB_URL="mysql://ACCOUNT:PASSWORD@{address}/tttdb?ssl-mode=VERIFY_IDENTITY&ssl-ca={file}"
  tttdb play"""
