"""The live board, read from a rendered screen."""

import re
import termios

import pytest

UP, DOWN, RIGHT, LEFT = (f"\x1b[{code}" for code in "ABCD")


@pytest.fixture
def play(tttdb, sqlite_url):
    def start(*args, db=sqlite_url, **options):
        return tttdb.terminal("play", "--db", db, "--level", "perfect", *args, **options).see("quit")

    return start


def test_keys_move_the_cursor_and_the_board_redraws_in_place(play, url):
    terminal = play(db=url).see("[5]")
    terminal.send(UP + UP + LEFT).see("[1]").send("jl" + RIGHT + DOWN).see("[9]").send("kh\r")
    terminal.see("[x]", "(o)", "The computer played a1.")
    assert terminal.text.count("a     b     c") == 1
    assert terminal.style("[x]").reverse


def test_typing_and_its_mistakes(play):
    terminal = play().send("c9\x7f3").see("Your move: c3", "[9]").send("\r").see("played b2")
    terminal.send("2 2\r").see("Cell b2 already holds o. Free cells: a1 b1 c1 a2 c2 a3 b3.")
    terminal.send("0\r").see("off the board")
    terminal.send("12\x1b").until(lambda: "off the" not in terminal.text and "move: 12" not in terminal.text)
    terminal.send("u").until(lambda: "(o)" not in terminal.text).send("u").see("no move of yours")


def test_the_mouse_in_flat_and_3d(play):
    terminal = play()
    terminal.click(*terminal.find("9")).see("3   7  │  8  │ [x]").send("uv").see("/\\______\\")
    row, col = terminal.find("  7  ")
    terminal.click(row + 3, col + 2).see("played").send("v").see("3  [x]")


def test_hints_have_letters_and_colours(play):
    terminal = play("--from", "xx.oo....", "--hints").see("W1", "D5", "L2")
    assert [terminal.style(label).fg for label in ("W1", "D5", "L2")] == ["00af00", "default", "ff0000"]
    terminal.send("t").until(lambda: "W1" not in terminal.text).send("t").see("W1")


def test_no_color(play):
    terminal = play("--from", "xx.oo....", "--hints", env={"NO_COLOR": "1"}).see("W1")
    assert {char.fg for row in terminal.screen.buffer.values() for char in row.values()} == {"default"}


def test_the_end_the_score_and_another_game(play):
    terminal = (
        play().send("b1\ra1\ra2\r").see("The computer wins.", "losing move was a2", "you 0, computer 1")
    )
    assert terminal.text.count("*o*") == 3
    assert terminal.style("*o*").reverse
    terminal.send("u").see("Your move").send("a2\r").see("you 0, computer 1")
    terminal.send("n").see("You are o", "played a1").send("b1\r").see("[o]").send("n").see("Press n again")
    terminal.send("c1\r").see("The computer wins.", "you 0, computer 2")
    terminal.send("n").see("You are x").send("b1\ra1\ra2\r").see("you 0, computer 3")
    assert terminal.send("q").finish() == 0
    assert "*o*" in terminal.text
    assert "quit" not in terminal.text


def test_3d_with_hints_fits_80_by_24(play):
    terminal = play("--3d", "--hints").send("1\r").see(r"\/>  </", "Game ", "W wins", "quit")
    terminal.send("?").see("Arrow keys", "quit")


def test_a_resize_and_a_narrow_window(play):
    terminal = play("--3d").see("/\\______\\")
    terminal.resize(12, 20).see("[5]", "quit").send("1\r").see("(o)")
    terminal.resize(3, 6).send("l").resize(30, 100).see("/\\______\\", "3 in a row wins.")
    assert terminal.send("q").finish() == 0


def test_ascii_where_the_locale_is_not_utf8(play):
    assert play(env={"LC_ALL": "C"}).see("-----+-----").raw.isascii()


def test_ctrl_c_leaves_the_game_stored_and_the_terminal_sane(play):
    terminal = play().send("5\r").see("played a1")
    assert terminal.send("\x03").finish() == 0
    assert "is stored" in terminal.text
    assert not terminal.screen.cursor.hidden
    assert terminal.raw.rindex(b"\x1b[?1000l") > terminal.raw.rindex(b"\x1b[?1000h")
    modes = termios.tcgetattr(terminal.child.child_fd)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON


def test_a_database_that_fails_ends_the_game_in_one_line(play, server):
    url = server.new_database()
    terminal = play(db=url)
    server.root.rows(f"DROP DATABASE {url.split('?')[0].rpartition('/')[2]}")
    assert terminal.send("5\r").finish() == 1
    assert b"Traceback" not in terminal.raw


def test_the_cursor_keeps_its_brackets_in_a_narrow_window(play):
    assert "[D]" in play("--hints", size=(24, 16)).text


def test_the_default_level_is_varied_here_and_perfect_in_a_pipe(tttdb):
    tttdb.terminal("play").see("level varied").send("n").see("You are o, level varied")
    assert "level perfect" in tttdb("play").stdout


def test_words_are_taken_whole_and_letters_in_doubt_after_a_pause(play):
    terminal = play().send("5\r").see("played a1").send("9\r").see("[x]")
    terminal.send("undo\rhint\r").see("played a1", "W wins").send("un").see("You are o")
    assert terminal.send("quit\r").finish() == 0


def test_the_review_steps_and_plays_on(tttdb, play, url):
    terminal = play(db=url).send("b1\ra1\ra2\r").see("r to review").send("r").see("Move 1 of 6", "[D9]")
    number = re.search(r"Review of game (\d+)", terminal.text)[1]
    stored = tttdb.json("review", number, "--db", url)
    terminal.send(RIGHT).see("Move 2 of 6. The computer played b2").send(LEFT + LEFT).see("Move 1 of 6")
    terminal.send(DOWN).see("Move 5 of 6. You played a2", "does not block a3", "<D5>")
    terminal.send("\r").see("Your move").send("a3\r").see("played a2")
    assert tttdb.json("review", number, "--db", url) == stored
    terminal.send("nn").see("You are o", "played a1")


def test_the_menu_builds_a_variant_and_says_what_a_long_build_takes(tttdb):
    terminal = tttdb.terminal("play").see("m menu").send("m").see("> 3x3 ", "the classic", "Esc back")
    terminal.send(UP).see("> vanishing", "last three marks").send(UP * 11).see("> 5x5k4 ", "(long build)")
    terminal.send("\r").see("Building 5x5k4 takes up to", "of memory").send("\x1b").see("> 5x5k4 ")
    terminal.send("\x1b").see("Game 1: 3x3").send("m" + DOWN + LEFT + "\t").see("Side: o", "Level: hard")
    terminal.send("\r").see("Building 3x3-misere", "Game 2: 3x3-misere. You are o, level hard", "played")
    assert "Choose the next" not in terminal.text
