"""A game over the network, and the host's side of one. A guest's side is in `guest_game.py`."""

from collections.abc import Callable, Collection, Sequence

from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.network.room import HOST_SEAT, Room
from snakebattle.tui.play.live import LiveGame


class NetworkGame(LiveGame):
    """A live game in which at most one of the people sits at this keyboard."""

    absent: Collection[int]
    """The seats of guests who dropped out, which a bot plays until they steer again."""
    interruption = ""
    """Why the game will never reach its end, or "" if it may."""


class HostedGame(NetworkGame):
    """The one real game, which the room's members are sent as it changes."""

    def __init__(
        self,
        room: Room,
        setup: Setup,
        seats: Sequence[Seat],
        speed: int,
        speed_up: bool,
        on_change: Callable[[], object],
    ) -> None:
        """`setup` and `seats` must be what `room.next_game` has just returned."""

        def send_and_draw() -> None:
            self.shared.send_changes()
            on_change()

        super().__init__(setup, seats, speed, speed_up, send_and_draw)
        self.own_seats = [HOST_SEAT] if self.people else []
        self.shared = room.share(self, self.replay)
        self.shared.on_change = on_change
        self.absent = self.shared.absent
