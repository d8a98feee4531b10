"""A replay: the arena, with a timeline."""

from functools import partial
from pathlib import Path

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer

from snakebattle.core.errors import DiskError
from snakebattle.core.state import Cause, Crash
from snakebattle.games.narration import just_crashed, verdict_line
from snakebattle.review.mistake import LOOK_BACK, Mistake, find_mistake
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import save_copy
from snakebattle.tui.current_settings import next_speed, speed_text
from snakebattle.tui.keys import user_binding
from snakebattle.tui.messages import PausedGame, StartGame
from snakebattle.tui.play.playhead import Playhead
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import AskToLeave, show_error
from snakebattle.tui.screens.take_over import TakeOver
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.timeline import Timeline

_STEPS, _CRASHES = Binding.Group("step"), Binding.Group("crash")
# Nobody steers here, so the steering keys move in time.
_STEERING = {"left": "step_back", "right": "step", "up": "leap(50)", "down": "leap(-50)"}


class ViewerScreen(BaseScreen):
    AUTO_FOCUS = "Arena"
    BINDINGS = [
        user_binding("pause", "pause"),
        user_binding("pause", "play", "play"),
        user_binding("step_back", "back", group=_STEPS),
        user_binding("step", "step", group=_STEPS),
        user_binding("previous_crash", "previous", group=_CRASHES),
        user_binding("next_crash", "next", group=_CRASHES),
        user_binding("mistake", "mistake"),
        user_binding("take_over", "take over"),
        user_binding("save", "keep"),
        *(
            user_binding(way + keys, action=action)
            for way, action in _STEERING.items()
            for keys in ("", "_2")
        ),
        Binding("home", "rewind"),
        Binding("end", "end"),
        user_binding("restart", action="rewind"),
        user_binding("faster", action="speed(True)"),
        user_binding("slower", action="speed(False)"),
        user_binding("help", "help", "app.push_screen('help')"),
        user_binding("menu", "back", "app.back"),
        user_binding("quit"),
    ]

    def __init__(self, replay: Replay, path: Path | None, live: PausedGame | None = None) -> None:
        super().__init__()
        self.replay, self._path, self._live = replay, path, live
        self.place = Playhead(replay, replay.last.tick if live else 0, bool(live and live.at_wreck))
        overlays = live.overlays if live else self.app.settings.overlays
        self.arena = Arena(replay, self.place.position, bool(live and live.letters), overlays)
        self.arena.preferred_seat = live.inspected if live else 0
        self._timeline = Timeline(replay)
        self._speed = live.speed if live else self.app.settings.speed
        self._clock: Timer | None = None
        self._mistake: tuple[int, Mistake] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._timeline, self.arena, KeyHints())

    async def on_mount(self) -> None:
        self._show()
        if self._live:
            await self.run_action(self._live.first_action)

    def _show(self, remark: str = "") -> None:
        place, mistake = self.place, self._mistake_here()
        state = place.position.state
        if mistake:
            name = self.arena.names[mistake[0]]
            whose = "Your" if self.replay.seats[mistake[0]].is_you else f"{name}'s"
            remark = f"{whose} mistake, at tick {mistake[1].tick}: {mistake[1].sentence}"
        elif state.outcome and not remark:
            remark = verdict_line(state, self.replay.seats)
        self.arena.show(place.position._replace(mistake=mistake, is_live=bool(self._clock)))
        self.arena.show_card(Content.styled(remark, "bold $primary") if remark else None)
        self._timeline.show(place.tick, speed_text(self._speed), playing=bool(self._clock))

    def _seek(self, place: Playhead, remark: str = "") -> None:
        self.place = place
        self.action_pause()
        self._show(remark)

    def _mistake_here(self) -> tuple[int, Mistake] | None:
        here = self._mistake and self._mistake[1].tick == self.place.tick and not self.place.at_wreck
        return self._mistake if here else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"pause": bool(self._clock), "play": not self._clock and bool(self.arena.arrangement)}.get(
            action, True
        )

    @on(Arena.OutOfSight)
    @on(events.ScreenSuspend)
    def action_pause(self) -> None:
        if self._clock:
            self._clock.stop()
            self._clock = None
            self.refresh_bindings()
            self._show()

    def action_play(self) -> None:
        if self._back_to_the_game():
            return
        self._seek(self.place.at(0) if self.place.at_end else self.place)
        self._clock = self.set_interval(1 / self._speed, lambda: self.call_later(self._advance))
        self.refresh_bindings()

    def _advance(self) -> None:
        if self._clock:
            self.place = self.place.next()
            (self.action_pause if self.place.at_end else self._show)()

    def _back_to_the_game(self) -> bool:
        """Going on from the present hands the board back to an unfinished game."""
        if leaving := bool(self.place.at_end and self._live and not self.replay.last.outcome):
            self.app.pop_screen()
        return leaving

    def action_step(self) -> None:
        self._seek(self.place.next())
        self._back_to_the_game()

    def action_step_back(self) -> None:
        self._seek(self.place.previous())

    def action_leap(self, ticks: int) -> None:
        self._seek(self.place.at(self.place.tick + ticks))

    def action_rewind(self) -> None:
        self._seek(self.place.at(0))

    def action_end(self) -> None:
        self._seek(self.place.at(self.replay.last.tick))

    def action_previous_crash(self) -> None:
        self._seek_crash(self.place.previous_crash())

    def action_next_crash(self) -> None:
        self._seek_crash(self.place.next_crash())

    def _seek_crash(self, place: Playhead) -> None:
        """Go to a crash, and turn the overlays to the snake that crashed."""
        crashed = just_crashed(place.position.state)
        if crashed and self.arena.preferred_seat not in crashed:
            self.arena.preferred_seat = crashed[0]
        self._seek(place)

    def on_timeline_seek(self, message: Timeline.Seek) -> None:
        self._seek(self.place.at(message.tick))

    def action_speed(self, faster: bool) -> None:
        self._speed = next_speed(self._speed, faster)
        (self.action_play if self._clock else self._show)()

    def action_mistake(self) -> None:
        if not (crash := self.place.crash_in_question()):
            self._seek(self.place, "Nobody crashed, so there is no mistake to find.")
            return
        if crash.cause == Cause.UNKNOWN:
            self._seek(self.place, f"The log does not show what eliminated {self.arena.names[crash.player]}.")
            return
        self._seek(self.place, "Looking for the mistake…")
        states = self.replay.states_before_crash(crash.tick, LOOK_BACK)
        search = partial(find_mistake, states, crash, self.arena.names)
        self.app.run_in_thread(self, search, partial(self._show_mistake, crash, len(states) - 1))

    def _show_mistake(self, crash: Crash, ticks: int, mistake: Mistake | None) -> None:
        self.arena.preferred_seat = crash.player
        if mistake:
            self._mistake = crash.player, mistake
            self._seek(self.place.at(mistake.tick, wreck=False))
        else:
            name = self.arena.names[crash.player]
            self._seek(
                self.place.at(crash.tick), f"No other move in the last {ticks} ticks would have saved {name}."
            )

    @work(exclusive=True)
    async def action_take_over(self) -> None:
        if self.place.at_wreck or self.place.position.state.outcome:
            self._seek(self.place.at(self.place.tick - 1, wreck=False))
        mistake, live = self._mistake_here(), self._live
        dialog = TakeOver(
            self.place.position.state, self.replay.seats, live and live.setup, mistake and mistake[0]
        )
        if setup := await self.app.push_screen_wait(dialog):
            self.post_message(StartGame(self, setup, self._speed, self.arena.letters))

    @work(exclusive=True)
    async def action_save(self) -> None:
        if self._live and isinstance(error := self._live.recording_error, DiskError):
            show_error(DiskError(f"This game cannot be kept, because recording it failed.\n{error}"))
            return
        if not self._path:
            self._show("This game has no replay file to keep.")
            return
        ask = Ask(
            "Keep this replay", "Under what name? It is never pruned.", " vs ".join(self.arena.names), 60
        )
        if (title := await self.app.push_screen_wait(ask)) is not None:
            keep = partial(save_copy, self._path, title)
            self.app.run_in_thread(
                self.app, keep, lambda path: self.notify(f"Kept as {path}", markup=False), show_error
            )

    @work(exclusive=True)
    async def action_quit(self) -> None:
        at_stake = self._live and self._live.is_at_stake
        answer = await self.app.push_screen_wait(AskToLeave("Quit")) if at_stake else True
        if answer:
            await self.app.action_quit()
