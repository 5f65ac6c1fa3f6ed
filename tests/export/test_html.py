"""The exported page, in real Chromium."""

import json
import random

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.command import CHROMIUM, Command
from tests.support.minimax import PLAIN
from tttdb.game.variants import VARIANTS


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    Command(folder)("export", "--format", "html", "--output", folder / "play.html")
    return folder / "play.html"


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "Chromium is not on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, exported):
    context = browser.new_context(viewport={"width": 320, "height": 640}, offline=True)
    page, requests, errors = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(exported.as_uri())
    yield page
    context.close()
    assert (requests, errors) == ([exported.as_uri()], [])


def cell(page, name):
    return page.get_by_role("button", name=name)


def marks(page):
    return "".join(text or "_" for text in page.locator(".board button").all_text_contents())


def test_the_file_is_small(exported):
    assert exported.stat().st_size < 300_000


def test_a_game_by_mouse_with_undo(page):
    for name in ("row 1, column 2", "row 1, column 1", "row 2, column 1"):
        cell(page, f"{name}: empty").click()
    expect(page.get_by_role("status")).to_have_text("The computer played row 3, column 1. The computer wins.")
    assert page.locator(".line").count() == 3
    cell(page, "row 3, column 3").click(force=True)
    assert marks(page) == "xxoxo_o__"
    cell(page, "Undo").click()
    assert marks(page) == "xxo_o____"


def test_a_game_by_keyboard_as_second(page):
    page.get_by_label("You go").select_option("second")
    page.get_by_label("Level").focus()
    for key in ("Tab", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, "row 3, column 3: o")).to_be_focused()
    assert marks(page).count("x") == 2
    for key in ("Tab", "Space", "Space"):
        page.keyboard.press(key)
    assert marks(page) == "x________"


def test_hints_have_letters_colours_and_labels_in_both_themes(page):
    def colour(selector, part="color"):
        value = page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{part}")
        return [int(number) for number in value[4:-1].split(",")]

    page.get_by_label("Game", exact=True).select_option("notakto1")
    page.get_by_label("Hints").check()
    assert marks(page) == "LLLLWLLLL"
    expect(cell(page, "row 2, column 2: empty, win")).to_be_visible()
    papers = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert max(colour(".win")) == colour(".win")[1]
        assert max(colour(".loss")) == colour(".loss")[0]
        papers.append(sum(colour("body", "backgroundColor")))
    assert papers[0] > 600 > 100 > papers[1]


@pytest.mark.parametrize("variant", ["3x3", "notakto9"])
def test_it_fits_a_phone(page, variant):
    page.get_by_label("Game", exact=True).select_option(variant)
    page.get_by_label("Hints").check()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator(".board button").first.bounding_box()["width"] >= 40


def test_notakto_to_the_end(page):
    page.get_by_label("Game", exact=True).select_option("notakto2")
    while (free := page.locator('.board [aria-disabled="false"]')).count():
        free.first.click()
    expect(page.get_by_role("status")).to_contain_text("The computer wins.")
    assert page.locator(".caption").all_text_contents() == ["Board 1: dead", "Board 2: dead"]


@pytest.mark.parametrize("name", ["3x3", "3x3-misere", "notakto3"])
def test_the_pages_lookups_agree_with_the_engines(page, lite, name):
    variant, chance = VARIANTS[name], random.Random(1)
    boards = list(PLAIN.parents())
    if variant.boards > 1:
        boards = ["/".join("".join(chance.choices("x__", k=9)) for _ in range(3)) for _ in range(500)]
    script = """([name, boards]) => JSON.stringify(boards.map(board => lookUp(name, board))
        .map(({outcome, moves}) =>
        [outcome, moves.map(move => [move.board, move.verdict, move.pliesLeft, !!move.isBest])]))"""
    assert json.loads(page.evaluate(script, [name, boards])) == [
        [
            each.outcome,
            [[move.board, move.verdict, move.plies_left, move.is_best] for move in sorted(each.moves)],
        ]
        for each in lite.tablebase.stream(variant, boards)
    ]


@pytest.mark.parametrize(
    ("level", "board", "cells"),
    [
        ("random", "xx_oo____", {3, 6, 7, 8, 9}),
        ("easy", "xx_oo____", {3}),
        ("hard", "x___o___x", {2, 4, 6, 8}),
    ],
)
def test_levels(page, level, board, cells):
    script = "([level, board]) => Array.from({length: 500}, () => choose(lookUp('3x3', board), level).at + 1)"
    assert set(page.evaluate(script, [level, board])) == cells
