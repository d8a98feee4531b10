"""Follows every food from when it appears until it is gone, to see who was nearest and what they did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from snakebattle.core.geometry import Cell
from snakebattle.core.state import End, Meal, State
from snakebattle.games.race import race_to, steps_to
from snakebattle.review.recorded_game import RecordedGame

REACTION_TICKS = 3
"""A person is taken to need at least this many ticks to turn for a food that has just appeared."""
_MAX_REACTION_TICKS = 6
_MOVES_TO_SET_OFF = 3
_NEGLECTED_AFTER_TICKS = 50
_MAX_FOODS = 20
"""Food that appears on a board with more than this is not raced for."""
_STOLEN_WITHIN_STEPS = 4
_CROWDED_SHARE = 0.15


@dataclass
class FoodRace:
    """The race for one food: each snake's steps to it at every tick, and who ate it."""

    cell: Cell
    worth: int
    is_gold: bool
    appeared: int
    """The tick at which it was first on the board."""
    runners: frozenset[int]
    """The seats that were in the round when it appeared."""
    steps: list[dict[int, int]]
    """For each tick that it was there, the steps that each seat needed. One that has no route is absent."""
    eater: int | None = None
    """The seat that ate it, or None if nobody did."""
    outlasted_game: bool = False
    """Whether it was still there when the game ended, long after a snake could have had it."""
    moves_towards: set[tuple[int, int]] = field(default_factory=set)
    """Each seat and tick from which that snake moved towards the food, though a wall may be in the way."""
    turned_at_once: set[int] = field(default_factory=set)
    """The seats that changed their heading in their first move after it appeared."""
    excused: set[int] = field(default_factory=set)
    """The seats with a good reason not to go straight there, such as a better food, or little room."""
    crashed: set[int] = field(default_factory=set)
    """The seats that were out of the round when the food went."""

    @property
    def ended(self) -> int:
        """The tick at which it was eaten or vanished, or at which the game ended."""
        return self.appeared + len(self.steps)

    @property
    def nearest(self) -> int | None:
        """The seat that was nearest when the food appeared, or None if no one snake was."""
        return leader(self.steps[0])

    def steps_at(self, tick: int) -> dict[int, int]:
        """Return the steps that each seat needed at this tick."""
        return self.steps[tick - self.appeared]

    def came_closer(self, seat: int, tick: int) -> bool:
        """Return whether this snake's move from this tick shortened its route to the food."""
        if tick + 1 == self.ended:
            return self.eater == seat
        return self.steps_at(tick + 1).get(seat, inf) < self.steps_at(tick).get(seat, inf)

    def last_tick_in_lead(self, seat: int) -> int | None:
        """Return the last tick at which this snake was nearest to the food, or None if it never was."""
        ticks = reversed(range(self.appeared, self.ended))
        return next((tick for tick in ticks if leader(self.steps_at(tick)) == seat), None)

    def ticks_to_set_off(self, seat: int) -> int | None:
        """Return this snake's moves before it first made for the food three times in a row, or None."""
        for start in range(self.appeared, self.ended):
            ticks = range(start, min(self.ended, start + _MOVES_TO_SET_OFF))
            if all(self.came_closer(seat, tick) or (seat, tick) in self.moves_towards for tick in ticks):
                return start - self.appeared
        return None

    def reacted_at(self, seat: int) -> int:
        """Return the first tick at which a person's move is put down to their route, not their reaction."""
        wait = self.ticks_to_set_off(seat) or 0
        return self.appeared + (wait if REACTION_TICKS < wait <= _MAX_REACTION_TICKS else REACTION_TICKS)


def leader(steps: Mapping[int, int]) -> int | None:
    """Return the seat with fewer steps to go than any other, or None if there is none."""
    nearest = [seat for seat, count in steps.items() if count == min(steps.values())]
    return nearest[0] if len(nearest) == 1 else None


