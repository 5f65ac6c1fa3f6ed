import os
import subprocess

import pytest

from tests.support.mysql import ROOT, Client


def test_the_compose_files_accounts_build_and_play(server, tttdb):
    """What the two services do, on the test server in place of a container."""
    owner = server.account("tttdb", "ALL")
    server.root.sets((ROOT / "docker/player.sql").read_text())
    tttdb("build", env={"TTTDB_URL": owner})
    server.root.rows("DROP USER IF EXISTS ''@localhost")  # MariaDB's anonymous account would match first.
    with Client(server.private.url.set(username="player", password="player")) as player:
        assert player.boards("CALL place_x(2, 2)")[-1] == "o___x____"
        assert player.refusal("UPDATE games SET result = 'x'")[0] == 1142
        player.rows("CREATE VIEW scratch_player.mine AS SELECT id FROM games")
        assert player.value("SELECT COUNT(*) FROM scratch_player.mine") == 1
    assert server.root.rows("SELECT 1 FROM tttdb_limits.players WHERE account = 'player'")


@pytest.mark.parametrize("password", ["it's", "back\\slash\\", '\\\'; -- $HOME & "so" on'])
def test_the_owners_password_survives_the_images_statement(server, tmp_path, password):
    entry_point = tmp_path / "docker-entrypoint.sh"
    statement = "CREATE USER pasted@localhost IDENTIFIED BY '$MYSQL_PASSWORD'"
    entry_point.write_text(f"#!/bin/sh\ncat <<END\n{statement}\nEND\n")
    entry_point.chmod(0o700)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "MYSQL_PASSWORD": password}
    server.root.rows(subprocess.check_output(["bash", ROOT / "docker/start.sh"], env=environment, text=True))
    with Client(server.root_url.set(username="pasted", password=password)) as owner:
        assert owner.value("SELECT CURRENT_USER()") == "pasted@localhost"
    server.root.rows("DROP USER pasted@localhost")
