"""The title menu."""

from textual import on, work
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import DescendantFocus
from textual.widgets import Static, Tab, Tabs

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.narration import rules_summary
from snakebattle.mapping.editing.document import Document
from snakebattle.mapping.library import RANDOM_MAP
from snakebattle.modes.daily import today
from snakebattle.storage.records import Records, read_records
from snakebattle.tui.keys import PLAIN_QUIT
from snakebattle.tui.menu_form import MODES, MenuForm
from snakebattle.tui.messages import EditMap, StartGame, StartLearning
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import Choose, show_error
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.ladder import Ladder
from snakebattle.tui.widgets.pick_list import PickList
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.title import Title

_LAB_SPEED = 1


class Modes(Tabs):
    BINDINGS = [Binding("a,h", "previous_tab"), Binding("d,l", "next_tab")]


class Options(PickList):
    """Beyond either end lie the modes."""

    def action_cursor_up(self) -> None:
        if not self.highlighted:
            raise SkipAction
        super().action_cursor_up()

    def action_cursor_down(self) -> None:
        if self.highlighted == self.option_count - 1:
            raise SkipAction
        super().action_cursor_down()


class MenuScreen(BaseScreen):
    AUTO_FOCUS = "Modes"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide"), (100, "-widest")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall"), (28, "-tallest")]
    BINDINGS = [
        Binding("enter,space", "start", "start"),
        Binding("v", "app.push_screen('replays')", "replays"),
        Binding("r", "app.push_screen('records')", "records"),
        Binding("e", "edit", "editor"),
        Binding("o", "app.push_screen('settings')", "settings"),
        Binding("c", "app.push_screen('campaign')", "campaign"),
        Binding("b", "own_bot", "own bot"),
        Binding("question_mark", "app.push_screen('help')", "help"),
        PLAIN_QUIT,
        Binding("down,s,j,tab", "cross(0)"),
        Binding("up,w,k,shift+tab", "cross(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        # Textual would set these after the first layout, and then style and lay out everything again.
        for points, side in zip(
            (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), self.app.size, strict=True
        ):
            self.add_class(max(point for point in points if point[0] <= side)[1], update=False)
        self.choices = MenuForm(self.app.settings, self.app.options)
        self._modes = Modes(
            *(Tab(mode.title, id=name) for name, mode in MODES.items()), active=self.choices.mode
        )
        self._options = Options(self.choices.fields())
        self._summary, self._note = Static(id="summary"), Static(id="note")
        self._rules, self._ladder, self._preview = Static(id="rules"), Ladder(), Preview()
        self._records = Records()
        self._day = today()

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield Title()
            yield self._modes
            yield self._summary
            with Horizontal(id="choices"):
                with Vertical(id="game"):
                    yield Horizontal(
                        Vertical(self._options, self._rules, id="options"), self._ladder, id="rows"
                    )
                    yield self._note
                yield self._preview
        yield KeyHints()

    def on_mount(self) -> None:
        # Watched, because a message would come after the next key of the same burst.
        self.watch(self._modes, "active", self._choose_mode, init=False)
        self.set_interval(1, self._notice_midnight)

    def _notice_midnight(self) -> None:
        """A new day has another daily challenge, which has not been played yet."""
        if self._day != today():
            self._day = today()
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """The settings or the maps may have changed meanwhile."""
        self.choices.refresh()
        self._show_choices()
        self.app.run_in_thread(self, read_records, self._show_records)

    def _show_records(self, records: Records) -> None:
        if records != self._records:
            self._records = records
            self._show_choices()

    @on(Ladder.OptionSelected, "Ladder")
    def _choose_opponent(self, event: Ladder.OptionSelected) -> None:
        self.choices["opponent"].value = event.option_id
        self._show_choices()

    def _choose_mode(self, mode: str) -> None:
        if mode and mode != self.choices.mode:
            self.choices["mode"].value = mode
            self._show_choices()
            self.refresh_bindings()

    @on(PickList.Changed)
    def _show_choices(self) -> None:
        self._options.show(self.choices.fields())
        self._options.display = bool(self._options.fields)
        self.app.settings.speed = self.choices["speed"].value
        self._show_summary()
        mode, appearance = self.choices.mode, self.app.appearance
        self._ladder.display = mode == "play"
        self._ladder.show(self.choices["opponent"].value, self._records.opponents)
        try:
            setup = self.choices.setup()
            opening, note = setup.opening(), Content(self.choices.note(setup, self._records))
        except SnakeBattleError as error:
            opening, note = None, Content.styled(plain(str(error), 300), "$error")
        self._rules.update(rules_summary(opening.rules) if opening else "")
        self._rules.display = mode not in ("campaign", "lab")
        self._note.update(note)
        self._preview.show(opening, appearance._replace(letters=appearance.letters or mode == "lab"))

    @on(DescendantFocus)
    def _show_summary(self) -> None:
        own_bot = "   b a bot of your own" * bool(self.choices.bot_field(None))
        down = "Down" if self.app.appearance.letters else "↓"  # its letter would be a key of this screen
        summary = MODES[self.choices.mode].summary + f"  {down} to choose" * bool(self._options.fields)
        self._summary.update(f"↑↓ choose   ←→ change{own_bot}" if self.focused is self._options else summary)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "own_bot" or bool(self.choices.bot_field(self._options.field))

    def action_cross(self, row: int) -> None:
        """From the modes to this row of the options, or back."""
        if self.focused is self._modes and self._options.fields:
            self._options.highlighted = row % self._options.option_count
            self.set_focus(self._options)
        else:
            self.set_focus(self._modes)

    def action_start(self) -> None:
        self.app.settings.speed = self.choices["speed"].value
        mode = self.choices.mode
        try:
            if mode == "campaign":
                self.app.push_screen("campaign")
            elif mode == "learn":
                self.post_message(StartLearning(self, self.choices.setup()))
            else:
                self.post_message(
                    StartGame(
                        self,
                        self.choices.setup(),
                        _LAB_SPEED if mode == "lab" else None,
                        letters=mode == "lab",
                    )
                )
        except SnakeBattleError as error:
            show_error(error)
            return
        if changes := self.choices.changes():
            self.app.save_settings(changes)
        self.choices.reseed()

    @work(exclusive=True)
    async def action_own_bot(self) -> None:
        field = self.choices.bot_field(self._options.field)
        if field and (bot := await self.app.push_screen_wait("own_bot")):
            field.offer(bot)
            self._show_choices()

    @work(exclusive=True)
    async def action_edit(self) -> None:
        chosen = self.choices["map"].value
        sources = {f"Edit {chosen}": chosen} if chosen != RANDOM_MAP else {}
        sources |= {"Draw a new map": None, "Start from a generated map": RANDOM_MAP}
        if (index := await self.app.push_screen_wait(Choose("Map editor", list(sources)))) is not None:
            source, seed = list(sources.values())[index], self.app.options.next_seed()
            self.app.run_in_thread(
                self,
                lambda: Document.open(source, seed=seed),
                lambda document: self.post_message(EditMap(self, document)),
                show_error,
            )
