"""Marking an answer in the lab."""

import math
from collections.abc import Iterator
from functools import partial

from benchmarks.bench import TTTDB, Bench, Result, medians, run, timed

_PLAIN = "SELECT number, answer FROM lab_exercises WHERE number <= 8 ORDER BY number"


def lab(bench: Bench) -> Iterator[Result]:
    """Each exercise's own answer is handed in. The yardstick runs it twice, as query and as reference."""
    run(TTTDB, "build", "--db", bench.mysql, "3x3", "3x3-misere", "3x4", "notakto")
    cursor = bench.client(bench.mysql)

    def mark(number: int, query: str) -> None:
        cursor.execute("CALL lab_check(%s, %s)", (number, query))
        if cursor.fetchall()[0][0] != 1:
            raise SystemExit(f"The answer to exercise {number} was not marked correct.")
        cursor.nextset()

    def run_twice(query: str) -> None:
        for _ in range(2):
            cursor.execute(query)
            cursor.fetchall()

    cursor.execute(_PLAIN)
    answers = {int(str(number)): str(query) for number, query in cursor.fetchall()}
    times = [
        medians(
            partial(timed, partial(mark, number, query)), partial(timed, partial(run_twice, query)), rounds=25
        )
        for number, query in answers.items()
    ]
    yardstick = "the query and the reference"
    ours, theirs = map(math.fsum, zip(*times, strict=True))
    yield Result("`lab_check`, exercises 1 to 8 together", ours, yardstick, theirs, 3)
    ours, theirs = max(times, key=lambda pair: pair[0] / pair[1])
    yield Result("The worst of them", ours, yardstick, theirs, 3)
