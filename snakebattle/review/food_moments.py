"""Finds the moments that are about food: races thrown away, detours, and races that were run well."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from snakebattle.bots.hunter import analyse
from snakebattle.core.state import Meal, State
from snakebattle.core.text import counted
from snakebattle.games.race import race_to, route_to
from snakebattle.review.escapes import may_lose_head_on
from snakebattle.review.goals import LEAD_IN_TICKS, Eat
from snakebattle.review.lines import Line, chance_lost, cost_of_success, play_against_best_replies, play_moves
from snakebattle.review.moment import Candidate, Moment, MomentKind
from snakebattle.review.races import FoodRace, find_robbed_seat, leader
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.statistics import has_reaction_time
from snakebattle.review.wording import names_in_sentences, with_rival

_MIN_DETOUR_STEPS = 4
_TICKS_AFTER_THE_MEAL = 4
_CLOSE_RACE_STEPS = 3
_MIN_DIRECT_STEPS = 5
_MAX_TICKS_SHOWN = 60


class FoodMoments:
    """Finds one player's moments in the races of a game."""

    def __init__(self, game: RecordedGame, races: Sequence[FoodRace], seat: int) -> None:
        self._game, self._races, self._seat = game, races, seat
        self._names = names_in_sentences(game.seats)
        self._has_reaction_time = has_reaction_time(game, races, seat)

    def mistakes(self) -> Iterator[Candidate]:
        """Yield the races that the snake led and did not win, and those that it won by a detour.

        It leaves out a race in which the snake was excused or crashed, a move within its reaction time, and
        any detour under Battlesnake rules.
        """
        seat = self._seat
        for race in self._races:
            if seat in race.excused or seat in race.crashed:
                continue
            first_choice = race.reacted_at(seat) if self._has_reaction_time else race.appeared
            if race.eater != seat:
                if race.outlasted_game:
                    tick = self._first_wasted_move(race, first_choice)
                else:
                    tick = race.last_tick_in_lead(seat)
                if tick is not None and tick >= first_choice:
                    yield Candidate(tick, race.ended, race.worth, partial(self._thrown_away, race, tick))
            elif (tick := self._first_wasted_move(race, first_choice)) is not None:
                wasted = race.ended - tick - race.steps_at(tick)[seat]
                if wasted >= _MIN_DETOUR_STEPS and not self._game.first.rules.battlesnake:
                    yield Candidate(tick, tick, _part_of_a_point(wasted), partial(self._detour, race, tick))

    def _first_wasted_move(self, race: FoodRace, first_tick: int) -> int | None:
        """Return the first tick from which the snake, while in the lead, moved no closer to the food."""
        for tick in range(first_tick, race.ended):
            if leader(race.steps_at(tick)) == self._seat and not race.came_closer(self._seat, tick):
                return tick
        return None

    def _thrown_away(self, race: FoodRace, tick: int) -> Moment | None:
        """Return the moment at which this tick's move gave up a lead to a food, or None if unproved."""
        seat = self._seat
        stop = min(race.ended, tick + _MAX_TICKS_SHOWN) if race.outlasted_game else race.ended
        played_line = Line.as_played(self._game, tick, stop)
        if not (better_line := self._line_to_the_food(race, played_line)):
            return None
        cost = chance_lost(played_line, better_line, seat)
        # A food also goes uneaten if two other snakes crash on it, which is not this player's doing.
        was_destroyed = race.eater is None and played_line.has_crash
        if cost == 0 or was_destroyed:
            return None
        played, better = (line.first_move(seat).word.capitalize() for line in (played_line, better_line))
        steps, food = race.steps_at(tick), _food_word(race)
        if race.eater is None:
            kind = MomentKind.GOLD_MISSED if race.is_gold else MomentKind.FOOD_MISSED
            away = counted(steps[seat], "step")
            was_last_chance = tick + 1 == race.ended or seat not in race.steps_at(tick + 1)
            if was_last_chance and not race.outlasted_game:
                text = f"{played} let the {food} vanish, from {away} away. {better} got there in time."
            elif race.came_closer(seat, tick):
                return None
            else:
                text = f"{played} led away from {food} that was never eaten. {better} got there in {away}."
        else:
            kind = MomentKind.RACE_LOST
            lead = counted(steps[race.eater] - steps[seat], "step")
            text = f"{played} lost the {food} to {{rival}}, from {lead} ahead. {better} kept the lead."
            text = with_rival(text, self._names[race.eater])
        goal = self._goal_to_eat(race, tick)
        return Moment(seat, kind, text, played_line, better_line, cost, goal, race.eater)

    def _detour(self, race: FoodRace, tick: int) -> Moment | None:
        """Return the moment at which this tick's move began a long way to the food, or None if unproved."""
        seat = self._seat
        played_line = Line.as_played(self._game, tick, race.ended)
        # A detour during which a rival crashed may have been what trapped it.
        if played_line.has_crash or not (better_line := self._line_to_the_food(race, played_line)):
            return None
        played, better = (line.first_move(seat).word.capitalize() for line in (played_line, better_line))
        text = (
            f"{played} began a detour: {played_line.ticks} steps to the {_food_word(race)}. "
            f"{better} got there in {better_line.ticks}."
        )
        # Both lines eat the same food, so the detour lost time and no chance.
        cost = 0.0 if len(self._game.seats) > 1 else None
        goal = self._goal_to_eat_in(race, tick, better_line.ticks)
        return Moment(seat, MomentKind.DETOUR, text, played_line, better_line, cost, goal)

    def _line_to_the_food(self, race: FoodRace, played_line: Line) -> Line | None:
        """Return the line of the shortest route to the food.

        Return None unless it starts with a move that hunter prefers, eats, and is safe.
        """
        seat, state = self._seat, played_line.start
        route = [state.snakes[seat].head, *(route_to(state, seat, race.cell) or ())]
        moves = [move for pair in pairwise(route) if (move := state.board.direction(*pair))]
        played = played_line.first_move(seat)
        if not moves or moves[0] == played or may_lose_head_on(state, seat, moves[0]):
            return None
        # The rivals' real moves may have blocked this route too, and then the player's was not at fault.
        first_tick = played_line.with_other_moves(seat, moves[:1]).end
        if len(moves) > 1 and not _leads_within(first_tick, seat, race, len(moves) - 1):
            return None
        judged = analyse(state, seat).moves
        if judged[moves[0]].value <= judged[played].value:
            return None
        line = play_moves(Line.at(state), seat, moves)
        arrival = line.positions[-1].snakes[seat]
        if arrival.head != race.cell or race.cell not in line.positions[-2].food:
            return None
        afterwards = play_against_best_replies(line, seat, _TICKS_AFTER_THE_MEAL)
        return line if afterwards.ends_safely(seat) else None

    def successes(self) -> Iterator[Candidate]:
        """Yield the foods that the snake stole, won narrowly, or reached by the shortest route."""
        seat = self._seat
        for race in self._races:
            steps = race.steps[0]
            if race.eater != seat:
                continue
            rivals_steps = [count for other, count in steps.items() if other != seat]
            if rivals_steps and min(rivals_steps) < steps[seat]:
                yield Candidate(race.appeared, race.ended, race.worth + 1, partial(self._stolen, race))
            if race.is_gold:
                yield Candidate(race.appeared, race.ended, race.worth, partial(self._gold_taken, race))
            elif (rival := self._close_runner_up(race)) is not None:
                yield Candidate(race.appeared, race.ended, 1, partial(self._race_won, race, rival))
            elif (tick := self._start_of_direct_run(race)) <= race.ended - _MIN_DIRECT_STEPS:
                points = _part_of_a_point(race.ended - tick)
                yield Candidate(tick, tick, points, partial(self._short_route, race, tick))

    def _close_runner_up(self, race: FoodRace) -> int | None:
        """Return the nearest rival that was only a few steps behind, both at the start and at the finish."""
        start, finish = race.steps[0], race.steps[-1]
        close_rivals = [
            rival
            for rival in finish
            if rival != self._seat and rival in start
            if all(0 <= steps[rival] - steps[self._seat] <= _CLOSE_RACE_STEPS for steps in (start, finish))
        ]
        return min(close_rivals, key=lambda rival: start[rival], default=None)

    def _start_of_direct_run(self, race: FoodRace) -> int:
        """Return the first tick from which the snake took its shortest route to the food that it ate."""
        ticks = range(race.appeared, race.ended)
        direct = (tick for tick in ticks if race.steps_at(tick).get(self._seat) == race.ended - tick)
        return next(direct, race.ended)

    def _stolen(self, race: FoodRace) -> Moment | None:
        """Return the moment of eating a food that a rival was nearer to and still close to, or else None."""
        robbed = find_robbed_seat(self._game, Meal(race.ended, self._seat, race.cell))
        steps = race.steps[0]
        own = steps[self._seat]
        if robbed is None or (its := steps.get(robbed, own)) >= own:
            return None
        text = f"Stole the {_food_word(race)} from {{rival}}, starting {counted(own - its, 'step')} behind."
        return self._success(race, race.appeared, MomentKind.FOOD_STOLEN, text, robbed)

    def _gold_taken(self, race: FoodRace) -> Moment:
        """Return the moment of taking the gold, which starts when the gold appeared."""
        away = counted(race.steps[0][self._seat], "step")
        text = f"Took the gold from {away} away, for {counted(race.worth, 'point')}."
        return self._success(race, race.appeared, MomentKind.GOLD_TAKEN, text)

    def _race_won(self, race: FoodRace, rival: int) -> Moment:
        """Return the moment of winning a close race, which starts when the food appeared."""
        lead = race.steps[0][rival] - race.steps[0][self._seat]
        start = f"{counted(lead, 'step')} ahead" if lead else "level"
        text = f"Beat {{rival}} to the food, starting {start}."
        return self._success(race, race.appeared, MomentKind.RACE_WON, text, rival)

    def _short_route(self, race: FoodRace, tick: int) -> Moment:
        """Return the moment of taking the shortest way to the food from this tick."""
        text = f"From here, took the shortest way to the food: {counted(race.ended - tick, 'step')}."
        return self._success(race, tick, MomentKind.SHORT_ROUTE, text)

    def _success(
        self, race: FoodRace, tick: int, kind: MomentKind, text: str, rival: int | None = None
    ) -> Moment:
        """Return a moment for a thing done well, from this tick to the meal, with a goal to repeat it."""
        line = Line.as_played(self._game, tick, race.ended)
        if rival is not None:
            text = with_rival(text, self._names[rival])
        if kind is MomentKind.SHORT_ROUTE:
            goal = self._goal_to_eat_in(race, tick, line.ticks)
        else:
            goal = self._goal_to_eat(race, tick)
        return Moment(self._seat, kind, text, line, None, cost_of_success(line, self._seat), goal, rival)

    def _goal_to_eat(self, race: FoodRace, tick: int) -> Eat:
        """Return the goal of eating this food, from a few ticks earlier if the snake was on course."""
        start, earliest = tick, max(race.appeared, tick - LEAD_IN_TICKS)
        while start > earliest and _is_on_course(race, self._seat, start - 1):
            start -= 1
        return Eat(self._game.state_at(start), self._seat, f"Take the {_food_word(race)}.", race.cell)

    def _goal_to_eat_in(self, race: FoodRace, tick: int, steps_from_tick: int) -> Eat:
        """Return the goal of eating this food as soon as the shortest route from this tick does."""
        start, deadline = self._goal_to_eat(race, tick).start, tick + steps_from_tick
        text = f"Take the {_food_word(race)} in {counted(deadline - start.tick, 'step')}."
        return Eat(start, self._seat, text, race.cell, deadline)


def _leads_within(state: State, seat: int, race: FoodRace, max_steps: int) -> bool:
    """Return whether this snake is the nearest to the race's food, and at most this far from it."""
    steps = race_to(state, race.cell).steps
    return leader(steps) == seat and steps[seat] <= max_steps


def _is_on_course(race: FoodRace, seat: int, tick: int) -> bool:
    """Return whether the snake was nearest to the food at this tick, and then moved closer."""
    return leader(race.steps_at(tick)) == seat and race.came_closer(seat, tick)


def _part_of_a_point(steps: int) -> float:
    """Return points that rank many steps above a few, and any number of them below one food."""
    return 1 - 1 / steps


def _food_word(race: FoodRace) -> str:
    return "gold" if race.is_gold else "food"
