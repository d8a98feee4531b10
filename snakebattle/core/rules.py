"""Rule sets: data for the one `step` function."""

from dataclasses import dataclass, replace

from snakebattle.core.errors import SnakeBattleError

START_LENGTH = 3


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Take one with `Rules.named("battle")`, and vary it with `dataclasses.replace`."""

    name: str
    target: int | None = None
    """Points that win, given a lead."""
    max_ticks: int | None = None
    food: int = 1
    """Food is topped up to this many."""
    food_life: int | None = None
    """Ticks after which uneaten food moves."""
    extra_food_chance: float = 0.0
    gold_chance: float = 0.0
    """The chance that golden food appears, in each tick that has none. It is on top of `food`."""
    gold_life: int = 25
    """Ticks after which uneaten golden food vanishes."""
    gold_worth: int = 3
    rounds: bool = False
    """Whether crashes end a round, and not the game."""
    crash_bonus: int = 0
    """Points to each survivor for each crash."""
    stall_factor: int | None = None
    """The game ends after this many times the floor's cells without a meal."""
    health: int | None = None
    """Full health. A snake loses one a tick, and food fills it up."""
    hazard_damage: int = 0
    battlesnake: bool = False
    """Battlesnake's particulars: stacked starts, growth a tick late, snakes that starve or hit a
    wall block nobody, no new food beside a head, and points decide nothing if all crash."""
    constrictor: bool = False
    """Whether every snake grows and gets back to full health after each tick, so that no tail moves."""

    @staticmethod
    def named(name: str) -> "Rules":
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
    return SOLO if snakes == 1 else BATTLE
