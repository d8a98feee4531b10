"""Says why hunter makes its move, in a player's words. A reason states only what has been checked."""

from collections.abc import Mapping
from math import inf

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.endings import ending_name
from snakebattle.bots.hunter.evaluation import LOW_HEALTH, Evaluator
from snakebattle.bots.hunter.gold import gold_plies
from snakebattle.bots.hunter.position import BitSnake, Position
from snakebattle.bots.hunter.race import Race, race_for_food
from snakebattle.bots.hunter.territory import find_territories
from snakebattle.bots.paths import going_for_gold
from snakebattle.core.geometry import Direction
from snakebattle.core.text import counted

_FEW_CELLS = 10
"""Less room than this is worth a word, however short the snake."""


def explain_move(
    evaluator: Evaluator, move: Direction, ends: Mapping[Direction, Position], has_hope: bool
) -> str:
    """Return the most pressing thing to say. `ends` has the last position of each open move's line."""
    if not ends:
        return "trapped: every way is blocked"
    duel, end = evaluator.duel, ends[move]
    if has_hope:
        return _explain_last_chance(end)
    if ending := _explain_ending(duel, end):
        return ending
    if len(ends) == 1:
        return "the only way that is open"
    after = end.line()[0]
    if lack_of_room := _explain_lack_of_room(duel, after, end):
        return lack_of_room
    for_gold = race_for_food(duel, after.me.head, duel.gold)
    if for_gold and for_gold.is_direct and gold_plies(duel, end)[0]:
        return going_for_gold(duel.view, for_gold.my_steps)
    race = race_for_food(duel, after.me.head, duel.ordinary_food)
    if race and race.is_direct and race.lead > 0:
        return _explain_leaving_gold(duel, race, for_gold) or _explain_leading(duel, race)
    if dodge := _explain_dodge(duel, move, ends):
        return dodge
    return _explain_not_leading(evaluator, race, after) if race else _explain_no_food(evaluator, after)


def _explain_last_chance(end: Position) -> str:
    """Return the reason for a line that loses, as all do, unless the rival goes wrong."""
    if end.me.head == end.rival.head:
        return "last chance: hoping the rival misses the head-on"
    return "last chance: hoping that the rival goes wrong"


def _explain_ending(duel: Duel, end: Position) -> str | None:
    """Return the reason for a line that ends the game or the round. It supposes the rival's best play."""
    name, ticks = ending_name(duel, end), counted(end.ply, "tick")
    if not name:
        return None
    if name == "win":
        return f"a win in {ticks}, if the others let me" if duel.bystanders else f"I see a win in {ticks}"
    if end.me_alive and end.rival_alive:
        return f"heading for a {name} on points, in {ticks}"
    if end.me_alive:
        # No count of ticks: a doomed rival may hold out longer, and lose more by it.
        return f"closing a trap: the rival {'may' if duel.bystanders else 'will'} crash"
    if end.me.health <= 0:
        return f"I may starve in {ticks}"
    if end.me.head == end.rival.head:
        return f"risking a head-on in {ticks}: nothing is better"
    return f"cornered: I may crash in {ticks}"


def _explain_lack_of_room(duel: Duel, after: Position, end: Position) -> str | None:
    """Return the reason for a snake that has few cells after this tick, and still at the end of the line."""
    if not duel.rival:
        return None
    mine, its = _count_room_if_little(duel, after)
    if its is not None and _count_room_if_little(duel, end)[1] is not None:
        return f"cutting the rival off: {counted(its, 'cell')} left"
    if mine is not None and _count_room_if_little(duel, end)[0] is not None:
        return f"short of room: {counted(mine, 'cell')} left"
    return None


