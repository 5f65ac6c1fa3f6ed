"""A beginner's console game that plays by rules alone. Arguments such as `keys=pad` choose its habits."""

import os
import sys
import time

HABITS = dict(argument.split("=") for argument in sys.argv[1:])
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
KEYS = {
    "one": list("123456789"),
    "zero": list("012345678"),
    "pad": list("789456123"),
    "pair0": [f"{row} {col}" for row in "012" for col in "012"],
    "comma1": [f"{row},{col}" for row in "123" for col in "123"],
    "prompts0": [f"{row}/{col}" for row in "012" for col in "012"],
    "prompts1": [f"{row}/{col}" for row in "123" for col in "123"],
    "chess": [f"{col}{row}" for row in "123" for col in "abc"],
}[HABITS.get("keys", "one")]
PERSON, BOT = HABITS.get("marks", "XO")
board = [None] * 9


def draw():
    look = HABITS.get("look", "bars")
    blanks = {"numbers": KEYS, "dots": "." * 9, "labels": "-" * 9, "array": "0" * 9}.get(look, " " * 9)
    cells = [mark or blank for mark, blank in zip(board, blanks, strict=True)]
    if "fancy" in HABITS:
        print("\033[H\033[2J", end="")
        cells = [f"\033[1;3{index % 7}m{cell}\033[0m" for index, cell in enumerate(cells)]
    if look == "labels":
        print("  0 1 2")
    for row in range(3):
        a, b, c = cells[3 * row : 3 * row + 3]
        legend = " | ".join(KEYS[3 * row : 3 * row + 3])
        forms = {
            "bars": f"{a}|{b}|{c}\n-+-+-",
            "numbers": f"│ {a} │ {b} │ {c} │\n├───┼───┼───┤",
            "tall": f"   |   |\n {a} | {b} | {c}\n   |   |\n-----------",
            "tabs": f"\t{a}\t|\t{b}\t|\t{c}",
            "dots": f"{a}{b}{c}",
            "labels": f"{row} {a} {b} {c}",
            "lists": str([a, b, c]),
            "array": f" [{a} {b} {c}]",
            "boxes": f"[{a}][{b}][{c}]",
            "legend": f" {a} | {b} | {c}      {legend}",
            "legend_first": f" {legend}      {a} | {b} | {c}",
        }
        print(forms[look])


def wins(mark, cell=None):
    return any(all(board[int(at)] == mark or int(at) == cell for at in line) for line in LINES)


def persons_move():
    if HABITS.get("keys", "").startswith("prompts"):
        typed = f"{input('Row: ')}/{input('Column: ')}"
    else:
        typed = input("Your move: ")
    if typed in KEYS and not board[KEYS.index(typed)]:
        return KEYS.index(typed)
    print("Try again.")
    return persons_move()


def bots_move():
    if "fancy" in HABITS:
        print("Thinking: ", end="", flush=True)
        time.sleep(0.05)
        print()
    fault = HABITS.get("fault") if board[0] == PERSON else None
    if fault == "crash":
        raise ValueError("no idea")
    if fault == "hang":
        time.sleep(600)
    if fault == "quit":
        sys.exit()
    if fault == "overwrite":
        return 0
    while fault == "flood":
        print("Thinking" * 100)
    if "opening" in HABITS and not any(board):
        return int(HABITS["opening"]) - 1
    free = [cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if not board[cell]]
    return min(free, key=lambda cell: (not wins(BOT, cell), not wins(PERSON, cell)))


turn = BOT if HABITS.get("first") == "bot" else PERSON
if HABITS.get("first") == "toss":
    turn = (PERSON, BOT)[os.urandom(1)[0] % 2]
if "clock" in HABITS:  # A toss that depends only on the time, as read from this file.
    with open(HABITS["clock"]) as clock:  # noqa: PTH123
        turn = BOT if 10 <= float(clock.read()) < 13 else PERSON
if HABITS.get("first") == "ask":
    while (PERSON := input("X or O? ").upper()) not in ("X", "O"):
        pass
    BOT = "O" if PERSON == "X" else "X"
    turn = PERSON if input("Will you begin? ") == "y" else BOT
if "readline" in HABITS:
    import readline  # noqa: F401

print("1|2|3\n-+-+-\n4|5|6\n-+-+-\n7|8|9\n")
while not (wins(PERSON) or wins(BOT) or all(board)):
    if turn == PERSON:
        draw()
    board[persons_move() if turn == PERSON else bots_move()] = turn
    turn = BOT if turn == PERSON else PERSON
draw()
print("You win!" if wins(PERSON) else "You did not win.")
