import csv
import json
import re
import resource

import pytest

from tests.support.minimax import PLAIN

COLUMNS = ["variant", "board", "turn", "outcome", "plies_left", "best_move", "parent"]


def test_csv_and_jsonl_are_the_rows_of_positions(tttdb, url):
    expected = [("3x3", *row) for row in PLAIN.rows()]
    lines = tttdb("export", "--format", "jsonl", "--db", url).stdout.splitlines()
    assert list(map(json.loads, lines)) == [dict(zip(COLUMNS, row, strict=True)) for row in expected]
    rows = csv.reader(tttdb("export", "--format", "csv", "--db", url).stdout.splitlines())
    assert list(rows) == [
        COLUMNS,
        *(["" if value is None else str(value) for value in row] for row in expected),
    ]


def test_the_csv_reads_back_with_its_variant(tttdb, tmp_path):
    path = tmp_path / "misere.csv"
    tttdb("export", "--format", "csv", "--variant", "3x3-misere", "--output", path)
    keys = ["variant", "board", "outcome"]
    exported = [[row[key] for key in keys] for row in csv.DictReader(path.read_text().splitlines())]
    assert [[answer[key] for key in keys] for answer in tttdb.json("analyze", "--file", path)] == exported
    assert len(exported) == 5478


def test_dot_colours_moves_by_verdict(tttdb, url):
    graph = tttdb("export", "--format", "dot", "--from", "xx.oo....", "--depth", 1, "--db", url).stdout
    assert graph.count("<table") == 6
    assert re.findall(r'-> "(\w+)" \[label=" (.. ..)", color="(.{7})"', graph)[:3] == [
        ("xxxoo____", "c1 W1", "#1a7f37"),
        ("xx_oox___", "c2 D5", "#6e7781"),
        ("xx_oo_x__", "a3 L2", "#cf222e"),
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["dot", "--depth", 9], "too many to read. Use --depth 2"),
        (["csv", "--depth", 1], "only with --format dot"),
        (["csv", "--variant", "notakto"], "no rows in `positions`"),
        (["html", "--variant", "4x4"], "too big"),
        (["xml"], "'xml' is not one of"),
    ],
)
def test_a_refused_export_leaves_the_old_file(tttdb, sqlite_url, tmp_path, args, message):
    (tmp_path / "out").write_text("old")
    assert message in tttdb.refusal(
        "export", "--db", sqlite_url, "--output", tmp_path / "out", "--format", *args
    )
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_an_export_that_runs_out_of_disk_leaves_nothing(tttdb, sqlite_url, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    args = ["export", "--format", "jsonl", "--db", sqlite_url, "--output"]
    assert "Cannot write" in tttdb.refusal(*args, tmp_path / "out", status=1, preexec_fn=small_disk)
    assert "No such file" in tttdb.refusal(*args, tmp_path / "missing/out", status=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["csv", "sql", "html", "dot"])
def test_a_closed_pipe_is_silent(tttdb, kind):
    tttdb("build", "3x3", "3x3-misere", "notakto")
    with tttdb.start("export", "--format", kind) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)
