"""whereGoNext with foresight: follow a true path to the food, but only if there is a way out after it.

It still scores the four cells beside the head and takes the lowest. The thousands of a score
say what is wrong with a move, and the rest ranks the moves that have the same thing wrong.
"""

from math import inf
from random import Random
from typing import NamedTuple

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import FoodDistances, PathFinder, going_for_gold, largest_open_area
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Snake
from snakebattle.core.text import counted

NO_PENALTY = 0
NO_SAFE_FOOD = 1000
HEAD_ON = 2000
DEAD_END = 3000
_PENALTY_NAMES = {NO_SAFE_FOOD: "no safe food", HEAD_ON: "head-on", DEAD_END: "dead end", BLOCKED: "blocked"}
_MAX_COST = 999
"""A score shows no higher cost than this, so that its thousands are always the penalty."""
_TRAPPED = "trapped: every way is blocked"
_RISKING_HEAD_ON = "risking a head-on: the rest is worse"


class Plan(NamedTuple):
    """What the planner expects of one move: what is wrong with it, what it costs, and where it leads."""

    penalty: int
    """The worst thing about the move, as one of the constants above, or BLOCKED."""
    cost: int
    """Ranks the moves that have the same penalty. It is usually the steps to the food."""
    path: list[Cell]
    reason: str
    hazards: int = 0
    """How much of the cost is health lost to hazards."""
    worth: int = 1
    """The points for the food at the end of the path."""
    unit: str = "steps"
    """What the rest of the cost counts."""

    @property
    def rank(self) -> tuple[int, float]:
        """The key that sorts the best plan first: by penalty, and then by the cost for each point."""
        return self.penalty, self.cost / self.worth

    @property
    def score(self) -> float:
        """The rank as one number, for the screen. The lowest is best."""
        cost = min(self.cost, _MAX_COST)
        return self.penalty + (cost if self.worth == 1 else round(cost / self.worth, 1))

    @property
    def parts(self) -> dict[str, float]:
        """The named terms that add up to the score."""
        cost, hazards = min(self.cost, _MAX_COST), min(self.hazards, _MAX_COST)
        parts: dict[str, float] = {}
        if self.penalty:
            parts[_PENALTY_NAMES[self.penalty]] = self.penalty
        if cost != hazards:
            parts[self.unit] = cost - hazards
        if hazards:
            parts["hazards"] = hazards
        if self.worth != 1:
            parts["gold"] = round(self.score - cost, 1)
        return parts


Plans = dict[Direction, Plan]


