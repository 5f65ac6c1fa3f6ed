"""Logging in to a real server on loopback, with the connector and with the mysql client."""

import secrets
import shutil
import socket
import subprocess
import threading
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7
from mysql.connector.authentication import MySQLAuthenticator
from sqlalchemy import URL, make_url

from tests.support.mysql import PASSWORD, Client
from tests.support.proxy import Proxy
from tttdb.db.connect import open_database
from tttdb.db.login import handshake
from tttdb.db.login.login import read_login
from tttdb.errors import DatabaseError, InputError
from tttdb.progress import SILENT

SECRET = PASSWORD.encode()
CIPHER = "SHOW SESSION STATUS LIKE 'Ssl_cipher'"


class Account:
    """A new account for loopback, so the server has not cached its password."""

    def __init__(self, server, database, plugin=None, require="NONE", password=PASSWORD):
        self.name = f"u{secrets.token_hex(4)}"
        self._url = URL.create("mysql", self.name, password, "127.0.0.1", server.port, database)
        # MariaDB has neither of MySQL's SHA-2 plugins, so there the same tests cover its own.
        how = f"WITH {plugin}" if plugin and not server.is_mariadb else ""
        create = f"CREATE USER %s@'127.0.0.1' IDENTIFIED {how} BY %s REQUIRE {require}"
        server.root.rows(create, self.name, password)
        server.root.rows(f"GRANT ALL ON `{database}`.* TO %s@'127.0.0.1'", self.name)

    def url(self, query="", **parts):
        return f"{self._url.set(**parts).render_as_string(hide_password=False)}?{query}"


@pytest.fixture
def new_account(server, mysql_url):
    return lambda **options: Account(server, make_url(mysql_url).database, **options)


@pytest.fixture
def account(new_account):
    return new_account()


@pytest.fixture
def shell(tttdb, mysqld):
    tttdb.env["TTTDB_MYSQLD"] = mysqld
    return lambda url, sql, **options: tttdb("shell", "--db", url, stdin=sql, **options).stdout


def ask(url, sql):
    with closing(open_database(url, SILENT, create=False)) as database:
        return database.run(sql).one()[-1]


@pytest.mark.parametrize("plugin", ["caching_sha2_password", "sha256_password"])
@pytest.mark.parametrize("query", ["", "ssl-mode=DISABLED", "auth_plugin=sha256_password"])
def test_without_tls_the_password_is_not_sent_in_the_clear(server, new_account, plugin, query):
    account = new_account(plugin=plugin)
    with Proxy(server.port, tls="DISABLED" in query) as proxy:
        with pytest.raises(DatabaseError, match="Check the name and password"):
            ask(account.url(query, port=proxy.port, password="hunter2"), CIPHER)
        for _ in ("not cached", "cached"):
            assert ask(account.url(query, port=proxy.port), CIPHER) == ""
    assert account.name.encode() in proxy.sent
    assert SECRET not in proxy.sent
    assert b"hunter2" not in proxy.sent


@pytest.mark.parametrize("plugin", ["caching_sha2_password", "sha256_password"])
@pytest.mark.parametrize("password", ["", "é" + "longer than the nonce " * 3])
@pytest.mark.parametrize("mode", ["DISABLED", "REQUIRED"])
def test_any_password_logs_in(new_account, plugin, password, mode):
    account = new_account(plugin=plugin, password=password)
    assert ask(account.url(f"ssl-mode={mode}"), "SELECT CURRENT_USER()") == f"{account.name}@127.0.0.1"


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        ("mysql_clear_password", r"in the clear \(mysql_clear_password\), so it was not sent"),
        ("client_ed25519", "plugin 'client_ed25519', which the connector lacks"),
        ("dialog", "plugin 'dialog', which the connector lacks"),
    ],
)
def test_a_plugin_that_cannot_be_used_is_named(server, account, plugin, words):
    with Proxy(server.port, tls=False, switch_to=plugin) as proxy, pytest.raises(DatabaseError, match=words):
        ask(account.url(port=proxy.port), CIPHER)
    assert account.name.encode() in proxy.sent
    assert SECRET not in proxy.sent


def test_a_missing_plugin_is_one_line(server, account, tttdb):
    with Proxy(server.port, tls=False, switch_to="client_ed25519") as proxy:
        assert "client_ed25519" in tttdb.refusal("games", "--db", account.url(port=proxy.port), status=1)


