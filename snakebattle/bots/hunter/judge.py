"""What a position is worth to hunter, in points gained from now on."""

from snakebattle.bots.hunter.compass import Compass
from snakebattle.bots.hunter.duel import NOBODY, Duel, Runner
from snakebattle.bots.hunter.flood import flood
from snakebattle.bots.hunter.outlook import Outlook
from snakebattle.bots.hunter.weights import Weights

_HASTE_AT_STAKE = 0.6
"""No delay takes more than this share off a meal."""
_RIVAL_HASTE = 0.04
_PATIENCE = 16
_PRESSURE_RANGE = 16
_HUNGRY = 30
_HAZARD_LOSS = 0.75


class Judge:
    def __init__(
        self, duel: Duel, weights: Weights, compass: Compass | None, outlook: Outlook | None
    ) -> None:
        self.duel, self.weights, self.compass, self.outlook = duel, weights, compass, outlook
        self._meal = weights.meal
        if duel.opponent:
            self._meal /= 1 + weights.sated * max(0, len(duel.me[1]) - len(duel.rival[1]))
        self._sight = round(weights.sight)
        self._area = min(duel.floor.bit_count(), 2 * duel.reach**2) or 1
        # The longer nobody eats, the less position counts beside food: this ends every stand-off.
        fasting = duel.view.state.tick - duel.view.state.last_meal
        self._poise = 1 if duel.rules.health else 1 / max(1, fasting / _PATIENCE) ** 2
        self._stances: dict[tuple[int, int], float] = {}
        self._my_soonest = self._soonest(duel.me)
        self._its_soonest = self._soonest(duel.rival) if duel.opponent else 0

    def estimate(self, me: Runner, rival: Runner, free: int, food: int, ply: int) -> float:
        """The value of a position in which both snakes live."""
        duel, weights = self.duel, self.weights
        mine, its, my_way, its_way = flood(duel, me, rival, free, food, ply, self._sight)
        if self.compass and not (my_way or its_way or me[3] or rival[3]):
            my_way = self._far_way(self.compass, me)
        meals = self._meals(me, my_way, ply, self._my_soonest, weights.haste)
        value = self._meal * meals - weights.cramped * self._peril(me, mine, my_way)
        if not duel.opponent:
            return value
        meals = self._meals(rival, its_way, ply, self._its_soonest, _RIVAL_HASTE)
        if weights.larder:
            meals += weights.larder * ((its & food).bit_count() - (mine & food).bit_count())
        value += weights.cramped * self._peril(rival, its, its_way) - self._meal * meals
        lead = len(me[1]) - len(rival[1])
        position = self._territory(mine, its) + self._stance(me[0], rival[0])
        if self.outlook and my_way and not its_way:
            position -= self._next_race(self.outlook, rival[0], my_way, -lead)
        elif self.outlook and its_way and not my_way:
            position += self._next_race(self.outlook, me[0], its_way, lead)
        return value + weights.longer * ((lead > 0) - (lead < 0)) + self._poise * position

    def prospect(self, me: Runner, rival: Runner, free: int, ply: int) -> float:
        """The value of standing like this just as a new food appears."""
        mine, its, _, _ = flood(self.duel, me, rival, free, 0, ply, self.duel.food_range - 1)
        return self._poise * self.weights.prospect * (mine.bit_count() - its.bit_count()) / self._area

    def _next_race(self, outlook: Outlook, loser: int, steps: int, longer_by: int) -> float:
        """The prospect of the snake that loses this food, which the other eats in `steps`."""
        lead, tied = outlook.after(loser, steps)
        lead += tied * ((longer_by > 1) - (longer_by < 1))
        return self.weights.prospect * lead / self._area

    def _meals(self, runner: Runner, way: int, ply: int, soonest: int, haste: float) -> float:
        """Meals eaten and claimed, each worth less for coming later than it could have."""
        meals = self.weights.claim * _freshness(ply + way - soonest, haste) if way else 0.0
        for eaten in runner[3]:
            meals += _freshness(eaten - soonest, haste)
        return meals

    def _peril(self, runner: Runner, land: int, way: int) -> float:
        """From 0 to 1 for lack of room, and as much again for hunger."""
        needed = min(self.weights.room * len(runner[1]), self.duel.reach)
        room = land.bit_count()
        peril = 1 - room / needed if room < needed else 0.0
        if self.duel.rules.health and (spare := runner[2] - (way or _HUNGRY / 2)) < _HUNGRY:
            peril += min(1, 1 - spare / _HUNGRY)
        return peril

    def _territory(self, mine: int, its: int) -> float:
        weights, edges, hazards = self.weights, self.duel.grid.edges, self.duel.hazards
        my_room, its_room = mine.bit_count(), its.bit_count()
        lead: float = my_room - its_room
        squeeze = weights.squeeze * lead / (my_room + its_room + 1)
        if weights.edge:
            lead -= weights.edge * ((mine & edges).bit_count() - (its & edges).bit_count())
        if hazards:
            lead -= _HAZARD_LOSS * ((mine & hazards).bit_count() - (its & hazards).bit_count())
        return squeeze + weights.territory * lead / self._area

    def _stance(self, my_head: int, its_head: int) -> float:
        """For keeping close to the rival, and nearer the middle than it is."""
        key = my_head.bit_length(), its_head.bit_length()
        if (value := self._stances.get(key)) is None:
            grid = self.duel.grid
            mine, its = grid.cell(my_head), grid.cell(its_head)
            value = self.weights.pressure * (_PRESSURE_RANGE / 2 - min(_PRESSURE_RANGE, grid.gap(mine, its)))
            value += self.weights.centre * (grid.off_centre(its) - grid.off_centre(mine))
            self._stances[key] = value
        return value

    def _soonest(self, runner: Runner) -> int:
        """The first ply at which this snake could eat if it were alone."""
        duel = self.duel
        way = flood(duel, runner, NOBODY, duel.free, duel.food, 0, 0)[2]
        return way or (self._far_way(self.compass, runner) if self.compass else 0)

    def _far_way(self, compass: Compass, runner: Runner) -> int:
        grid = self.duel.grid
        head = grid.cell(runner[0])
        if known := compass.steps.get(self.duel.view.head):
            return compass.steps.get(head, known + 1)
        return grid.gap(head, compass.goal)


def _freshness(delay: int, haste: float) -> float:
    """1 with no delay, falling by `haste` a tick at first and ever more slowly after."""
    lost = haste * delay
    return 1 - _HASTE_AT_STAKE * lost / (_HASTE_AT_STAKE + lost) if lost > 0 else 1.0
