"""When the database fails: one line, exit 1, and no password."""

import socket

import pytest
from sqlalchemy import make_url

from tests.support.command import obey_file_modes


def test_a_server_that_is_down(tttdb):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        line = tttdb.refusal("play", "--db", f"mariadb://me:hunter2@{address}/t", status=1)
    assert line.startswith(f"Cannot reach MySQL at {address} (connection refused).")
    assert "hunter2" not in line


def test_a_wrong_password(tttdb, mysql_url):
    url = make_url(mysql_url).set(password="hunter2").render_as_string(hide_password=False)
    line = tttdb.refusal("build", "--db", url, status=1)
    assert "Check the name and password" in line
    assert "hunter2" not in line


def test_missing_rights(tttdb, server, mysql_url):
    player = server.account(make_url(mysql_url).database, "EXECUTE, SELECT")
    assert "played a1" in tttdb("play", "--db", player, stdin="5\n").stdout
    assert "building needs all rights" in tttdb.refusal("build", "--db", player, status=1)
    reader = server.account(make_url(mysql_url).database, "SELECT")
    assert "Playing needs EXECUTE" in tttdb.refusal("play", "--db", reader, status=1)
    assert tttdb.json("games", "--db", reader) == []
    blind = server.account(make_url(mysql_url).database, "EXECUTE")
    assert "SELECT command denied" in tttdb.refusal("play", "--db", blind, status=1)


@pytest.mark.parametrize("name", ["amy", "bob", "eve", "joe"])
def test_an_unknown_account(tttdb, mysql_url, name):
    url = make_url(mysql_url).set(username=name)
    assert "Check the name and password" in tttdb.refusal("games", "--db", url, status=1)


def test_listing_games_creates_no_database(tttdb, server):
    line = tttdb.refusal("games", "--db", server.new_database(), status=1)
    assert "Run: tttdb build --db 'mysql://u" in line
    assert "s3cret" not in line


def test_a_build_mends_routines_whose_account_is_gone(tttdb, server):
    first = server.new_database()
    second = server.account(make_url(first).database, "ALL")
    tttdb("build", "--db", first)
    server.root.rows("DROP USER %s@localhost", make_url(first).username)
    assert "run: tttdb build" in tttdb.refusal("play", "--db", second, status=1)
    tttdb("build", "--db", server.private.url.set(database=make_url(first).database).render_as_string(False))
    assert "played" in tttdb("play", "--db", second, stdin="5\n").stdout


def test_a_dropped_connection(tttdb, server):
    url = server.new_database()
    with tttdb.start("play", "--db", url) as process:
        process.stdout.readline()
        query = "SELECT id FROM information_schema.processlist WHERE user = %s"
        server.root.rows(f"KILL {server.root.value(query, make_url(url).username)}")
        _, err = process.communicate("5\n")
    assert process.returncode == 0
    assert "s3cret" not in err
    assert [game["moves"] for game in tttdb.json("games", "--db", url)] == [[5, 1]]


@pytest.mark.parametrize("built", [False, True])
def test_a_read_only_folder(tttdb, tmp_path, built):
    (tmp_path / "home").mkdir()
    if built:
        tttdb("build")
    (tmp_path / "home").chmod(0o555)
    assert "must be writable" in tttdb.refusal("play", status=1, preexec_fn=obey_file_modes)


def test_a_file_that_is_not_a_database(tttdb, tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text("Not a database. " * 20)
    assert "is not an SQLite database" in tttdb.refusal("play", "--db", f"sqlite:///{essay}", status=1)
    assert essay.read_text() == "Not a database. " * 20


@pytest.mark.parametrize(
    "url",
    [
        "me:hunter2",
        "postgresql://me:hunter2@localhost/t",
        "mysql://me:hunter2/t",
        "mysql://me:x@hunter2@localhost/t",
        "sqlite://me:hunter2@localhost/t",
    ],
)
def test_a_bad_url_is_not_repeated(tttdb, url):
    assert "hunter2" not in tttdb.refusal("games", "--db", url)
