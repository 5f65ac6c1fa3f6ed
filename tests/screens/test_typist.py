import pytest

from tttdb.screens.typist import Typist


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
        ("home", ["left"], "home"),
        ("engine", [], "engine"),
        ("sql", ["sql"], "sql"),
        ("sq", ["sql"], "sq"),
        ("squ", ["sql", "quit"], "qu"),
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
