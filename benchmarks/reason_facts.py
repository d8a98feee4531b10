"""Checks the fact that each kind of hunter's reasons claims, cell by cell and through `step`.

It uses none of hunter's reasoning. snakebattle/bots/hunter/reason_kinds.py has the facts in words.
"""

import re
from functools import cached_property
from itertools import product
from math import inf
from typing import NamedTuple

from snakebattle import Direction, View, step
from snakebattle.bots.hunter.reason_kinds import NEAR, Kind
from snakebattle.core.state import Crash
from snakebattle.core.step import move_snake

RANGE = 64
"""hunter counts no way of more steps than this on a board of ordinary size."""


class Race(NamedTuple):
    mine: float
    by_move: float
    rivals: float


class Claim:
    """One decision of the snake in the first seat, with the facts that a reason may claim about it."""

    def __init__(self, state, decision):
        self.state, self.decision, self.view = state, decision, View(state)
        self.numbers = [int(each) for each in re.findall(r"\d+", decision.reason)]
        self.cell = self.view.beside(decision.move)

    def holds(self, kind):
        share = re.search(r"holding (\d+%)", self.decision.reason)
        if share and share[1] != f"{territories(self.state)[0] / len(self.state.board.floor):.0%}":
            return False
        return bool(FACTS[kind](self))

    def race(self, food):
        state, around = self.state, self.state.board.around
        by_move = steps_to(state, food, [self.cell])
        rivals = steps_to(state, food, [cell for rival in self.view.rivals for cell in around(rival.head)])
        return Race(min(by_move, steps_to(state, food, around(self.view.head))), by_move, rivals)

    @cached_property
    def races(self):
        """The races for the ordinary foods that it can reach."""
        races = [self.race(food) for food in self.state.food if food != self.state.gold]
        return [race for race in races if race.mine < inf]

    @cached_property
    def gold(self):
        return self.race(self.state.gold)

    @cached_property
    def rival(self):
        """The seat of the nearest rival."""
        nearest = min(self.view.rivals, key=lambda rival: self.apart(self.view.head, rival.head))
        return self.state.snakes.index(nearest)

    def apart(self, one, other):
        board = self.state.board
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        if board.wrap:
            return min(across, board.width - across) + min(down, board.height - down)
        return across + down

    def is_rival_near(self):
        return self.apart(self.cell, self.state.snakes[self.rival].head) <= NEAR

    def is_first_to_food(self):
        reason = self.decision.reason
        for race in self.races:
            claimed = race.rivals - race.mine if ", by " in reason else race.mine
            is_counted_right = claimed == self.numbers[-1]
            if race.mine == race.by_move < race.rivals and is_counted_right:
                return "hungry" not in reason or self.numbers[0] == self.view.me.health
        return False

    def attack_decides(self):
        peaceful = {
            move: sum(part for name, part in parts.items() if name not in ("attack", "room"))
            for move, parts in self.decision.parts.items()
        }
        is_food_mine = any(race.mine < race.rivals for race in self.races)
        is_true_of_food = is_food_mine or "food" not in self.decision.reason
        return is_true_of_food and max(peaceful.values()) > peaceful[self.decision.move]

    def could_meet_a_head(self, move):
        rivals = [rival for rival in self.view.rivals if len(rival.body) >= len(self.view.me.body)]
        return any(self.view.beside(move) in self.state.board.around(rival.head) for rival in rivals)

    def is_blocked(self, move):
        cell = self.view.beside(move)
        return not self.view.is_free(cell) or not is_healthy(
            self.state, move_snake(self.state, self.view.me, move)
        )

    def can_be_beaten(self, moves=tuple(Direction), by_points=True):
        """Whether, after each of these moves, the rivals can force a crash or a loss on it."""
        depths = range(1, self.decision.depth + 1)
        return all(any(is_beaten(self.state, move, depth, by_points) for depth in depths) for move in moves)

    def expected_ends(self):
        """Yield the last state and the crashes of each way to play out the two paths that it shows."""
        paths = {0: self.decision.path, self.rival: self.decision.rival_path}
        yield from follow(self.state, paths, max(map(len, paths.values())) + 1)

    def room_after_the_tick(self):
        moves = [None] * len(self.state.snakes)
        moves[0] = self.decision.move
        moves[self.rival] = self.state.board.direction(
            self.state.snakes[self.rival].head, self.decision.rival_path[0]
        )
        return territories(step(self.state, moves, new_food=())[0])

    def nears_distant_food(self):
        steps = self.state.board.distances(set(self.state.food) - {self.state.gold})
        return self.numbers[0] <= steps[self.view.head] > steps[self.cell]