@pytest.mark.parametrize("query", ["ssl-mode=REQUIRED", "ssl_verify_identity=true", "ssl_verify_cert=true"])
def test_nothing_is_sent_to_a_server_that_lacks_the_tls_asked_for(server, account, query):
    with Proxy(server.port, tls=False) as proxy, pytest.raises(DatabaseError, match="offers no TLS"):
        ask(account.url(query, port=proxy.port), CIPHER)
    assert not proxy.sent


@pytest.mark.parametrize(
    ("query", "host"),
    [
        ("", "127.0.0.1"),
        ("ssl_disabled=false", "127.0.0.1"),
        ("ssl-mode=REQUIRED&tls-version=TLSv1.2", "127.0.0.1"),
        ("ssl_ca={0.authority}", "localhost"),
        ("ssl-mode=VERIFY_IDENTITY&ssl-ca={0.authority}", "127.0.0.1"),
    ],
)
def test_tls_is_used(server, account, query, host):
    assert ask(account.url(query.format(server.certificates), host=host), CIPHER)


@pytest.mark.parametrize(
    ("query", "host"),
    [
        ("ssl_ca={0.other}", "127.0.0.1"),
        ("ssl-mode=VERIFY_CA", "127.0.0.1"),
        ("ssl-mode=VERIFY_IDENTITY&ssl-ca={0.authority}", "localhost"),
    ],
)
def test_a_bad_certificate(server, account, query, host):
    with pytest.raises(DatabaseError, match=r"The certificate of MySQL at .* is not trusted \(\w"):
        ask(account.url(query.format(server.certificates), host=host), CIPHER)


def test_a_named_authority_replaces_the_systems(server, account, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificates.authority))
    assert ask(account.url("ssl-mode=VERIFY_IDENTITY"), CIPHER)
    with pytest.raises(DatabaseError, match="not trusted"):
        ask(account.url(f"ssl-ca={server.certificates.other}"), CIPHER)


@pytest.mark.parametrize("option", ["ssl-ca", "ssl-cert"])
def test_a_file_that_is_no_certificate(account, option, tmp_path):
    with pytest.raises(InputError, match=f"Cannot use {option} .* No such file"):
        ask(account.url(f"{option}={tmp_path}/none"), CIPHER)
    with pytest.raises(InputError, match=f"Cannot use {option} .* PEM"):
        ask(account.url(f"{option}={__file__}"), CIPHER)


@pytest.mark.parametrize("version", ["TLSv1.2", "TLSv1.3"])
def test_a_client_certificate_from_another_authority(server, account, version):
    with pytest.raises(DatabaseError, match="Check ssl-cert and ssl-key"):
        ask(account.url(f"ssl-cert={server.certificates.stranger}&tls-version={version}"), CIPHER)


def test_a_port_that_stays_silent():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"mysql://me@127.0.0.1:{silent.getsockname()[1]}/t?connect_timeout=1"
        with pytest.raises(DatabaseError, match=r"Cannot reach MySQL at .* \(no answer in 1 s\)"):
            ask(url, CIPHER)


@pytest.mark.parametrize("greeting", [b"\0\0\0\0", b"\2\0\0\0hi", b"\3\0\0\0\nhi"])
def test_a_port_that_is_not_mysql(greeting):
    def greet():
        with listener.accept()[0] as client:
            client.sendall(greeting)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet).start()
        with pytest.raises(DatabaseError, match="is not MySQL"):
            ask(f"mysql://me@127.0.0.1:{listener.getsockname()[1]}/t", CIPHER)


def test_the_connect_timeout_does_not_limit_a_statement(account):
    assert ask(account.url("connect_timeout=1"), "SELECT SLEEP(1.2)") == 0


def test_the_shell_logs_in_without_tls(server, new_account, shell):
    account = new_account(plugin="sha256_password")  # Never cached, so the client must encrypt it too.
    with Proxy(server.port) as proxy:
        assert account.name in shell(account.url("ssl_disabled=true", port=proxy.port), "SELECT USER();")
    assert b"SELECT USER()" in proxy.sent
    assert SECRET not in proxy.sent


def test_the_shell_uses_tls_and_a_client_certificate(server, new_account, shell):
    account = new_account(require="X509")
    query = f"ssl-ca={server.certificates.authority}&ssl-cert={server.certificates.client}"
    assert account.name in shell(account.url(query, host="localhost"), "SELECT USER();")


