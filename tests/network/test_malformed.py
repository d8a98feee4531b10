"""Seeded, malformed messages at both ends. Each is either harmless or ends the connection cleanly."""

import json
from random import Random

import aiohttp
import msgspec
from aiohttp import web

from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.network.protocol import VERSION, Hello, HostMessage, Ready, Rename, Start, Turn, Update
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.play.guest_game import GuestGame
from snakebattle.tui.screens.joining import GuestLobbyScreen
from tests import driving
from tests.network.hosting import hosting, until
from tests.network.test_faults import other_server

ODD_VALUES = [None, True, -1, 0, 3, 99, 2**70, 1e308, "", "w", "\x1b[2J[/x]", "x" * 2000, [], [[-5, 999]], {}]


def places(value):
    """Yield each container inside a decoded message with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def damaged(message, random):
    data = msgspec.json.encode(message)
    if random.random() < 0.15:
        return random.choice([data[: random.randrange(len(data))], random.randbytes(20), b"[" * 1000])
    decoded = json.loads(data)
    container, key = random.choice(list(places(decoded)))
    if random.random() < 0.2:
        del container[key]
    else:
        container[key] = random.choice(ODD_VALUES)
    return json.dumps(decoded).encode()


async def messages_of_a_game():
    async with hosting("greedy", "classic", map="6x6", seed=1, max_ticks=4) as host:
        guest = await host.join()
        host.start_game()
        await until(lambda: guest.game and guest.game.phase == Phase.OVER)
    return guest.lobby, [each for each in guest.messages if isinstance(each, Start | Update)]


async def test_the_host_plays_on_whatever_a_guest_sends(caplog):
    random = Random(1)
    hello = Hello(VERSION, "Eve", wants_seat=True)
    others = [Turn(Direction.UP), Rename("Eve"), Ready(), hello, Update(seed=1)]
    async with hosting("human", "human", "human") as host, aiohttp.ClientSession() as session:
        honest = await host.join("Ann")
        game = host.start_game()
        close_codes = set()
        for _ in range(80):
            async with session.ws_connect(f"{host.invitation.link}/guest") as socket:
                if random.random() < 0.7:
                    await socket.send_bytes(msgspec.json.encode(hello))
                await socket.send_bytes(damaged(random.choice(others), random))
                await socket.send_bytes(b"the end")
                async for _ in socket:
                    pass
                close_codes.add(socket.close_code)
        assert aiohttp.WSCloseCode.POLICY_VIOLATION in close_codes
        assert (game.paused, game.speed, game.ready) == (False, 60, set())
        game.step()
        await until(lambda: honest.game.state.tick == 1 and len(host.room.members) == 1)
    assert not caplog.records


async def test_a_guest_refuses_what_a_replay_could_not_hold():
    random, refused = Random(1), 0
    _, messages = await messages_of_a_game()
    for _ in range(300):
        sent = [msgspec.json.encode(each) for each in messages]
        index = random.randrange(len(sent))
        sent[index] = damaged(messages[index], random)
        game = None
        try:
            start, *updates = (msgspec.json.decode(each, type=HostMessage) for each in sent)
            game = GuestGame(start, print, lambda: None)
            for update in updates:
                game.receive(update)
        except (ValueError, RecursionError):
            refused += 1
        if game and game.recorder.path:
            game.close()
            assert read_replay(game.recorder.path).last.snakes == game.replay.last.snakes
    assert 150 < refused < 300


async def test_a_guests_screen_says_that_the_host_makes_no_sense():
    lobby, messages = await messages_of_a_game()
    lobby.map = lobby.rules = lobby.seats[0].name = messages[0].header.players[0].name = "\x1b[2J[/x]"

    async def play_badly(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        for message in (lobby, *messages[:3], messages[2]):
            await socket.send_bytes(msgspec.json.encode(message))
        async for _ in socket:
            pass
        return socket

    async with (
        other_server(play_badly) as invitation,
        driving.running(screen=lambda: GuestLobbyScreen(invitation)) as pilot,
    ):
        await driving.until(pilot, "makes no sense")
        await driving.until(pilot, "[2J[/x]")
        assert "\x1b" not in driving.text(pilot)
