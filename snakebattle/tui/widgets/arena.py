"""What a live game and a replay both show: the board, and the panels beside it."""

import asyncio
from time import perf_counter

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from snakebattle.games.game import GameEvent
from snakebattle.games.narration import distinct, just_crashed
from snakebattle.storage.replay import Replay
from snakebattle.tui.current_settings import OVERLAYS
from snakebattle.tui.keys import user_binding
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.play.chances import SteadyChances
from snakebattle.tui.play.highlights import Highlights
from snakebattle.tui.play.layout import Arrangement, arrange, size_needed
from snakebattle.tui.play.thinking import viewpoint_of
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.board import BoardView
from snakebattle.tui.widgets.event_log import EventLog
from snakebattle.tui.widgets.intent_panel import IntentPanel
from snakebattle.tui.widgets.legend import Legend
from snakebattle.tui.widgets.race_panel import RacePanel
from snakebattle.tui.widgets.scoreboard import Scoreboard
from snakebattle.tui.widgets.thought_panel import ThoughtPanel

_OVERLAY_KEYS = Binding.Group("overlays")
_LAB_MAP = "Lab"
_RECENT_EVENTS = 12
_END_CARD_COLUMNS, _PADDED_CARD_COLUMNS = 28, 30
_ROOMY_ROWS = 27
# Beside the board, these rows go to headings, gaps, the race and a short log, besides one for each snake.
_ROWS_BESIDES_INTENTS = 10
_TABLE_ROWS = 7


class _Box(Container):
    """A container with no border, which Textual can paint as plain background."""

    # Textual paints every container beneath a frame's changes again, and this is its quick way.
    BLANK = True


