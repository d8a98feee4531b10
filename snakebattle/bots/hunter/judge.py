"""What a position is worth to hunter, in points gained from now on."""

from snakebattle.bots.hunter.compass import Compass
from snakebattle.bots.hunter.duel import Duel, Runner
from snakebattle.bots.hunter.weights import Weights

WIN = 99.0
_SOONER = 0.1
"""Each ply takes this off a win or a loss, so that wins are hurried and losses put off."""
_STALE_MEAL = 0.4
_ROUND_MARGIN = 1.5
"""Added to a crash's points, so that no mere position seems worse than crashing."""
_HUNGRY = 30
LARGE = 1600
"""On a board with more cells than this, floods are cut short."""


class Judge:
    def __init__(self, duel: Duel, weights: Weights, compass: Compass | None) -> None:
        self.duel, self.weights, self.compass = duel, weights, compass
        grid, view, rules = duel.grid, duel.view, duel.rules
        self.reach = 12 if compass else 64
        self._onlookers = sum(grid.bit(snake.head) for snake in duel.bystanders)
        self._area = min(duel.floor.bit_count(), 2 * self.reach**2) or 1
        self._my_score = view.me.score
        self._rival_score = duel.opponent.score if duel.opponent else 0
        self.last_ply = rules.max_ticks - view.state.tick if rules.max_ticks else -1
        # The longer nobody eats, the more a meal outweighs position: this is what ends a stand-off.
        self._appetite = 1 + max(0, (view.state.tick - view.state.last_meal) / grid.area - 1) * 4
        self._my_soonest = self._soonest(duel.me)
        self._rival_soonest = self._soonest(duel.rival)

    def ending(self, me: Runner, rival: Runner, i_live: bool, it_lives: bool, ply: int) -> float | None:
        """The value if the game or the round ends here."""
        rules = self.duel.rules
        bonus = rules.crash_bonus * (i_live != it_lives)
        # A snake that crashes scores nothing in that tick.
        mine = sum(i_live or meal < ply for meal in me[3]) + bonus * i_live
        its = sum(it_lives or meal < ply for meal in rival[3]) + bonus * it_lives
        lead = self._my_score + mine - self._rival_score - its
        win = WIN - _SOONER * ply
        by_points = win * ((lead > 0) - (lead < 0))
        if not self.duel.opponent:
            return None if i_live else -win
        if not rules.rounds and not (i_live and it_lives):
            if self.duel.bystanders:
                return win / 10 if i_live else -win
            if i_live or it_lives:
                return win if i_live else -win
            return -win / 10 if rules.battlesnake or not lead else by_points
        on_target = rules.target and max(self._my_score + mine, self._rival_score + its) >= rules.target
        if ply == self.last_ply or (on_target and lead):
            return by_points
        if i_live and it_lives:
            return None
        if self.duel.bystanders and not i_live:
            its = max(its, rules.crash_bonus)
        return mine - its + (_ROUND_MARGIN + 1 / ply) * (1 if i_live else -1 if it_lives else -0.2)

    def estimate(self, me: Runner, rival: Runner, free: int, food: int, ply: int) -> float:
        """The value of a position in which both snakes live."""
        duel, weights = self.duel, self.weights
        my_length, its_length = len(me[1]), len(rival[1])
        if my_length >= its_length:
            mine, its, my_way, its_way = self._race(me, rival, 0, self._onlookers, free, food, ply)
        else:
            its, mine, its_way, my_way = self._race(rival, me, self._onlookers, 0, free, food, ply)
        my_room, its_room = mine.bit_count(), its.bit_count()
        land = my_room - its_room
        if duel.hazards:
            land -= ((mine & duel.hazards).bit_count() - (its & duel.hazards).bit_count()) * 3 // 4
        value = weights.territory * land / self._area
        if self.compass and not my_way and not its_way and not me[3] and not rival[3]:
            my_way = self._far_way(me, ply)

        meals = 0.0
        for meal in me[3]:
            meals += self._worth(meal - self._my_soonest)
        if my_way:
            meals += weights.claim * self._worth(ply + my_way - self._my_soonest)
        value += meals * self._appetite
        for meal in rival[3]:
            value -= self._worth(meal - self._rival_soonest)
        if its_way:
            value -= weights.claim * self._worth(ply + its_way - self._rival_soonest)

        needed = min(my_length, self.reach)
        if my_room < needed:
            value -= weights.cramped * (1 - my_room / needed)
        if duel.rules.health and me[2] < _HUNGRY + my_way:
            value -= weights.cramped * min(1, 1 - (me[2] - (my_way or _HUNGRY / 2)) / _HUNGRY)
        if its_length:
            needed = min(its_length, self.reach)
            if its_room < needed:
                value += weights.cramped * (1 - its_room / needed)
            if my_length != its_length:
                value += weights.longer if my_length > its_length else -weights.longer
            if not duel.grid.wrap:
                value += weights.centre * (self._off_centre(rival[0]) - self._off_centre(me[0]))
        return value

    def _race(
        self, first: Runner, second: Runner, with_first: int, with_second: int, free: int, food: int, ply: int
    ) -> tuple[int, int, int, int]:
        """Flood from both heads as the tails move off: each one's land, then its steps to food or 0.

        `first` is at least as long as `second`, and wins a tied cell if it is longer.
        """
        spread, fresh = self.duel.grid.spread, self.duel.fresh
        one, two = first[0] | with_first, second[0] | with_second
        trail_one, trail_two = first[1], second[1]
        length_one, length_two = len(trail_one), len(trail_two)
        level = length_one == length_two
        land_one = land_two = way_one = way_two = 0
        for step in range(self.reach):
            if step < length_one:
                free |= trail_one[step]
                if step < length_two:
                    free |= trail_two[step]
            one = spread(one) & free
            if level:
                two = spread(two) & free
                both = one | two
                free ^= both
            else:
                free ^= one
                two = spread(two) & free
                free ^= two
                both = one | two
            if not both:
                break
            land_one |= one
            land_two |= two
            if both & food:
                found = food & fresh[ply + step + 1]
                if not way_one and one & found:
                    way_one = step + 1
                if not way_two and two & found:
                    way_two = step + 1
        return land_one, land_two, way_one, way_two

    def _worth(self, delay: int) -> float:
        """A meal's worth, if it comes this many ticks later than it could."""
        if delay <= 0:
            return 1.0
        return _STALE_MEAL + (1 - _STALE_MEAL) / (1 + self.weights.haste * delay / (1 - _STALE_MEAL))

    def _soonest(self, runner: Runner) -> int:
        """The first ply at which this snake could eat if it were alone."""
        duel = self.duel
        way = self._race(runner, (0, (), 1, ()), 0, 0, duel.free, duel.food, 0)[2]
        return way or (self._far_way(runner, 0) if self.compass and runner[0] else 0)

    def _far_way(self, runner: Runner, ply: int) -> int:
        assert self.compass
        head = self.duel.grid.cell(runner[0])
        if self.duel.view.head in self.compass.steps:
            return self.compass.steps.get(head) or self.compass.steps[self.duel.view.head] + ply
        return self.duel.gap(head, self.compass.goal)

    def _off_centre(self, head: int) -> float:
        grid = self.duel.grid
        y, x = divmod(head.bit_length() - 1, grid.stride)
        return ((2 * x + 1) / grid.width - 1) ** 2 + ((2 * y + 1) / grid.height - 1) ** 2
