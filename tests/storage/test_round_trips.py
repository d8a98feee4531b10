"""No field of a State or a Decision is lost between processes, or in a replay."""

from snakebattle import Decision, Direction, View, load_map, new_game, step
from snakebattle.games.game import PlayedTick
from snakebattle.games.seats import Seat
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay_reader import read_replay
from tests.outside import replies, write

OPENING = new_game(load_map("lab"), snakes=1, seed=7)
STATE = OPENING._replace(tick=9, round=2, last_meal=5, hazards=((3, 3),), gold=OPENING.food[0])
DECISION = Decision(
    Direction.DOWN,
    scores={"s": 3, "a": 0.5},
    path=[View(STATE).beside("s")],
    reason="why not",
    higher_is_better=True,
    rival_path=[(1, 1)],
    parts={"s": {"food": 4.0, "risk": -1.0}},
    bounds=["a"],
    depth=4,
    nodes=321,
)


def defaults(example):
    return [name for name, default in example._field_defaults.items() if getattr(example, name) == default]


def test_the_examples_give_every_field_a_value_of_its_own():
    assert defaults(STATE) == ["outcome"] and defaults(DECISION) == []


def test_a_state_reaches_a_file_and_its_decision_comes_back(tmp_path):
    text = f"""
    from snakebattle import Decision

    def where_go_next(view):
        assert repr(view.state[1:]) == {repr(STATE[1:])!r}
        return Decision("s", *{DECISION[1:]})
    """
    for reply in replies(write(tmp_path, "my.py", text), 2, View(STATE)):
        assert (reply.fault, reply.decision) == ("", DECISION)


def test_both_come_back_from_a_replay(tmp_path):
    recorder = Recorder(tmp_path / "game.jsonl", STATE, [Seat("my", "outside")])
    recorder.record(PlayedTick([DECISION], [], step(STATE, [DECISION.move])[0]))
    recorder.close()
    replay = read_replay(recorder.path)
    assert replay.first[1:] == STATE[1:]
    assert replay.decisions_at(replay.first) == [
        DECISION._replace(rival_path=((1, 1),), bounds=(Direction.LEFT,))
    ]
