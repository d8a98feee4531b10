"""How a person's key presses become the snake's turns."""

import pytest

from snakebattle import Direction, View, step
from snakebattle.players.keyboard import KeyboardPlayer
from tests.positions import position, row


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("wa", "waa"),  # two turns in one tick both happen
        ("a", "ddd"),  # reversing is ignored
        ("ws", "www"),  # and so is reversing a turn that is still queued
        ("ddddddw", "www"),  # a held key fills no queue
        ("wwwwwwa", "waa"),
        ("wasdwasd", "waa"),  # mashing queues two turns at most
    ],
)
def test_keys_pressed_within_one_tick(keys, moves):
    player, made = KeyboardPlayer(), ""
    state = position(row(6, 4, 3, 2))
    player.ask(View(state))
    for key in keys:
        player.steer(Direction(key))
    for _ in moves:
        made += player.answer().decision.move
        state, _ = step(state, [Direction(made[-1])])
        player.ask(View(state))
    assert made == moves


def test_turns_do_not_carry_into_the_next_round():
    state, player = position(row(6, 4, 3, 2)), KeyboardPlayer()
    player.ask(View(state))
    player.steer(Direction.UP)
    player.ask(View(state._replace(round=2)))
    assert player.answer().decision.move == Direction.RIGHT


@pytest.mark.parametrize(
    ("body", "heading", "key", "move"),
    [
        (((4, 4), (4, 4), (4, 4)), "w", "s", "s"),  # a stacked snake has no neck yet
        (((4, 4), (4, 5), (4, 6)), "d", "s", "d"),  # the neck is not always behind
        (((4, 4),), "d", "a", "d"),  # and a lone head does not reverse
    ],
)
def test_the_way_back_is_barred_unless_the_snake_is_stacked(body, heading, key, move):
    state, player = position(row(6, 4, 3, 2)), KeyboardPlayer()
    player.ask(
        View(state._replace(snakes=(state.snakes[0]._replace(body=body, heading=Direction(heading)),)))
    )
    player.steer(Direction(key))
    assert player.answer().decision.move == move


def test_the_next_turn_is_the_first_in_the_queue_and_a_key_before_the_game_is_none():
    player = KeyboardPlayer()
    player.steer(Direction.DOWN)
    player.ask(View(position(row(6, 4, 3, 2))))
    assert player.next_turn is None
    for key in "wa":
        player.steer(Direction(key))
    assert player.next_turn == Direction.UP
    player.forget_turns()
    assert player.answer().decision.move == Direction.RIGHT
