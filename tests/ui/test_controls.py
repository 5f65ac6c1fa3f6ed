"""The live board's keys, words and modes, without a terminal."""

import pytest

from tests.support.person import Person
from tttdb.errors import InputError
from tttdb.ui import narration
from tttdb.ui.live.controls import Controls
from tttdb.ui.live.keys import Typist
from tttdb.ui.sessions import Session
from tttdb.ui.text import Look, plain

PAUSE = "~"
LOSS = "b1\ra1\ra2\r"


@pytest.fixture
def sit(sqlite_url):
    with Person(sqlite_url, create=True) as connection:
        yield lambda **choices: Controls(
            Session(connection.engine, connection.new_game(**choices), False), Look()
        )


def send(controls, keys):
    special = {"\r": controls.enter, "\b": controls.erase, "\x1b": controls.escape, PAUSE: controls.pause}
    for key in keys:
        special[key]() if key in special else controls.press(key)
    return controls.session.game


def screen(controls, width=80, height=24):
    return [plain(line) for line in controls.draw(width, height, last=False)]


@pytest.mark.parametrize(
    ("typed", "commands", "text"),
    [
        ("undo", ["undo"], "undo"),
        ("uundo", ["undo", "undo"], "undo"),
        ("unew", ["undo", "new"], "new"),
        ("unn", ["undo", "new", "new"], ""),
        ("HINT", ["left"], "HINT"),
        ("quit", [], "quit"),
        ("hjkl", ["left", "down", "up", "right"], ""),
        ("e5", [], "e5"),
        ("he5", ["left"], "e5"),
        ("ne5", ["new"], "e5"),
        ("2 e5", [], "2 e5"),
        ("play rr", [], "play rr"),
    ],
)
def test_letters_are_keys_until_they_spell_something(typed, commands, text):
    typist = Typist()
    assert [command for letter in typed for command in typist.press(letter)] == commands
    assert typist.text == text


@pytest.mark.parametrize("word", ["u", "undo\r", "UNDO\r", "u~n~d~o~\r", "undx\bo\r"])
def test_undo_takes_back_one_move_however_it_is_typed(sit, word):
    controls = sit()
    before = send(controls, "5\r2\r")
    assert send(controls, "4\r" + word) == before
    assert controls.message == ""


def test_a_word_leaves_the_cursor_where_it_was(sit):
    controls = sit()
    assert send(controls, "hint\rhelp\r\r").moves[0] == 5
    assert controls.session.hints


@pytest.mark.parametrize("moves", ["", "5\r", LOSS])
def test_the_word_new_starts_one_game(sit, moves):
    controls = sit()
    before = send(controls, moves)
    after = send(controls, "new\r")
    assert (after.id, after.side) == (before.id + 1, "o")


def test_only_resign_resigns(sit):
    controls = sit()
    for _ in range(2):
        with pytest.raises(InputError, match="after the game"):
            send(controls, "review\r")
    assert not send(controls, "r\x1br\x1b").over
    assert send(controls, "resign\r").resigned


def test_playing_on_is_practice_and_is_not_scored(sit):
    controls = sit()
    lost = send(controls, LOSS)
    practice = send(controls, "rj\ra2\r")
    assert (practice.start, practice.result, practice.assisted) == ("xxo_o____", "o", True)
    assert practice.id != lost.id
    assert narration.score(controls.session) == "Score: you 0, computer 1, draws 0."


def test_the_cursor_starts_afresh_on_a_smaller_board(sit):
    controls = sit(variant="3x4")
    assert send(controls, "llljmkk\r").variant == "3x3"
    assert "[5]" in "".join(screen(controls))


@pytest.mark.parametrize(("width", "height"), [(80, 24), (60, 16), (40, 12)])
@pytest.mark.parametrize("keys", ["", "t", LOSS, LOSS + "r", LOSS + "rj", "m", "mk", "m" + "k" * 11 + "\r"])
def test_every_screen_fits_and_keeps_its_keys(sit, keys, width, height):
    controls = sit()
    send(controls, keys)
    lines = screen(controls, width, height)
    assert len(lines) <= height
    assert max(map(len, lines)) <= width
    assert lines[-1].endswith("q quit")


def test_help_scrolls_where_it_does_not_fit(sit):
    controls = sit(variant="notakto3")
    send(controls, "?")
    assert "you win" not in " ".join(screen(controls, 40, 12))
    send(controls, "j" * 30)
    lines = screen(controls, 40, 12)
    assert (len(lines), lines[-2].split("  ")[-1]) == (12, "q quit")
    assert "and you win" in " ".join(lines)
