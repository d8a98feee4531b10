"""The settings file: TOML that a person may edit, so saving keeps its comments and its order."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert, field

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.clock import MOST_SPEED
from snakebattle.games.seats import UNNAMED_PERSON
from snakebattle.mapping.library import DEFAULT_MAP
from snakebattle.storage.keymap import Keymap
from snakebattle.system.files import write_atomically
from snakebattle.system.folders import folder

VERSION = 1
LONGEST_NAME = 20
MOST_CHARACTERS = 100_000
THEMES = ("midnight", "daylight", "colorblind", "ember", "forest", "mono")

_BLANK = f"# snakebattle's settings. Edit them here or on the settings screen.\nversion = {VERSION}\n"


class LastChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """What the menu showed last. A choice that no longer exists falls back to the usual one."""

    mode: str = "play"
    opponent: str = "greedy"
    first_bot: str = "planner"
    second_bot: str = "greedy"
    snakes: int = 2
    map: str = DEFAULT_MAP
    rules: str = "battle"
    target: int = 20


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = UNNAMED_PERSON
    theme: str = THEMES[0]
    speed: Annotated[int, Meta(ge=1, le=MOST_SPEED)] = 8
    speed_up: bool = False
    motion: bool = True
    keys: dict[str, Any] = field(default_factory=dict)
    menu: LastChoices = LastChoices()


def settings_path() -> Path:
    return folder("config") / "settings.toml"


def theme_named(name: str) -> str:
    if name.lower() not in THEMES:
        raise SnakeBattleError(f"There is no theme called {name!r}. Choose from {', '.join(THEMES)}.")
    return name.lower()


def load_settings() -> Settings:
    return _parse(_read())


def save_settings(changes: Mapping[str, Any]) -> None:
    """Change these keys and no others. A table's entry of None is removed."""
    import tomlkit

    text = _read()
    _parse(text)
    document: Any = tomlkit.parse(text)
    for key, value in changes.items():
        if not isinstance(value, Mapping):
            document[key] = value
            continue
        table = document.setdefault(key, {})
        for inner, entry in value.items():
            if entry is None:
                table.pop(inner, None)
            else:
                table[inner] = entry
    text = tomlkit.dumps(document)
    _parse(text)
    write_atomically(settings_path(), text.encode())


def _read() -> str:
    try:
        with settings_path().open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except (FileNotFoundError, NotADirectoryError):
        return _BLANK
    except OSError as error:
        raise SnakeBattleError(f"Cannot read {settings_path()}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise _mistake("it is not UTF-8 text") from None
    if len(text) > MOST_CHARACTERS:
        raise _mistake(f"it is longer than {MOST_CHARACTERS:,} characters")
    return text


def _parse(text: str) -> Settings:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _mistake(_with_its_line(str(error), text)) from None
    if isinstance(version := table.get("version"), int) and version > VERSION:
        raise _mistake(f"`version` is {version}, from a newer snakebattle than this")
    try:
        settings = convert(table, Settings, strict=False)
        Keymap({action: _key_list(action, keys) for action, keys in settings.keys.items()})
    except (ValidationError, ValueError) as error:
        raise _mistake(
            str(error).replace("Object contains unknown field", "there is no setting").replace("$.", "")
        ) from None
    if settings.theme.lower() not in THEMES:
        raise _mistake(f"`theme` is {settings.theme!r}, and not one of {', '.join(THEMES)}")
    return settings


def _key_list(action: str, keys: object) -> list[str]:
    listed: list[Any] = keys if isinstance(keys, list) else [keys]
    if not all(isinstance(key, str) for key in listed):
        raise ValueError(f'`keys.{action}` needs its keys in quotes, such as "1"')
    return listed


def _with_its_line(message: str, text: str) -> str:
    """tomllib names only a line number, and the line shows which key is meant."""
    lines = text.rstrip().split("\n")
    number = message.partition("(at line ")[2].partition(",")[0]
    return f"{message}: `{lines[min(int(number or len(lines)), len(lines)) - 1].strip()}`"


def _mistake(cause: str) -> SnakeBattleError:
    return SnakeBattleError(f"{settings_path()}: {plain(cause, 500)}. Correct it, or delete the file.")