class Planner:
    """The bot that takes the cheapest path to food that leaves it a way out."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._distances, self._gold_distances = FoodDistances(), FoodDistances()

    def where_go_next(self, view: View) -> Decision:
        """Make a plan for each of the four moves, and return the move with the best.

        Ties are broken at random. When a solo game is about to stall, it goes for the food even into a trap.
        """
        gold = view.state.gold
        finder = PathFinder(view, self._distances, tuple(cell for cell in view.food if cell != gold))
        if view.state.rules.constrictor:
            plans = _constrictor_plans(view, finder)
        else:
            plans = {move: _plan_step(view, finder, view.beside(move)) for move in DIRECTIONS}
        if gold and view.worth(gold) > 0:
            plans = _with_gold_plans(view, finder, PathFinder(view, self._gold_distances, (gold,)), plans)
        # The shuffle breaks ties at random, as greedy does.
        shuffled = self._random.sample(DIRECTIONS, 4)
        move = min(shuffled, key=lambda move: plans[move].rank)
        urgent_plans = _plans_before_stalling(view, finder)
        if urgent_plans and move not in urgent_plans:
            plans |= urgent_plans
            move = min(shuffled, key=lambda move: plans[move].rank)
        reason = plans[move].reason
        if plans[move].penalty == BLOCKED and any(map(finder.can_enter, view.board.around(view.head))):
            reason = "out of health: no move can save me"
        scores = {move: plan.score for move, plan in plans.items()}
        parts = {move: plan.parts for move, plan in plans.items()}
        return Decision(move, scores, plans[move].path, reason, parts=parts)


def _plan_step(view: View, finder: PathFinder, cell: Cell) -> Plan:
    """Return the plan that begins with a step to this cell. The worst penalty that applies is its penalty."""
    length = len(view.me.body)
    if not finder.can_survive(cell):
        return Plan(BLOCKED, 0, [cell], _TRAPPED)
    reachable = finder.reachable_after([cell])
    if reachable < length:
        reason = f"dead end: {_describe_dead_end(reachable, length)}"
        return Plan(DEAD_END, length - reachable, [cell], reason, unit="cells short")
    damage = finder.hazard_damage(cell)
    if _risks_head_on(view, cell):
        return Plan(HEAD_ON, damage, [cell], _RISKING_HEAD_ON, hazards=damage)
    found = finder.path_to_food(cell)
    if not found:
        return Plan(NO_SAFE_FOOD, damage, [cell], "no path to food: waiting for one", hazards=damage)
    path, cost = found
    reachable = finder.reachable_after(path)
    if reachable < length:
        reason = f"food is a trap: {_describe_dead_end(reachable, length)}"
        return Plan(NO_SAFE_FOOD, damage, [cell], reason, hazards=damage)
    damage = sum(map(finder.hazard_damage, path)) if view.state.hazards else 0
    if damage and path[-1] in view.food:
        return Plan(NO_PENALTY, cost, path, f"food for {cost} health, through hazards", hazards=damage)
    return Plan(NO_PENALTY, cost, path, f"food in {cost}, with a way out after it", hazards=damage)


def _constrictor_plans(view: View, finder: PathFinder) -> Plans:
    """Return a plan for each move under constrictor rules, where no tail moves and only space counts.

    A move's cost is how much smaller its open area is than the best move's. Under half is a dead end.
    """
    cells = {move: view.beside(move) for move in DIRECTIONS}
    plans = {move: Plan(BLOCKED, 0, [cell], _TRAPPED) for move, cell in cells.items()}
    areas = {
        move: largest_open_area(view, cell, _MAX_COST)
        for move, cell in cells.items()
        if finder.can_survive(cell)
    }
    largest_area = max(areas.values(), default=0)
    for move, area in areas.items():
        size = "plenty of cells" if area == _MAX_COST else counted(area, "cell")
        if 2 * area < largest_area:
            penalty, reason = DEAD_END, f"dead end: {size}"
        elif _risks_head_on(view, cells[move]):
            penalty, reason = HEAD_ON, _RISKING_HEAD_ON
        else:
            penalty, reason = NO_PENALTY, f"keeping room: {size} in reach"
        plans[move] = Plan(penalty, largest_area - area, [cells[move]], reason, unit="cells short")
    return plans


def _risks_head_on(view: View, cell: Cell) -> bool:
    """Return whether a rival that is at least as long could step on this cell too."""
    length = len(view.me.body)
    return any(len(rival.body) >= length and cell in view.board.around(rival.head) for rival in view.rivals)


def _plans_before_stalling(view: View, finder: PathFinder) -> Plans:
    """Return the plans that reach the food before a solo game stalls, even if they end in a trap.

    There are none until the stall is near. Waiting often opens a safe way, so the planner keeps to its
    usual move for as long as that move is one of these.
    """
    state, floor_size = view.state, len(view.board.floor)
    ticks_left = (state.rules.stall_factor or inf) * floor_size - (state.tick - state.last_meal)
    if len(state.snakes) > 1 or ticks_left > floor_size:
        return {}
    plans = {}
    for move in DIRECTIONS:
        cell = view.beside(move)
        path = finder.path_to_food(cell) if finder.can_survive(cell) else None
        if path and path.cost <= ticks_left:
            reason = f"out of time: risking the food in {path.cost}"
            plans[move] = Plan(NO_PENALTY, path.cost, path.cells, reason)
    return plans


def _with_gold_plans(view: View, food_finder: PathFinder, gold_finder: PathFinder, plans: Plans) -> Plans:
    """Return for each move the better of its plan for ordinary food and its plan for the gold.

    A plan for ordinary food gets a reason that says why it leaves the gold.
    """
    gold_plans = {}
    for move in DIRECTIONS:
        gold_plan = _gold_plan(view, gold_finder, view.beside(move))
        if gold_plan:
            gold_plans[move] = gold_plan
    my_steps = min((len(plan.path) for plan in gold_plans.values()), default=0)

    def takes_the_gold(rival: Snake) -> bool:
        """Return whether this rival would beat me to the gold, and has no nearer food."""
        # A rival is taken to go for whichever food is nearer to it.
        steps = gold_finder.steps_to_food(rival.head)
        return steps < my_steps and steps <= food_finder.steps_to_food(rival.head)

    has_safe_food = any(plan.penalty == NO_PENALTY for plan in plans.values())
    if not gold_plans:
        why_not_gold = ": no safe way to the gold in time"
    elif has_safe_food and any(takes_the_gold(rival) for rival in view.rivals):
        gold_plans = {}
        why_not_gold = ": a rival is nearer the gold"
    else:
        why_not_gold = f" pays better than gold in {my_steps}"

    best_plans = {}
    for move, plan in plans.items():
        if move in gold_plans and gold_plans[move].rank <= plan.rank:
            best_plans[move] = gold_plans[move]
        elif plan.penalty == NO_PENALTY:
            best_plans[move] = plan._replace(reason=f"food in {plan.cost}{why_not_gold}")
        else:
            best_plans[move] = plan
    return best_plans


def _gold_plan(view: View, gold_finder: PathFinder, cell: Cell) -> Plan | None:
    """Return the plan that reaches the gold through this cell, or None if that is not safe or too slow."""
    plan = _plan_step(view, gold_finder, cell)
    end, steps = plan.path[-1], len(plan.path)
    if plan.penalty != NO_PENALTY or end != view.state.gold or steps > (view.time_left(end) or inf):
        return None
    return plan._replace(worth=view.worth(end), reason=going_for_gold(view, steps))


def _describe_dead_end(reachable: int, length: int) -> str:
    """Return words such as "4 cells, I am 9 long"."""
    return f"{counted(reachable, 'cell')}, I am {length} long"