def has_won(state):
    return state.outcome is not None and state.outcome.winner == 0


def has_little_room(cells, other_cells, claimed):
    return cells == claimed and cells < other_cells / 2


FACTS = {
    Kind.TRAPPED: lambda c: all(map(c.is_blocked, Direction)),
    Kind.ONLY_WAY: lambda c: all(c.is_blocked(move) for move in Direction if move != c.decision.move),
    Kind.CORNERED: lambda c: c.can_be_beaten(by_points=False),
    Kind.LAST_CHANCE: lambda c: c.can_be_beaten(),
    Kind.WIN: lambda c: prevails(c.state, c.decision.move, c.numbers[0], crash_is_enough=False),
    Kind.TRAP: lambda c: prevails(c.state, c.decision.move, c.decision.depth, crash_is_enough=True),
    Kind.POSSIBLE_WIN: lambda c: any(
        has_won(end) and end.tick == c.state.tick + c.numbers[0] for end, _ in c.expected_ends()
    ),
    Kind.POSSIBLE_TRAP: lambda c: any(c.rival in seats and 0 not in seats for _, seats in c.expected_ends()),
    Kind.BOTH_CRASH: lambda c: any({0, c.rival} <= seats for _, seats in c.expected_ends()),
    Kind.ON_POINTS: lambda c: any(
        end.outcome and not has_won(end) and end.tick == c.state.tick + c.numbers[0]
        for end, _ in c.expected_ends()
    ),
    Kind.CUTTING_OFF: lambda c: has_little_room(*reversed(c.room_after_the_tick()), c.numbers[0]),
    Kind.SHORT_OF_ROOM: lambda c: has_little_room(*c.room_after_the_tick(), c.numbers[0]),
    Kind.GOLD: lambda c: c.gold.mine == c.gold.by_move == c.numbers[0] <= c.view.time_left(c.state.gold),
    Kind.FIRST_TO_FOOD: Claim.is_first_to_food,
    Kind.GOLD_TOO_FAR: lambda c: c.is_first_to_food() and c.gold.mine == inf,
    Kind.GOLD_LOST: lambda c: c.is_first_to_food() and c.gold.rivals < c.gold.mine,
    Kind.HUNTING: lambda c: c.is_rival_near() and c.attack_decides(),
    Kind.AVOIDING_HEAD_ON: lambda c: (
        any(map(c.could_meet_a_head, Direction)) and not c.could_meet_a_head(c.decision.move)
    ),
    Kind.AVOIDING_TRAP: lambda c: c.can_be_beaten(
        [move for move in Direction if f"going {move.word}" in c.decision.reason]
    ),
    Kind.SHADOWING: lambda c: (
        c.is_rival_near()
        and len(c.state.snakes[c.rival].body) < len(c.view.me.body)
        and any(race.mine < race.by_move <= race.rivals for race in c.races)
    ),
    Kind.FOOD_CAN_WAIT: lambda c: any(race.mine < race.by_move < race.rivals for race in c.races),
    Kind.LEVEL: lambda c: any(race.by_move == race.rivals < inf for race in c.races),
    Kind.NEXT_FOOD: lambda c: len(c.races) == 1 and c.races[0].rivals < c.races[0].by_move,
    Kind.BEATEN: lambda c: any(race.rivals < race.mine for race in c.races),
    Kind.DETOUR: lambda c: any(race.mine <= race.rivals <= race.by_move for race in c.races),
    Kind.DISTANT_FOOD: Claim.nears_distant_food,
    Kind.NO_FOOD: lambda c: not c.races,
    Kind.KEEPING_ROOM: lambda c: c.state.rules.constrictor,
}


def free_times(state):
    """Return, for each cell under a snake, the first tick from now at which a head may enter it."""
    bodies = [snake.body for snake in state.snakes if snake.alive]
    return {cell: tick for body in bodies for tick, cell in enumerate(reversed(body), 1)}


