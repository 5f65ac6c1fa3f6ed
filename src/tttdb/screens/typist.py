"""Telling a key from a word, when `u` is a key and `undo` is a word.

A key acts at once. If the next letters go on to spell a word that it begins, they are text and not keys.
"""

KEYS = {
    "h": "left",
    "j": "down",
    "k": "up",
    "l": "right",
    "t": "hint",
    "=": "algebra",
    "u": "undo",
    "r": "resign",
    "v": "3d",
    "n": "new",
    "m": "menu",
    "g": "home",
    "s": "sql",
    "-": "easier",
    "?": "help",
    "q": "quit",
}
_COMMANDS = ("hint", "algebra", "undo", "resign", "review", "new", "menu", "home", "easier", "help", "quit")
WORDS = {word: word for word in _COMMANDS}
WORDS |= {"hints": "hint", "rematch": "new", "engine": "sql", "sql": "sql", "exit": "quit"}
WORDS |= {"q": "quit", "sq": "quit"}  # Enter settles the doubt about a q.
# Here the last letter is a key only if a pause follows, since what it does could not be taken back.
_IN_DOUBT = ("q", "sq", "un")
_LONGEST = 20


class Typist:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._letters = ""
        self._acted = 0  # How many of the letters, from the first, have acted as keys.

    @property
    def text(self) -> str:
        """What Enter would take."""
        return self._letters if len(self._letters) > self._acted else ""

    @property
    def first_key(self) -> str | None:
        """The command that the text's first letter has carried out already."""
        return KEYS[self._letters[0].lower()] if self._acted else None

    @property
    def in_doubt(self) -> bool:
        return self.text.lower() in _IN_DOUBT

    @property
    def word(self) -> str | None:
        """The command that the text spells."""
        return WORDS.get(self.text.strip().lower())

    def is_continued_by(self, character: str) -> bool:
        return bool(self._letters) and _begins_word(self._letters + character)

    def press(self, character: str) -> list[str]:
        """Take one character, and give the commands to carry out now."""
        if self.is_continued_by(character):
            self._letters += character
            return []
        if commands := self.pause():
            self._keep_last_letter()
            return commands + self.press(character)
        if self.text:
            self._add_to_text(character)
            return []
        self._letters, self._acted = character, 0
        return self._act() if character.lower() in KEYS and not self.in_doubt else []

    def pause(self) -> list[str]:
        """No more of a word has come, so a letter in doubt is a key."""
        return self._act() if self.in_doubt else []

    def paste(self, text: str) -> None:
        self._letters, self._acted = (self.text + text)[:_LONGEST], 0

    def erase(self) -> None:
        self._letters = self._letters[:-1]
        if not self.text:
            self.clear()

    def _act(self) -> list[str]:
        self._acted = len(self._letters)
        return [KEYS[self._letters[-1].lower()]]

    def _keep_last_letter(self) -> None:
        self._letters = self._letters[-1]
        self._acted = min(self._acted, 1)

    def _add_to_text(self, character: str) -> None:
        if self._acted and len(self._letters) == 2 and not character.isalpha():
            # It was a key and then a cell, such as h and e5, and not the start of help.
            self._letters, self._acted = self._letters[1:], 0
        self._letters = (self._letters + character)[:_LONGEST]


def _begins_word(letters: str) -> bool:
    return any(word.startswith(letters.lower()) for word in WORDS)
