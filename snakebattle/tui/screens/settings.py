"""The settings screen. Each change is saved at once."""

from collections.abc import Mapping

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from snakebattle.core.opening import new_game
from snakebattle.core.text import plain
from snakebattle.mapping.library import DEFAULT_MAP, load_map
from snakebattle.storage.keymap import ACTIONS, STEERING, STEERING_PRESETS, Keymap
from snakebattle.storage.settings import MAX_NAME_LENGTH, THEMES, settings_path
from snakebattle.tui.current_settings import SPEEDS, speed_text
from snakebattle.tui.keys import PLAIN_QUIT, in_us_layout, key_label, plain_key
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import Dialog
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.pick_list import Field, PickList
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.top_line import TopLine


class AskForKey(Dialog[str], inherit_bindings=False):
    BINDINGS = [Binding("enter", "dismiss", "cancel")]

    def on_key(self, event: events.Key) -> None:
        if event.key != "enter":
            event.stop()
            self.dismiss(in_us_layout(plain_key(event)))


class SettingsScreen(BaseScreen):
    AUTO_FOCUS = "PickList"
    BINDINGS = [
        Binding("enter", "change", "change"),
        Binding("backspace", "usual_keys", "usual keys"),
        Binding("escape", "app.back", "back"),
        PLAIN_QUIT,
    ]

    def __init__(self) -> None:
        super().__init__()
        now = self.app.settings
        self._keyboard = Field(
            "keyboard", "Steering letters", self._keyboard_in_use(), list(STEERING_PRESETS)
        )
        self._list = PickList(
            [
                Field("name", "Name", now.name),
                Field("theme", "Theme", now.theme, THEMES),
                Field("speed", "Speed", now.speed, sorted({*SPEEDS, now.speed}), speed_text),
                Field("speed_up", "Faster as snakes grow", now.speed_up, (False, True), _yes_or_no),
                Field("motion", "Smooth motion", now.motion, (False, True), _yes_or_no),
                self._keyboard,
                *(
                    Field(id, action.label[0].upper() + action.label[1:], id, show=self._keys_of)
                    for id, action in ACTIONS.items()
                ),
            ]
        )
        self._preview = Preview()

    def compose(self) -> ComposeResult:
        yield TopLine("Settings", status=plain(str(settings_path()))[-60:])
        yield Horizontal(self._list, self._preview, id="settings")
        yield KeyHints()

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        self._list.show()
        self._preview.show(new_game(load_map(DEFAULT_MAP), 4), self.app.appearance)

    def on_pick_list_changed(self, event: PickList.Changed) -> None:
        if event.field is self._keyboard:
            self._bind(STEERING_PRESETS[event.field.value])
            return
        setattr(self.app.settings, event.field.key, event.field.value)
        self.app.save_settings({event.field.key: event.field.value})
        self.app.use_theme(self.app.settings.theme)
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "usual_keys" or bool(self._list.field and self._list.field.key in ACTIONS)

    def action_change(self) -> None:
        self._list.action_change(1)
        self._ask()

    @on(PickList.OptionSelected)
    def _ask(self) -> None:
        if (field := self._list.field) and not field.choices and self.is_active:
            if field.key == "name":
                self._rename(field)
            else:
                question = AskForKey(field.label, "Press the new key.")
                self.app.push_screen(question, lambda key: self._bind({field.key: [key]}) if key else None)

    @work(exclusive=True)
    async def _rename(self, field: Field) -> None:
        name = await self.app.push_screen_wait(
            Ask("Name", "As the scoreboard shows it.", field.value, MAX_NAME_LENGTH)
        )
        if name and plain(name):
            field.value = plain(name)
            self.post_message(PickList.Changed(field))

    def action_usual_keys(self) -> None:
        assert self._list.field
        self._bind({self._list.field.key: None})

    def _bind(self, keys: Mapping[str, list[str] | None]) -> None:
        changed = {**self.app.settings.keymap.changed, **keys}
        try:
            self.app.use_keymap(Keymap({name: given for name, given in changed.items() if given}))
        except ValueError as error:
            complaint = str(error).replace("`", "").replace("keys.", "")
            self.notify(f"Not changed: {complaint}", severity="error", markup=False)
        else:
            self.app.save_settings({"keys": keys})
        self._keyboard.value = self._keyboard_in_use()
        self._list.show()

    def _keyboard_in_use(self) -> str:
        return "".join(self.app.settings.keymap.keys[way][0][0] for way in STEERING).upper()

    def _keys_of(self, action: str) -> str:
        return "  ".join(map(key_label, self.app.settings.keymap.keys[action]))


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
