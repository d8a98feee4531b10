"""whereGoNext with foresight: follow a true path to the food, but only if there is a way out after it.

It still scores the four cells beside the head and takes the lowest. The thousands of a score
say what is wrong with a move, and the rest ranks the moves that have the same thing wrong.
"""

from math import inf
from random import Random
from typing import NamedTuple

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import FoodDistances, Scout, constrictor_room, going_for_gold
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.text import counted

FOOD, NO_FOOD, HEAD_ON, DEAD_END = 0, 1000, 2000, 3000
_TROUBLES = {NO_FOOD: "no safe food", HEAD_ON: "head-on", DEAD_END: "dead end", BLOCKED: "blocked"}
_MOST_COST = 999
_TRAPPED = "trapped: every way is blocked"
_RISKING_HEAD_ON = "risking a head-on: the rest is worse"


class Plan(NamedTuple):
    trouble: int
    cost: int
    path: list[Cell]
    reason: str
    hazards: int = 0
    """How much of the cost is health lost to hazards."""
    worth: int = 1
    unit: str = "steps"
    """What the rest of the cost counts."""

    @property
    def rank(self) -> tuple[int, float]:
        """The lowest is best: the least trouble, and then the least cost for a point."""
        return self.trouble, self.cost / self.worth

    @property
    def score(self) -> float:
        cost = min(self.cost, _MOST_COST)
        return self.trouble + (cost if self.worth == 1 else round(cost / self.worth, 1))

    @property
    def parts(self) -> dict[str, float]:
        cost, hazards = min(self.cost, _MOST_COST), min(self.hazards, _MOST_COST)
        parts: dict[str, float] = {_TROUBLES[self.trouble]: self.trouble} if self.trouble else {}
        if rest := cost - hazards:
            parts[self.unit] = rest
        if hazards:
            parts["hazards"] = hazards
        if self.worth != 1:
            parts["gold"] = round(self.score - cost, 1)
        return parts


Plans = dict[Direction, Plan]


class Planner:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._distances, self._gold_distances = FoodDistances(), FoodDistances()

    def where_go_next(self, view: View) -> Decision:
        gold = view.state.gold
        scout = Scout(view, self._distances, tuple(cell for cell in view.food if cell != gold))
        if view.state.rules.constrictor:
            plans = _constrictor_plans(view, scout)
        else:
            plans = {move: plan(view, scout, view.beside(move)) for move in DIRECTIONS}
        if gold and view.worth(gold) > 0:
            plans = _weigh_gold(view, scout, Scout(view, self._gold_distances, (gold,)), plans)
        # The shuffle breaks ties at random, as greedy does.
        shuffled = self._random.sample(DIRECTIONS, 4)
        move = min(shuffled, key=lambda move: plans[move].rank)
        if (chances := _last_chances(view, scout)) and move not in chances:
            plans |= chances
            move = min(shuffled, key=lambda move: plans[move].rank)
        scores = {move: each.score for move, each in plans.items()}
        parts = {move: each.parts for move, each in plans.items()}
        return Decision(move, scores, plans[move].path, plans[move].reason, parts=parts)


def plan(view: View, scout: Scout, cell: Cell) -> Plan:
    """What comes of stepping on this cell, worst news first."""
    length = len(view.me.body)
    if not scout.survives(cell):
        return Plan(BLOCKED, 0, [cell], _TRAPPED)
    room = scout.room([cell])
    if room < length:
        return Plan(
            DEAD_END, length - room, [cell], f"dead end: {_cramped(room, length)}", unit="cells short"
        )
    damage = scout.damage(cell)
    if _risks_head_on(view, cell):
        return Plan(HEAD_ON, damage, [cell], _RISKING_HEAD_ON, damage)
    found = scout.to_food(cell)
    if not found:
        return Plan(NO_FOOD, damage, [cell], "no path to food: waiting for one", damage)
    path, cost = found
    room = scout.room(path)
    if room < length:
        return Plan(NO_FOOD, damage, [cell], f"food is a trap: {_cramped(room, length)}", damage)
    damage = sum(map(scout.damage, path)) if view.state.hazards else 0
    if damage and path[-1] in view.food:
        return Plan(FOOD, cost, path, f"food for {cost} health, through hazards", damage)
    return Plan(FOOD, cost, path, f"food in {cost}, with a way out after it", damage)


