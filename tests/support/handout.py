"""Doing with a handout what a student does."""

import re
import subprocess
import tempfile


def paste(handout, program, sql, env):
    """Paste its lines for one program into a new student's shell, away from their home, and type `sql`."""
    start = "export TTTDB_URL=" if program == "tttdb" else rf"MYSQL_PWD=\S+ {program} "
    paragraphs = [each for each in handout.read_text().split("\n\n") if re.match(f"echo |{start}", each)]
    with tempfile.TemporaryDirectory(prefix="a home ") as home, tempfile.TemporaryDirectory() as elsewhere:
        result = subprocess.run(
            ["sh", "-ec", "\n".join(paragraphs)],
            cwd=elsewhere,
            env=env | {"HOME": home},
            input=sql,
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stderr
    return result.stdout
