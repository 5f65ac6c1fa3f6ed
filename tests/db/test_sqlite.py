"""SQLite files on other people's machines."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event, make_url

import tttdb as api
from tests.support.command import obey_file_modes
from tttdb.db.sqlite import SQLite
from tttdb.errors import DamagedError, DatabaseError, DeniedError, InputError
from tttdb.game.variants import DEFAULT
from tttdb.play.connect import open_engine


@pytest.fixture
def file(sqlite_url, tmp_path):
    """A built file of the test's own."""
    path = tmp_path / "shelf" / "games.db"
    path.parent.mkdir()
    with (
        closing(sqlite3.connect(make_url(sqlite_url).database)) as built,
        closing(sqlite3.connect(path)) as copy,
    ):
        built.backup(copy)
        copy.execute("PRAGMA journal_mode = WAL")
    return path


@pytest.fixture
def old_sqlite():
    def limit(connection, _):
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)

    event.listen(Engine, "connect", limit)
    yield
    event.remove(Engine, "connect", limit)


def test_no_statement_has_more_variables_than_an_old_sqlite_takes(old_sqlite, tmp_path):
    url = f"sqlite:///{tmp_path}/old.db"
    with api.connect(url) as db:
        for variant in ("3x3", "notakto9", "4x4"):
            assert len(db.review(db.move(db.new_game(variant), 5))) == 2
    with open_engine(url) as engine:
        with pytest.raises(DatabaseError, match="too many SQL variables"):
            engine.db.run(f"SELECT 1 IN ({','.join('?' * 1000)})", (0,) * 1000)
        boards = list(engine.db.run("SELECT board FROM positions").scalars())
        assert len(list(engine.tablebase.stream(DEFAULT, boards))) == 5478


def test_a_file_in_a_read_only_folder_is_read(tttdb, file):
    file.parent.chmod(0o555)
    [answer] = tttdb.json("analyze", "xx.oo....", "--db", f"sqlite:///{file}", preexec_fn=obey_file_modes)
    assert answer["best_move"] == 3
    assert list(file.parent.iterdir()) == [file]


def test_a_reader_without_locks_sees_what_the_owner_writes(file):
    with api.connect(f"sqlite:///{file}?immutable=1") as reader:
        before = len(reader.games())
        with api.connect(f"sqlite:///{file}") as owner:
            owner.move(owner.new_game(), 5)
        assert len(reader.games()) == before + 1


@pytest.mark.parametrize("spelling", ["{}?mode=ro", "{}?mode=ro&uri=true", "file:{}?mode=ro&uri=true"])
def test_a_url_opens_a_file_read_only(file, spelling):
    with api.connect("sqlite:///" + spelling.format(file)) as db:
        assert db.analyze("xx.oo....").best_move == 3
        with pytest.raises(DeniedError, match="open it read-only"):
            db.new_game()
    with pytest.raises(DatabaseError, match="There is no SQLite file"):
        api.connect("sqlite:///" + spelling.format(file.with_name("other.db")))
    assert {each.name for each in file.parent.iterdir()} <= {"games.db", "games.db-wal", "games.db-shm"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("timeout=abc", "timeout must be from 0"),
        ("timeout=nan", "timeout must be from 0"),
        ("timeout=-1", "timeout must be from 0"),
        ("mode=read", "ro, rw, rwc or memory"),
        ("uri=perhaps", "uri must be true"),
        ("mdoe=ro", "no option 'mdoe'"),
    ],
)
def test_a_bad_option_makes_no_file(tmp_path, options, words):
    with pytest.raises(InputError, match=words):
        api.connect(f"sqlite:///{tmp_path}/games.db?{options}")
    assert not list(tmp_path.iterdir())


def test_the_timeout_is_obeyed(file):
    with api.connect(f"sqlite:///{file}?timeout=0") as db, closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(DatabaseError, match="locked by another program"):
            db.new_game()


def test_the_data_folder_may_look_like_a_url(tmp_path, monkeypatch):
    home = tmp_path / "50%41 ?mode=ro#"
    monkeypatch.setenv("TTTDB_HOME", str(home))
    monkeypatch.delenv("TTTDB_URL", raising=False)
    api.connect().close()
    assert (home / "tttdb.sqlite").stat().st_size


@pytest.mark.parametrize("replaced", [False, True])
def test_a_move_is_refused_once_the_file_is_gone(file, replaced):
    with api.connect(f"sqlite:///{file}") as db:
        game = db.move(db.new_game(), 5)
        copy = shutil.copy(file, file.with_name("copy"))
        file.unlink()
        if replaced:
            shutil.move(copy, file)
        with pytest.raises(DatabaseError, match="deleted, moved or replaced"):
            db.move(game, 2)


def test_play_does_not_call_a_deleted_game_stored(tttdb, file):
    terminal = tttdb.terminal("play", "--db", f"sqlite:///{file}", env={"TERM": "dumb"}, size=(60, 300))
    terminal.send("5\n").until(lambda: terminal.text.count("---") >= 4 or " o " in terminal.text)
    file.unlink()
    assert terminal.send("quit\n").finish() == 1
    assert "was deleted" in terminal.text
    assert "Continue with" not in terminal.text


def test_a_corrupt_file_gets_advice(file):
    os.truncate(file, file.stat().st_size // 2)
    with pytest.raises(DamagedError, match=r"is corrupt.* move it aside and run: tttdb build --db"):
        api.connect(f"sqlite:///{file}").analyze("x........")


@pytest.mark.parametrize(
    ("name", "words"),
    [("SQLITE_IOERR_READ", "Check its disk"), ("SQLITE_IOERR_SHMMAP", "local disk")],
)
def test_an_io_error_is_not_called_a_full_disk(name, words):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode, error.sqlite_errorname = getattr(sqlite3, name), name
    with closing(SQLite(make_url("sqlite://"))) as db:
        message = str(db._explain(error))
    assert name in message
    assert words in message
    assert "space" not in message
