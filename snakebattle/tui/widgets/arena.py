"""What a live game and a replay both show: the board, and the panels beside it."""

import asyncio
from bisect import bisect_right
from time import perf_counter

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from snakebattle.bots.interface import View
from snakebattle.bots.where_go_next import Classic
from snakebattle.games.game import GameEvent
from snakebattle.games.narration import distinct, just_crashed
from snakebattle.games.scoring import Gain, gains, score_history
from snakebattle.storage.replay import Replay
from snakebattle.tui.current_settings import OVERLAYS
from snakebattle.tui.keys import user_binding
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.play.layout import Arrangement, arrange, size_needed
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.board import BoardView
from snakebattle.tui.widgets.event_log import EventLog
from snakebattle.tui.widgets.legend import Legend
from snakebattle.tui.widgets.scoreboard import Scoreboard
from snakebattle.tui.widgets.thought_panel import ThoughtPanel

_LAYERS = Binding.Group("overlays")
_RECENT_EVENTS = 12
_END_CARD_COLUMNS = 28
# With this many rows, and no person to spoil it for, the panel shows a bot's thinking without being asked.
_ROOMY = 27


class Arena(Widget, can_focus=True):
    app = getters.app(AppShell)
    BINDINGS = [
        user_binding("scores", "scores", "toggle_overlay('scores')"),
        *(user_binding(name, name, f"toggle_overlay({name!r})", _LAYERS) for name in OVERLAYS[1:]),
        user_binding("inspect", "next AI"),
    ]

    class OutOfSight(Message):
        """The user cannot see the board, so the clock should stop."""

    def __init__(
        self, replay: Replay, position: ShownPosition, letters: bool, overlays: set[str], *more_panels: Widget
    ) -> None:
        super().__init__()
        self.replay, self.position, self.letters, self.overlays = replay, position, letters, overlays
        self.names = distinct([seat.name for seat in replay.seats])
        self.arrangement: Arrangement | None = None
        self.preferred_seat = 0
        """The seat to inspect, as long as it holds a living bot."""
        self._people = [seat for seat, player in enumerate(replay.seats) if player.is_person]
        self._events: list[GameEvent] = []
        # The whole replay's scoring is worked out once for its newest event, and cut off at the moment shown.
        self._newest: list[GameEvent] = []
        self._gains: list[Gain] = []
        self._history, self._gained = score_history(replay.first, []), 0
        self._scene: Scene | None = None
        self._motion: Motion | None = None
        self._next_frame: asyncio.TimerHandle | None = None
        self.event_log, self.legend = EventLog(self.names), Legend(self.names)
        self._board, self._score, self._thoughts = (
            BoardView(),
            Scoreboard(self.names),
            ThoughtPanel(self.names),
        )
        self._news: tuple[Content | None, bool] = None, False
        self._card, self._cover_card, self._small = Static(id="card"), Static(id="cover"), Static(id="small")
        self._card.auto_links = self._cover_card.auto_links = False
        self._panel = Container(
            self._score, self._card, self._thoughts, *more_panels, self.legend, self.event_log, id="panel"
        )
        self._layout_box = Container(self._board, self._panel, id="layout")

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self._layout_box, self._small, self._cover_card)

    def on_mount(self) -> None:
        self.watch(self.app, "app_focus", self._note_focus)
        self.app.app_resume_signal.subscribe(self, lambda _: self._note_focus(False))

    def on_unmount(self) -> None:
        self._motion = self._scene = None

    def on_resize(self) -> None:
        self._arrange()

    def on_panel_resized(self) -> None:
        self.draw()

    def _note_focus(self, focused: bool) -> None:
        if not focused:
            self.post_message(self.OutOfSight())

    @property
    def inspected(self) -> int:
        seats = self._inspectable()
        return self.preferred_seat if self.preferred_seat in seats else seats[0]

    def show(self, position: ShownPosition, motion: Motion | None = None) -> None:
        walls_changed = position.state.board != self.position.state.board
        self.position, self._motion = position, motion if self.app.is_animated else None
        replay = self.replay
        if replay.events[-1:] != self._newest:
            self._newest, self._gains = replay.events[-1:], list(gains(replay.first, replay.events))
            self._history = score_history(replay.first, self._gains)
        self._events = replay.events[: replay.count_events_until(position.state.tick)]
        self._gained = bisect_right(self._gains, position.state.tick, key=lambda gain: gain.event.tick)
        self.event_log.show(self._events, self._gains[: self._gained])
        if walls_changed:  # in a Battlesnake log, where an outer wall can come and go
            self._arrange()
        self.draw()

    def show_card(self, content: Content | None, alone: bool = False) -> None:
        """News that matters more than the log. `alone`, it takes the place of the thinking too."""
        if (content, alone) != self._news:
            self._news = content, alone
            self._place_card()

    def _place_card(self) -> None:
        """In the panel, or where that has no room, over the side of the board that the winner is not on."""
        (content, alone), state = self._news, self.position.state
        panel = self.arrangement and self.arrangement.panel
        is_narrow = bool(self.arrangement and self.arrangement.panel_size[0] < _END_CARD_COLUMNS)
        covers = panel == "none" or (alone and (panel == "below" or is_narrow))
        for card, is_wanted in ((self._card, not covers), (self._cover_card, covers)):
            card.display = bool(content and panel and is_wanted)
            card.update(content or "")
        winner = state.snakes[(state.outcome and state.outcome.winner) or 0]
        self._cover_card.styles.dock = "left" if 2 * winner.head[0] > state.board.width else "right"
        self.update_classes({"-card": self._card.display, "-ended": alone and not covers})

    def action_toggle_overlay(self, name: str) -> None:
        self.overlays.symmetric_difference_update({name})
        self.draw()

    def action_inspect(self) -> None:
        seats = self._inspectable()
        self.preferred_seat = seats[(seats.index(self.inspected) + 1) % len(seats)]
        if not self.overlays & {"scores", "path"}:
            self.overlays.add("scores")
        self.draw()

    def _inspectable(self) -> list[int]:
        """The living bots, or failing those any bot, or anyone."""
        bots = [seat for seat in range(len(self.names)) if seat not in self._people]
        state = self.position.state
        playing = [seat for seat in bots if state.snakes[seat].alive or seat in just_crashed(state)]
        return playing or bots or self._people

    def _thinker(self) -> Viewpoint:
        """Where no bot has spoken, whereGoNext stands in, under its own name."""
        state, seat = self.position.state, self.inspected
        decisions = self.position.decisions
        if seat in just_crashed(state) and state.tick > self.replay.first.tick:
            decisions = self.replay.decisions_at(self.replay.state_at(state.tick - 1))
        player, name = self.replay.seats[seat], self.names[seat]
        if self.replay.has_decisions and not player.is_person:
            return Viewpoint(seat, name, decisions[seat], player.measures_round_walls)
        advice = None
        if state.snakes[seat].alive and not state.outcome:
            advice = (
                Classic().where_go_next(View(state, seat))._replace(reason=f"what it would do for {name}")
            )
        return Viewpoint(seat, "whereGoNext", advice, walks=False)

    def _appearance(self) -> Appearance:
        return self.app.appearance._replace(letters=self.letters or self.app.appearance.letters)

    def _arrange(self) -> None:
        board, size = self.position.state.board, self.app.size
        self.arrangement = way = arrange(board, self._appearance(), *size)
        self._layout_box.display, self._small.display = bool(way), not way
        self._place_card()
        if way:
            self._layout_box.set_classes(
                f"-{way.panel}" + " -roomy" * (way.panel_size[1] >= _ROOMY and not self._people)
            )
            self._layout_box.styles.width, self._layout_box.styles.height = way.size
            self._panel.styles.width, self._panel.styles.height = way.panel_size
            self._board.styles.margin = (way.size[1] - way.grid.size[1]) // 2 * (way.panel == "side"), 0, 0, 0
            self._score.fit(way.panel_size[1], beside=way.panel == "side")
            self.draw()
        else:
            sizes = "This map needs {}×{}, and it is {}×{}.".format(
                *size_needed(board, self._appearance()), *size
            )
            self._small.update(f"The terminal is too small.\n{sizes}\nThe game is paused.")
            self.post_message(self.OutOfSight())

    def draw(self) -> None:
        if not self.arrangement:
            return
        state, thinker, grid = self.position.state, self._thinker(), self.arrangement.grid
        recent = self._events[-_RECENT_EVENTS:]
        self._scene = build_scene(self.position, recent, self._people, thinker, self.overlays, grid)
        self._draw_frame()
        self._score.show(state, self._history[: self._gained + 1], grid.appearance)
        self.legend.show(state, thinker, self.overlays, grid.appearance)
        self._panel.set_class("scores" in self.overlays, "-thinking")
        if self.arrangement.panel == "below":
            self._panel.set_class(bool(self.overlays - {"scores"}), "-layered")
        # While a bot looks for its first answer, its last one stays up, or the panel would blink.
        if self._thoughts.size and (thinker.decision or not self.position.is_live):
            self._thoughts.show(state, thinker)

    def _draw_frame(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()
        if scene := self._scene:
            now, due = perf_counter(), None
            if self._motion:
                scene, due = self._motion.frame(scene, self.position.state, now)
            self._board.show(scene)
            if due:
                self._next_frame = asyncio.get_running_loop().call_later(due - now, self._draw_frame)