@pytest.mark.parametrize(
    ("mode", "authority", "host", "trusted"),
    [
        ("VERIFY_CA", "authority", "localhost", True),
        ("VERIFY_CA", "other", "127.0.0.1", False),
        ("VERIFY_IDENTITY", "authority", "127.0.0.1", True),
        ("VERIFY_IDENTITY", "authority", "localhost", False),
    ],
)
def test_the_client_checks_the_certificate_itself(server, account, mode, authority, host, trusted):
    """`shell` would stop at the connector's check, so the client is given the login directly."""
    url = account.url(f"ssl-mode={mode}&ssl-ca={getattr(server.certificates, authority)}", host=host)
    options = read_login(make_url(url)).for_client(server.is_mariadb)
    flags = [f"--{name}={value}" for name, value in options.items() if name != "password"]
    result = server.mysql(url, "SELECT 1;", *flags)
    assert (result.returncode, "ERROR 2026" in result.stderr) == (not trusted, not trusted), result.stderr


def test_the_shell_reads_my_cnf_and_not_mylogin_cnf(account, server, mysql_url, shell, tmp_path):
    escaped = PASSWORD.replace("\\", "\\\\").replace('"', '\\"')
    (tmp_path / ".my.cnf").write_text(f'[client]\nuser={account.name}\npassword="{escaped}"\n')
    write_login_file(tmp_path / ".mylogin.cnf", "[client]", 'user = "another"', 'password = "another"')
    url = f"mysql://127.0.0.1:{server.port}/{make_url(mysql_url).database}"
    assert account.name in shell(url, "SELECT USER();", env={"HOME": str(tmp_path)})


def write_login_file(path, *lines):
    """As mysql_config_editor does: four unused bytes, a key, then each line encrypted, behind its length."""
    content = bytes(4 + 20)
    for line in lines:
        padder, cipher = PKCS7(128).padder(), Cipher(algorithms.AES(bytes(16)), modes.ECB()).encryptor()
        encrypted = cipher.update(padder.update(f"{line}\n".encode()) + padder.finalize())
        content += len(encrypted).to_bytes(4, "little") + encrypted
    path.write_bytes(content)
    path.chmod(0o600)


def test_the_shell_stores_moves_whatever_the_server_defaults_to(server, account, mysql_url, shell):
    server.root.rows("SET GLOBAL autocommit = 0, GLOBAL completion_type = 1")
    try:
        shell(account.url(), "CALL place_x(2, 2); CALL place_x(3, 3);")
    finally:
        server.root.rows("SET GLOBAL autocommit = 1, GLOBAL completion_type = 0")
    with Client(mysql_url) as sql:
        assert sql.value("SELECT board FROM games WHERE player = %s", account.name).count("x") == 2


@pytest.mark.parametrize("password", ["", PASSWORD])
@pytest.mark.parametrize(
    ("owner", "step"),
    [
        (handshake._Connection, "_do_handshake"),
        (handshake._Authenticator, "setup_ssl"),
        (handshake._Authenticator, "authenticate"),
        (MySQLAuthenticator, "_handle_server_response"),
    ],
)
def test_a_connector_that_passes_our_checks_by(server, new_account, monkeypatch, owner, step, password):
    url = new_account(password=password).url(
        f"ssl-mode=VERIFY_IDENTITY&ssl-ca={server.certificates.authority}"
    )
    monkeypatch.delattr(owner, step)
    with pytest.raises(DatabaseError, match="cannot check the server, so no password was sent"):
        ask(url, CIPHER)


def test_a_url_with_no_host_uses_the_socket(server, mysql_url, monkeypatch):
    monkeypatch.setenv("MYSQL_UNIX_PORT", str(server.private.socket))
    assert ask(f"mysql://root@/{make_url(mysql_url).database}", "SELECT CURRENT_USER()") == "root@localhost"


def test_a_folder_of_authorities(server, account, shell, tmp_path):
    url = account.url(f"ssl-capath={tmp_path}")
    with pytest.raises(DatabaseError, match="not trusted"):
        ask(url, CIPHER)
    shutil.copy(server.certificates.authority, tmp_path)
    subprocess.run(["openssl", "rehash", tmp_path], check=True)
    assert account.name in shell(url, "SELECT USER();")


def test_the_cipher_is_chosen(account):
    for cipher in ("ECDHE-ECDSA-AES128-GCM-SHA256", "ECDHE-ECDSA-AES256-GCM-SHA384"):
        assert ask(account.url(f"ssl_cipher={cipher}&tls-version=TLSv1.2"), CIPHER) == cipher
    with pytest.raises(InputError, match="names no cipher"):
        ask(account.url("ssl_cipher=NOPE"), CIPHER)


def test_piped_input_may_ask_for_rows_on_end(mysql_url, shell):
    assert "answer: 42" in shell(mysql_url, "SELECT 42 AS answer\\G\n")
