"""Loading a Python file, in the environment that it was written for."""

import venv

import pytest

FIRST_FREE = "def choose(board):\n    return board.index(' ')\n"
STYLE = ("--style", "board=flat marks=X,O,space args=board base=0")  # It spares a test the search.


@pytest.fixture
def audit(tttdb, sqlite_url, tmp_path):
    def run(source, *args, name="choose", status=5, env=None):
        (tmp_path / "bot.py").write_text(source)
        command = [
            "audit",
            "--python",
            f"bot.py:{name}",
            "--max-boards",
            1,
            "--samples",
            1,
            "--db",
            sqlite_url,
            *args,
        ]
        result = tttdb(*command, status=status, env=env, cwd=tmp_path)
        return result.stdout + result.stderr

    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        tttdb.env.pop(name, None)
    return run


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It has a package that tttdb's lacks, and no numpy."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "only_here.py").touch()
    return folder


def test_the_users_environment(audit, environment):
    source = f"import only_here\n{FIRST_FREE}"
    assert "No module named 'only_here'. Activate" in audit(source, status=4)
    audit(source, *STYLE, "--interpreter", environment / "bin/python")
    audit(source, *STYLE, env={"VIRTUAL_ENV": str(environment)})
    audit(source, *STYLE, env={"CONDA_PREFIX": str(environment)})


def test_only_an_interpreter_that_was_not_named_gives_way(audit, environment):
    source = f"import numpy\n{FIRST_FREE}"
    audit(source, *STYLE, env={"VIRTUAL_ENV": str(environment)})
    assert "'numpy'" in audit(source, "--interpreter", environment / "bin/python", status=4)
    assert "takes a Python program" in audit(source, "--interpreter", "no-such-python", status=2)


@pytest.mark.parametrize("game", ["name = input('Who?')\nprint(name)", "window.mainloop()"])
def test_a_file_that_starts_its_game_gives_up_its_function(audit, game):
    assert "NO VERDICT" in audit(f"{game}\n{FIRST_FREE}", *STYLE)


def test_a_method_is_called_on_a_new_instance(audit):
    source = "class Agent:\n    def act(self, board): return board.index(' ')"
    assert "NO VERDICT" in audit(source, *STYLE, name="Agent.act")


def test_a_game_that_cannot_be_stopped(audit):
    source = f"{FIRST_FREE}while True:\n    try: input()\n    except: pass"
    assert "belongs under `if __name__" in audit(source, status=4)