class RaceTracker:
    """Collects the races of a game. Give `add` every position in turn.

    A food that is still there when its round or the game ends is left out, since its race had no result,
    unless the nearest snake had long been able to eat it.
    """

    def __init__(self, game: RecordedGame) -> None:
        self.finished: list[FoodRace] = []
        self._game = game
        self._eaters = {(meal.tick, meal.cell): meal.player for meal in game.events if isinstance(meal, Meal)}
        self._open: dict[Cell, FoodRace] = {}
        self._previous = game.first

    def add(self, state: State) -> None:
        """Take in the next position: advance or finish the open races, and open one for each new food.

        No race opens under constrictor rules, or while there are more than `_MAX_FOODS` foods.
        """
        if state.rules.constrictor:  # where food gives nothing
            return
        wreck = self._game.wreck_at(state.tick)
        moved = wreck or state
        under_way = list(self._open.values())
        for race in under_way:
            self._advance(race, moved)
        self._excuse_going_for_other_food(under_way, state.tick - 1)
        if wreck:
            self._open.clear()
        if state.tick == self._game.last.tick:
            self._finish_neglected_races()
        if len(state.food) <= _MAX_FOODS:
            for cell in state.food:
                if cell not in self._open:
                    self._open[cell] = self._new_race(state, cell)
        self._previous = state

    def _new_race(self, state: State, cell: Cell) -> FoodRace:
        """Return the race for a food that has just appeared, with any snake excused that is short of room.

        In a game that filled the board, every snake is excused.
        """
        runners = frozenset(seat for seat, snake in enumerate(state.snakes) if snake.alive)
        steps = [race_to(state, cell).steps]
        race = FoodRace(cell, state.worth(cell), cell == state.gold, state.tick, runners, steps)
        # A snake that covers much of the board, or goes on to fill it, does well to take the long way round.
        outcome = self._game.last.outcome
        is_filled = outcome is not None and outcome.end == End.FILLED
        crowded_length = 0 if is_filled else _CROWDED_SHARE * len(state.board.floor)
        race.excused = {seat for seat in runners if len(state.snakes[seat].body) > crowded_length}
        return race

    def _advance(self, race: FoodRace, state: State) -> None:
        """Add a tick to a race. If its food has gone, note who ate it, and move the race to `finished`."""
        for seat in race.runners:
            before, after = self._previous.snakes[seat], state.snakes[seat]
            if state.tick == race.appeared + 1 and after.heading != before.heading:
                race.turned_at_once.add(seat)
            was, now = (state.board.open_distance(snake.head, race.cell) for snake in (before, after))
            if now < was:
                race.moves_towards.add((seat, self._previous.tick))
        if race.cell in state.food:
            race.steps.append(race_to(state, race.cell).steps)
            return
        race.eater = self._eaters.get((state.tick, race.cell))
        if race.eater is not None:
            # The search misses a route that must wait for a tail, so the one really taken may be shorter.
            for steps_taken, steps in enumerate(reversed(race.steps), start=1):
                steps[race.eater] = min(steps_taken, steps.get(race.eater, steps_taken))
        race.crashed = {seat for seat, snake in enumerate(state.snakes) if snake.crash}
        self.finished.append(self._open.pop(race.cell))

    def _finish_neglected_races(self) -> None:
        """At the game's end, finish each race whose food the nearest snake could long have eaten."""
        for race in self._open.values():
            nearest = race.nearest
            if nearest is not None and len(race.steps) > race.steps[0][nearest] + _NEGLECTED_AFTER_TICKS:
                # No move was made from the last position, so it is not part of the race.
                race.steps.pop()
                race.outlasted_game = True
                self.finished.append(race)

    @staticmethod
    def _excuse_going_for_other_food(races: list[FoodRace], tick: int) -> None:
        """Excuse a snake whose move from this tick left one food for gold, or for a food that it led to."""
        for chosen in races:
            steps = chosen.steps_at(tick)
            for seat in steps:
                if chosen.came_closer(seat, tick) and (chosen.is_gold or steps[seat] == min(steps.values())):
                    for left in races:
                        if left.worth <= chosen.worth and not left.came_closer(seat, tick):
                            left.excused.add(seat)


def find_robbed_seat(game: RecordedGame, meal: Meal) -> int | None:
    """Return a rival that was nearer when this food appeared, and still close when it was eaten."""
    before = game.state_at(meal.tick - 1)
    if before.rules.constrictor or meal.cell not in before.food:
        return None
    close_rivals = [
        seat
        for seat, steps in race_to(before, meal.cell).steps.items()
        if seat != meal.player and steps <= _STOLEN_WITHIN_STEPS
    ]
    appeared = before.food_since[before.food.index(meal.cell)]
    if not close_rivals or appeared < game.first.tick:
        return None
    start = game.state_at(appeared)
    eaters_steps = steps_to(start, meal.player, meal.cell)
    for seat in close_rivals:
        steps = steps_to(start, seat, meal.cell)
        if steps is not None and eaters_steps is not None and steps < eaters_steps:
            return seat
    return None