def _constrictor_plans(view: View, scout: Scout) -> Plans:
    """A plan for each move where no tail moves and food gives nothing, so that only room counts.

    A move costs the cells that it leaves fewer than the roomiest move. With under half, it is a dead end.
    """
    cells = {move: view.beside(move) for move in DIRECTIONS}
    plans = {move: Plan(BLOCKED, 0, [cell], _TRAPPED) for move, cell in cells.items()}
    rooms = {
        move: constrictor_room(view, cell, _MOST_COST) for move, cell in cells.items() if scout.survives(cell)
    }
    most_room = max(rooms.values(), default=0)
    for move, room in rooms.items():
        size = "plenty of cells" if room == _MOST_COST else counted(room, "cell")
        if 2 * room < most_room:
            trouble, reason = DEAD_END, f"dead end: {size}"
        elif _risks_head_on(view, cells[move]):
            trouble, reason = HEAD_ON, _RISKING_HEAD_ON
        else:
            trouble, reason = 0, f"keeping room: {size} in reach"
        plans[move] = Plan(trouble, most_room - room, [cells[move]], reason, unit="cells short")
    return plans


def _risks_head_on(view: View, cell: Cell) -> bool:
    """Whether a rival that is at least as long could step on this cell too."""
    length = len(view.me.body)
    return any(len(rival.body) >= length and cell in view.board.around(rival.head) for rival in view.rivals)


def _last_chances(view: View, scout: Scout) -> Plans:
    """Alone, when the game is about to stall: the ways to the food that are in time, whatever comes after.

    Waiting often opens a safe way, so it waits for as long as one of these is left.
    """
    state, floor = view.state, len(view.board.floor)
    left = (state.rules.stall_factor or inf) * floor - (state.tick - state.last_meal)
    if len(state.snakes) > 1 or left > floor:
        return {}
    cells = {move: view.beside(move) for move in DIRECTIONS}
    ways = {move: scout.to_food(cell) for move, cell in cells.items() if scout.survives(cell)}
    return {
        move: Plan(FOOD, way[1], way[0], f"out of time: risking the food in {way[1]}")
        for move, way in ways.items()
        if way and way[1] <= left
    }


def _weigh_gold(view: View, to_food: Scout, to_gold: Scout, plans: Plans) -> Plans:
    """For each move, the better of its plan for the food and a safe way to the gold in time."""
    golden = {move: way for move in DIRECTIONS if (way := _gold_plan(view, to_gold, view.beside(move)))}
    steps = min((len(way.path) for way in golden.values()), default=0)
    # A rival is taken to go for whichever is nearer to it.
    heads = (rival.head for rival in view.rivals)
    is_lost = any(steps > to_gold.distance(head) <= to_food.distance(head) for head in heads)
    if not golden:
        why_not = ": no safe way to the gold in time"
    elif is_lost and any(each.trouble == FOOD for each in plans.values()):
        golden, why_not = {}, ": a rival is nearer the gold"
    else:
        why_not = f" pays better than gold in {steps}"
    weighed = {
        move: each._replace(reason=f"food in {each.cost}{why_not}") if each.trouble == FOOD else each
        for move, each in plans.items()
    }
    return weighed | {move: way for move, way in golden.items() if way.rank <= plans[move].rank}


def _gold_plan(view: View, to_gold: Scout, cell: Cell) -> Plan | None:
    way = plan(view, to_gold, cell)
    end, steps = way.path[-1], len(way.path)
    if way.trouble != FOOD or end != view.state.gold or steps > (view.time_left(end) or inf):
        return None
    return way._replace(worth=view.worth(end), reason=going_for_gold(view, steps))


def _cramped(room: int, length: int) -> str:
    return f"{room} cell{'' if room == 1 else 's'}, I am {length} long"
