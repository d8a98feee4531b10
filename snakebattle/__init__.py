"""The snake game where you can see the AI think. These names are the Python API."""

from importlib import import_module
from types import ModuleType

from snakebattle.bots.interface import Decision, View
from snakebattle.core.board import Board
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import Direction
from snakebattle.core.opening import new_game
from snakebattle.core.rules import Rules
from snakebattle.core.state import State
from snakebattle.core.step import step
from snakebattle.games.match import run_match
from snakebattle.mapping.library import load_map

__version__ = "1.0.0"

__all__ = [
    "Board",
    "Decision",
    "Direction",
    "Rules",
    "SnakeBattleError",
    "State",
    "View",
    "load_map",
    "new_game",
    "run_match",
    "step",
]


def __getattr__(name: str) -> ModuleType:
    """Import `snakebattle.battlesnake` when it is first used, which keeps every other start quick."""
    if name == "battlesnake":
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
