"""A game as it is played or watched."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Crash
from snakebattle.games.game import GameEvent
from snakebattle.games.narration import verdict
from snakebattle.games.setup import Setup
from snakebattle.players.roster import HUMAN
from snakebattle.storage.replay_format import Seat
from snakebattle.tui.live import LiveGame, Phase
from snakebattle.tui.painting.overlays import add_name_tag
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.preferences import next_speed, speed_text
from snakebattle.tui.screens.arena import ArenaScreen, Moment
from snakebattle.tui.widgets.end_card import EndCard
from snakebattle.tui.widgets.hints import Hint, key_name
from snakebattle.tui.widgets.panels import Remark

_LOG_ENTRIES = 300
_FIRST_ANSWER_SECONDS = 0.03
_STEERING = {direction.word: direction for direction in Direction}


class GameScreen(ArenaScreen):
    def __init__(self, setup: Setup, *, speed: int | None = None, letters: bool = False) -> None:
        super().__init__(letters)
        preferences = self.app.preferences
        people = iter(
            [preferences.name] if setup.entrants.count(HUMAN) == 1 else _two_names(preferences.name)
        )
        self.setup = setup
        self.seats = [
            Seat.of(next(people) if entrant == HUMAN else name, entrant)
            for name, entrant in zip(setup.names, setup.entrants, strict=True)
        ]
        self.live = LiveGame(setup, self.seats, speed or preferences.speed, preferences.speed_up, self._news)
        self._entries: deque[GameEvent | Remark] = deque(maxlen=_LOG_ENTRIES)
        self._entries.append(Remark(self.live.state.tick, f"seed {setup.seed}"))
        self._logged_tick = self.live.state.tick
        self._card = EndCard(self.palette)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._card

    def on_mount(self) -> None:
        self.run_worker(self._play())

    def on_unmount(self) -> None:
        self.live.close()

    async def _play(self) -> None:
        await self.live.run()
        self._news()
        self._show_end()

    def _news(self) -> None:
        if self._logged_tick != self.live.state.tick:
            self._logged_tick = self.live.state.tick
            self._entries += self.live.events
            if trouble := self.live.recorder.trouble:
                self.app.tell_once(trouble)
        if self._lacks_thoughts():
            # A searching bot's first answer is on its way. Drawing now would make the overlay blink.
            self.set_timer(_FIRST_ANSWER_SECONDS, self.redraw)
        else:
            self.redraw()

    def _lacks_thoughts(self) -> bool:
        if self.live.phase != Phase.RUNNING or not self.overlays & {"scores", "path"}:
            return False
        return self.inspected not in self.live.keyboards and self.live.decisions[self.inspected] is None

    def _show_end(self) -> None:
        from snakebattle.storage.records import add_game

        state, cheer = self.live.state, ""
        try:
            cheer = add_game(self.setup, state, self.live.slowest_speed)
        except SnakeBattleError as trouble:
            self.app.tell_once(trouble)
        headline, why = verdict(state, self.names)
        winner = state.outcome.winner if state.outcome else None
        colour = self.palette.text if winner is None else self.palette.snakes[winner]
        self._card.show(headline, colour, why, cheer, self.hints()[:3])
        self._place_card()
        self._entries.append(Remark(state.tick, f"{headline}."))
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._place_card)

    def _place_card(self) -> None:
        """Clear of the crash."""
        if not self._card.display:
            return
        state, board = self.live.state, self.board_view.region or self.region
        rows = [event.cell[1] for event in self.live.events if isinstance(event, Crash)]
        avoid = board.y + rows[0] * board.height // state.board.height if rows else None
        below_score = self._panel.region.split_horizontal(self._score.region.height)[1]
        taken = self._card.place(board, avoid, below_score)
        self._panel.set_class(taken > 0, "ended")
        self._log.styles.margin = taken, 0, 0, 0

    # What the arena draws

    def moment(self) -> Moment:
        return Moment(self.live.state, self.live.decisions, self.live.events)

    def log_entries(self) -> Iterable[GameEvent | Remark]:
        return reversed(self._entries)

    def pace_text(self) -> str:
        return f"tick {self.live.state.tick} · {speed_text(self.live.pace)}"

    def banner(self) -> str:
        if self.live.phase == Phase.OVER:
            return ""
        if self.live.phase == Phase.WAITING:
            return "press a direction key to start" if self.live.state.board.width > 16 else "steer to start"
        if self.live.paused:
            return "paused"
        return "crash!" if self.live.phase == Phase.WRECK else ""

    def annotate(self, scene: Scene) -> None:
        if self.live.phase == Phase.WAITING:
            people = list(self.live.keyboards)
            for seat, tag in zip(people, ["YOU"] if len(people) == 1 else ["P1", "P2"], strict=False):
                add_name_tag(scene, self.live.state, seat, tag)

    def hints(self) -> Sequence[Hint]:
        hint, live = self.hint, self.live
        last = [hint("help", "help"), hint("quit", "quit")]
        looks = [hint("scores", "scores"), hint("distance path territory", "overlays")]
        if live.phase == Phase.OVER:
            over = [("enter", "rematch"), hint("mistake", "the mistake"), hint("replay", "replay")]
            return [*over, hint("menu", "menu"), *last]
        if live.phase == Phase.WAITING:
            first, second = hint("up left down right", "")[0], hint("up_2 left_2 down_2 right_2", "")[0]
            steer = [(first, "P1"), (second, "P2")] if len(live.keyboards) > 1 else [(second, "steer")]
            return [*steer, hint("pause", "pause"), *looks, hint("faster slower", "speed"), *last]
        if live.paused:
            return [hint("pause", "resume"), hint("step", "step"), hint("step_back", "back"), *looks, *last]
        return [
            hint("pause", "pause"),
            *looks,
            hint("faster slower", "speed"),
            hint("restart", "restart"),
            *last,
        ]

    def hold(self) -> None:
        if self.live.phase in (Phase.RUNNING, Phase.WRECK):
            self.live.pause()

    # Keys

    def pressed(self, key: str) -> None:
        if "scores" in self.overlays:
            self._entries.append(Remark(self.live.state.tick, f"key {key_name(key)}"))
        action = self.app.preferences.keymap.actions.get(key, "")
        direction = _STEERING.get(action.removesuffix("_2"))
        # Nothing may start the clock while the board cannot be seen.
        if not self.arrangement and (direction or action in ("pause", "step")):
            return
        if direction:
            self.live.steer(action.endswith("_2"), direction)
        super().pressed(key)

    def do_pause(self) -> None:
        if self.live.phase != Phase.WAITING:
            self.live.pause(not self.live.paused)

    def do_step(self) -> None:
        self.live.step()

    def do_faster(self) -> None:
        self.live.set_speed(next_speed(self.live.speed, faster=True))

    def do_slower(self) -> None:
        self.live.set_speed(next_speed(self.live.speed, faster=False))

    def do_enter(self) -> None:
        if self.live.phase == Phase.OVER:
            self.do_restart()

    def do_restart(self) -> None:
        self.hold()
        setup = replace(self.setup, seed=self.app.choices.next_seed())
        self.app.start_game(setup, replace=True, speed=self.live.speed, letters=self.letters)

    def do_step_back(self) -> None:
        if self.live.paused or self.live.phase != Phase.RUNNING:
            self._review("step_back")
        self.hold()

    def do_replay(self) -> None:
        self._review("rewind")

    def do_mistake(self) -> None:
        self._review("mistake")

    def do_take_over(self) -> None:
        self._review("take_over")

    def do_save(self) -> None:
        self._review("save")

    def _review(self, first_action: str) -> None:
        from snakebattle.tui.screens.viewer import LiveContext, ViewerScreen

        live = self.live
        # Mid-game, a slip of the finger from the steering keys must not leave the board.
        if live.phase == Phase.RUNNING and not live.paused and live.keyboards:
            return
        context = LiveContext(self.setup, first_action, self.inspected, live.speed, live.phase == Phase.WRECK)
        self.app.push_screen(ViewerScreen(live.replay, live.recorder.path, context, self.letters))


def _two_names(name: str) -> list[str]:
    return ["Player 1" if name == "You" else name, "Player 2"]
