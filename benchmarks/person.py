"""A model of a person at the keys. It is a model: no person's games went into it.

It takes short routes with few turns, keeps out of dead ends and away from a rival's head, and sets no traps.
"""

from collections import deque
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from snakebattle import Decision
from snakebattle.core.geometry import DIRECTIONS, manhattan


class Skill(NamedTuple):
    """How quickly a model sees and turns."""

    food_lag: int
    """It sees new food this many ticks late."""
    rival_lag: int
    """It sees the rivals as they were this many ticks ago."""
    late_turns: float
    """The share of its turns that come a tick late."""


SKILLS = {
    "novice": Skill(4, 3, 0.20),
    "casual": Skill(3, 2, 0.10),
    "good": Skill(2, 2, 0.03),
    "flawless": Skill(0, 0, 0.0),
}


class Person:
    """A bot that plays as a person of the given skill might, seeing late and sometimes turning late."""

    def __init__(self, skill, random):
        self._skill, self._random = skill, random
        self._recent_views = deque(maxlen=skill.rival_lag + 1)
        self._was_late = False

    def where_go_next(self, view):
        """Return the move that it wants or, if its turn comes late, straight on. It is never late twice."""
        move, heading = self._choose(view), view.me.heading
        is_late = move != heading and not self._was_late and self._random.random() < self._skill.late_turns
        self._was_late = is_late
        return Decision(heading if is_late else move)

    def _choose(self, view):
        """Return the move with the fewest drawbacks that is no dead end, or else the one with most space."""
        board, me = view.board, view.me
        rivals, lag = self._rivals_as_seen(view)
        taken = {cell for snake in (me, *rivals) for cell in snake.body}
        steps = self._steps_to_food(view)

        def drawbacks(move):
            """Return what speaks against a move, the weightiest first, as a key to sort by."""
            cell = view.beside(move)
            # The older its sight of a rival, the further that head may have come.
            too_near = sum(max(0, 2 + lag - manhattan(cell, rival.head)) for rival in rivals)
            ahead = board.neighbour(cell, move)
            must_turn_next = ahead not in board.floor or ahead in taken
            return too_near, steps.get(cell, 0), must_turn_next, move != me.heading, self._random.random()

        open_moves = [
            move
            for move, cell in zip(DIRECTIONS, board.around(me.head), strict=True)
            if cell in board.floor and cell not in taken
        ]
        best, most_reachable = me.heading, 0
        for move in sorted(open_moves, key=drawbacks):
            reachable = _count_reachable(board, view.beside(move), taken, len(me.body))
            if reachable >= len(me.body):
                return move
            if reachable > most_reachable:
                best, most_reachable = move, reachable
        return best

    def _rivals_as_seen(self, view):
        """Return the rivals as they were a moment ago, and how many ticks ago that was."""
        if self._recent_views and self._recent_views[-1].state.round != view.state.round:
            self._recent_views.clear()
        self._recent_views.append(view)
        return self._recent_views[0].rivals, len(self._recent_views) - 1

    def _steps_to_food(self, view):
        """Return the steps round the walls from each cell to the nearest food that it has seen."""
        state = view.state
        seen = [
            cell
            for cell, since in zip(state.food, state.food_since, strict=True)
            if since == 0 or state.tick - since >= self._skill.food_lag
        ]
        steps_by_food = [_steps_to(view.board, cell) for cell in seen]
        return min(steps_by_food, key=lambda steps: steps[view.head], default={})


def with_first_player(player, setup):
    """Return the game with a fresh model of this skill, or the bot of this name, in the first seat."""
    if player in SKILLS:
        player = Person(SKILLS[player], Random(f"{setup.seed}/person/{setup.rotation}"))
    return replace(setup, entrants=(player, *setup.entrants[1:]))


@lru_cache(maxsize=1024)
def _steps_to(board, cell):
    return board.distances([cell])


def _count_reachable(board, first, taken, enough):
    """Return how many free cells can be reached from `first`. The count stops once there are enough."""
    found, queue = {first}, [first]
    for cell in queue:
        if len(found) >= enough:
            break
        for near in board.around(cell):
            if near not in found and near in board.floor and near not in taken:
                found.add(near)
                queue.append(near)
    return len(found)
