"""Estimates what a position is worth to me, in points gained from now on, where the search stops."""

from dataclasses import replace
from math import copysign, exp

from snakebattle.bots.hunter.distant_food import DistantFood
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.gold import earliest_gold_ply, gold_plies
from snakebattle.bots.hunter.habit import Habit
from snakebattle.bots.hunter.next_food import NextFoodForecast
from snakebattle.bots.hunter.position import NO_RIVAL, BitSnake, Position
from snakebattle.bots.hunter.territory import Territories, find_territories
from snakebattle.bots.hunter.weights import Weights
from snakebattle.core.state import Snake

LOW_HEALTH = 30
_MAX_DELAY_COST = 0.6
"""No delay takes more than this share off a meal."""
_MAX_MEALS_FOR_GOLD = 7.5
"""If gold counted for more, hunter would crash to keep it from the rival."""
_MAX_USEFUL_LENGTH_LEAD = 3
_STANDOFF_TICKS = 16
"""When nobody has eaten for longer than this, position begins to count for less beside food."""
_CLOSENESS_RANGE = 16
_HAZARD_DISCOUNT = 0.75
"""The share of its value that a cell of territory loses by being a hazard."""
_PAIRS_PER_OPEN_CELL = 1.5
"""Open space has about this many pairs of touching cells for each cell. A corridor has 1."""


