"""How one screen asks for another that needs arguments. The others are opened by name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.message import Message
from textual.screen import Screen

from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.setup import Setup

if TYPE_CHECKING:
    from snakebattle.mapping.editing.document import Document
    from snakebattle.storage.replay import Replay


@dataclass
class StartGame(Message):
    """Asks the app to open a game."""

    origin: Screen[Any]
    """The screen that asks. Nothing opens if the user has left it by then."""
    setup: Setup
    speed: int | None = None
    letters: bool = False
    """Whether to draw with the lab's characters."""
    replace: bool = False
    """Whether the game takes the place of `origin`, where it would otherwise open above it."""


class PausedGame(NamedTuple):
    """What the replay viewer must know of the game that opened it, which waits on the screen beneath."""

    setup: Setup
    first_action: str
    """The viewer's action to run as it opens."""
    inspected: int
    own_seats: list[int]
    """The seats of the people at this keyboard."""
    at_wreck: bool
    speed: int
    letters: bool
    overlays: set[str]
    is_at_stake: bool
    recording_error: SnakeBattleError | None
    """Why its replay file is missing or incomplete, if it is."""
    before_advice: Callable[[Callable[[], object]], None]
    """This calls its argument once advice may be shown. If that costs the game its record, it asks first."""


@dataclass
class OpenReplay(Message):
    """Asks the app to open the replay viewer."""

    origin: Screen[Any]
    replay: "Replay"
    path: Path | None
    live: PausedGame | None = None
    """The game to come back to. With None, the viewer takes the place of `origin`."""


@dataclass
class StartLearning(Message):
    """Asks the app to open the screen on which a snake learns."""

    origin: Screen[Any]
    setup: Setup


@dataclass
class StartHosting(Message):
    """Asks the app to open a lobby. Each "human" in the setup is a seat for a person."""

    origin: Screen[Any]
    setup: Setup


@dataclass
class EditMap(Message):
    """Asks the app to open the map editor."""

    origin: Screen[Any]
    document: "Document"