def steps_to(state, food, first_cells):
    """Return the steps to this food from one of the first cells, or infinity if it is gone by then."""
    free_at, board = free_times(state), state.board
    seen, cells = set(), set(first_cells)
    for steps in range(1, min(RANGE, state.time_left(food) or RANGE) + 1):
        cells = {cell for cell in cells & board.floor - seen if free_at.get(cell, 0) <= steps}
        if food in cells:
            return steps
        seen |= cells
        cells = {near for cell in cells for near in board.around(cell)}
    return inf


def territories(state):
    """Return how many cells each of two living snakes reaches first. A tie goes to the longer, or to both."""
    snakes, free_at, board = [snake for snake in state.snakes if snake.alive], free_times(state), state.board
    frontiers, counts, taken = [{snake.head} for snake in snakes], [0, 0], set()
    for steps in range(1, RANGE + 1):
        reached = [{near for cell in cells for near in board.around(cell)} for cells in frontiers]
        reached = [(cells & board.floor) - taken for cells in reached]
        reached = [{cell for cell in cells if free_at.get(cell, 0) <= steps} for cells in reached]
        for one, other in ((0, 1), (1, 0)):
            is_shorter = len(snakes[one].body) < len(snakes[other].body)
            frontiers[one] = reached[one] - reached[other] if is_shorter else reached[one]
            counts[one] += len(frontiers[one])
        taken.update(*reached)
    return counts


def is_healthy(state, snake):
    return snake.health > 0 or not state.rules.health


def play(state, moves):
    """Return the next state and the seats that crashed on the way to it."""
    after, events = step(state, moves, new_food=())
    return after, {event.player for event in events if isinstance(event, Crash)}


def choices(state, seat):
    """Return the moves of a seat that do not go into a wall or its own neck, and at least one."""
    snake = state.snakes[seat]
    if not snake.alive:
        return [None]
    cells = zip(Direction, state.board.around(snake.head), strict=True)
    return [move for move, cell in cells if cell in state.board.floor and cell not in snake.body[:-1]] or [
        None
    ]


def replies(state):
    return product(*(choices(state, seat) for seat in range(1, len(state.snakes))))


def is_beaten(state, move, depth, by_points):
    """Whether the rivals, who see this move, can force a crash, a dead end or a loss in `depth` ticks."""
    for reply in replies(state):
        after, crashed = play(state, (move, *reply))
        if 0 in crashed or (by_points and after.outcome and after.outcome.winner):
            return True
        if after.outcome or after.round > state.round:
            continue
        if depth == 1:
            if not can_live_on(after):
                return True
        elif all(is_beaten(after, onward, depth - 1, by_points) for onward in choices(after, 0)):
            return True
    return False


def can_live_on(state):
    """Whether the first snake has a walk as long as itself, while every tail draws in."""
    free_at, length = free_times(state), len(state.snakes[0].body)

    def extends(walk):
        if len(walk) > length:
            return True
        onward = (cell for cell in state.board.around(walk[-1]) if cell in state.board.floor)
        return any(
            extends([*walk, cell])
            for cell in onward
            if cell not in walk and free_at.get(cell, 0) <= len(walk)
        )

    return extends([state.snakes[0].head])


def prevails(state, move, depth, crash_is_enough):
    """Whether this move wins within `depth` ticks against every reply, or else makes the rival crash."""
    for reply in replies(state):
        after, crashed = play(state, (move, *reply))
        if has_won(after) or (crash_is_enough and crashed and 0 not in crashed):
            continue
        if crashed or after.outcome or depth == 1:
            return False
        if not any(prevails(after, onward, depth - 1, crash_is_enough) for onward in choices(after, 0)):
            return False
    return True


def follow(state, paths, ticks):
    """Yield each state, with the seats that have just crashed, that comes of keeping to these paths."""
    options = [choices(state, seat) for seat in range(len(state.snakes))]
    for seat, path in paths.items():
        if path:
            options[seat] = [state.board.direction(state.snakes[seat].head, path[0])]
    for moves in product(*options):
        after, crashed = play(state, moves)
        yield after, crashed
        if ticks > 1 and not (after.outcome or crashed & paths.keys()):
            yield from follow(after, {seat: path[1:] for seat, path in paths.items()}, ticks - 1)