class Evaluator:
    """Values the positions of one search. Each term is my share less the rival's."""

    def __init__(
        self,
        duel: Duel,
        weights: Weights,
        distant_food: DistantFood | None,
        forecast: NextFoodForecast | None,
    ) -> None:
        self.duel = duel
        self.weights = weights
        self.distant_food = distant_food
        self.forecast = forecast
        self.habit = Habit(duel) if weights.surprise and duel.rival else None
        self.territory_steps = round(weights.territory_steps)
        floor_size = duel.floor.bit_count() or 1
        self._reachable_area = min(floor_size, 2 * duel.max_flood_steps**2)

        # Food decides the opening, and room the end.
        me, rival = duel.start.me, duel.start.rival
        share_filled = min(1, (len(me.trail) + len(rival.trail)) / floor_size)
        self._floor_value = weights.territory * exp(weights.territory_growth * share_filled)
        self._meal_value = weights.meal
        if duel.rival:
            longer_by = max(0, len(me.trail) - len(rival.trail))
            discount = 1 + weights.meal_discount_when_longer * longer_by
            self._meal_value *= exp(-weights.meal_decay * share_filled) / discount

        # The longer nobody eats, the less position counts beside food. This ends every stand-off.
        self._position_scale = 1.0
        if not duel.rules.health:
            ticks_since_meal = duel.view.state.tick - duel.view.state.last_meal
            self._position_scale = 1 / max(1, ticks_since_meal / _STANDOFF_TICKS) ** 2

        self._placements: dict[tuple[int, int], tuple[float, float]] = {}
        self._my_earliest_meal = self._earliest_meal_ply(me)
        self._rival_earliest_meal = self._earliest_meal_ply(rival) if duel.rival else 0
        self._my_earliest_gold = earliest_gold_ply(duel, me)
        self._rival_earliest_gold = earliest_gold_ply(duel, rival)

    def evaluate(
        self, position: Position, territories: Territories, parts: dict[str, float] | None = None
    ) -> float:
        """Return the value of a position in which both snakes live, and put its terms in `parts` if given."""
        weights, me, rival, ply = self.weights, position.me, position.rival, position.ply
        my_cells, rival_cells = territories.my_cells, territories.rival_cells
        my_steps, rival_steps = territories.my_food_steps, territories.rival_food_steps
        if self.distant_food and not (my_steps or rival_steps or me.meal_plies or rival.meal_plies):
            my_steps = self.steps_to_distant_food(self.distant_food, me)
        my_meals = self._count_meals(me, my_steps, ply, self._my_earliest_meal, weights.delay_cost)
        my_food = self._meal_value * my_meals
        danger = weights.danger * self._danger(me, my_cells, my_steps)
        gold = self._gold_value(position) if self.duel.gold else 0.0
        if not self.duel.rival:
            if parts is not None:
                parts.update(food=my_food, gold=gold, danger=-danger)
            return my_food - danger + gold

        rival_meals = self._count_meals(
            rival, rival_steps, ply, self._rival_earliest_meal, weights.rival_delay_cost
        )
        rival_meals *= 1 + weights.rival_meal_extra
        if weights.food_in_territory:
            more_food = (rival_cells & position.food).bit_count() - (my_cells & position.food).bit_count()
            rival_meals += weights.food_in_territory * more_food
        rival_food = self._meal_value * rival_meals
        if (
            weights.lost_food_distance
            and not my_steps
            and self.forecast
            and position.food & self.forecast.food
        ):
            my_food -= weights.lost_food_distance * self.forecast.steps_to_food(me.head)
        attack = weights.danger * self._danger(rival, rival_cells, rival_steps)
        attack += weights.surprise * position.surprises

        longer_by = len(me.trail) - len(rival.trail)
        length = 0.0
        if longer_by:
            useful_lead = min(abs(longer_by), _MAX_USEFUL_LENGTH_LEAD)
            length = copysign(weights.longer + weights.length_lead * useful_lead, longer_by)

        # Once the food has gone, the position's `next_food_value` has counted the floor already.
        floor_value = 0.0 if self.forecast and not position.food else self._floor_value
        room = self._territory_value(my_cells, rival_cells, position.free, floor_value)

        next_food, closeness = 0.0, weights.closeness
        if self.forecast and my_steps and not rival_steps:
            next_food = -self._value_of_waiting(self.forecast, rival.head, my_steps, -longer_by)
        elif self.forecast and rival_steps and not my_steps:
            next_food = self._value_of_waiting(self.forecast, me.head, rival_steps, longer_by)
            # Following the rival to its food would give up the better place for the next.
            closeness = 0.0
        place, steps_closer = self._placement(me.head, rival.head)
        pressure = closeness * steps_closer

        scale = self._position_scale
        if parts is not None:
            parts.update(food=my_food - rival_food, gold=gold)
            parts.update(next=position.next_food_value + scale * next_food, room=scale * room)
            parts.update(place=scale * place, length=length, danger=-danger, attack=attack + scale * pressure)
        value = (
            (my_food - danger)
            + (attack - rival_food)
            + length
            + scale * (room + place + pressure + next_food)
        )
        return position.next_food_value + value + gold

    def next_food_value(self, position: Position) -> float:
        """Return what it is worth to stand like this at the moment when a new food appears."""
        territories = find_territories(self.duel, position, self.duel.new_food_range - 1)
        lead = territories.my_cells.bit_count() - territories.rival_cells.bit_count()
        return self._position_scale * self.weights.next_food * lead / self._reachable_area

    def steps_to_distant_food(self, food: DistantFood, snake: BitSnake) -> int:
        """Return the snake's steps to the food: round the walls if those are known yet, or else straight."""
        head = self.duel.grid.cell(snake.head)
        steps_from_start = food.steps_from.get(self.duel.view.head)
        if steps_from_start:
            return food.steps_from.get(head, steps_from_start + 1)
        return self.duel.grid.manhattan_distance(head, food.cell)

    def _value_of_waiting(self, forecast: NextFoodForecast, head: int, steps: int, longer_by: int) -> float:
        """Return what the next food is worth to the snake that loses this one, which goes in `steps`."""
        lead, tied = forecast.split_after(head, steps)
        # The tied cells go to whichever is longer once the other snake has grown by its meal.
        if longer_by > 1:
            lead += tied
        elif longer_by < 1:
            lead -= tied
        return self.weights.next_food * lead / self._reachable_area

    def _count_meals(self, snake: BitSnake, steps: int, ply: int, earliest: int, delay_cost: float) -> float:
        """Return the meals that a snake has eaten or is first to, each discounted for its delay.

        `steps` leads to the food that it is first to, or is 0. A delay counts from the ply `earliest`.
        """
        meals = 0.0
        if steps:
            meals = self.weights.first_to_food * _delay_discount(ply + steps - earliest, delay_cost)
        for meal_ply in snake.meal_plies:
            meals += _delay_discount(meal_ply - earliest, delay_cost)
        return meals

    def _gold_value(self, position: Position) -> float:
        """Return the gold's value, counted like a meal: negative if the rival gets it, 0 if nobody does."""
        weights = self.weights
        my_ply, rival_ply = gold_plies(self.duel, position)
        meals = 0.0
        if my_ply:
            share = _delay_discount(my_ply - self._my_earliest_gold, weights.delay_cost)
            meals = share * self._gold_in_meals(self.duel.view.me)
        if rival_ply and self.duel.rival:
            share = _delay_discount(rival_ply - self._rival_earliest_gold, weights.rival_delay_cost)
            meals -= (1 + weights.rival_meal_extra) * share * self._gold_in_meals(self.duel.rival)
        certainty = weights.first_to_food if position.food & self.duel.gold else 1
        return self._meal_value * certainty * meals

    def _gold_in_meals(self, snake: Snake) -> float:
        """Return how many meals the gold is worth to this snake. Points past the target count for nothing."""
        rules = self.duel.rules
        points = rules.gold_worth
        if rules.target:
            points = max(1, min(points, rules.target - snake.score))
        return min(_MAX_MEALS_FOR_GOLD, self.weights.gold * points)

    def _danger(self, snake: BitSnake, territory: int, food_steps: int) -> float:
        """Return from 0 to 1 for the snake's lack of room, plus as much again for its hunger."""
        needed = min(self.weights.room_needed * len(snake.trail), self.duel.max_flood_steps)
        room = territory.bit_count()
        danger = 1 - room / needed if room < needed else 0.0
        if self.duel.rules.health:
            spare_health = snake.health - (food_steps or LOW_HEALTH / 2)
            if spare_health < LOW_HEALTH:
                danger += min(1, 1 - spare_health / LOW_HEALTH)
        return danger

    def _territory_value(self, my_cells: int, rival_cells: int, free: int, floor_value: float) -> float:
        """Return the value of my lead in territory, where the whole floor is worth `floor_value`."""
        weights, grid, hazards = self.weights, self.duel.grid, self.duel.hazards
        my_room, rival_room = my_cells.bit_count(), rival_cells.bit_count()
        lead: float = my_room - rival_room
        share_value = weights.territory_share * lead / (my_room + rival_room + 1)
        if weights.open_space:
            my_pairs = grid.count_adjacent_pairs(my_cells & free)
            rival_pairs = grid.count_adjacent_pairs(rival_cells & free)
            lead += weights.open_space * ((my_pairs - rival_pairs) / _PAIRS_PER_OPEN_CELL - lead)
        if weights.wall_discount:
            walls = grid.beside_walls
            lead -= weights.wall_discount * (
                (my_cells & walls).bit_count() - (rival_cells & walls).bit_count()
            )
        if hazards:
            lead -= _HAZARD_DISCOUNT * (
                (my_cells & hazards).bit_count() - (rival_cells & hazards).bit_count()
            )
        return share_value + floor_value * lead / self._reachable_area

    def _placement(self, my_head: int, rival_head: int) -> tuple[float, float]:
        """Return the value of my being nearer the middle, and 8 less the steps between the heads.

        The steps count up to 16.
        """
        key = my_head.bit_length(), rival_head.bit_length()
        placement = self._placements.get(key)
        if placement is None:
            grid = self.duel.grid
            my_cell, rival_cell = grid.cell(my_head), grid.cell(rival_head)
            distance = min(_CLOSENESS_RANGE, grid.manhattan_distance(my_cell, rival_cell))
            place = self.weights.centre * (grid.off_centre(rival_cell) - grid.off_centre(my_cell))
            placement = self._placements[key] = place, _CLOSENESS_RANGE / 2 - distance
        return placement

    def _earliest_meal_ply(self, snake: BitSnake) -> int:
        """Return the first ply at which this snake could eat if nobody raced it, or 0 for never."""
        alone = replace(self.duel.start, me=snake, rival=NO_RIVAL)
        steps = find_territories(self.duel, alone, min_steps=0).my_food_steps
        if not steps and self.distant_food:
            return self.steps_to_distant_food(self.distant_food, snake)
        return steps


def _delay_discount(delay: int, cost_per_tick: float) -> float:
    """Return the share of a meal that is left after a delay. It falls from 1, and ever more slowly."""
    cost = cost_per_tick * delay
    if cost <= 0:
        return 1.0
    return 1 - _MAX_DELAY_COST * cost / (_MAX_DELAY_COST + cost)
