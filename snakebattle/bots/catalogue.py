"""The built-in bots by name. The larger ones are imported only when they play."""

from dataclasses import dataclass
from importlib import import_module
from random import Random

from snakebattle.bots.interface import Bot
from snakebattle.bots.where_go_next import Classic, Greedy, Rookie


@dataclass(frozen=True)
class BuiltIn:
    summary: str
    difficulty: str = ""
    searches: bool = False
    """Whether it thinks for long enough to need a process of its own beside the screen."""


BUILT_IN = {
    "rookie": BuiltIn("notices new food late", "easy"),
    "greedy": BuiltIn("races blindly at the food", "medium"),
    "planner": BuiltIn("plans a path and a way out", "hard", searches=True),
    "hunter": BuiltIn("reads ahead to cut you off", "expert", searches=True),
    "classic": BuiltIn("the lab's own whereGoNext"),
    "filler": BuiltIn("fills the board when alone", searches=True),
}


def make_bot(name: str, random: Random) -> Bot:
    """A fresh bot for one game."""
    match name:
        case "classic":
            return Classic()
        case "greedy":
            return Greedy(random)
        case "rookie":
            return Rookie(random)
    bot: Bot = getattr(import_module(f"snakebattle.bots.{name}"), name.title())(random)
    return bot
