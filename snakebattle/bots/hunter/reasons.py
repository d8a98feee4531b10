"""Says why hunter makes its move, in a player's words. `reason_kinds` has what each reason claims."""

from collections.abc import Mapping
from math import inf

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.endings import Ending, find_ending
from snakebattle.bots.hunter.evaluation import LOW_HEALTH, Evaluator
from snakebattle.bots.hunter.gold import gold_plies
from snakebattle.bots.hunter.position import BitSnake, Position
from snakebattle.bots.hunter.reason_kinds import FEW_CELLS, NEAR, Kind, Reason
from snakebattle.bots.hunter.step_counts import StepCounts, count_steps
from snakebattle.bots.hunter.territory import find_territories
from snakebattle.bots.paths import going_for_gold
from snakebattle.core.geometry import Direction
from snakebattle.core.text import counted

Ends = Mapping[Direction, Position]
"""The last position of each open move's line."""
Parts = Mapping[Direction, Mapping[str, float]]


def explain_move(evaluator: Evaluator, move: Direction, ends: Ends, parts: Parts) -> Reason:
    """Return the most pressing thing to say about the move. `parts` are those of each move's score."""
    if not ends:
        return Reason(Kind.TRAPPED, "trapped: every way is blocked")
    duel, end = evaluator.duel, ends[move]
    if "hope" in parts[move]:
        mistake = "misses the head-on" if end.me.head == end.rival.head else "goes wrong"
        return Reason(Kind.LAST_CHANCE, f"last chance: hoping the rival {mistake}")
    if ending := _explain_ending(duel, end, ends):
        return ending
    if len(ends) == 1:
        return Reason(Kind.ONLY_WAY, "the only way that is open")
    after = end.line()[0]
    if lack_of_room := _explain_lack_of_room(duel, after, end):
        return lack_of_room
    for_gold = count_steps(duel, after.me.head, duel.gold)
    if for_gold and for_gold.is_direct and gold_plies(duel, end)[0]:
        return Reason(Kind.GOLD, going_for_gold(duel.view, for_gold.my_steps))
    race = count_steps(duel, after.me.head, duel.ordinary_food)
    if race and race.is_direct and race.lead > 0:
        return _explain_leaving_gold(duel, race, for_gold) or _explain_leading(duel, race)
    if _is_hunting(duel, move, after, parts):
        food = ": the food can wait" if race and race.lead > 0 else ", to take its room"
        return Reason(Kind.HUNTING, f"hunting the rival{food}")
    if dodge := _explain_dodge(duel, move, ends):
        return dodge
    return _explain_not_leading(evaluator, race, after) if race else _explain_no_food(evaluator, after)


def _explain_ending(duel: Duel, end: Position, ends: Ends) -> Reason | None:
    """Return the reason for a line that ends the game or the round, or None if play goes on."""
    ending, ticks = find_ending(duel, end), counted(end.ply, "tick")
    if not ending or _rests_on_bystanders(duel, end):
        return None
    if ending == Ending.WIN:
        if duel.is_crowded:
            return Reason(Kind.POSSIBLE_WIN, f"a win in {ticks}, if the others let me")
        return Reason(Kind.WIN, f"I see a win in {ticks}")
    if ending == Ending.TRAP:
        # No count of ticks: a doomed rival may hold out longer, and lose more by it.
        if duel.is_crowded:
            return Reason(Kind.POSSIBLE_TRAP, "closing a trap: the rival may crash")
        return Reason(Kind.TRAP, "closing a trap: the rival will crash")
    if end.me_alive:
        return Reason(Kind.ON_POINTS, f"heading for a {ending} on points, in {ticks}")
    if not end.rival_alive:
        return Reason(Kind.BOTH_CRASH, f"we may both crash in {ticks}: nothing is better")
    if any(other.me_alive for other in ends.values()):
        return Reason(Kind.LAST_CHANCE, "risking a crash, as every other move loses")
    fate = "starve" if end.me.health <= 0 else "crash"
    return Reason(Kind.CORNERED, f"cornered: I may {fate} in {ticks}")


def _rests_on_bystanders(duel: Duel, end: Position) -> bool:
    """Return whether the rival alone crashes beside a bystander's cells, which are only a guess by then."""
    if end.rival_alive or not end.me_alive or end.previous is None:
        return False
    return bool(duel.grid.neighbours(end.previous.rival.head) & duel.bystanders.cells)


def _explain_lack_of_room(duel: Duel, after: Position, end: Position) -> Reason | None:
    """Return the reason if either snake has few cells after this tick and at the line's end, or None."""
    if not duel.rival or duel.is_crowded:
        return None
    mine, its = _count_room_if_little(duel, after)
    if its is not None and _count_room_if_little(duel, end)[1] is not None:
        return Reason(Kind.CUTTING_OFF, f"cutting the rival off: {counted(its, 'cell')} left")
    if mine is not None and _count_room_if_little(duel, end)[0] is not None:
        return Reason(Kind.SHORT_OF_ROOM, f"short of room: {counted(mine, 'cell')} left")
    return None


def _count_room_if_little(duel: Duel, position: Position) -> tuple[int | None, int | None]:
    """Return the number of my cells and of the rival's. Each is None unless few, and under half the other."""
    territories = find_territories(duel, position, FEW_CELLS)

    def if_little(snake: BitSnake, room: int, other_room: int) -> int | None:
        """Return `room` if it is little for this snake and under half of `other_room`, and else None."""
        # A flood fill of so many steps has counted every cell only if there are fewer than that.
        limit = min(max(FEW_CELLS, len(snake.trail)), duel.max_flood_steps, other_room / 2)
        return room if room < limit else None

    my_room, rival_room = territories.my_cells.bit_count(), territories.rival_cells.bit_count()
    return if_little(position.me, my_room, rival_room), if_little(position.rival, rival_room, my_room)


