"""When each tick of a live game falls, on a clock that jumps from one deadline to the next."""

import asyncio
from selectors import SelectSelector

import pytest

from snakebattle import Board
from snakebattle.games.clock import Phase
from snakebattle.games.game import Game
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import FromPosition
from snakebattle.tui.play.live import LiveGame
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row

# A snake that starts in the top row crashes with its first move up. The other has room for 90 ticks.
BODIES = row(0, 2, 1, 0), row(4, 2, 1, 0)
CORNERED = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)]


class Clock(SelectSelector):
    def __init__(self):
        super().__init__()
        self.now = 0.0
        self.loop = asyncio.SelectorEventLoop(self)
        self.loop.time = lambda: self.now

    def select(self, timeout=None):
        self.now += timeout + 1e-6
        return []

    def run(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("snakebattle.games.clock.perf_counter", clock.loop.time)
    yield clock
    clock.loop.close()


@pytest.fixture
def start(clock):
    games = []

    def start(*entrants, speed=10, speed_up=False, bodies=BODIES, rules="battle"):
        state = position(*bodies[: len(entrants)], rules=rules, board=Board(99, 9), food=[(98, 4)])
        setup = Setup(state.board, state.rules, entrants, 1, mode=FromPosition(state))
        live = LiveGame(setup, seats_of(entrants), speed, speed_up, lambda: None, False)
        games.append(clock.loop.create_task(live.run()))
        clock.run(0)
        return live

    yield start
    for game in games:
        if not game.cancel():
            game.result()
    clock.run(0)


def ticks_after(clock, live, *waits):
    return [clock.run(seconds) or live.state.tick for seconds in waits]


def test_ticks_keep_to_the_speed_and_a_change_counts_at_once(clock, start):
    live = start("greedy", speed=1)
    assert ticks_after(clock, live, 0.99, 0.02, 0.05) == [0, 1, 1]
    live.set_speed(10)
    assert ticks_after(clock, live, 0.05, 1) == [2, 12]


@pytest.mark.parametrize(
    ("first", "speed", "late", "ticks"),
    [
        ("greedy", 20, 0.16, [4, 5]),
        ("greedy", 15, 0.16, [1, 1]),
        ("greedy", 20, 0.3, [1, 1]),
        ("human", 20, 0.16, [1, 1]),
        ("human", 20, 0.01, [1, 2]),
        ("human", 20, 0.02, [1, 1]),
    ],
)
def test_after_a_slow_frame_only_fast_bots_catch_up_and_a_small_slip_is_absorbed(
    clock, start, first, speed, late, ticks
):
    live = start(first, speed=speed)
    live.press(False, RIGHT)
    assert not live.is_behind
    clock.now += 1 / speed + late
    assert live.is_behind
    assert ticks_after(clock, live, 0.001, 0.044) == ticks


def test_a_pause_holds_the_game_and_is_followed_by_a_whole_tick(clock, start):
    live = start("greedy")
    clock.run(0.19)
    live.pause()
    assert (ticks_after(clock, live, 5), live.motion, live.is_behind) == ([1], None, False)
    live.pause(False)
    clock.run(0.09)
    live.pause(False)
    assert (live.state.tick, ticks_after(clock, live, 0.02)) == (1, [2])


@pytest.mark.parametrize(
    ("first", "presses", "ticks"), [("greedy", 1, 0), ("human", 1, 1), ("greedy", 30, 10)]
)
def test_steps_are_instant_and_a_held_key_runs_on_by_ten_at_most(clock, start, first, presses, ticks):
    live = start(first, speed=1)
    for _ in range(presses):
        live.step()
    assert (ticks_after(clock, live, 0.01, 5), live.paused, live.motion) == ([ticks] * 2, True, None)


def test_resuming_drops_the_steps_that_are_still_to_come(clock, start):
    live = start("human", speed=1)
    live.step()
    live.pause(False)
    assert ticks_after(clock, live, 0.5) == [0]


def test_the_slowest_speed_is_that_of_a_played_tick_and_a_step_counts_as_one(clock, start):
    live, slowest = start("greedy"), []
    for speeds in ([2, 10], [5], [20]):
        for speed in speeds:
            live.set_speed(speed)
        clock.run(0.25)
        slowest.append(live.slowest_speed)
    live.step()
    live.step()
    clock.run(0.01)
    assert [*slowest, live.slowest_speed] == [10, 5, 5, 1]


@pytest.mark.parametrize(("speed", "speed_up", "pace"), [(10, False, 10), (10, True, 13), (50, True, 60)])
def test_growth_adds_to_the_pace_only_if_asked_and_never_beyond_the_top(start, speed, speed_up, pace):
    live = start("human", speed=speed, speed_up=speed_up)
    live.state = live.state._replace(snakes=(live.state.snakes[0]._replace(body=((1, 1),) * 13),))
    assert live.pace == pace


@pytest.mark.parametrize(
    ("first", "stepped", "ticks"),
    [("greedy", False, [0, 0]), ("human", False, [0, 2]), ("human", True, [0, 1])],
)
def test_a_slow_bot_holds_up_bots_but_a_person_for_one_tick_at_most(
    clock, start, monkeypatch, first, stepped, ticks
):
    monkeypatch.setattr(Game, "poll_thinking", lambda game: True)
    live = start(first, "greedy")
    live.step() if stepped else live.press(False, RIGHT)
    assert ticks_after(clock, live, 0.09, 0.12) == ticks


@pytest.mark.parametrize(("first", "seconds"), [("human", 0.07), ("greedy", None)])
def test_a_bot_has_a_deadline_only_against_a_person(start, first, seconds):
    views = []

    class Bot:
        def where_go_next(self, view):
            views.append(view)
            return RIGHT

    start(first, Bot())
    assert views[0].seconds == pytest.approx(seconds)


@pytest.mark.parametrize(("second", "ticks"), [("greedy", [1, 6, 7]), ("human", [0, 0, 1])])
def test_one_person_starts_at_once_and_two_get_a_moment(clock, start, second, ticks):
    live = start("human", second)
    clock.run(3)
    for second_keys in (False, True):
        live.press(second_keys, RIGHT)
    assert ticks_after(clock, live, 0.01, 0.54, 0.1) == ticks


def test_whoever_waits_may_change_their_mind(clock, start):
    live = start("human", "human")
    for second_keys, way in ((True, DOWN), (True, UP), (False, RIGHT)):
        live.press(second_keys, way)
    clock.run(0.65)
    assert [snake.heading for snake in live.state.snakes] == [RIGHT, UP]


@pytest.mark.parametrize(("gap", "seconds"), [(0.2, 2.6), (0.4, 1.2)])
def test_mashing_holds_a_round_back_but_not_for_ever(clock, start, gap, seconds):
    live = start("human", "greedy")
    clock.run(1)
    live.press(False, UP)
    clock.run(0.001)
    crashed = clock.now
    while live.phase != Phase.RUNNING and clock.now < 9:
        clock.run(gap)
        live.press(False, DOWN)
    assert clock.now - crashed == pytest.approx(seconds, abs=0.01)


@pytest.mark.parametrize(
    ("second", "speed", "seconds", "then"),
    [("human", 40, 1, Phase.WAITING), ("greedy", 40, 0.2, Phase.RUNNING), ("greedy", 4, 1, Phase.RUNNING)],
)
def test_a_wreck_stays_for_a_second_or_among_fast_bots_for_eight_ticks(
    clock, start, second, speed, seconds, then
):
    live = start("greedy", second, speed=speed, bodies=(CORNERED, BODIES[1]))
    live.press(False, RIGHT)
    clock.run(1 / speed + seconds - 0.01)
    assert (live.phase, live.state.round, live.state.snakes[0].alive) == (Phase.WRECK, 1, False)
    clock.run(0.02)
    assert (live.phase, live.state.round, live.state.tick, live.round_began) == (then, 2, 1, 1)


def test_a_pause_holds_a_wreck_and_one_step_clears_it(clock, start):
    live = start("greedy", "greedy", bodies=(CORNERED, BODIES[1]))
    clock.run(0.15)
    live.pause()
    clock.run(9)
    assert live.phase == Phase.WRECK
    live.step()
    assert (ticks_after(clock, live, 1), live.phase, live.state.round) == ([1], Phase.RUNNING, 2)


def test_steering_starts_a_round_that_a_step_led_to(clock, start):
    live = start("human", "greedy")
    live.press(False, UP)
    for _ in range(3):
        live.step()
    clock.run(5)
    assert (live.phase, live.paused) == (Phase.WAITING, True)
    live.press(False, RIGHT)
    assert ticks_after(clock, live, 0.15) == [3]


@pytest.mark.parametrize(
    ("entrants", "cheers"),
    [(("human", "greedy"), False), (("human", "human"), True), (("greedy",) * 2, True)],
)
def test_a_game_is_at_stake_until_its_end_and_a_persons_loss_gets_no_confetti(clock, start, entrants, cheers):
    doomed = [(1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 2), (0, 3)]
    live, stakes = start(*entrants, bodies=(doomed, BODIES[1]), rules="sudden-death"), []
    for second_keys, way in ((False, LEFT), (True, RIGHT)):
        live.press(second_keys, way)
    for tick in range(3):
        while live.state.tick < tick and clock.now < 9:
            clock.run(0.05)
        stakes.append(live.is_at_stake)
    assert (live.phase, live.motion.shows_victory) == (Phase.OVER, cheers)
    assert stakes == [False, "human" in entrants, False]
