"""The weights say what hunter values, in points. benchmarks/tune_hunter.py tunes them by playing games."""

from typing import NamedTuple

from snakebattle.core.rules import Rules


class Weights(NamedTuple):
    """What each term of hunter's evaluation is worth, under one kind of rules."""

    meal: float
    """The value of eating one food."""
    meal_discount_when_longer: float
    """How much less a meal matters for each cell that I am longer than the rival."""
    meal_decay: float
    """How fast a meal's value falls as the two snakes fill the floor."""
    rival_meal_extra: float
    """How much more the rival's meal costs me than my own gains, as a share of a meal."""
    first_to_food: float
    """The share of a meal that being first to reach the food is worth."""
    delay_cost: float
    """The share of my meal that each tick of delay takes away."""
    rival_delay_cost: float
    """The share of the rival's meal that each tick of delay takes away."""
    food_in_territory: float
    """The share of a meal that each food in a snake's territory is worth."""
    territory: float
    """The value of reaching the whole floor first."""
    territory_growth: float
    """How fast the value of territory grows as the two snakes fill the floor."""
    territory_share: float
    """The value of holding all the cells that either snake reaches, however few those are."""
    wall_discount: float
    """The share of its value that a cell loses by touching a wall."""
    open_space: float
    """The share of territory that is counted in pairs of touching cells, of which a corridor has few."""
    next_food: float
    """The value of reaching the whole floor first at the moment when the next food appears."""
    longer: float
    """The value of being the snake that would survive a head-on."""
    length_lead: float
    """The value of each cell that I am longer than the rival, up to three."""
    room_needed: float
    """The territory that a snake needs to be safe, in lengths of itself."""
    danger: float
    """The cost of having none of that room, or no health to spare."""
    centre: float
    """The cost of being further from the middle than the rival is."""
    closeness: float
    """The cost of each step between the two heads, unless the rival is about to win the food."""
    territory_steps: float
    """How many steps from a head its territory is counted."""
    gold: float = 1.0
    """The value of each of the gold's points, as a share of a meal."""
    lost_food_distance: float = 0.0
    """The cost of each step to a food that I am not first to. Gold may yet draw the rival away from it."""
    surprise: float = 0.0
    """The value of each move that the rival makes against its habit, as it is unlikely to make them."""


ROUNDS = Weights(
    meal=1.0,
    meal_discount_when_longer=0.0,
    meal_decay=0.0,
    rival_meal_extra=1.1,
    first_to_food=0.93,
    delay_cost=0.06,
    rival_delay_cost=0.088,
    food_in_territory=0.0,
    territory=0.3,
    territory_growth=0.0,
    territory_share=0.5,
    wall_discount=0.55,
    open_space=0.0,
    next_food=0.85,
    longer=0.7,
    length_lead=0.21,
    room_needed=1.0,
    danger=3.0,
    centre=0.34,
    closeness=0.055,
    territory_steps=16,
)
GOLD_AGAINST_HABIT = ROUNDS._replace(
    rival_meal_extra=1.26,
    first_to_food=0.9,
    rival_delay_cost=0.155,
    territory_share=0.9,
    wall_discount=0.0,
    next_food=0.9,
    longer=0.5,
    length_lead=0.04,
    room_needed=0.9,
    danger=4.8,
    centre=0.0,
    closeness=0.09,
    gold=2.4,
    lost_food_distance=0.06,
    surprise=1.5,
)
"""These beat a predictable rival more often than `ROUNDS` does, and a careful one less often."""
ONE_LIFE = Weights(
    meal=1.15,
    meal_discount_when_longer=0.0,
    meal_decay=0.0,
    rival_meal_extra=0.6,
    first_to_food=0.95,
    delay_cost=0.18,
    rival_delay_cost=0.09,
    food_in_territory=0.0,
    territory=0.4,
    territory_growth=0.0,
    territory_share=0.55,
    wall_discount=0.4,
    open_space=0.0,
    next_food=0.68,
    longer=1.2,
    length_lead=0.18,
    room_needed=1.0,
    danger=5.0,
    centre=0.03,
    closeness=0.015,
    territory_steps=10,
)
BATTLESNAKE_DUEL = Weights(
    meal=5.8,
    meal_discount_when_longer=0.11,
    meal_decay=7.6,
    rival_meal_extra=0.58,
    first_to_food=0.6,
    delay_cost=0.133,
    rival_delay_cost=0.09,
    food_in_territory=0.1,
    territory=0.66,
    territory_growth=3.0,
    territory_share=0.47,
    wall_discount=1.0,
    open_space=1.0,
    next_food=0.0,
    longer=0.15,
    length_lead=0.18,
    room_needed=1.6,
    danger=4.2,
    centre=-0.2,
    closeness=0.0,
    territory_steps=18,
)
BATTLESNAKE_CROWD = Weights(
    meal=2.1,
    meal_discount_when_longer=0.2,
    meal_decay=0.0,
    rival_meal_extra=0.0,
    first_to_food=0.56,
    delay_cost=0.11,
    rival_delay_cost=0.04,
    food_in_territory=0.22,
    territory=4.0,
    territory_growth=0.0,
    territory_share=1.0,
    wall_discount=0.6,
    open_space=0.0,
    next_food=0.0,
    longer=1.2,
    length_lead=0.0,
    room_needed=1.8,
    danger=7.0,
    centre=-0.1,
    closeness=0.025,
    territory_steps=16,
)


def weights_for(rules: Rules, rivals: int, is_predictable: bool = False) -> Weights:
    """Return the weights that were tuned for these rules, this many living rivals, and this kind of rival."""
    if rules.battlesnake:
        return BATTLESNAKE_DUEL if rivals == 1 else BATTLESNAKE_CROWD
    if not rules.rounds:
        return ONE_LIFE
    return GOLD_AGAINST_HABIT if rules.gold_chance and rivals == 1 and is_predictable else ROUNDS
