"""What every screen that runs one live game shares: the clock's keys, and when the game is drawn."""

from time import perf_counter

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.tui.current_settings import next_speed
from snakebattle.tui.keys import user_binding
from snakebattle.tui.play.live import LiveGame
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.top_line import TopLine

_FIRST_ANSWER_SECONDS = 0.03
_LONGEST_FRAME_SECONDS = 0.1
_SPEED = Binding.Group("speed")

LIVE_BINDINGS = [
    *(user_binding(move.word, action=f"steer({move.word!r}, False)") for move in Direction),
    *(user_binding(f"{move.word}_2", action=f"steer({move.word!r}, True)") for move in Direction),
    user_binding("pause", "pause"),
    user_binding("pause", "resume", "resume"),
    user_binding("faster", "faster", "speed(True)", _SPEED),
    user_binding("slower", "slower", "speed(False)", _SPEED),
]
"""A subclass lists these among its own. If they were inherited, its bindings would replace those of a key."""


class LiveScreen(BaseScreen):
    """Runs a live game from when it opens until it closes, and lets the user steer, pause and set the speed.

    A subclass makes `arena` and `live`, which must call `_schedule_drawing` on a change.
    """

    live: LiveGame
    arena: Arena

    def __init__(self, title: str) -> None:
        """`title` begins the top line."""
        super().__init__()
        self._top_line = TopLine(title)
        self._drawn_at = 0.0
        self._delayed_drawing: Timer | None = None

    def _show_game(self) -> None:
        """Bring the arena, the top line and the footer up to date. A subclass must provide this."""
        raise NotImplementedError

    def _after_last_tick(self) -> None:
        """Draw the finished game. A subclass may override this to do more."""
        self.call_later(self._draw)

    def compose(self) -> ComposeResult:
        yield from (self._top_line, self.arena, KeyHints())

    def on_mount(self) -> None:
        """Draw the opening position, and start the game's clock."""
        self._draw()
        self.run_worker(self._play())

    def on_panel_resized(self) -> None:
        self._draw()

    def on_unmount(self) -> None:
        """End the game's bots, and finish its recording."""
        self.live.close()

    async def _play(self) -> None:
        """Run the game to its end, and then call `_after_last_tick`."""
        await self.live.run()
        self._after_last_tick()

    def _schedule_drawing(self) -> None:
        """Draw the game's change soon. Drawing waits among the messages, which stop when the screen goes."""
        live, seat = self.live, self.arena.inspected
        shows_decision = live.phase == Phase.RUNNING and self.arena.overlays & {"scores", "path"}
        if live.slow_position:
            self.call_later(self._draw)
        elif shows_decision and seat not in live.people and live.decisions[seat] is None:
            # A searching bot's first answer is on its way. Drawing now would make the overlay blink.
            self._draw_within(_FIRST_ANSWER_SECONDS)
        elif live.is_behind and perf_counter() - self._drawn_at < _LONGEST_FRAME_SECONDS:
            self._draw_within(_LONGEST_FRAME_SECONDS)
        else:
            self.call_later(self._draw)

    def _draw_within(self, seconds: float) -> None:
        """Draw after this long, unless a delayed drawing is already waiting or another comes first."""
        if not self._delayed_drawing:
            self._delayed_drawing = self.set_timer(seconds, self._draw)

    def _draw(self) -> None:
        """Draw the game now, in place of any delayed drawing."""
        if self._delayed_drawing:
            self._delayed_drawing.stop()
        self._delayed_drawing, self._drawn_at = None, perf_counter()
        self._show_game()

    def _pending_turns(self) -> dict[int, Direction]:
        """Return, by seat, the next turn that each person at this keyboard has asked for."""
        live = self.live
        return {seat: turn for seat in live.own_seats if (turn := live.people[seat].next_turn)}

    @property
    def _is_under_way(self) -> bool:
        """Whether a round has begun and the game is not over, paused or not."""
        return self.live.phase in (Phase.RUNNING, Phase.WRECK)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a key for the clock works now. None may start it while the board cannot be seen."""
        is_visible = bool(self.arena.arrangement)
        return {
            "steer": is_visible,
            "pause": self._is_under_way and not self.live.paused,
            "resume": self._is_under_way and self.live.paused and is_visible,
            "speed": self.live.phase != Phase.OVER,
        }.get(action, True)

    def action_steer(self, direction: str, second_keys: bool) -> None:
        """Turn a person's snake. With two at the keyboard, `second_keys`, the arrows, steer the second."""
        self.live.press(second_keys, Direction(direction))
        self._draw()

    @on(Arena.OutOfSight)
    @on(events.ScreenSuspend)
    def action_pause(self) -> None:
        """Pause a game that is under way, and end any slow motion. Hiding the board does this too."""
        if self._is_under_way:
            self.live.skip_slow_motion()
            self.live.pause()
            self._draw()

    def action_resume(self) -> None:
        self.live.pause(False)
        self._draw()

    def action_speed(self, faster: bool) -> None:
        """Make this game one step faster or slower. The settings do not change."""
        self.live.set_speed(next_speed(self.live.speed, faster))
        self._draw()
