"""Moving about in a replay, with no app."""

import pytest

from snakebattle.core.state import Cause, Crash, End, NewRound, Outcome
from snakebattle.games.seats import Seat
from snakebattle.storage.replay import Replay
from snakebattle.tui.play.playhead import Playhead
from tests.positions import position, row

FIRST, LAST = 10, 20
# The seats that crash, by tick. Each crash ends a round.
CRASHES = {12: [0], 15: [1, 2], 18: [1]}


def replay_of(crashes=CRASHES, person=None, winner=None):
    state = position(row(0, 1, 0), row(2, 1, 0), row(4, 1, 0))._replace(tick=FIRST)
    replay = Replay(state, [Seat("", "human" if seat == person else "greedy") for seat in range(3)])
    for tick in range(FIRST + 1, LAST + 1):
        state = state._replace(tick=tick)
        if events := [Crash(tick, seat, (0, 0), Cause.WALL) for seat in crashes.get(tick, ())]:
            events.append(NewRound(tick, state))
            state = state._replace(round=state.round + 1)
        outcome = Outcome(End.TARGET, winner) if tick == LAST and winner is not None else None
        replay.append(state._replace(outcome=outcome), events)
    return replay


@pytest.mark.parametrize(
    ("tick", "wreck", "move", "place"),
    [
        (0, True, "previous", (FIRST, False, 1)),
        (99, True, "next", (LAST, False, 4)),
        (11, False, "next", (12, True, 1)),
        (12, True, "next", (12, False, 2)),
        (12, False, "next", (13, False, 2)),
        (13, True, "previous", (12, False, 2)),
        (12, False, "previous", (12, True, 1)),
        (12, True, "previous", (11, False, 1)),
        (12, True, "next_crash", (15, True, 2)),
        (12, False, "next_crash", (15, True, 2)),
        (18, True, "next_crash", (LAST, False, 4)),
        (18, True, "previous_crash", (15, True, 2)),
        (18, False, "previous_crash", (18, True, 3)),
        (12, True, "previous_crash", (FIRST, False, 1)),
    ],
)
def test_a_rounds_last_tick_has_its_wreck_and_then_the_fresh_start(tick, wreck, move, place):
    after = getattr(Playhead(replay_of(), tick, wreck), move)()
    assert (after.tick, after.at_wreck, after.position.state.round) == place


def test_a_wreck_on_the_last_tick_is_not_yet_the_end():
    wreck = Playhead(replay_of({LAST: [0]}), LAST)
    assert (wreck.at_end, wreck.next().at_end, wreck.next().next().at_end) == (False, True, True)


@pytest.mark.parametrize(
    ("tick", "wreck", "who", "crash"),
    [
        (FIRST, True, {"person": 2}, (12, 0)),
        (12, True, {}, (12, 0)),
        (12, False, {}, (15, 1)),
        (13, True, {"person": 2}, (15, 2)),
        (13, True, {"winner": 1}, (15, 2)),
        (19, True, {}, (18, 1)),
        (LAST, True, {"winner": 0}, (18, 1)),
        (LAST, True, {"winner": 1}, (15, 2)),
        (LAST, True, {"person": 0, "winner": 0}, (12, 0)),
        (LAST, True, {"person": 1}, (18, 1)),
    ],
)
def test_the_crash_in_question_is_the_next_or_the_last_of_the_person_or_the_loser(tick, wreck, who, crash):
    found = Playhead(replay_of(**who), tick, wreck).crash_in_question()
    assert (found.tick, found.player) == crash


def test_at_the_end_a_bots_last_crash_does_not_hide_the_persons():
    end = Playhead(replay_of({12: [0], LAST: [1]}, person=0), LAST, wreck=False)
    end.replay.events.pop()  # The crash ends the game, and so no round.
    assert end.at(LAST).crash_in_question().player == 0
