"""Turning an entrant, such as a BOT argument of the command line, into a name and a `Player`.

Each kind of player is imported only when it plays, which keeps the program's start quick.
"""

from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from snakebattle.bots.catalogue import BUILT_IN, make_bot
from snakebattle.bots.interface import Bot
from snakebattle.core.board import Board
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.players.faults import BrokenBotError
from snakebattle.players.keyboard import KeyboardPlayer
from snakebattle.players.player import InlinePlayer, Player

if TYPE_CHECKING:
    from snakebattle.players.process.player import FilePlayer

HUMAN = "human"
DEFAULT_TIMEOUT_MS = 500
BOT_SUFFIXES = (".py", ".c", ".cpp", ".cc", ".cxx")
LARGEST_FILE = 2**22
"""A bot's file may have this many bytes."""
_MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Alias:
    """An entrant that plays as `bot` and is shown as `name`, such as a student's file under their name."""

    bot: str
    name: str


Entrant = str | Alias | Bot
"""An entrant says who plays: a built-in name, a Python or C file, a URL, "human", or a bot object."""


class Origin(Enum):
    """The kind of an entrant, which says where its moves come from."""

    PERSON = auto()
    BUILT_IN = auto()
    FILE = auto()
    """Any text that is none of the others counts as a file, so the file may not exist."""
    URL = auto()
    OBJECT = auto()


def origin(entrant: Entrant) -> Origin:
    """Return what kind of entrant this is, without opening any file or URL."""
    if not isinstance(entrant, str | Alias):
        return Origin.OBJECT
    text = as_argument(entrant)
    if text == HUMAN:
        return Origin.PERSON
    if text in BUILT_IN:
        return Origin.BUILT_IN
    return Origin.URL if text.lower().startswith(("http://", "https://")) else Origin.FILE


def as_argument(entrant: Entrant) -> str:
    """Return the entrant as it is written on the command line, or "" for a bot object."""
    if isinstance(entrant, Alias):
        return entrant.bot
    return entrant if isinstance(entrant, str) else ""


def is_url(entrant: str) -> bool:
    """Return whether the entrant is the address of a Battlesnake server."""
    return origin(entrant) is Origin.URL


def player_name(entrant: Entrant) -> str:
    """Return the name under which the entrant is shown, such as "my" for `bots/my.py`."""
    if isinstance(entrant, Alias):
        return entrant.name
    if not isinstance(entrant, str):
        return type(entrant).__name__
    if is_url(entrant):
        return plain(_host_and_path(entrant), _MAX_NAME_LENGTH)
    return plain(Path(entrant).stem, _MAX_NAME_LENGTH)


def _host_and_path(url: str) -> str:
    """Return even a malformed URL without its password and query, since names go into replays and tables."""
    after_scheme = url.partition("//")[2]
    before_query = after_scheme.partition("?")[0]
    address, _, path = before_query.partition("/")
    host = address.rpartition("@")[2]
    return f"{host}/{path}".rstrip("/")


def check_entrant(entrant: Entrant, board: Board) -> None:
    """Raise BotError unless this entrant can play on this board. A file is compiled and loaded here."""
    if origin(entrant) is not Origin.PERSON:
        check_bot(entrant, board)


def check_bot(bot: Entrant, board: Board | None) -> None:
    """Raise BotError unless this is a bot, not a person, and can play. The board may be unknown yet.

    A file is compiled and loaded, and a URL gets a request. A built-in bot or a bot object always passes.
    """
    match origin(bot):
        case Origin.PERSON:
            raise BotError("A person cannot play without the screen. Use `snakebattle play`.")
        case Origin.URL:
            from snakebattle.players.url import check_url

            check_url(_valid_url(as_argument(bot)), player_name(bot))
        case Origin.FILE:
            with closing(_open_file(as_argument(bot), "", DEFAULT_TIMEOUT_MS, 0)) as player:
                player.check(as_argument(bot), board)


def open_player(
    entrant: Entrant,
    board: Board,
    *,
    seed: str,
    timeout_ms: int = DEFAULT_TIMEOUT_MS,
    on_screen: bool = False,
    niceness: int = 5,
) -> Player:
    """Return a player for one game, whose random numbers come from `seed`. The caller must close it.

    With `on_screen`, the player does not wait for its bot to load, so call `check_entrant` first.
    Its process, if it has one, then runs at a priority that is lower than ours by `niceness`.
    """
    if not isinstance(entrant, str | Alias):
        return InlinePlayer(entrant)
    bot = as_argument(entrant)
    match origin(bot):
        case Origin.PERSON:
            return KeyboardPlayer()
        case Origin.URL:
            from snakebattle.players.url import UrlPlayer

            return UrlPlayer(_valid_url(bot), timeout_ms, may_block=not on_screen)
        case Origin.FILE:
            return _open_file(bot, seed, timeout_ms, niceness if on_screen else 0)
    if on_screen and BUILT_IN[bot].searches:
        from snakebattle.players.process.player import SearchingPlayer

        return SearchingPlayer(bot, seed, niceness)
    return InlinePlayer(make_bot(bot, Random(seed)))


def _valid_url(url: str) -> str:
    """Return the URL as it is, or raise BotError if it has no host or a bad port."""
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise BotError(f"{plain(url)} is not a URL. One looks like http://localhost:8000.")


def _open_file(bot: str, seed: str, timeout_ms: int, niceness: int) -> "FilePlayer":
    """Start a player for the bot at this path, or raise BotError. A C or C++ file is compiled first."""
    path = Path(bot)
    if path.suffix.lower() not in BOT_SUFFIXES:
        raise BotError(
            f"There is no bot called {bot!r}. Choose from {', '.join(BUILT_IN)}, "
            "or give a .py, .c or .cpp file, or a URL that starts with http://."
        )
    try:
        if not path.is_file():
            raise BotError(
                f"There is no file {bot}. Check the path, or start one with `snakebattle bots new`."
            )
        if path.stat().st_size > LARGEST_FILE:
            raise BrokenBotError(f"{bot} is too large: a bot's file can have {LARGEST_FILE // 2**20} MB.")
        source = path.read_bytes()
    except OSError as error:
        raise BrokenBotError(f"Cannot read {bot}: {error.strerror}.") from None
    if b"\0" in source:
        raise BrokenBotError(f"{bot} is not plain text; it may be UTF-16. Save it as UTF-8.")
    if path.suffix.lower() != ".py":
        from snakebattle.players.c.hosting.build import build
        from snakebattle.players.c.hosting.player import CPlayer

        return CPlayer(path.name, build(path, source), seed, timeout_ms, niceness, path.parent)
    from snakebattle.players.process.player import PythonPlayer

    return PythonPlayer(path, seed, timeout_ms, niceness, path.parent)