class Arena(Widget, can_focus=True):
    """Shows one position of a replay, which may still be growing. CSS may hide any of its panels."""

    app = getters.app(AppShell)
    BLANK = True
    BINDINGS = [
        user_binding("scores", "scores", "toggle_overlay('scores')"),
        *(user_binding(name, name, f"toggle_overlay({name!r})", _OVERLAY_KEYS) for name in OVERLAYS[1:]),
        user_binding("inspect", "next AI"),
    ]

    needs_panel = var(False, init=False)
    """Whether the panel matters more than the size of the board's cells."""

    class OutOfSight(Message):
        """Says that the user cannot see the board, so the clock should stop."""

    def __init__(
        self, replay: Replay, position: ShownPosition, letters: bool, overlays: set[str], *more_panels: Widget
    ) -> None:
        """`letters` draws with the lab's characters. The set of `overlays` is changed in place by keys."""
        super().__init__()
        self.replay, self.position, self.letters, self.overlays = replay, position, letters, overlays
        self.names = distinct([seat.name for seat in replay.seats])
        self.arrangement: Arrangement | None = None
        """Where the board and the panel are. It is None while the terminal is too small."""
        self.pauses_when_hidden = True
        """Whether too small a terminal stops the clock. It must not, where others play on their own."""
        self.preferred_seat = 0
        """The seat to inspect, as long as it holds a bot that is in play."""
        self.is_lab = self._appearance().letters and replay.first.board.name == _LAB_MAP
        """Whether this is the original lab, which also shows pressed keys and the cells of crashes."""
        self._people = [seat for seat, player in enumerate(replay.seats) if player.is_person]
        self._bots = [seat for seat in range(len(self.names)) if seat not in self._people]
        self._recent_events: list[GameEvent] = []
        self._highlights = Highlights(replay, self.names, with_cells=self.is_lab)
        self._chances = SteadyChances()
        self._scene: Scene | None = None
        self._motion: Motion | None = None
        self._next_frame: asyncio.TimerHandle | None = None
        self._card_content: Content | None = None
        self._is_end_card = False

        self._board = BoardView()
        self._scoreboard = Scoreboard(self.names)
        self._race = RacePanel(self.names)
        self._intents = IntentPanel(replay.seats, self.names)
        self._thoughts = ThoughtPanel(self.names)
        self.legend = Legend(self.names)
        self.event_log = EventLog(self.names)
        self._card, self._cover_card = Static(id="card"), Static(id="cover")
        self._card.auto_links = self._cover_card.auto_links = False
        self._too_small = Static(id="small")
        self._panel = _Box(
            _Box(self._scoreboard, self._race, id="standings"),
            self._card,
            self._intents,
            self._thoughts,
            *more_panels,
            self.legend,
            self.event_log,
            id="panel",
        )
        self._layout_box = _Box(self._board, self._panel, id="layout")
        self.set_class(not self._bots or not replay.has_decisions, "-no-intents")
        self.set_class(replay.first.rules.constrictor, "-no-race")

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self._layout_box, self._too_small, self._cover_card)

    def on_mount(self) -> None:
        """Arrange to post `OutOfSight` when the terminal loses the focus, or the app resumes from Ctrl+Z."""
        self.watch(self.app, "app_focus", self._note_focus)
        self.app.app_resume_signal.subscribe(self, lambda _: self._note_focus(False))

    def on_unmount(self) -> None:
        """Drop the scene, so that no further frame of an animation is drawn."""
        self._motion = self._scene = None

    def on_resize(self) -> None:
        self._arrange()

    def watch_needs_panel(self) -> None:
        self._arrange()

    def on_panel_resized(self) -> None:
        self.draw()

    def _note_focus(self, focused: bool) -> None:
        """Post `OutOfSight` if the terminal has lost the focus."""
        if not focused:
            self.post_message(self.OutOfSight())

    @property
    def inspected(self) -> int:
        """The seat whose thinking the overlays show."""
        seats = self._inspectable_seats()
        return self.preferred_seat if self.preferred_seat in seats else seats[0]

    def show(self, position: ShownPosition, motion: Motion | None = None) -> None:
        """Show this position, and the motion that leads to it if the settings allow any."""
        walls_changed = position.state.board != self.position.state.board
        # A bot that thinks ahead gives several answers to one position, which change none of its figures.
        is_new = position.state is not self.position.state or position.is_live != self.position.is_live
        self.position, self._motion = position, motion if self.app.is_animated else None
        events = self.replay.events[: self.replay.count_events_until(position.state.tick)]
        self._recent_events = events[-_RECENT_EVENTS:]
        self.event_log.show(events, self._highlights)
        if walls_changed:  # in a Battlesnake log, where an outer wall can come and go
            self._arrange()
        if is_new:
            self._draw_standings()
        self._draw_thinking()

    def show_card(self, content: Content | None, alone: bool = False) -> None:
        """Show a message in a box, or none. If it stands `alone`, it takes the place of the other panels."""
        if (content, alone) != (self._card_content, self._is_end_card):
            self._card_content, self._is_end_card = content, alone
            self._place_card()

    @property
    def fits_end_card(self) -> bool:
        """Whether the panel has room for an end card, which would otherwise lie over the board."""
        arrangement = self.arrangement
        return bool(
            arrangement and arrangement.panel == "side" and arrangement.panel_size[0] >= _END_CARD_COLUMNS
        )

    @property
    def has_panel(self) -> bool:
        """Whether the terminal has room for anything besides the board."""
        return self.arrangement is not None and self.arrangement.panel != "none"

    def _place_card(self) -> None:
        """Put the card in the panel if it fits, or else over the board, away from the snake that matters."""
        content, state = self._card_content, self.position.state
        covers = not (self.fits_end_card if self._is_end_card else self.has_panel)
        for card, is_wanted in ((self._card, not covers), (self._cover_card, covers)):
            card.display = bool(content and self.arrangement and is_wanted)
            card.update(content or "")
        in_view = state.snakes[0]
        if self.position.ghosts:
            in_view = state.snakes[self.position.ghosts[-1].seat]
        elif state.outcome and state.outcome.winner is not None:
            in_view = state.snakes[state.outcome.winner]
        self._cover_card.styles.dock = "left" if 2 * in_view.head[0] > state.board.width else "right"
        self.update_classes({"-card": self._card.display, "-ended": self._is_end_card and not covers})

    def action_toggle_overlay(self, name: str) -> None:
        """Turn this overlay on or off, in the set that the arena was given, and draw the change."""
        self.overlays.symmetric_difference_update({name})
        self._draw_thinking()

    def action_inspect(self) -> None:
        """Turn the overlays to the next bot. The scores come on if no overlay would show the change."""
        seats = self._inspectable_seats()
        self.preferred_seat = seats[(seats.index(self.inspected) + 1) % len(seats)]
        if not self.overlays & {"scores", "path"}:
            self.overlays.add("scores")
        self.draw()

    def _inspectable_seats(self) -> list[int]:
        """Return the bots that are alive or have only just crashed, or else any bot, or else the people."""
        state = self.position.state
        in_play = [seat for seat in self._bots if state.snakes[seat].alive or seat in just_crashed(state)]
        return in_play or self._bots or self._people

    def _viewpoint(self, seat: int) -> Viewpoint:
        """Return what this seat thinks in the position on screen."""
        return viewpoint_of(seat, self.names[seat], self.position, self.replay)

    def _appearance(self) -> Appearance:
        """Return the app's appearance, in letters if either the app or this arena asks for them."""
        return self.app.appearance._replace(letters=self.letters or self.app.appearance.letters)

    def _arrange(self) -> None:
        """Size the board and the panel for the terminal, or say that it is too small.

        In that case it posts `OutOfSight`, if `pauses_when_hidden` is set.
        """
        board, size = self.position.state.board, self.app.size
        self.arrangement = arrangement = arrange(board, self._appearance(), *size, self.needs_panel)
        self._layout_box.display, self._too_small.display = bool(arrangement), not arrangement
        self._place_card()
        if not arrangement:
            sizes = "This map needs {}×{}, and it is {}×{}.".format(
                *size_needed(board, self._appearance()), *size
            )
            outcome = "The game is paused." if self.pauses_when_hidden else "The game goes on without you."
            self._too_small.update(f"The terminal is too small.\n{sizes}\n{outcome}")
            if self.pauses_when_hidden:
                self.post_message(self.OutOfSight())
            return
        is_beside, (panel_columns, panel_rows) = arrangement.panel == "side", arrangement.panel_size
        free_rows = panel_rows - _ROWS_BESIDES_INTENTS - len(self.names) if is_beside else panel_rows
        free_rows -= self._intents.fit(free_rows)
        self._layout_box.set_classes(f"-{arrangement.panel}")
        self._layout_box.set_class(panel_rows >= _ROOMY_ROWS, "-roomy")
        self._layout_box.set_class(panel_columns < _PADDED_CARD_COLUMNS, "-narrow")
        self._layout_box.set_class(free_rows < 0, "-crowded")
        self._layout_box.set_class(free_rows < _TABLE_ROWS, "-tight")
        self._layout_box.styles.width, self._layout_box.styles.height = arrangement.size
        self._panel.styles.width, self._panel.styles.height = arrangement.panel_size
        spare_rows = arrangement.size[1] - arrangement.grid.size[1] if is_beside else 0
        self._board.styles.margin = spare_rows // 2, 0, 0, 0
        self.draw()

    def draw(self) -> None:
        """Bring the board and every visible panel up to date."""
        self._draw_standings()
        self._draw_thinking()

    def _draw_standings(self) -> None:
        """Bring the scoreboard and the race for the food up to date, if they are visible."""
        if self.arrangement and self._scoreboard.size:
            chances = self._chances.of(self.position, self.replay)
            self._scoreboard.show(self.position.state, chances, self.arrangement.grid.appearance)
        if self._race.size:
            self._race.show(self.position.state)

    def _draw_thinking(self) -> None:
        """Draw the board with its overlays, and the panels that go with them."""
        if not self.arrangement:
            return
        position, grid, viewpoint = self.position, self.arrangement.grid, self._viewpoint(self.inspected)
        state, appearance = position.state, grid.appearance
        self._scene = build_scene(position, self._recent_events, self._people, viewpoint, self.overlays, grid)
        self._draw_frame()
        self._panel.set_class("scores" in self.overlays, "-thinking")
        if self.arrangement.panel == "below":
            self._panel.set_class(bool(self.overlays), "-overlaid")
        if self._intents.size:
            self._intents.show(position, {seat: self._viewpoint(seat) for seat in self._bots})
        # While a bot looks for its first answer, its last one stays up, or the table would blink.
        if self._thoughts.size and (viewpoint.decision or not position.is_live):
            self._thoughts.show(
                viewpoint, appearance.cell_size, is_last_move=viewpoint.view.state.tick < state.tick
            )
        if self.legend.size:
            self.legend.show(state, viewpoint, self.overlays, appearance)

    def _draw_frame(self) -> None:
        """Show the scene as far as its motion has got, and ask for the next frame if there is one."""
        if self._next_frame:
            self._next_frame.cancel()
        if scene := self._scene:
            now, due = perf_counter(), None
            if self._motion:
                scene, due = self._motion.frame(scene, self.position.state, now)
            self._board.show(scene)
            if due:
                self._next_frame = asyncio.get_running_loop().call_later(due - now, self._draw_frame)
