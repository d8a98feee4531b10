"""The part of the replay viewer that moves in time, keeps a replay, and takes a game over."""

from functools import partial
from pathlib import Path

from textual import events, on, work
from textual.binding import Binding
from textual.timer import Timer

from snakebattle.core.errors import DiskError
from snakebattle.games.narration import just_crashed
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import save_copy
from snakebattle.tui.current_settings import next_speed
from snakebattle.tui.keys import user_binding
from snakebattle.tui.messages import PausedGame, StartGame
from snakebattle.tui.play.playhead import Playhead
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import AskToLeave, show_error
from snakebattle.tui.screens.take_over import TakeOver
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.timeline import Seek

_STEPS, _CRASHES = Binding.Group("step"), Binding.Group("crash")
# Nobody steers here, so the steering keys move in time.
_STEERING_ACTIONS = {"left": "step_back", "right": "step", "up": "leap(50)", "down": "leap(-50)"}
_MAX_TITLE_LENGTH = 60


class PlaybackScreen(BaseScreen):
    """Moves a playhead through a replay. The subclass makes the arena, and draws it in `draw`."""

    BINDINGS = [
        user_binding("pause", "pause"),
        user_binding("pause", "play", "play"),
        user_binding("step_back", "back", group=_STEPS),
        user_binding("step", "step", group=_STEPS),
        user_binding("previous_crash", "previous", group=_CRASHES),
        user_binding("next_crash", "next", group=_CRASHES),
        user_binding("take_over", "take over"),
        user_binding("save", "keep"),
        *(
            user_binding(direction + keys, action=action)
            for direction, action in _STEERING_ACTIONS.items()
            for keys in ("", "_2")
        ),
        Binding("home", "rewind"),
        Binding("end", "end"),
        user_binding("restart", action="rewind"),
        user_binding("faster", action="speed(True)"),
        user_binding("slower", action="speed(False)"),
        user_binding("help", "help", "app.push_screen('help')"),
        user_binding("quit"),
    ]

    arena: Arena

    def __init__(self, replay: Replay, path: Path | None, game: PausedGame | None) -> None:
        """`path` is the replay's file, if it has one. `game` is the game that waits beneath, if one does."""
        super().__init__()
        self.replay, self.game = replay, game
        self.playhead = Playhead(replay, replay.last.tick, game.at_wreck) if game else Playhead(replay, 0)
        self.speed = game.speed if game else self.app.settings.speed
        self._path = path
        self._clock: Timer | None = None

    def draw(self) -> None:
        """Show the position at the playhead."""
        raise NotImplementedError

    def seat_to_take_over(self) -> int | None:
        """Return the seat that a take-over offers the person at first. With None, it is any living snake."""
        raise NotImplementedError

    @property
    def is_playing(self) -> bool:
        """Whether the playhead is moving on by itself."""
        return self._clock is not None

    def seek(self, playhead: Playhead) -> None:
        """Pause at this place."""
        self.playhead = playhead
        self._stop_clock()
        self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow "pause" only while playing, and "play" only while paused with the board in sight."""
        if action == "play":
            return not self.is_playing and bool(self.arena.arrangement)
        return self.is_playing if action == "pause" else True

    @on(Arena.OutOfSight)
    @on(events.ScreenSuspend)
    def _pause_out_of_sight(self) -> None:
        """Pause when the board is hidden, or another screen opens above."""
        if self.is_playing:
            self.action_pause()

    def action_pause(self) -> None:
        self.seek(self.playhead)

    def action_play(self) -> None:
        """Play on, or from the start if at the end. At the present of an unfinished game, go back to that."""
        if self._is_at_present_of_game:
            self.app.pop_screen()
            return
        self.seek(self.playhead.at(0) if self.playhead.at_end else self.playhead)
        self._clock = self.set_interval(1 / self.speed, lambda: self.call_later(self._advance))
        self.refresh_bindings()

    def _stop_clock(self) -> None:
        """Stop the playhead from moving on, without drawing."""
        if self._clock:
            self._clock.stop()
            self._clock = None
            self.refresh_bindings()

    def _advance(self) -> None:
        """Go to the next place and draw it, unless paused since. Stop playing at the end."""
        if self._clock:
            self.playhead = self.playhead.next()
            if self.playhead.at_end:
                self._stop_clock()
            self.draw()

    @property
    def _is_at_present_of_game(self) -> bool:
        """Whether the playhead has caught up with an unfinished game, which going on should return to."""
        return self.playhead.at_end and self.game is not None and not self.replay.last.outcome

    def action_step(self) -> None:
        """Pause at the next place. If that is the present of an unfinished game, go back to the game."""
        self.seek(self.playhead.next())
        if self._is_at_present_of_game:
            self.app.pop_screen()

    def action_step_back(self) -> None:
        """Pause at the place before."""
        self.seek(self.playhead.previous())

    def action_leap(self, ticks: int) -> None:
        """Pause this many ticks later, or earlier for a negative number."""
        self.seek(self.playhead.at(self.playhead.tick + ticks))

    def action_rewind(self) -> None:
        """Pause at the start of the replay."""
        self.seek(self.playhead.at(0))

    def action_end(self) -> None:
        """Pause at the last tick of the replay."""
        self.seek(self.playhead.at(self.replay.last.tick))

    def action_previous_crash(self) -> None:
        """Pause at the crash before, with the overlays on its snake, or else at the start."""
        self._seek_crash(self.playhead.previous_crash())

    def action_next_crash(self) -> None:
        """Pause at the next crash, with the overlays on its snake, or else at the last tick."""
        self._seek_crash(self.playhead.next_crash())

    def _seek_crash(self, playhead: Playhead) -> None:
        """Go to this place and, if a snake has just crashed there, turn the overlays to it."""
        crashed = just_crashed(playhead.position.state)
        if crashed and self.arena.preferred_seat not in crashed:
            self.arena.preferred_seat = crashed[0]
        self.seek(playhead)

    def on_seek(self, message: Seek) -> None:
        """Pause at the tick that was clicked on the timeline or the graph."""
        self.seek(self.playhead.at(message.tick))

    def action_speed(self, faster: bool) -> None:
        """Make the playback one step faster or slower."""
        self.speed = next_speed(self.speed, faster)
        if self._clock:
            self.action_play()
        else:
            self.draw()

    @work(exclusive=True)
    async def action_take_over(self) -> None:
        """Ask who plays each snake, and start a new game here, or a tick earlier if a round ends here."""
        if self.playhead.at_wreck or self.playhead.position.state.outcome:
            self.seek(self.playhead.at(self.playhead.tick - 1, wreck=False))
        setup = self.game.setup if self.game else None
        dialog = TakeOver(self.playhead.position.state, self.replay.seats, setup, self.seat_to_take_over())
        if new_setup := await self.app.push_screen_wait(dialog):
            self.post_message(StartGame(self, new_setup, self.speed, self.arena.letters))

    @work(exclusive=True)
    async def action_save(self) -> None:
        """Ask for a title, and copy the replay's file among those that are kept. Say so if there is none."""
        if self.game and isinstance(error := self.game.recording_error, DiskError):
            show_error(DiskError(f"This game cannot be kept, because recording it failed.\n{error}"))
            return
        if not self._path:
            self.notify("This game has no replay file to keep.")
            return
        question, suggestion = "Under what name? It is never pruned.", " vs ".join(self.arena.names)
        title = await self.app.push_screen_wait(
            Ask("Keep this replay", question, suggestion, _MAX_TITLE_LENGTH)
        )
        if title is not None:
            keep = partial(save_copy, self._path, title)
            self.app.run_in_thread(
                self.app, keep, lambda path: self.notify(f"Kept as {path}", markup=False), show_error
            )

    @work(exclusive=True)
    async def action_quit(self) -> None:
        """Quit, after asking if a person's unfinished game waits beneath."""
        is_at_stake = self.game is not None and self.game.is_at_stake
        answer = await self.app.push_screen_wait(AskToLeave("Quit")) if is_at_stake else True
        if answer:
            await self.app.action_quit()
