"""The settings screen. Each change is saved at once."""

from collections.abc import Mapping

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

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

_EXPLANATIONS = {
    "name": "Your name on the scoreboard. Press Enter to change it.",
    "theme": "The game's colours. colorblind and mono also give each snake a pattern.",
    "speed": "The moves that each snake makes in a second.",
    "speed_up": "The game gets 3% faster for each cell that the longest snake grows.",
    "motion": "Snakes glide from cell to cell, and crashes and wins are animated.",
    "keyboard": "The letters that steer, for your keyboard's layout.",
}
_KEY_EXPLANATION = "Press Enter, and then the new key. Backspace resets it."


class AskForKey(Dialog[str], inherit_bindings=False):
    """Waits for one key, and answers with its name. Enter cancels, since Esc is a key to choose."""

    BINDINGS = [Binding("enter", "dismiss", "cancel")]

    def on_key(self, event: events.Key) -> None:
        """Close with the name that this key has in the US layout, unless it is Enter."""
        if event.key != "enter":
            event.stop()
            self.dismiss(in_us_layout(plain_key(event)))


class SettingsScreen(BaseScreen):
    """Lists the settings and the keys, beside an explanation and a preview of the theme."""

    AUTO_FOCUS = "PickList"
    BINDINGS = [
        Binding("enter", "change", "change"),
        Binding("backspace", "reset_key", "reset"),
        Binding("escape", "app.back", "back"),
        PLAIN_QUIT,
    ]

    def __init__(self) -> None:
        super().__init__()
        settings = self.app.settings
        self._steering = Field(
            "keyboard", "Steering letters", self._steering_letters(), list(STEERING_PRESETS)
        )
        self._list = PickList(
            [
                Field("name", "Name", settings.name),
                Field("theme", "Theme", settings.theme, THEMES),
                Field("speed", "Speed", settings.speed, sorted({*SPEEDS, settings.speed}), speed_text),
                Field("speed_up", "Faster as snakes grow", settings.speed_up, (False, True), _yes_or_no),
                Field("motion", "Smooth motion", settings.motion, (False, True), _yes_or_no),
                self._steering,
                *(
                    Field(name, action.label[0].upper() + action.label[1:], name, format_value=self._keys_of)
                    for name, action in ACTIONS.items()
                ),
            ]
        )
        self._preview, self._explanation = Preview(), Static(id="explanation", markup=False)

    def compose(self) -> ComposeResult:
        yield TopLine("Settings", status=plain(str(settings_path()))[-60:])
        yield Horizontal(self._list, Vertical(self._explanation, self._preview), id="settings")
        yield KeyHints()

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        """Draw the list's values and the theme's preview again."""
        self._list.show()
        self._preview.show(new_game(load_map(DEFAULT_MAP), 4), self.app.appearance)

    def on_pick_list_changed(self, event: PickList.Changed) -> None:
        """Put the changed setting into force, and save it."""
        if event.field is self._steering:
            self._bind(STEERING_PRESETS[event.field.value])
            return
        setattr(self.app.settings, event.field.key, event.field.value)
        self.app.save_settings({event.field.key: event.field.value})
        self.app.use_theme(self.app.settings.theme)
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        """Explain the highlighted setting, and update the footer for it."""
        if field := self._list.field:
            self._explanation.update(_EXPLANATIONS.get(field.key, _KEY_EXPLANATION))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer "reset" only on the row of a key."""
        return action != "reset_key" or bool(self._list.field and self._list.field.key in ACTIONS)

    def action_change(self) -> None:
        """Give the highlighted row its next choice or, for the name or a key, ask for the new one."""
        self._list.action_change(1)
        self._ask_for_value()

    @on(PickList.OptionSelected)
    def _ask_for_value(self) -> None:
        """Open the dialog for a row that has no choices to cycle through: the name, or a key."""
        if (field := self._list.field) and not field.choices and self.is_active:
            if field.key == "name":
                self._rename(field)
            else:
                question = AskForKey(field.label, "Press the new key.")
                self.app.push_screen(question, lambda key: self._bind({field.key: [key]}) if key else None)

    @work(exclusive=True)
    async def _rename(self, field: Field) -> None:
        """Ask for the player's name and, unless it is left empty, put it into force and save it."""
        name = await self.app.push_screen_wait(
            Ask("Name", "As the scoreboard shows it.", field.value, MAX_NAME_LENGTH)
        )
        if name and plain(name):
            field.value = plain(name)
            self.post_message(PickList.Changed(field))

    def action_reset_key(self) -> None:
        """Give the highlighted action its default keys again."""
        assert self._list.field
        self._bind({self._list.field.key: None})

    def _bind(self, keys: Mapping[str, list[str] | None]) -> None:
        """Give these actions these keys, or their default ones for None, and save that.

        A clash with another action's key changes nothing, and is shown as an error.
        """
        changed = {**self.app.settings.keymap.changed, **keys}
        try:
            self.app.use_keymap(Keymap({name: given for name, given in changed.items() if given}))
        except ValueError as error:
            complaint = str(error).replace("`", "").replace("keys.", "")
            self.notify(f"Not changed: {complaint}", severity="error", markup=False)
        else:
            self.app.save_settings({"keys": keys})
        self._steering.value = self._steering_letters()
        self._list.show()

    def _steering_letters(self) -> str:
        """Return the letters that steer now, such as WASD."""
        first_keys = [self.app.settings.keymap.keys[direction][0] for direction in STEERING]
        return "".join(key[0] for key in first_keys).upper()

    def _keys_of(self, action: str) -> str:
        """Return all the keys of this action in one string, as the screen spells them."""
        return "  ".join(map(key_label, self.app.settings.keymap.keys[action]))


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
