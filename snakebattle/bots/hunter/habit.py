"""Many rivals have one habit: they take a shortest way to food, and step aside from a head-on.

Against such a rival it pays to lay traps that a careful one would walk round. The search still tries
every reply, so a wrong guess may cost hunter a food, but it hides no crash from it.
"""

from snakebattle.bots.hunter.bitboard import split_cells
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.position import Position
from snakebattle.bots.hunter.sealed import ticks_until_crash

_MOVES_REMEMBERED = 40
_PREDICTABLE_SHARE = 0.85
_SHARE_AT_FIRST = 0.8
"""From here, a rival with the habit is found out in about 15 moves."""


class Habit:
    """Says what a rival with the habit would do, in the positions of one search."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        self._rings = {
            food: duel.grid.rings_round(food, duel.floor, duel.max_flood_steps)
            for food in (duel.ordinary_food, duel.gold)
        }

    def expected_replies(self, position: Position) -> int:
        """Return the cells that the rival's head would go to next. There are none if it is trapped."""
        calm = _calm_replies(self._duel, position)
        return (calm & self._towards_food(position)) or calm or _open_replies(self._duel, position)

    def _towards_food(self, position: Position) -> int:
        """Return the cells that are a step nearer than the rival's head to food that it can reach in time."""
        cells = 0
        for food, rings in self._rings.items():
            steps = next((steps for steps, ring in enumerate(rings) if ring & position.rival.head), 0)
            is_there_in_time = (food & position.food & self._duel.food_at_ply[position.ply + steps]) == food
            if steps and is_there_in_time:
                cells |= rings[steps - 1]
        return cells


class HabitWatcher:
    """Counts, through one game, how often the rival does what the habit predicts."""

    def __init__(self) -> None:
        self.share = _SHARE_AT_FIRST
        """The share of the rival's choices that were predicted. The latest ones count for most."""
        self._expected = 0
        self._expected_when = (0, 0)
        """The round and the tick at which the rival's head should be on one of those cells."""

    @property
    def is_predictable(self) -> bool:
        """Whether the rival has kept to the habit for long enough to count on it."""
        return self.share >= _PREDICTABLE_SHARE

    def watch(self, duel: Duel) -> None:
        """Compare the rival's last move with what was predicted, and predict its next."""
        state, start = duel.view.state, duel.start
        if self._expected and self._expected_when == (state.round, state.tick):
            was_predicted = bool(start.rival.head & self._expected)
            self.share += (was_predicted - self.share) / _MOVES_REMEMBERED
        expected = Habit(duel).expected_replies(start)
        # A move shows nothing if the habit allows every one that is open.
        self._expected = 0 if expected == _open_replies(duel, start) else expected
        self._expected_when = state.round, state.tick + 1


def could_dodge(duel: Duel, crash: Position) -> bool:
    """Return whether this is a head-on that the rival could have left, by a move that has a way out."""
    before = crash.previous
    if before is None or crash.me.head != crash.rival.head:
        return False
    for reply in split_cells(_calm_replies(duel, before)):
        after = duel.tick(before, crash.me.head, reply)
        if after.rival_alive and ticks_until_crash(duel, after, after.rival) is None:
            return True
    return False


def _open_replies(duel: Duel, position: Position) -> int:
    """Return the cells beside the rival's head that are free, or that a tail is about to leave."""
    return duel.grid.neighbours(position.rival.head) & position.passable()


def _calm_replies(duel: Duel, position: Position) -> int:
    """Return the rival's open cells on which a head-on cannot kill it."""
    replies = _open_replies(duel, position)
    if len(position.me.trail) < len(position.rival.trail):
        return replies
    return replies & ~duel.grid.neighbours(position.me.head)
