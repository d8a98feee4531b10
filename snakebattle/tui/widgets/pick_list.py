"""A list of settings: up and down pick a row, left and right change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.style import Style

from snakebattle.core.text import plain
from snakebattle.tui.widgets.paged_list import PagedList


@dataclass(eq=False)
class Field:
    """One row of a PickList: a label, its present value, and the values that it can take."""

    key: str
    label: str
    value: Any
    choices: Sequence[Any] = ()
    """Left and right cycle through these. With none, they leave the value alone."""
    format_value: Callable[[Any], str] = str

    def choose(self, value: object) -> None:
        """Set the value, and add it to the choices if it is new."""
        self.value, self.choices = value, list(dict.fromkeys([*self.choices, value]))


class PickList(PagedList):
    """A list of fields, which posts `Changed` when the user changes one. Enter is left to the screen."""

    BINDINGS = [
        Binding("left,a,h", "change(-1)"),
        Binding("right,d,l", "change(1)"),
        Binding("w,k,shift+tab", "cursor_up"),
        Binding("s,j,tab", "cursor_down"),
    ]

    @dataclass
    class Changed(Message):
        """The user has given this field another value."""

        field: Field

    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = list(fields)
        super().__init__(*self._prompts())
        self.auto_links = False

    @property
    def field(self) -> Field | None:
        """The field in the highlighted row, if there is one."""
        return None if self.highlighted is None else self.fields[self.highlighted]

    def show(self, fields: Sequence[Field] | None = None) -> None:
        """Draw other fields, or the same ones again."""
        if fields is None or fields == self.fields:
            for index, prompt in enumerate(self._prompts()):
                self.replace_option_prompt_at_index(index, prompt)
            return
        field, self.fields = self.field, list(fields)
        self.set_options(self._prompts())
        self.highlighted = fields.index(field) if field and field in fields else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turn off the list's own Enter key, so that the screen gets it."""
        return action != "select"

    def action_change(self, step: int) -> None:
        """Move the highlighted field this far round its choices, and post `Changed`, if it has choices."""
        if (field := self.field) and field.choices:
            index = field.choices.index(field.value) if field.value in field.choices else -1
            field.value = field.choices[(index + step) % len(field.choices)]
            self.show()
            self.post_message(self.Changed(field))

    def _prompts(self) -> list[Content]:
        """Return each field's row: its label, and its value between arrows that can be clicked."""
        width = max((Content(field.label).cell_length for field in self.fields), default=0) + 2
        back, forth = (Style.from_meta({"@click": f"change({step})"}) for step in (-1, 1))
        prompts = []
        for field in self.fields:
            label = Content(field.label).truncate(width, pad=True).stylize("$muted")
            before, after = ("‹ ", " ›") if field.choices else ("  ", "")
            value = plain(field.format_value(field.value))
            prompts.append(Content.assemble(label, (before, back), (value + after, forth)))
        return prompts
