"""The lab's answers are run by a player, in the real client, and must give what docs/lab.md shows."""

import csv
import doctest
import re
import shlex

import pytest
from sqlalchemy import make_url

from tests.support.command import Command
from tests.support.mysql import ROOT, Client

PAGE = (ROOT / "docs/lab.md").read_text()
EXERCISES = {int(number): text for number, text in re.findall(r"(?ms)^## (\d+)\. (.*?)(?=^## )", PAGE)}
EXPLAIN, BOT, PROOF, MEND = 9, 11, 12, 13
NAME = "lab_student"


def answer(exercise):
    [link] = re.findall(r"\[Answer\]\((.*?)\)", EXERCISES[exercise])
    return (ROOT / "docs" / link).resolve()


def shown(exercise):
    return re.findall(r"(?s)```text\n(.*?)```", EXERCISES[exercise])


def in_own_scratch(text):
    return text.replace("scratch_ada", f"scratch_{NAME}")


class Student:
    def __init__(self, server, url):
        self.server, self.url = server, url

    def does(self, *exercises):
        sql = "".join(answer(exercise).read_text() for exercise in exercises)
        result = self.server.mysql(self.url, in_own_scratch(sql), "--table")
        assert result.returncode == 0, result.stderr
        return result.stdout


@pytest.fixture(scope="module")
def student(server, mysql_url, tmp_path_factory):
    tttdb, owner = Command(tmp_path_factory.mktemp("teacher")), make_url(mysql_url)
    [variants] = re.findall(r"`tttdb build --db local (.*?)`", PAGE)
    tttdb("build", "--db", mysql_url, *variants.split())
    root = server.root_url.set(database=owner.database).render_as_string(hide_password=False)
    [added] = csv.DictReader(tttdb("players", "add", "--db", root, NAME).stdout.splitlines())
    url = owner.set(username=added["account"], password=added["password"])
    yield Student(server, url.render_as_string(hide_password=False))
    tttdb("players", "remove", "--db", root, NAME)


def test_the_parts_take_ninety_minutes():
    assert sum(map(int, re.findall(r"(?m)^## .*\((\d+) minutes\)$", PAGE))) == 90


def test_each_answer_belongs_to_one_exercise():
    assert [answer(exercise) for exercise in EXERCISES] == sorted((ROOT / "sql/lab").iterdir())


@pytest.mark.parametrize("exercise", sorted(EXERCISES.keys() - {EXPLAIN, PROOF, MEND}))
def test_an_answer_gives_the_result_shown(student, exercise):
    assert student.does(exercise) == shown(exercise)[-1]


def test_the_plans_are_those_shown(student):
    with Client(student.url) as client:
        results = client.sets(in_own_scratch(answer(EXPLAIN).read_text()))
    plans = [dict(zip(names, row, strict=True)) for names, [row] in results]
    expected = re.findall(r"(?m)^\| \d \| (\w+) \| (\w+) \|$", EXERCISES[EXPLAIN])
    assert len(expected) == 3
    assert [(plan["type"], plan["key"] or "NULL") for plan in plans] == expected


def audit(student, tttdb, status):
    [command] = re.findall(r"```sh\ntttdb (.*)\n", EXERCISES[MEND])
    return tttdb(*shlex.split(in_own_scratch(command)), "--db", student.url, status=status).stdout


def test_the_query_and_the_audit_both_beat_the_bot(student, tttdb):
    student.does(BOT)
    assert student.does(PROOF) == shown(PROOF)[-1]
    report = audit(student, tttdb, status=3)
    assert doctest.OutputChecker().check_output(shown(MEND)[0], report, doctest.ELLIPSIS), report


def test_neither_beats_the_mended_bot(student, tttdb):
    assert student.does(MEND, PROOF) == shown(MEND)[-1]
    assert audit(student, tttdb, status=0).startswith("UNBEATABLE")