def _explain_leaving_gold(duel: Duel, race: StepCounts, for_gold: StepCounts | None) -> Reason | None:
    """Return why I go for ordinary food if the gold is too far or a rival is nearer to it, or None."""
    food = f"food in {counted(race.my_steps, 'step')}"
    if duel.gold and not for_gold:
        return Reason(Kind.GOLD_TOO_FAR, f"{food}: the gold is too far")
    if for_gold and for_gold.lead < 0:
        return Reason(Kind.GOLD_LOST, f"{food}: a rival is nearer the gold")
    return None


def _explain_leading(duel: Duel, race: StepCounts) -> Reason:
    """Return the reason for going straight to a food that I am first to."""
    steps = counted(race.my_steps, "step")
    if duel.rules.health and duel.view.me.health < LOW_HEALTH:
        text = f"hungry: {duel.view.me.health} health, food in {steps}"
    elif race.lead < inf:
        text = f"first to the food, by {counted(int(race.lead), 'step')}"
    else:
        text = f"first to the food, {steps} away" if duel.rival else f"food in {steps}"
    return Reason(Kind.FIRST_TO_FOOD, text)


def _is_hunting(duel: Duel, move: Direction, after: Position, parts: Parts) -> bool:
    """Return whether pressing a near rival is what decided the move, and not getting away from it."""
    if not _is_rival_near(duel, after):
        return False

    def score_without_attack(direction: Direction) -> float:
        return sum(part for name, part in parts[direction].items() if name not in ("attack", "room"))

    has_upper_hand = _is_longer(duel) or parts[move].get("room", 0) > 0
    # The parts are rounded, so a smaller difference than this says nothing.
    return has_upper_hand and max(map(score_without_attack, parts)) > score_without_attack(move) + 0.015


def _is_rival_near(duel: Duel, after: Position) -> bool:
    """Return whether my head after the move is within `NEAR` steps of the rival's before it."""
    grid = duel.grid
    return (
        duel.rival is not None and grid.manhattan_distance(grid.cell(after.me.head), duel.rival.head) <= NEAR
    )


def _is_longer(duel: Duel) -> bool:
    """Return whether I am longer than the nearest rival."""
    return len(duel.start.me.trail) > len(duel.start.rival.trail)


def _explain_dodge(duel: Duel, move: Direction, ends: Ends) -> Reason | None:
    """Return the reason if another move risked a head-on or led into a trap, and else None."""
    view = duel.view
    contested = {
        cell
        for rival in view.rivals
        if len(rival.body) >= len(view.me.body)
        for cell in view.board.around(rival.head)
    }
    if view.beside(move) not in contested and any(view.beside(other) in contested for other in ends):
        return Reason(Kind.AVOIDING_HEAD_ON, "avoiding a head-on that I would not win")
    for other, end in ends.items():
        if not end.me_alive and end.rival_alive and end.me.health > 0 and end.me.head != end.rival.head:
            return Reason(Kind.AVOIDING_TRAP, f"avoiding a trap: going {other.word} could be fatal")
    return None


def _explain_not_leading(evaluator: Evaluator, race: StepCounts, after: Position) -> Reason:
    """Return the reason for food that I am not first to, or am not going straight for."""
    duel = evaluator.duel
    is_in_time = race.steps_by_move <= race.rival_steps and race.steps_by_move < inf
    if is_in_time and not race.is_direct and _is_longer(duel) and _is_rival_near(duel, after):
        return Reason(Kind.SHADOWING, "shadowing the rival: the food can wait")
    if race.steps_by_move < race.rival_steps:
        return Reason(Kind.FOOD_CAN_WAIT, f"the food can wait{_describe_territory(duel)}")
    if is_in_time:
        longest = all(len(rival.body) < len(duel.view.me.body) for rival in duel.view.rivals)
        return Reason(Kind.LEVEL, "level in the race for food" + (", and I am longer" if longest else ""))
    is_keeping_near = race.is_direct and evaluator.weights.lost_food_distance > 0
    if evaluator.forecast and race.rival_steps < inf and not is_keeping_near:
        return Reason(Kind.NEXT_FOOD, "giving this food up, to be ready for the next")
    if race.lead < 0:
        return Reason(Kind.BEATEN, f"beaten to the food{_describe_territory(duel)}")
    return Reason(Kind.DETOUR, f"a detour from the food{_describe_territory(duel)}")


def _explain_no_food(evaluator: Evaluator, after: Position) -> Reason:
    """Return the reason for a move when no ordinary food is within reach."""
    duel, distant_food = evaluator.duel, evaluator.distant_food
    if duel.rules.constrictor:
        return Reason(Kind.KEEPING_ROOM, f"keeping room{_describe_territory(duel)}")
    if distant_food:
        steps = evaluator.steps_to_distant_food(distant_food, duel.start.me)
        if evaluator.steps_to_distant_food(distant_food, after.me) < steps:
            return Reason(Kind.DISTANT_FOOD, f"heading for food at least {counted(steps, 'step')} away")
    if duel.is_large:
        return Reason(Kind.NO_FOOD, "no food nearby")
    return Reason(Kind.NO_FOOD, f"no food in reach{_describe_territory(duel)}")


def _describe_territory(duel: Duel) -> str:
    """Return words such as ": holding 60% of the floor", or "" on a large board or without just one rival."""
    if duel.is_large or not duel.rival or duel.is_crowded:
        return ""
    my_cells = find_territories(duel, duel.start, duel.max_flood_steps).my_cells
    return f": holding {my_cells.bit_count() / duel.floor.bit_count():.0%} of the floor"
