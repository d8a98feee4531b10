"""Each way in which hosting or joining fails has its own message, and each limit holds."""

import asyncio
import socket
from contextlib import asynccontextmanager
from time import monotonic

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import Direction
from snakebattle.network import guest, limits, room, server
from snakebattle.network.invitation import Invitation
from snakebattle.network.protocol import Rename, Turn
from tests.network.hosting import hosting, joined, until


async def why_not(invitation, **how):
    with pytest.raises(SnakeBattleError) as raised:
        async with joined(invitation, **how):
            pass
    return str(raised.value)


def at(port):
    return Invitation("127.0.0.1", port, "code")


@asynccontextmanager
async def other_server(handler):
    app = web.Application()
    app.router.add_get("/{path:.*}", handler)
    async with TestServer(app, host="127.0.0.1") as running:
        yield at(running.port)


async def test_wrong_codes_slow_every_try_from_that_address(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0.3)
    async with hosting() as host:
        wrong, began = host.invitation._replace(code="0000-0000-0000"), monotonic()
        answers = await asyncio.gather(*(why_not(wrong) for _ in range(6)))
        assert {answer.split(".")[0] for answer in answers} == {
            "The invitation's code is wrong",
            "Too many wrong codes have come from this machine",
        }
        await host.join()
        assert monotonic() - began >= 0.6


async def test_a_full_game_can_be_watched_up_to_the_limit_of_guests(monkeypatch):
    monkeypatch.setattr(room, "MAX_GUESTS", 2)
    async with hosting() as host:
        await host.join()
        assert await why_not(host.invitation) == "The game is full. Add --watch to watch it."
        await host.join(wants_seat=False)
        assert "full, even for watching" in await why_not(host.invitation, wants_seat=False)


@pytest.mark.parametrize(("version", "words"), [(0, "newer version"), (2, "older version")])
async def test_another_version_is_told_who_should_upgrade(version, words, monkeypatch):
    monkeypatch.setattr(guest, "VERSION", version)
    async with hosting() as host:
        assert words in await why_not(host.invitation)


async def test_a_port_in_use_is_named():
    async with hosting() as host:
        second = server.Server(host.room)
        with pytest.raises(SnakeBattleError, match=f"Port {host.invitation.port} is in use"):
            await second.start("127.0.0.1", host.invitation.port)
        await second.stop()


async def test_an_address_that_does_not_answer_differs_from_one_with_no_game(monkeypatch):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        invitation = at(own.getsockname()[1])
        assert "No game is hosted at 127.0.0.1" in await why_not(invitation)
        own.listen()
        monkeypatch.setattr(guest, "ANSWER_SECONDS", 0.05)
        assert "does not answer" in await why_not(invitation)


async def test_a_guest_follows_no_redirect():
    paths = []

    async def redirect(request):
        paths.append(request.path)
        raise web.HTTPFound("/elsewhere")

    async with other_server(redirect) as invitation:
        assert "not as a snakebattle game" in await why_not(invitation)
    assert paths == ["/code/guest"]


async def test_a_web_page_cannot_use_the_terminals_socket():
    async with hosting() as host, aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(f"{host.invitation.link}/guest", origin="http://127.0.0.1:1")


async def test_a_message_past_the_size_ends_the_connection():
    async with hosting() as host:
        wordy = await host.join()
        wordy.send(Rename("n" * 1024))
        await until(lambda: wordy.error)
        assert not host.room.members


async def test_messages_past_the_rate_wait(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGES_A_SECOND", 5)
    async with hosting() as host:
        hasty = await host.join()
        for _ in range(20):
            hasty.send(Turn(Direction.UP))
        await until(lambda: len(hasty.messages) >= 4)
        await asyncio.sleep(0.05)
        assert len(hasty.messages) == 4  # the fifth message was its hello


@pytest.mark.parametrize(("limit", "value"), [("MAX_CONNECTIONS", 1), ("ADMISSION_SECONDS", 0.3)])
async def test_a_connection_that_says_nothing_is_closed_and_a_guests_is_not(limit, value, monkeypatch):
    monkeypatch.setattr(server, limit, value)
    async with hosting() as host:
        await host.join()
        reader, writer = await asyncio.open_connection("127.0.0.1", host.invitation.port)
        await until(lambda: reader.at_eof() or reader.exception())
        writer.close()
        assert len(host.room.members) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("host human", "--people"),
        ("host --people 0", "name the bots"),
        ("host mole mole mole", "4 snakes can play"),
        ("host missing.py", "no file missing.py"),
        ("join 127.0.0.1", "not an invitation"),
        ("join 127.0.0.1/code --speed 3", "Only the host"),
    ],
)
def test_the_commands_refuse_what_cannot_work(arguments, words, cli):
    status, _, errors = cli(*arguments.replace("host", "host --host 127.0.0.1").split())
    assert status == 1
    assert words in errors
