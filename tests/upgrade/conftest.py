"""The release's databases, in each state in which today's code meets them.

The tests share all but the read-only file. So a test may add games, but puts back any old game
that it changes.
"""

from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.support.command import Command, obey_file_modes
from tests.upgrade.release import load, restore_mysql, restore_sqlite
from tttdb import connect


@pytest.fixture(scope="session")
def opened_sqlite(tmp_path_factory):
    old = restore_sqlite(tmp_path_factory.mktemp("release"))
    connect(old.url).close()
    return old


@pytest.fixture(scope="session")
def opened_mysql(server):
    old = restore_mysql(server)
    connect(old.url).close()
    return old


@pytest.fixture(scope="session")
def export_loaded_twice(server, tmp_path_factory):
    """Upgraded by the SQL export alone. Its player cannot migrate, so no test makes up for the export."""
    old = restore_mysql(server, play_only=True)
    script = Command(tmp_path_factory.mktemp("home"))("export", "--format", "sql").stdout
    load(server, old.owner_url, script)
    load(server, old.owner_url, script)
    return old


@pytest.fixture(scope="session")
def play_only(server):
    """Not upgraded, and opened by an account that has only EXECUTE and SELECT."""
    return restore_mysql(server, play_only=True)


@pytest.fixture
def read_only(tmp_path):
    """Not upgraded, in a file that `tttdb_read_only` cannot write."""
    old = restore_sqlite(tmp_path)
    Path(make_url(old.url).database).chmod(0o444)
    return old


@pytest.fixture
def tttdb_read_only(tttdb, read_only):
    """The command, on the read-only file. Root could write the file from within the tests' own process."""
    return partial(tttdb, env={"TTTDB_URL": read_only.url}, preexec_fn=obey_file_modes)


UPGRADED = [
    "opened_sqlite",
    pytest.param("opened_mysql", marks=pytest.mark.mysql),
    pytest.param("export_loaded_twice", marks=pytest.mark.mysql),
]


@pytest.fixture(params=UPGRADED)
def upgraded(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=[*UPGRADED, pytest.param("play_only", marks=pytest.mark.mysql)])
def playable(request):
    return request.getfixturevalue(request.param)
