"""Rows of choices: up and down pick a row, left and right change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from snakebattle.tui.painting.palette import Palette
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.widgets.rows import clickable

_MOVES = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1}
_CHANGES = {"left": -1, "right": 1}


@dataclass(eq=False)
class Field:
    key: str
    label: str
    value: Any
    choices: Sequence[Any] = ()
    """With none, the value is only shown."""
    show: Callable[[Any], str] = str


class Form:
    """The model and its lines. The screen decides where they go."""

    def __init__(self, fields: Sequence[Field], label_width: int = 10) -> None:
        self.fields = list(fields)
        self.cursor = 0
        self._label_width = label_width

    def __getitem__(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)

    @property
    def current(self) -> Field:
        return self.fields[self.cursor]

    def press(self, key: str) -> bool:
        """Say whether the key meant something here."""
        if key in _MOVES:
            self.cursor = (self.cursor + _MOVES[key]) % len(self.fields)
        elif key in _CHANGES and (choices := self.current.choices):
            at = choices.index(self.current.value) if self.current.value in choices else -1
            self.current.value = choices[(at + _CHANGES[key]) % len(choices)]
        return key in _MOVES or key in _CHANGES

    def click(self, target: object) -> None:
        match target:
            case (str(key), str(press)):
                self.cursor = self.fields.index(self[key])
                self.press(press)
            case (str(key), int(index)):
                self.cursor = self.fields.index(self[key])
                self.current.value = self.current.choices[index]

    def line(self, field: Field, palette: Palette) -> Text:
        here = field is self.current
        label = f"{'▸' if here else ' '} {field.label:{self._label_width}}"
        value = Text(
            field.show(field.value), style(palette.accent if here else palette.text, bold=here or None)
        )
        left, right = (
            Text(arrow if field.choices else "  ", style(palette.accent if here else palette.muted))
            for arrow in ("‹ ", " ›")
        )
        return Text.assemble(
            clickable(Text(label, style(palette.text if here else palette.muted)), (field.key, "")),
            clickable(left, (field.key, "left")),
            clickable(value + right, (field.key, "right")),
        )

    def tabs(self, field: Field, palette: Palette, padding: int = 1) -> Text:
        """All of a field's choices side by side."""
        lit = style(palette.background, palette.accent if field is self.current else palette.muted, True)
        line = Text()
        for index, choice in enumerate(field.choices):
            text = f"{' ' * padding}{field.show(choice)}{' ' * padding}"
            line += clickable(
                Text(text, lit if choice == field.value else style(palette.muted)), (field.key, index)
            )
        return line


def window(lines: Sequence[Text], focus: int, height: int) -> Sequence[Text]:
    """As many lines as fit, with this one near the middle."""
    top = max(0, min(focus - height // 2, len(lines) - height))
    return lines[top : top + height]
