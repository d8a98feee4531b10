"""The settings screen. Each change is saved at once."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from snakebattle.core.opening import new_game
from snakebattle.core.text import plain
from snakebattle.mapping.library import DEFAULT_MAP, load_map
from snakebattle.storage.keymap import ACTIONS, Keymap
from snakebattle.storage.settings import LONGEST_NAME, THEMES, settings_path
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.preferences import SPEEDS, speed_text
from snakebattle.tui.screens.dialogs import Ask
from snakebattle.tui.screens.page import Page
from snakebattle.tui.widgets.form import Field, Form, window
from snakebattle.tui.widgets.hints import Hint, key_name
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.rows import Rows, spread

_CHOSEN = ("theme", "speed", "speed_up")


class SettingsScreen(Page[None]):
    def __init__(self) -> None:
        super().__init__()
        preferences = self.app.preferences
        fields = [
            Field("name", "Name", preferences.name),
            Field("theme", "Theme", preferences.theme, THEMES),
            Field("speed", "Speed", preferences.speed, sorted({*SPEEDS, preferences.speed}), speed_text),
            Field(
                "speed_up",
                "Faster as snakes grow",
                preferences.speed_up,
                (False, True),
                ("no", "yes").__getitem__,
            ),
            *(
                Field(action, label.capitalize(), action, show=self._keys_text)
                for action, (label, _) in ACTIONS.items()
            ),
        ]
        self._form = Form(fields, label_width=25)
        self._listening = False
        self._complaint = ""
        self._preview = Preview()
        self._sample = new_game(load_map(DEFAULT_MAP), 4)

    def compose(self) -> ComposeResult:
        yield Rows(self._top_line, "top")
        with Horizontal(id="settings"):
            yield Rows(self._lines, "options")
            yield self._preview
        yield self.footer()

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._preview.show(self._sample, self.app.look)
        super().redraw()

    def hints(self) -> Sequence[Hint]:
        key = self._form.current.key
        if self._listening:
            return [("enter", "cancel")]
        if key in ACTIONS:
            how = [("enter", "set a new key"), ("backspace", "usual keys")]
        else:
            how = [("right left", "change") if key in _CHOSEN else ("enter", "change")]
        return [("down up", "choose"), *how, ("escape", "back")]

    def pressed(self, key: str) -> None:
        field, self._complaint = self._form.current, ""
        if self._listening:
            self._listening = False
            if key != "enter":
                self._bind(field.key, [key])
        elif key == "escape":
            self.app.leave()
        elif key == "q":
            self.app.quit()
        elif key == "enter" and field.key == "name":
            self.app.push_screen(
                Ask("Name", "As the scoreboard shows it.", field.value, LONGEST_NAME), self._rename
            )
        elif key == "enter" and field.key in ACTIONS:
            self._listening = True
        elif key == "backspace" and field.key in ACTIONS:
            self._bind(field.key, None)
        else:
            self._form.press("right" if key == "enter" else key)
        self._apply()

    def clicked(self, target: object) -> None:
        self._listening = False
        self._form.click(target)
        if self._form.current.choices:
            self._apply()
        else:
            self.pressed("enter")

    def _rename(self, name: str | None) -> None:
        if name and plain(name):
            self._form["name"].value = plain(name)
            self._apply()

    def _apply(self) -> None:
        preferences = self.app.preferences
        for key in ("name", *_CHOSEN):
            if (value := self._form[key].value) != getattr(preferences, key):
                setattr(preferences, key, value)
                self.app.remember({key: value})
        self.app.use_theme(preferences.theme)
        self.redraw()

    def _bind(self, action: str, keys: list[str] | None) -> None:
        preferences = self.app.preferences
        changed = {**preferences.keymap.changed, action: keys}
        try:
            preferences.keymap = Keymap({name: given for name, given in changed.items() if given})
        except ValueError as error:
            self._complaint = str(error).replace("`", "").replace("keys.", "")
        else:
            self.app.remember({"keys": {action: keys}})

    def _keys_text(self, action: str) -> str:
        if self._listening and action == self._form.current.key:
            return "press a key…"
        return "  ".join(map(key_name, self.app.preferences.keymap.keys[action]))

    def _top_line(self, width: int, height: int) -> list[Text]:
        palette = self.palette
        if self._complaint:
            return [Text(f"Not changed: {self._complaint}", style(palette.danger, bold=True))]
        where = Text(plain(str(settings_path()))[-(width - 12) :], style(palette.muted))
        return [spread(Text("Settings", style(palette.accent, bold=True)), where, width)]

    def _lines(self, width: int, height: int) -> Sequence[Text]:
        form = self._form
        lines = [form.line(field, self.palette) for field in form.fields]
        first_key = len(form.fields) - len(ACTIONS)
        lines[first_key:first_key] = [Text(), Text("  Keys", style(self.palette.text, bold=True))]
        return window(lines, form.cursor + 2 * (form.cursor >= first_key), height)
