"""The rule sets. Each is only data, which the one `step` function reads."""

from dataclasses import dataclass, replace

from snakebattle.core.errors import SnakeBattleError

START_LENGTH = 3


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of a game. Get one with `Rules.named("battle")`, and vary it with `dataclasses.replace`."""

    name: str
    target: int | None = None
    """The points that win the game, for a snake that is alone in the lead."""
    max_ticks: int | None = None
    """The tick at which the game ends and points decide it, or None for no limit."""
    food: int = 1
    """Food is topped up to this many."""
    food_life: int | None = None
    """The ticks after which uneaten food moves, or None if it stays."""
    extra_food_chance: float = 0.0
    """The chance of one more food, in each tick that needs no topping up."""
    gold_chance: float = 0.0
    """The chance that golden food appears, in each tick that has none. It is on top of `food`."""
    gold_life: int = 25
    """The ticks after which uneaten golden food vanishes."""
    gold_worth: int = 3
    """The points for golden food. Other food is worth 1."""
    rounds: bool = False
    """Whether crashes end a round, and not the game."""
    crash_bonus: int = 0
    """The points that each survivor gets for each crash."""
    stall_factor: int | None = None
    """The game ends when nobody has eaten for this many ticks for each cell of the floor."""
    health: int | None = None
    """A snake's full health, or None for no hunger. It loses 1 a tick, and food fills it up."""
    hazard_damage: int = 0
    """The further health that a snake loses in each tick with its head in a hazard."""
    battlesnake: bool = False
    """Whether Battlesnake's details apply.

    Snakes start stacked on one cell, and grow a tick after eating. One that starves or hits a wall blocks
    nobody. No new food appears beside a head, and it is a draw if all crash.
    """
    constrictor: bool = False
    """Whether every snake grows and gets back to full health after each tick, so that no tail moves."""

    @staticmethod
    def named(name: str) -> "Rules":
        """Return the rule set of this name, or raise an error that lists the names."""
        if name.lower() not in RULE_SETS:
            raise SnakeBattleError(f"There are no rules called {name!r}. Choose from {', '.join(RULE_SETS)}.")
        return RULE_SETS[name.lower()]


BATTLE = Rules(name="battle", target=20, max_ticks=3000, food_life=100, rounds=True, crash_bonus=3)
GOLD_RUSH = replace(BATTLE, name="gold-rush", gold_chance=0.025)
# The limit ends games between bots that never crash.
SUDDEN_DEATH = Rules(name="sudden-death", max_ticks=3000, food_life=100)
SOLO = Rules(name="solo", stall_factor=4)
BATTLESNAKE = Rules(name="battlesnake", extra_food_chance=0.14, health=100, battlesnake=True)
# This one comes only with a Battlesnake request or game log, so `--rules` does not offer it.
CONSTRICTOR = replace(BATTLESNAKE, name="constrictor", constrictor=True, food_life=1)
RULE_SETS = {rules.name: rules for rules in (BATTLE, SUDDEN_DEATH, GOLD_RUSH, SOLO, BATTLESNAKE)}


def default_rules(snakes: int) -> Rules:
    """Return the rules for this many snakes when the user has named none."""
    return SOLO if snakes == 1 else BATTLE
