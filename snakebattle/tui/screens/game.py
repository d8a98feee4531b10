"""A game as it is played or watched."""

from time import perf_counter

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from snakebattle.core.geometry import Direction
from snakebattle.core.state import Crash
from snakebattle.games.clock import Phase
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup
from snakebattle.tui.current_settings import next_speed, speed_text
from snakebattle.tui.keys import key_label, user_binding
from snakebattle.tui.messages import OpenReplay, PausedGame, StartGame
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play.cards import opening_card
from snakebattle.tui.play.ending import Ending
from snakebattle.tui.play.live import LiveGame
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import AskToLeave
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.top_line import TopLine

_FIRST_ANSWER_SECONDS = 0.03
_LONGEST_FRAME_SECONDS = 0.1
_TAG_TICKS = 6
_SPEED, _STEPS = Binding.Group("speed"), Binding.Group("step")


class GameScreen(BaseScreen):
    AUTO_FOCUS = "Arena"
    BINDINGS = [
        *(user_binding(way.word, action=f"steer({way.word!r}, False)") for way in Direction),
        *(user_binding(f"{way.word}_2", action=f"steer({way.word!r}, True)") for way in Direction),
        # Of two bindings with one key, the first that `check_action` allows is the one that acts.
        Binding("enter", "go_on", "go on"),
        Binding("enter", "rematch", "play again"),
        Binding("n", "next_game"),
        Binding("c", "copy"),
        user_binding("pause", "pause"),
        user_binding("pause", "resume", "resume"),
        user_binding("step_back", "back", "step_back", _STEPS),
        user_binding("step_back", action="pause"),
        user_binding("step", "step", "step_on", _STEPS),
        user_binding("step"),
        user_binding("mistake", "mistake"),
        user_binding("mistake", action="review('mistake')"),
        user_binding("replay", "replay", "review('rewind')"),
        user_binding("take_over", action="review('take_over')"),
        user_binding("save", action="review('save')"),
        user_binding("faster", "faster", "speed(True)", _SPEED),
        user_binding("slower", "slower", "speed(False)", _SPEED),
        user_binding("restart", "restart", "leave('Restart', 'restart')"),
        user_binding("help", "help", "app.push_screen('help')"),
        user_binding("menu", "menu", "leave('Leave', 'app.back')"),
        user_binding("quit", "quit", "leave('Quit', 'app.quit')"),
    ]

    def __init__(self, setup: Setup, speed: int | None = None, letters: bool = False) -> None:
        super().__init__()
        settings, mode = self.app.settings, setup.mode
        speed = speed or mode.speed or settings.speed
        speed_up = settings.speed_up and mode.speed is None
        # The mode's overlays are for this game alone, and the player's own outlast it.
        overlays = {*mode.overlays, *settings.overlays} if mode.overlays else settings.overlays
        self.setup = setup
        self.live = LiveGame(setup, seats_of(setup.entrants, settings.name), speed, speed_up, self._news)
        self.arena = Arena(
            self.live.replay, ShownPosition(self.live.state, self.live.decisions), letters, overlays
        )
        self.arena.event_log.border_title = f" Log · seed {setup.seed} "
        if self.live.phase == Phase.WAITING:  # once mounted, the arena would be styled twice for it
            self.arena.show_card(opening_card(setup, settings.keymap))
        self._top = TopLine("snakebattle")
        self._ending: Ending | None = None
        self._stood_at: object = None
        self._drawn = 0.0
        self._late_frame: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top, self.arena, KeyHints())

    def on_mount(self) -> None:
        self._show()
        self.run_worker(self._play())

    def on_panel_resized(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        self.live.close()

    async def _play(self) -> None:
        await self.live.run()
        self._ending = Ending(self.setup, self.live)
        self.app.run_in_thread(self, self._ending.record, self._show_end)
        self.call_later(self._show_end)

    def _news(self) -> None:
        """The clock's call. Drawing waits its turn among the messages, which stop when the screen goes."""
        live, seat = self.live, self.arena.inspected
        wanted = live.phase == Phase.RUNNING and self.arena.overlays & {"scores", "path"}
        if wanted and seat not in live.people and live.decisions[seat] is None:
            # A searching bot's first answer is on its way. Drawing now would make the overlay blink.
            self._show_within(_FIRST_ANSWER_SECONDS)
        elif live.is_behind and perf_counter() - self._drawn < _LONGEST_FRAME_SECONDS:
            self._show_within(_LONGEST_FRAME_SECONDS)
        else:
            self.call_later(self._show)

    def _show_within(self, seconds: float) -> None:
        self._late_frame = self._late_frame or self.set_timer(seconds, self._show)

    def _show(self) -> None:
        live, state, way = self.live, self.live.state, self.arena.arrangement
        if self._late_frame:
            self._late_frame.stop()
        self._late_frame, self._drawn = None, perf_counter()
        turns = {seat: turn for seat, person in live.people.items() if (turn := person.next_turn)}
        is_live = live.phase == Phase.RUNNING
        self.arena.show(
            ShownPosition(state, live.decisions, turns, self._tags(), is_live=is_live), live.motion
        )
        place = self.setup.mode.title(self.setup) + f" · round {state.round}" * state.rules.rounds
        if way and way.panel == "none":
            place = "  ".join(
                f"{name} {each.score}" for name, each in zip(self.arena.names, state.snakes, strict=True)
            )
        self._top.show(place, self._banner(), f"tick {state.tick} · {speed_text(live.pace)}")
        # Building the footer anew is slow, and a wreck between bots is over too soon to be worth it.
        phase = Phase.RUNNING if live.phase == Phase.WRECK and not live.people else live.phase
        # A single step can bring the first tick to go back to, or the first crash.
        pause = live.paused and [self.check_action(action, ()) for action in ("step_back", "mistake")]
        if self._stood_at != (standing := (phase, pause, way and way.panel)):
            self._stood_at = standing
            self.refresh_bindings()
            opens = live.phase == Phase.WAITING and state is live.replay.first and way and way.panel != "none"
            if not self._ending:
                self.arena.show_card(opening_card(self.setup, self.app.settings.keymap) if opens else None)
        if error := live.recorder.error:
            self.app.warn_once(error)

    def _show_end(self, _: None = None) -> None:
        assert self._ending
        self._show()
        self.arena.show_card(self._ending.card(self._key("mistake"), self._key("restart")), alone=True)

    def _tags(self) -> dict[int, str]:
        """Who is who, as a round starts."""
        live = self.live
        if live.state.tick - live.round_began >= _TAG_TICKS or live.phase in (Phase.WRECK, Phase.OVER):
            return {}
        waiting, alone = live.phase == Phase.WAITING, len(live.people) == 1
        people = {
            seat: "YOU" if alone else f"P{number}" + " ready" * (waiting and seat in live.ready)
            for number, seat in enumerate(live.people, 1)
        }
        bots = {seat: name[:12] for seat, name in enumerate(self.arena.names) if seat not in people}
        return people | (bots if waiting or not people else {})

    def _banner(self) -> str:
        live = self.live
        why = f"{self._key('mistake')} shows the mistake"
        if live.phase == Phase.WAITING and len(live.people) > 1:
            return "both steer to start" + f" · {why}" * (live.state is not live.replay.first)
        if live.phase == Phase.WAITING:
            return (
                "press a direction key to start"
                if live.state is live.replay.first
                else f"steer to start · {why}"
            )
        if live.paused and live.phase != Phase.OVER:
            return "paused" + f" · {self._key('pause')} goes on" * bool(live.people)
        return f"crash! {why}" if live.phase == Phase.WRECK else ""

    def _key(self, action: str) -> str:
        return key_label(self.app.settings.keymap.keys[action][0])

    def on_key(self, event: events.Key) -> None:
        if "scores" in self.arena.overlays:
            self.arena.legend.echo(event.key)
            self.arena.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        live, phase, ending = self.live, self.live.phase, self._ending
        next_game = ending.next_game if ending else None
        moving = phase in (Phase.RUNNING, Phase.WRECK)
        # Nothing may start the clock while the board cannot be seen.
        seen = bool(self.arena.arrangement)
        # Mid-game, a slip of the finger from the steering keys must not leave the board.
        at_rest = phase != Phase.RUNNING or live.paused
        return {
            "steer": seen,
            "pause": moving and not live.paused,
            "resume": moving and live.paused and seen,
            "step": seen,
            "step_on": moving and live.paused and seen,
            "step_back": at_rest and live.state.tick > live.replay.first.tick,
            "review": at_rest or not live.people,
            "mistake": at_rest and any(kind is Crash for kind, _ in live.tally),
            "speed": phase != Phase.OVER,
            "go_on": bool(next_game and next_game.is_default),
            "rematch": bool(ending),
            "next_game": bool(next_game and not next_game.is_default),
            "copy": bool(ending and ending.text_to_share),
        }.get(action, True)

    def action_steer(self, way: str, second_keys: bool) -> None:
        self.live.press(second_keys, Direction(way))
        self._show()

    @on(Arena.OutOfSight)
    @on(events.ScreenSuspend)
    def action_pause(self) -> None:
        if self.live.phase in (Phase.RUNNING, Phase.WRECK):
            self.live.pause()
            self._show()

    def action_resume(self) -> None:
        self.live.pause(False)
        self._show()

    def action_step(self) -> None:
        self.live.step()
        self._show()

    def action_speed(self, faster: bool) -> None:
        self.live.set_speed(next_speed(self.live.speed, faster))
        self._show()

    async def action_leave(self, deed: str, action: str) -> None:
        """These keys lie beside the steering keys, so a game is not given up without a question."""
        self.action_pause()

        async def leave(yes: int | None) -> None:
            if yes:
                await self.run_action(action)

        if self.live.is_at_stake and (self.setup.mode.asks_before_leaving or action != "app.back"):
            self.app.push_screen(AskToLeave(deed), leave)
        else:
            await leave(True)

    def action_restart(self) -> None:
        self._start(self.setup, self.live.speed)

    async def action_next_game(self) -> None:
        assert self._ending and self._ending.next_game
        if setup := self._ending.next_game.setup:
            self._start(setup, setup.mode.speed or self.live.speed)
        else:
            await self.run_action("app.back")

    # The footer and `check_action` tell these apart by their names.
    action_step_on, action_rematch, action_go_on = action_step, action_restart, action_next_game

    def _start(self, setup: Setup, speed: int) -> None:
        setup = setup.mode.rematch(setup, self.app.options.next_seed())
        self.post_message(StartGame(self, setup, speed, self.arena.letters, replace=True))

    def action_copy(self) -> None:
        assert self._ending
        self.app.copy_to_clipboard(self._ending.text_to_share)
        self.notify("Copied, if your terminal allows it. Or select it with Shift held.")

    def action_step_back(self) -> None:
        self.action_review("step_back")

    def action_mistake(self) -> None:
        self.action_review("mistake")

    def action_review(self, first_action: str) -> None:
        live, arena = self.live, self.arena
        self.action_pause()
        beneath = PausedGame(
            setup=self.setup,
            first_action=first_action,
            inspected=arena.inspected,
            at_wreck=live.phase == Phase.WRECK,
            speed=live.speed,
            letters=arena.letters,
            overlays=arena.overlays,
            is_at_stake=live.is_at_stake,
            recording_error=live.recorder.error,
        )
        self.post_message(OpenReplay(self, live.replay, live.recorder.path, beneath))
