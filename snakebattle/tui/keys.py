"""Translates the keys that a terminal sends, and those of the settings file, into Textual's names."""

from unicodedata import normalize

from textual import events
from textual.binding import Binding
from textual.keys import _character_to_key, format_key

from snakebattle.storage.keymap import ACTIONS, STEERING, Keymap

# Each row has what some keys give in a layout, and then what the same keys give in the US layout.
_LAYOUTS = {
    "Russian": ("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    "Ukrainian": ("йцукенгшщзхїфівапролджєячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    # The Greek Q key gives a semicolon, which other layouts have in other places.
    "Greek": ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    "Korean": ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"),
    "Korean with Shift": ("ㅃㅉㄸㄲㅆㅒㅖ", "qwertop"),
    "Chinese and Japanese input methods": ("。", "."),
}
_US_KEYS = {
    normalize("NFKC", letter): place
    for letters, places in _LAYOUTS.values()
    for letter, place in zip(letters, places, strict=True)
}
_SPELLED_OUT = ("enter", "backspace", "delete")
PLAIN_QUIT = Binding("q", "app.quit", "quit", id="plain_quit")


def user_binding(
    id: str, description: str = "", action: str = "", group: Binding.Group | None = None
) -> Binding:
    """Return the binding for the row `id` of `ACTIONS`, whose keys the user may change.

    It runs `action`, or by default the method `action_<id>`. With a description, the footer shows it.
    """
    return Binding(textual_name(ACTIONS[id].keys[0]), action or id, description, id=id, group=group)


def textual_name(key: str) -> str:
    """Return Textual's name for a key, such as `comma` for ","."""
    return _character_to_key(key) if len(key) == 1 else key


def textual_keymap(keymap: Keymap) -> dict[str, str]:
    """Return the user's keys in the form that `App.set_keymap` takes.

    If Q steers, Ctrl+Q quits in its place.
    """
    keys = {action: ",".join(map(textual_name, keys)) for action, keys in keymap.keys.items()}
    # Outside a game `q` quits whatever the settings say, unless it is a key that the hand steers with.
    if keymap.actions.get("q") in STEERING:
        keys["plain_quit"] = "ctrl+q"
    return keys


def in_us_layout(key: str) -> str:
    """Return what the same key gives in the US layout, with no input method to make it full-width.

    Modifiers are kept. Under the kitty keyboard protocol, Ctrl+C arrives with the layout's own letter.
    """
    modifiers, plus, letter = normalize("NFKC", key).rpartition("+")
    return modifiers + plus + _US_KEYS.get(letter, letter)


def plain_key(event: events.Key) -> str:
    """Return a lower-case character, or a name such as `ctrl+s`.

    Shift and Caps Lock are ignored, except in `shift+tab`.
    """
    key = event.key.lower()
    if key == "shift+tab":
        return key
    key = key.replace("shift+", "")
    character = event.character
    symbol = format_key(key)
    if not character and len(symbol) == 1 and symbol.isascii():
        character = symbol
    has_modifier = "+" in key[:-1]
    if character and character.strip() and character.isprintable() and not has_modifier:
        return character.lower()
    return "space" if character == "\N{IDEOGRAPHIC SPACE}" else key


def key_label(key: str) -> str:
    """Return a key's name as the screen spells it."""
    return key if key in _SPELLED_OUT else format_key(key)
