import pytest

from tests.support.command import Command


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The web page, as a file."""
    folder = tmp_path_factory.mktemp("page")
    Command(folder)("export", "--format", "html", "--output", folder / "play.html")
    return folder / "play.html"
