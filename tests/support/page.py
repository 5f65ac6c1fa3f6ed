"""Reading the exported web page, in any browser."""

# A JavaScript expression for all that a player sees: the settings, every cell and the words.
SHOWN = """[
    [...document.querySelectorAll("select")].map(menu => menu.value),
    document.getElementById("hints").checked,
    [...document.querySelectorAll(".board button")].map(cell => cell.ariaLabel),
    document.querySelector("main").innerText,
]"""
