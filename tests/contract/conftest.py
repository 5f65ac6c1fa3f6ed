import secrets
from contextlib import ExitStack

import pytest
from sqlalchemy import make_url

from tests.support.person import Person


@pytest.fixture
def person(url, request):
    """Connects as a new account, or again as the account of another connection."""
    logins = {}

    def connect(same_as=None):
        name = same_as.account if same_as else f"u{secrets.token_hex(4)}"
        on_server = not url.startswith("sqlite")
        if on_server and name not in logins:
            server = request.getfixturevalue("server")
            logins[name] = server.account(make_url(url).database, "SELECT, EXECUTE", name)
        connection = opened.enter_context(Person(logins.get(name, url), create=False))
        if not on_server:
            connection.engine.db.player = name
        return connection

    with ExitStack() as opened:
        yield connect
