"""The built-in bots by name, and the ladder of ten. The larger ones are imported only when they play."""

from dataclasses import dataclass
from importlib import import_module
from random import Random

from snakebattle.bots.handicap import Handicap, Handicapped
from snakebattle.bots.interface import Bot
from snakebattle.bots.where_go_next import Classic, Greedy


@dataclass(frozen=True)
class BuiltIn:
    """One built-in bot: what it is made from, and what a player is told about it."""

    level: int | None
    """Its place on the ladder of opponents, from 1 up, or None. `LADDER` follows the order of the rows."""
    base_bot: str
    """The bot that chooses its moves, before any handicap. "planner" means `bots.planner.Planner`."""
    summary: str
    """A few words on how it plays, which follow its name in a list."""
    advice: str
    """A sentence that tells a player how to beat it."""
    handicap: Handicap | None = None
    depth: int | None = None
    """The most ticks that a hunter reads ahead, however much time it has."""

    @property
    def searches(self) -> bool:
        """Whether it searches for a route round the walls, where whereGoNext looks only one cell ahead."""
        return self.base_bot not in ("classic", "greedy")


BUILT_IN = {
    "mole": BuiltIn(
        1, "greedy", "sees only what is near",
        "It blunders straight on until food is close, so take the food that is far from it.",
        Handicap(notice_delay=20, sight_range=4),
    ),
    "rookie": BuiltIn(
        2, "greedy", "notices new food late",
        "It lingers where the last food was, so set off as soon as the next one appears.",
        Handicap(notice_delay=5, follows_old_food=True),
    ),
    "barge": BuiltIn(
        3, "greedy", "is slow to turn",
        "It cannot turn twice in a row and overshoots, so go for food that it has just missed.",
        Handicap(turn_delay=1),
    ),
    "greedy": BuiltIn(
        4, "greedy", "races blindly at the food",
        "It looks one cell ahead, so stay alive and let it run into a corner or its own coils.",
    ),
    "sloth": BuiltIn(
        5, "planner", "plans well, but wakes late",
        "It coasts on for a moment when food appears, so race it even if it is a bit nearer.",
        Handicap(notice_delay=3),
    ),
    "mule": BuiltIn(
        6, "planner", "is slow to look behind it",
        "It is late to see food that appears behind its head, so stay at its back.",
        Handicap(notice_delay=3, notices_food_ahead=True),
    ),
    "mouse": BuiltIn(
        7, "planner", "shies away from a contest",
        "It gives up food that you get within two steps of, so race on even when behind.",
        Handicap(yield_range=2),
    ),
    "planner": BuiltIn(
        8, "planner", "plans a path and a way out",
        "It chases food that it cannot win, so let it, and wait in the middle for the next.",
    ),
    "cub": BuiltIn(
        9, "hunter", "hunts, one tick ahead",
        "It is late to new food but loves a head-on, so race it, and keep clear of its head.",
        Handicap(notice_delay=3), depth=1,
    ),
    "hunter": BuiltIn(
        10, "hunter", "reads ahead to cut you off",
        "It gives way to a longer snake, so get ahead early, and keep off the walls.",
    ),
    "classic": BuiltIn(
        None, "classic", "the lab's own whereGoNext",
        "It always breaks a tie the same way, so a wall can keep it running in a circle.",
    ),
    "filler": BuiltIn(
        None, "filler", "fills the board when alone",
        "With a rival it plays as planner, so wait in the middle for the next food.",
    ),
}  # fmt: skip

LADDER = tuple(name for name, bot in BUILT_IN.items() if bot.level)
"""The opponents' names, from level 1 up."""


def make_bot(name: str, random: Random) -> Bot:
    """Return a new built-in bot for one game. It draws all its random choices from `random`."""
    row = BUILT_IN[name]
    bot: Bot
    match row.base_bot:
        case "classic":
            bot = Classic()
        case "greedy":
            bot = Greedy(random)
        case base_bot:
            module = import_module(f"snakebattle.bots.{base_bot}")
            bot_class = getattr(module, base_bot.title())
            bot = bot_class(random, depth=row.depth) if row.depth else bot_class(random)
    return Handicapped(bot, row.handicap) if row.handicap else bot
