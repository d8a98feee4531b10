"""How one screen asks for another that needs arguments. The others are opened by name."""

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
    origin: Screen[Any]
    """Nothing opens if the user has left this screen meanwhile."""
    setup: Setup
    speed: int | None = None
    letters: bool = False
    """Draw with the lab's characters."""
    replace: bool = False


class GameBeneath(NamedTuple):
    """A game that has opened its own replay, and waits."""

    setup: Setup
    first_action: str
    inspected: int
    at_wreck: bool
    speed: int
    letters: bool
    overlays: set[str]
    is_at_stake: bool
    recording_error: SnakeBattleError | None
    """Why its replay file is missing or incomplete, if it is."""


@dataclass
class OpenReplay(Message):
    origin: Screen[Any]
    replay: "Replay"
    path: Path | None
    live: GameBeneath | None = None
    """With None, the viewer takes the origin's place."""


@dataclass
class StartLearning(Message):
    origin: Screen[Any]
    setup: Setup


@dataclass
class EditMap(Message):
    origin: Screen[Any]
    document: "Document"
