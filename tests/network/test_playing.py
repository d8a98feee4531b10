"""A host and its guests play over real sockets."""

import asyncio

import pytest
from msgspec import json
from msgspec.structs import replace

from snakebattle.bots.interface import Decision
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import Direction
from snakebattle.core.step import step
from snakebattle.games.clock import Phase
from snakebattle.games.game import PlayedTick
from snakebattle.network import member
from snakebattle.network.protocol import Clock, Occupant, QueuedTurns, Ready, Rename, Start, Turn, Update
from snakebattle.storage.replay_format import StoredTick
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.play.guest_game import GuestGame
from tests.network.hosting import hosting, joined, until

OPEN_BOARD = {"map": "20x20", "wrap": True}


async def start_paused(host, *guests):
    """Return the host's game, in a round that has begun and moves only by `step`."""
    game = host.start_game()
    game.pause()
    game.step()
    await until(lambda: all(guest.game and guest.game.state.tick == 1 for guest in guests))
    return game


async def test_guests_and_a_latecomer_keep_the_same_replay_as_the_host():
    async with hosting("greedy", "classic", map="6x6", rules="sudden-death", max_ticks=8) as host:
        early = await host.join()
        game = await start_paused(host, early)
        late = await host.join()
        game.pause(False)
        await until(lambda: late.game and early.game.phase == late.game.phase == Phase.OVER)
    files = [each.recorder.path for each in (game, early.game, late.game)]
    assert len(set(files)) == 3
    assert len({file.read_bytes() for file in files}) == 1
    assert read_replay(files[1]).last == game.state


@pytest.mark.parametrize("seed", [None, 918273])
async def test_the_seed_comes_only_with_the_last_tick(seed):
    async with hosting("greedy", "greedy", map="random", seed=seed, max_ticks=5) as host:
        guest = await host.join()
        game = host.start_game()
        await until(lambda: guest.game and guest.game.phase == Phase.OVER)
    secret = game.state.seed
    assert secret == seed if seed else secret > 10**6
    [telling] = [each for each in (guest.lobby, *guest.messages) if b"%d" % secret in json.encode(each)]
    assert json.decode(telling.ticks[-1])["outcome"]


async def test_a_round_waits_for_everyone_and_two_quick_turns_both_happen():
    async with hosting(**OPEN_BOARD) as host:
        guest = await host.join("Ann")
        game = host.start_game()
        await until(lambda: guest.game)
        game.press(False, Direction.UP)
        assert game.phase == Phase.WAITING
        heading = game.state.snakes[1].heading
        guest.game.press(False, heading)
        await until(lambda: guest.game.phase == Phase.RUNNING)
        game.pause()
        guest.game.press(False, Direction.UP)
        assert guest.game.people[1].next_turn == Direction.UP  # before the host has heard of it
        guest.game.press(False, heading.opposite)
        await until(lambda: len(game.people[1].queued_turns) == 2)
        shown = []
        for tick in (1, 2):
            game.step()
            await until(lambda tick=tick: guest.game.state.tick == tick)
            shown.append((guest.game.state.snakes[1].heading, guest.game.people[1].next_turn))
        assert shown == [(Direction.UP, heading.opposite), (heading.opposite, None)]


async def test_a_distant_guest_sees_the_next_tick_early_but_keeps_only_the_real_one():
    async with hosting(**OPEN_BOARD) as host:
        guest = await host.join()
        host.start_game()
        await until(lambda: guest.game)
        start = next(each for each in guest.messages if isinstance(each, Start))
    running = Clock(Phase.RUNNING, paused=False, pace=60, ready=frozenset(), absent=frozenset())
    game = GuestGame(replace(start, clock=running), print, lambda: None)

    def play(*moves):
        before, decisions = game.replay.last, [Decision(move) for move in moves]
        after, events = step(before, moves)
        game.receive(Update([json.encode(StoredTick.of(before, PlayedTick(decisions, events, after)))]))

    straight = [snake.heading for snake in game.state.snakes]
    play(*straight)
    game.press(False, Direction.UP)
    await asyncio.sleep(0.03)
    assert game.state.tick == 1  # no round trip is known yet
    game.receive(QueuedTurns([]))
    play(*straight)
    game.press(False, Direction.UP)
    await until(lambda: game.state.tick == 3)
    assert (game.replay.last.tick, game.state.snakes[1].heading) == (2, Direction.UP)
    play(Direction.DOWN, Direction.UP)
    assert game.state is game.replay.last
    game.close()


