"""The game on screen: a game in real time that is also recorded, and can be rewound and animated."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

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
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play import slow_motion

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
        self.own_seats = list(self.people)
        """The seats that this keyboard steers. In a game over the network, other people have the rest."""
        self.replay = Replay(self.state, seats, window=REWIND_TICKS)
        self.recorder = Recorder(new_automatic_path() if recorded else None, self.state, seats)
        self.meals: Counter[int] = Counter()
        """How many foods each seat has eaten."""
        self.crashes: Counter[int] = Counter()
        """How many times each seat has crashed."""
        self.repeats_traps = False
        """Whether a trap between bots is shown again in slow motion. It never is in a person's game."""
        self.slow_position: ShownPosition | None = None
        """The position to show in place of `state`, while a trap is being shown again."""
        self._slow_glide: Motion | None = None
        self._skipped_slow_motion = asyncio.Event()

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving now would cost a person a game."""
        return bool(self.people) and self.phase != Phase.OVER and self.state.tick > self.replay.first.tick

    @property
    def motion(self) -> Motion | None:
        """The animation that leads to the position on screen, or None if the picture is at rest."""
        if self.slow_position:
            return self._slow_glide
        if self.changed_at is None:
            return None
        if self.state.outcome:
            cheers = not self.own_seats or self.state.outcome.winner in self.own_seats
            return Motion(self.changed_at, _VICTORY_SECONDS, shows_victory=cheers)
        if self.phase == Phase.WRECK:
            return Motion(self.changed_at, WRECK_SECONDS)
        if self.is_skipping:
            return None
        return Motion(self.changed_at, 1 / self.pace, self.previous_state)

    def press(self, second_keys: bool, direction: Direction) -> None:
        """Steer with one of the two sets of keys. One person may use either, and two have one each."""
        if self.own_seats:
            self.steer(self.own_seats[-1 if second_keys else 0], direction)

    def skip_slow_motion(self) -> None:
        """Go straight on with the game, if a trap is being shown again."""
        self._skipped_slow_motion.set()

    def record(self, played: PlayedTick) -> None:
        """Add the tick to the replay and its file, and count its meals and crashes."""
        self.replay.append(played.state, played.events, self.recorder.record(played))
        for event in played.events:
            if isinstance(event, Meal):
                self.meals[event.player] += 1
            elif isinstance(event, Crash):
                self.crashes[event.player] += 1

    async def before_showing(self, played: PlayedTick) -> None:
        """Show a trap again in slow motion, if this tick sprang one.

        That needs `repeats_traps`, and an unpaused game of bots that runs faster than the slow motion.
        """
        if not self.repeats_traps or self.people or self.paused or self.speed <= slow_motion.TICKS_A_SECOND:
            return
        self._skipped_slow_motion.clear()
        for frame in slow_motion.slow_motion_frames(self.replay, played.events):
            self.slow_position = frame.position
            self._slow_glide = Motion(perf_counter(), frame.seconds, frame.glides_from)
            self._on_change()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipped_slow_motion.wait(), frame.seconds)
                break
        self.slow_position = None

    def close(self) -> None:
        """End the bots' processes, and finish the replay's file."""
        super().close()
        self.recorder.close()
