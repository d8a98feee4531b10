"""Draws the banner that announces a win across the board."""

from rich.cells import cell_len
from textual.geometry import Region

from snakebattle.core.geometry import Cell
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Label

YOU_WIN = "YOU WIN"
_YOU_WIN_LARGE = (
    "█   █ ▄▀▀▀▄ █   █    █   █ ▀█▀ █▄  █",
    " ▀▄▀  █   █ █   █    █ ▄ █  █  █ ▀▄█",
    "  █   ▀▄▄▄▀ ▀▄▄▄▀    ▀▄▀▄▀ ▄█▄ █   █",
)
_PADDING = 3


def add_banner(scene: Scene, text: str, seat: int, keep_clear: Cell) -> None:
    """Write the text in this seat's colour, on the half of the board that `keep_clear` is not in.

    A board that is too small for it gets no banner.
    """
    palette, (columns, rows) = scene.appearance.palette, scene.grid.size
    large_fits = len(_YOU_WIN_LARGE[0]) + 2 * _PADDING <= columns and 4 * len(_YOU_WIN_LARGE) <= rows
    is_large = text == YOU_WIN and large_fits and not scene.appearance.letters
    lines = ["", *(_YOU_WIN_LARGE if is_large else [f"★ {text} ★"]), ""]
    width = max(map(cell_len, lines)) + 2 * _PADDING
    if width > columns or 2 * len(lines) > rows:
        return
    is_above = scene.grid.text_row(keep_clear) >= rows / 2
    middle = rows // 4 if is_above else rows - 1 - rows // 4
    for y, line in enumerate(lines, middle - len(lines) // 2):
        padded = " " * _PADDING + line + " " * (width - _PADDING - cell_len(line))
        place = Region((columns - width) // 2, y, width, 1)
        scene.captions[place] = Label(padded, palette.background, palette.snakes[seat])
