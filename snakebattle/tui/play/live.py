"""The game on screen: a game in real time that is also recorded, and can be rewound and animated."""

from collections import Counter
from collections.abc import Callable, Sequence

from snakebattle.core.geometry import Direction
from snakebattle.core.state import Crash, Meal
from snakebattle.games.clock import WRECK_SECONDS, Phase, RealTimeGame
from snakebattle.games.game import PlayedTick
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import new_automatic_path
from snakebattle.tui.painting.motion import Motion

REWIND_TICKS = 5000
_VICTORY_SECONDS = 1.6


class LiveGame(RealTimeGame):
    """Keeps the latest ticks in `replay` and, if it is `recorded`, the whole game in a file."""

    def __init__(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        speed: int,
        speed_up: bool,
        on_change: Callable[[], object],
        recorded: bool = True,
    ) -> None:
        super().__init__(setup, speed, speed_up, on_change)
        self.replay = Replay(self.state, seats, window=REWIND_TICKS)
        self.recorder = Recorder(new_automatic_path() if recorded else None, self.state, seats)
        self.tally: Counter[tuple[type, int]] = Counter()
        """How many meals and crashes there have been, by the event's type and the seat."""

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving now would cost a person a game."""
        return bool(self.people) and self.phase != Phase.OVER and self.state.tick > self.replay.first.tick

    @property
    def motion(self) -> Motion | None:
        """The animation that leads to the present position, or None if the picture is at rest."""
        if self.changed_at is None:
            return None
        if self.state.outcome:
            cheers = not self.people or self.state.outcome.winner in self.people
            return Motion(self.changed_at, _VICTORY_SECONDS, shows_victory=cheers)
        if self.phase == Phase.WRECK:
            return Motion(self.changed_at, WRECK_SECONDS)
        return Motion(self.changed_at, 1 / self.pace, self.previous_state)

    def press(self, second_keys: bool, direction: Direction) -> None:
        """Steer with one of the two sets of keys. One person may use either, and two have one each."""
        if self.people:
            seats = list(self.people)
            self.steer(seats[-1] if second_keys else seats[0], direction)

    def record(self, played: PlayedTick) -> None:
        self.replay.append(played.state, played.events, self.recorder.record(played))
        for event in played.events:
            if isinstance(event, Meal | Crash):
                self.tally[type(event), event.player] += 1

    def close(self) -> None:
        super().close()
        self.recorder.close()