def _count_room_if_little(duel: Duel, position: Position) -> tuple[int | None, int | None]:
    """Return my cells and the rival's, each only if they are few, and under half of the other's."""
    territories = find_territories(duel, position, _FEW_CELLS)

    def if_little(snake: BitSnake, room: int, other_room: int) -> int | None:
        # A flood fill of so many steps has counted every cell only if there are fewer than that.
        return (
            room
            if room < min(max(_FEW_CELLS, len(snake.trail)), duel.max_flood_steps, other_room / 2)
            else None
        )

    my_room, rival_room = territories.my_cells.bit_count(), territories.rival_cells.bit_count()
    return if_little(position.me, my_room, rival_room), if_little(position.rival, rival_room, my_room)


def _explain_leaving_gold(duel: Duel, race: Race, for_gold: Race | None) -> str | None:
    food = f"food in {counted(race.my_steps, 'step')}"
    if not for_gold:
        return f"{food}: the gold is too far" if duel.gold else None
    return f"{food}: a rival is nearer the gold" if for_gold.lead < 0 else None


def _explain_leading(duel: Duel, race: Race) -> str:
    steps = counted(race.my_steps, "step")
    if duel.rules.health and duel.view.me.health < LOW_HEALTH:
        return f"hungry: {duel.view.me.health} health, food in {steps}"
    if race.my_steps == 1:
        return "taking the food"
    if race.lead < inf:
        return f"first to the food, by {counted(int(race.lead), 'step')}"
    return f"first to the food, {steps} away" if duel.rival else f"food in {steps}"


def _explain_dodge(duel: Duel, move: Direction, ends: Mapping[Direction, Position]) -> str | None:
    """Return the reason for turning away from something fatal."""
    view = duel.view
    contested = {
        cell
        for rival in view.rivals
        if len(rival.body) >= len(view.me.body)
        for cell in view.board.around(rival.head)
    }
    if view.beside(move) not in contested and any(view.beside(other) in contested for other in ends):
        return "avoiding a head-on that I would not win"
    for other, end in ends.items():
        if not end.me_alive and end.me.health > 0 and end.me.head != end.rival.head:
            return f"avoiding a trap: going {other.word} could be fatal"
    return None


def _explain_not_leading(evaluator: Evaluator, race: Race, after: Position) -> str:
    """Return the reason for food that I am not first to, or am not going straight for."""
    duel, forecast = evaluator.duel, evaluator.forecast
    if race.steps_by_move < race.rival_steps:
        return f"the food can wait{_describe_territory(duel, after)}"
    if race.steps_by_move == race.rival_steps < inf:
        longer = all(len(rival.body) < len(duel.view.me.body) for rival in duel.view.rivals)
        return "level in the race for food, and I am longer" if longer else "level in the race for food"
    if forecast and forecast.split_at(after.me.head).lead > forecast.split_at(duel.start.me.head).lead:
        return "giving this food up, to be nearer the next"
    if race.is_direct:
        return f"chasing the food, {counted(-int(race.lead), 'step')} behind"
    return f"{'beaten to' if race.lead < 0 else 'a detour from'} the food{_describe_territory(duel, after)}"


def _explain_no_food(evaluator: Evaluator, after: Position) -> str:
    duel, distant_food = evaluator.duel, evaluator.distant_food
    if duel.rules.constrictor:
        return f"keeping room{_describe_territory(duel, after)}"
    if distant_food:
        steps = evaluator.steps_to_distant_food(distant_food, duel.start.me)
        if evaluator.steps_to_distant_food(distant_food, after.me) < steps:
            return f"heading for food at least {counted(steps, 'step')} away"
    return "no food nearby" if duel.is_large else f"no food in reach{_describe_territory(duel, after)}"


def _describe_territory(duel: Duel, after: Position) -> str:
    """Return my share of the floor in words, if there is a rival and a flood fill covers the board."""
    if duel.is_large or not duel.rival:
        return ""
    my_cells = find_territories(duel, after, duel.max_flood_steps).my_cells
    return f": holding {my_cells.bit_count() / duel.floor.bit_count():.0%} of the floor"
