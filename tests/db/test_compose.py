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
