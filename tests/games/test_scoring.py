"""Who scored what, and who led, worked out from events."""

from snakebattle import load_map, new_game
from snakebattle.core.state import Cause, Crash, Meal, NewRound
from snakebattle.games.scoring import gains, lead_changes, scores_by_tick

FIRST = new_game(load_map("crossroads"), 3)


def test_a_crash_pays_those_who_outlive_its_tick():
    def crash(tick, seat):
        return Crash(tick, seat, (0, 0), Cause.WALL)

    events = [Meal(1, 2, (1, 1)), crash(2, 0), crash(5, 1), crash(5, 2), NewRound(5, FIRST), crash(9, 1)]
    so_far = list(gains(FIRST, events))
    assert [(gain.seats, gain.points) for gain in so_far] == [((2,), 1), ((1, 2), 3), ((0, 2), 3)]
    assert scores_by_tick(FIRST, so_far)[9] == (3, 3, 7)


def test_a_leader_that_is_caught_and_pulls_ahead_again_has_kept_the_lead():
    meals = [Meal(tick, seat, (1, 1)) for tick, seat in enumerate([0, 1, 0, 1, 1], 1)]
    assert lead_changes(FIRST, gains(FIRST, meals)) == {1: 0, 5: 1}
