"""The settings in force: the file's, overridden by flags, then changed on the screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import counted, plain
from snakebattle.storage.keymap import Keymap
from snakebattle.storage.settings import LastMenuChoices, StoredSettings, theme_named

OVERLAYS = ("scores", "distance", "path", "territory")
SPEEDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 45, 60)


@dataclass
class CurrentSettings:
    """The settings that the app is using now. Changing one here does not save it."""

    name: str
    theme: str
    speed: int
    speed_up: bool
    motion: bool
    keymap: Keymap
    menu: LastMenuChoices
    overlays: set[str]
    ascii: bool

    @classmethod
    def of(
        cls,
        settings: StoredSettings,
        *,
        speed: int | None = None,
        overlays: Iterable[str] = (),
        theme: str | None = None,
        ascii: bool = False,
    ) -> Self:
        """Return the stored `settings`, overridden by whichever flags were given."""
        return cls(
            plain(settings.name) or StoredSettings().name,
            theme_named(theme or settings.theme),
            speed or settings.speed,
            settings.speed_up,
            settings.motion,
            Keymap(settings.keys),
            settings.menu,
            {_overlay_named(name) for given in overlays for name in given.split(",")},
            ascii,
        )


def _overlay_named(name: str) -> str:
    """Return the name as `OVERLAYS` spells it, or raise SnakeBattleError if there is no such overlay."""
    if name.strip().lower() not in OVERLAYS:
        raise SnakeBattleError(f"There is no overlay called {name!r}. Choose from {', '.join(OVERLAYS)}.")
    return name.strip().lower()


def next_speed(speed: int, faster: bool) -> int:
    """Return the next of `SPEEDS` in that direction, or the same speed at either end."""
    if faster:
        return min((each for each in SPEEDS if each > speed), default=speed)
    return max((each for each in SPEEDS if each < speed), default=speed)


def speed_text(speed: int) -> str:
    """Return a speed as the screen shows it, such as "8 ticks/s"."""
    return f"{counted(speed, 'tick')}/s"
