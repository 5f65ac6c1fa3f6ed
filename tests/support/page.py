"""Reading the exported web page, in any browser."""

# A JavaScript expression for all that a player sees: the settings, every cell and the words.
SHOWN = """[
    [...document.querySelectorAll("select")].map(menu => menu.value),
    document.getElementById("hints").checked,
    [...document.querySelectorAll(".board button")].map(cell => cell.ariaLabel),
    document.querySelector("main").innerText,
]"""

# Where each control and cell is in the window.
PLACES = """[...document.querySelectorAll("select, button, input")].map(each => {
    const {x, y, width, height} = each.getBoundingClientRect();
    return [x, y, width, height].map(Math.round).join();
})"""

# The controls, cells and messages whose top or foot is covered, or is outside the window.
OUT_OF_SIGHT = """[...document.querySelectorAll("select, button, input, #status, #key:not(:empty)")]
    .filter(each => {
        const {left, width, top, bottom} = each.getBoundingClientRect();
        const isOnTop = y => each.contains(document.elementFromPoint(left + width / 2, y));
        return !isOnTop(top + 1) || !isOnTop(bottom - 1);
    })
    .map(each => each.id || each.ariaLabel)"""