async def test_a_watcher_sees_what_the_bots_intend_and_steers_nothing():
    async with hosting("human", "greedy", **OPEN_BOARD) as host:
        watcher = await host.join(wants_seat=False)
        game = host.start_game()
        watcher.send(Turn(Direction.UP))
        await until(lambda: QueuedTurns([]) in watcher.messages)
        assert (game.phase, game.ready) == (Phase.WAITING, set())
        assert watcher.game.decisions[1].scores == game.decisions[1].scores


async def test_a_bot_keeps_the_seat_of_a_guest_until_they_are_back_and_steer():
    async with hosting(**OPEN_BOARD) as host:
        watcher = await host.join(wants_seat=False)
        async with joined(host.invitation, "Ann") as ann:
            game = await start_paused(host, ann, watcher)
        await until(lambda: watcher.game.absent == {1})
        game.step()
        await until(lambda: watcher.game.state.tick == 2)
        assert game.replay.decisions_at(game.replay.state_at(1))[1].reason

        with pytest.raises(SnakeBattleError, match="The game is full"):
            await host.join("Bob")
        ann = await host.join("Ann")
        await until(lambda: ann.game and ann.game.state.tick == 2)
        assert (ann.game.own_seats, ann.game.absent) == ([1], {1})
        ann.game.press(False, Direction.UP)
        await until(lambda: not watcher.game.absent)
        assert list(game.people) == [0, 1]


async def test_a_round_does_not_wait_for_a_guest_who_has_gone():
    async with hosting(**OPEN_BOARD) as host:
        async with joined(host.invitation):
            game = host.start_game()
            game.press(False, Direction.UP)
        await until(lambda: game.state.tick)


async def test_the_lobby_shows_plain_names_and_a_bot_fills_an_open_seat():
    async with hosting("human", "human", "human", "mole") as host:
        guest = await host.join("You")
        assert guest.lobby.seats[guest.lobby.your_seat].name == "Guest 1"
        guest.send(Rename("\x1b[2J[b]" + "n" * 99))
        guest.send(Ready())
        await until(lambda: guest.lobby.seats[1].occupant == Occupant.READY_GUEST)
        setup, seats = host.room.next_game()
    assert seats == [("Hal", "human"), ("[2J[b]nnnnnnnn…", "human"), ("greedy", "greedy"), ("mole", "mole")]
    assert setup.mode.record_entry(setup.opening(), [], 8) is None


async def test_the_next_game_has_the_same_people_and_none_of_the_last_ones_ticks():
    async with hosting() as host:
        guest = await host.join("Ann")
        earlier = await start_paused(host, guest)
        host.start_game()
        earlier.step()
        await until(lambda: earlier.state.tick == 2)
        guest.send(Turn(Direction.UP))
        await until(lambda: isinstance(guest.messages[-1], QueuedTurns))
        assert (guest.game.state.tick, guest.game.ready) == (0, {1})
    starts = [each for each in guest.messages if isinstance(each, Start)]
    assert [(start.your_seat, start.header.players[1].name) for start in starts] == [(1, "Ann")] * 2


async def test_a_guest_who_falls_far_behind_is_dropped(monkeypatch):
    monkeypatch.setattr(member, "MAX_UNSENT_MESSAGES", 5)
    async with hosting() as host:
        guest = await host.join()
        for _ in range(6):
            member.send_to_all(host.room.members, Update())
        await until(lambda: guest.error and not host.room.members)
        assert guest.error == "The connection to the host was lost."


async def test_guests_are_told_when_the_host_leaves():
    async with hosting() as host:
        guests = [await host.join(wants_seat=False) for _ in range(2)]
        await host.server.stop()
        await until(lambda: all(guest.error for guest in guests))
        assert [guest.error for guest in guests] == ["The host has left."] * 2
