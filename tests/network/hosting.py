"""A real host on loopback, without a screen, and guests for it."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.options import GameOptions
from snakebattle.network.guest import connect
from snakebattle.network.protocol import Lobby, QueuedTurns, Start, Update
from snakebattle.network.room import Room
from snakebattle.network.server import Server
from snakebattle.tui.play.guest_game import GuestGame
from snakebattle.tui.play.network_games import HostedGame


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


class Guest:
    """Follows a host as a guest's screen does, and keeps every message."""

    def __init__(self, connection):
        self.send, self.lobby = connection.send, connection.lobby
        self.messages, self.game, self.error = [], None, ""
        self.on_change = lambda: None
        self._connection = connection

    async def follow(self):
        try:
            while True:
                self.messages.append(message := await self._connection.receive())
                match message:
                    case Lobby():
                        self.lobby = message
                    case Start():
                        self.game = GuestGame(message, self.send, lambda: self.on_change())
                    case Update() | QueuedTurns() if self.game:
                        self.game.receive(message)
        except SnakeBattleError as error:
            self.error = str(error)

    def close(self):
        if self.game:
            self.game.close()


@asynccontextmanager
async def joined(invitation, name="", wants_seat=True):
    async with connect(invitation, name, wants_seat) as connection:
        guest = Guest(connection)
        following = asyncio.create_task(guest.follow())
        try:
            yield guest
        finally:
            following.cancel()
            guest.close()


class Host:
    def __init__(self, room, server, invitation, cleanup):
        self.room, self.server, self.invitation, self._cleanup = room, server, invitation, cleanup

    async def join(self, name="", wants_seat=True):
        return await self._cleanup.enter_async_context(joined(self.invitation, name, wants_seat))

    def start_game(self, speed=60):
        game = HostedGame(self.room, *self.room.next_game(), speed, False, lambda: None)
        self._cleanup.callback(game.close)
        self._cleanup.callback(self.room.stop_sharing, game.shared)
        self._cleanup.callback(asyncio.create_task(self._play(game)).cancel)
        return game

    async def _play(self, game):
        await game.run()
        game.shared.send_changes()


@asynccontextmanager
async def hosting(*entrants, **options):
    options = GameOptions(**options)
    room = Room(options.setup(entrants or ["human", "human"]), "Hal", options.seed)
    server = Server(room)
    async with AsyncExitStack() as cleanup:
        cleanup.push_async_callback(server.stop)
        yield Host(room, server, await server.start("127.0.0.1", 0), cleanup)
