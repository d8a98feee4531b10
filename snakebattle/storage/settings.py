"""The settings file: TOML that a person may edit, so saving keeps its comments and its order."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert, field

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.clock import MAX_SPEED
from snakebattle.games.seats import UNNAMED_PERSON
from snakebattle.mapping.library import DEFAULT_MAP
from snakebattle.storage.keymap import Keymap
from snakebattle.system.files import write_atomically
from snakebattle.system.folders import folder

VERSION = 1
MAX_NAME_LENGTH = 20
MAX_CHARACTERS = 100_000
THEMES = ("midnight", "daylight", "colorblind", "ember", "forest", "mono")

_NEW_FILE = f"# snakebattle's settings. Edit them here or on the settings screen.\nversion = {VERSION}\n"


class LastMenuChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """What the menu showed last, as `[menu]` stores it. A choice that no longer exists gets its default."""

    mode: str = "play"
    opponent: str = "greedy"
    first_bot: str = "planner"
    second_bot: str = "greedy"
    snakes: int = 2
    map: str = DEFAULT_MAP
    rules: str = "battle"
    target: int = 20


class StoredSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """What the settings file says, before any flag overrides it. docs/formats.md describes each key."""

    version: int = VERSION
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = UNNAMED_PERSON
    theme: str = THEMES[0]
    speed: Annotated[int, Meta(ge=1, le=MAX_SPEED)] = 8
    speed_up: bool = False
    motion: bool = True
    keys: dict[str, Any] = field(default_factory=dict)
    menu: LastMenuChoices = LastMenuChoices()


def settings_path() -> Path:
    """Return where the settings file is, whether or not it exists yet."""
    return folder("config") / "settings.toml"


def theme_named(name: str) -> str:
    """Return a theme's name in lower case, or raise an error that lists the themes."""
    if name.lower() not in THEMES:
        raise SnakeBattleError(f"There is no theme called {name!r}. Choose from {', '.join(THEMES)}.")
    return name.lower()


def load_settings() -> StoredSettings:
    """Return the stored settings, or the defaults if there is no file. A mistake in it raises an error."""
    return _parse(_read_text())


def save_settings(changes: Mapping[str, Any]) -> None:
    """Change these keys in the file, and keep all else as it is.

    A mapping changes single entries of a table such as `[keys]`, and None in it removes an entry. If the file
    has a mistake, or would then have one, raise SnakeBattleError and write nothing.
    """
    import tomlkit

    text = _read_text()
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


def _read_text() -> str:
    """Return the text of the settings file, or that of a new one if there is none."""
    try:
        with settings_path().open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except (FileNotFoundError, NotADirectoryError):
        return _NEW_FILE
    except OSError as error:
        raise SnakeBattleError(f"Cannot read {settings_path()}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise _settings_error("it is not UTF-8 text") from None
    if len(text) > MAX_CHARACTERS:
        raise _settings_error(f"it is longer than {MAX_CHARACTERS:,} characters")
    return text


def _parse(text: str) -> StoredSettings:
    """Return the settings in this text, or raise an error that names the bad key."""
    try:
        # An accent that is saved apart from its letter must not count as a character of its own.
        table = tomllib.loads(unicodedata.normalize("NFC", text))
    except tomllib.TOMLDecodeError as error:
        raise _settings_error(_quote_line(str(error), text)) from None
    if isinstance(version := table.get("version"), int) and version > VERSION:
        raise _settings_error(f"`version` is {version}, from a newer snakebattle than this")
    try:
        settings = convert(table, StoredSettings, strict=False)
        Keymap({action: _key_list(action, keys) for action, keys in settings.keys.items()})
    except (ValidationError, ValueError) as error:
        raise _settings_error(
            str(error).replace("Object contains unknown field", "there is no setting").replace("$.", "")
        ) from None
    if settings.theme.lower() not in THEMES:
        raise _settings_error(f"`theme` is {settings.theme!r}, and not one of {', '.join(THEMES)}")
    return settings


def _key_list(action: str, keys: object) -> list[str]:
    """Return an entry of `[keys]`, which may be one key or several, as a list."""
    listed: list[Any] = keys if isinstance(keys, list) else [keys]
    if not all(isinstance(key, str) for key in listed):
        raise ValueError(f'`keys.{action}` needs its keys in quotes, such as "1"')
    return listed


def _quote_line(message: str, text: str) -> str:
    """Return tomllib's message with the text of the line that it names, which shows the key."""
    lines = text.rstrip().split("\n")
    named = re.search(r"\(at line (\d+),", message)
    # A message about the end of the document names no line.
    number = min(int(named[1]), len(lines)) if named else len(lines)
    return f"{message}: `{lines[number - 1].strip()}`"


def _settings_error(cause: str) -> SnakeBattleError:
    """Return the error to raise for a mistake in the settings file."""
    return SnakeBattleError(f"{settings_path()}: {plain(cause, 500)}. Correct it, or delete the file.")
