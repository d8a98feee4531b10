"""The footer: the keys that matter now. A click on one presses it."""

from collections.abc import Sequence

from rich.text import Text

from snakebattle.tui.painting.palette import Palette
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.widgets.rows import clickable

Hint = tuple[str, str]
"""Keys, separated by spaces, and what they do."""

_SHORT = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def key_name(key: str) -> str:
    return _SHORT.get(key, key)


def hint_line(hints: Sequence[Hint], palette: Palette, width: int, keep: int = 2) -> Text:
    """Where there is no room for all, the last `keep` stay and those before them go."""
    parts = []
    for keys, what in hints:
        names = [key_name(key) for key in keys.split()]
        shown = ("" if all(name in "←→↑↓" or name.isalpha() for name in names) else " ").join(names)
        part = Text.assemble((shown, style(palette.accent, bold=True)), (f" {what}", style(palette.muted)))
        parts.append(clickable(part, f"key {keys.split()[0]}"))
    while len(parts) > 1 and sum(part.cell_len + 2 for part in parts) - 2 > width:
        del parts[max(0, len(parts) - keep - 1)]
    return Text("  ").join(parts)
