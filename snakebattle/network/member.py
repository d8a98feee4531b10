"""A guest as the host knows them."""

import asyncio
from collections.abc import Callable, Iterable

from msgspec import json

from snakebattle.network.protocol import Message

MAX_UNSENT_MESSAGES = 2000


class Member:
    """One connected guest, and the messages that wait to be sent to them."""

    def __init__(self, hang_up: Callable[[], object]) -> None:
        """`hang_up` must end the connection at once, without waiting for the guest."""
        self.name = ""
        self.joined_as = ""
        """The name in their `Hello`, by which they are known again if they drop out and come back."""
        self.is_ready = False
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue(MAX_UNSENT_MESSAGES)
        self._hang_up = hang_up

    def send(self, message: Message) -> None:
        """Queue a message. This never waits, so a slow guest cannot hold up the game."""
        self.send_encoded(json.encode(message))

    def send_encoded(self, data: bytes) -> None:
        """Queue a message that is already JSON, or hang up on a guest who has fallen too far behind."""
        try:
            self.outbox.put_nowait(data)
        except asyncio.QueueFull:
            self._hang_up()


def send_to_all(members: Iterable[Member], message: Message) -> None:
    """Queue the same message for each member. It is encoded only once."""
    data = json.encode(message)
    for member in members:
        member.send_encoded(data)
