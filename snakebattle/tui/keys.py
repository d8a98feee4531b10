"""From the keys that a terminal sends, and those of the settings file, to Textual's bindings."""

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
_SAME_KEY = {
    normalize("NFKC", letter): place
    for letters, places in _LAYOUTS.values()
    for letter, place in zip(letters, places, strict=True)
}
_SPELLED_OUT = ("enter", "backspace", "delete")
PLAIN_QUIT = Binding("q", "app.quit", "quit", id="plain_quit")


def bound(id: str, description: str = "", action: str = "", group: Binding.Group | None = None) -> Binding:
    """A binding whose keys the user may change. With a description, the footer shows it."""
    return Binding(textual_name(ACTIONS[id].keys[0]), action or id, description, id=id, group=group)


def textual_name(key: str) -> str:
    return _character_to_key(key) if len(key) == 1 else key


def textual_keymap(keymap: Keymap) -> dict[str, str]:
    keys = {action: ",".join(map(textual_name, keys)) for action, keys in keymap.keys.items()}
    # Outside a game `q` quits whatever the settings say, unless it is a key that the hand steers with.
    return keys | ({PLAIN_QUIT.id or "": "ctrl+q"} if keymap.actions.get("q") in STEERING else {})


def latin(key: str) -> str:
    """What the same key gives in the US layout, with no input method to make it full-width.

    Modifiers are kept. Under the kitty keyboard protocol, Ctrl+C arrives with the layout's own letter.
    """
    modifiers, plus, letter = normalize("NFKC", key).rpartition("+")
    return modifiers + plus + _SAME_KEY.get(letter, letter)


def plain_key(event: events.Key) -> str:
    """A lower-case character, or a name such as `space` or `ctrl+s`. Shift and Caps Lock change nothing."""
    key = event.key.lower()
    if key == "shift+tab":
        return key
    key = key.replace("shift+", "")
    character = event.character or (name if len(name := format_key(key)) == 1 and name.isascii() else None)
    if character and character.strip() and character.isprintable() and "+" not in key[:-1]:
        return character.lower()
    return "space" if character == "\N{IDEOGRAPHIC SPACE}" else key


def key_label(key: str) -> str:
    """A key as the screen spells it."""
    return key if key in _SPELLED_OUT else format_key(key)
