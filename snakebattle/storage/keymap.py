"""Every action that a key can trigger in a game, and the keys that the user has chosen for them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Action(NamedTuple):
    """An action's label on the help screen, and its default keys."""

    label: str
    keys: tuple[str, ...]
    takes_spare_key: bool = False
    """Whether it gets a free F key if the settings use its default key for another action.

    Set this on every new action, or a settings file that already uses the key would be refused.
    """


ACTIONS = {
    "up": Action("steer up", ("w", "k")),
    "left": Action("steer left", ("a", "h")),
    "down": Action("steer down", ("s", "j")),
    "right": Action("steer right", ("d", "l")),
    "up_2": Action("up, player 2", ("up",)),
    "left_2": Action("left, player 2", ("left",)),
    "down_2": Action("down, player 2", ("down",)),
    "right_2": Action("right, player 2", ("right",)),
    "pause": Action("pause or resume", ("space", "p")),
    "step": Action("step one tick", (".",)),
    "step_back": Action("step back", (",",)),
    "faster": Action("faster", ("+", "=")),
    "slower": Action("slower", ("-", "_")),
    "restart": Action("restart", ("r",)),
    "scores": Action("the four moves' scores", ("o",)),
    "distance": Action("distance to the food", ("1",)),
    "path": Action("planned path", ("2",)),
    "territory": Action("who gets there first", ("3",)),
    "inspect": Action("next AI to inspect", ("tab",)),
    "replay": Action("open this game's replay", ("v",)),
    "mistake": Action("review, or the mistake", ("m",)),
    "advice": Action("ask hunter's advice", ("e",), takes_spare_key=True),
    "previous_crash": Action("previous crash", ("[",)),
    "next_crash": Action("next crash", ("]",)),
    "take_over": Action("take over from here", ("t",)),
    "save": Action("keep the replay", ("ctrl+s",)),
    "help": Action("help", ("?",)),
    "menu": Action("back, or the menu", ("escape",)),
    "quit": Action("quit", ("q",)),
}
STEERING = ("up", "left", "down", "right")
"""The actions that steer the first player. The second player's have "_2" after the name."""
STEERING_PRESETS: dict[str, dict[str, list[str] | None]] = {
    "WASD": {"up": None, "left": None, "down": None, "right": None, "quit": None},
    "ZQSD": {"up": ["z", "k"], "left": ["q", "h"], "down": None, "right": None, "quit": ["ctrl+q"]},
}
"""Ready-made entries of `[keys]` that the settings screen offers. None restores an action's default keys."""
RESERVED_KEYS = ("enter", "ctrl+c", "ctrl+z")

_KEY_NAME = re.compile(
    r"((ctrl|alt|shift)\+)*(up|down|left|right|space|tab|escape|enter|backspace|delete|insert|home|end"
    r"|pageup|pagedown|f\d\d?)|((ctrl|alt)\+)+[a-z0-9]"
)
_SPARE_KEYS = [f"f{number}" for number in range(2, 100)]
_OTHER_SPELLINGS = {"esc": "escape", " ": "space", "return": "enter"}


class Keymap:
    """The keys in force. `keys` gives each action's keys, and `actions` gives each key's action."""

    def __init__(self, changed: Mapping[str, str | Sequence[str]]) -> None:
        """Apply the `[keys]` of the settings to the defaults, or raise ValueError for a bad entry.

        An action that is not in `changed` loses any default key that another has been given. If that leaves
        it none, it gets a spare F key if it `takes_spare_key`, and otherwise that is an error too.
        """
        self.changed = changed
        self.keys: dict[str, tuple[str, ...]] = {}
        self.actions: dict[str, str] = {}
        for action, given in changed.items():
            if action not in ACTIONS:
                raise ValueError(f"`keys.{action}` is not an action. They are: {', '.join(ACTIONS)}")
            spelled = [key.lower() for key in ([given] if isinstance(given, str) else given)]
            self._bind(action, [_OTHER_SPELLINGS.get(key, key) for key in spelled])
        # A key that the user has given away leaves its usual action, as long as that keeps one.
        for action, (_, usual, takes_spare_key) in ACTIONS.items():
            if action in changed:
                continue
            free = [key for key in usual if key not in self.actions]
            if not free and takes_spare_key:
                free = [key for key in _SPARE_KEYS if key not in self.actions][:1]
            self._bind(action, free or usual)

    def _bind(self, action: str, keys: Sequence[str]) -> None:
        """Give an action these keys. Raise ValueError if there is none, or one is reserved, bad or taken."""
        if not keys:
            raise ValueError(f"`keys.{action}` needs a key")
        for key in keys:
            if key in RESERVED_KEYS:
                raise ValueError(f"`keys.{action}` cannot be {key}, which is reserved")
            if not (len(key) == 1 and key.isprintable()) and not _KEY_NAME.fullmatch(key):
                raise ValueError(f"`keys.{action}`: {key!r} is not a character or a name such as space or f2")
            if self.actions.setdefault(key, action) != action:
                raise ValueError(f"`keys.{self.actions[key]}` and `keys.{action}` are both {key!r}")
        self.keys[action] = tuple(keys)
