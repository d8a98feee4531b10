"""The menu, on which the app opens."""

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
from snakebattle.tui.menu_form import TABS, MenuForm
from snakebattle.tui.messages import EditMap, StartGame, StartHosting, StartLearning
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import Choose, show_error
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.ladder import Ladder
from snakebattle.tui.widgets.logo import Logo
from snakebattle.tui.widgets.pick_list import PickList
from snakebattle.tui.widgets.preview import Preview

_LAB_SPEED = 1


class MenuTabs(Tabs):
    """The menu's tabs, which the letters that steer left and right also switch."""

    BINDINGS = [Binding("a,h", "previous_tab"), Binding("d,l", "next_tab")]


class MenuFields(PickList):
    """The rows of the chosen tab. A key that would move past either end goes back to the tabs."""

    def action_cursor_up(self) -> None:
        """Move up a row or, from the first, leave the key to the screen."""
        if not self.highlighted:
            raise SkipAction
        super().action_cursor_up()

    def action_cursor_down(self) -> None:
        """Move down a row or, from the last, leave the key to the screen."""
        if self.highlighted == self.option_count - 1:
            raise SkipAction
        super().action_cursor_down()


class MenuScreen(BaseScreen):
    """Shows a MenuForm and a preview of its game, and opens every other screen."""

    AUTO_FOCUS = "MenuTabs"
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
        Binding("down,s,j,tab", "switch_focus(0)"),
        Binding("up,w,k,shift+tab", "switch_focus(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        # Textual would set these after the first layout, and then style and lay out everything again.
        width, height = self.app.size
        for breakpoints, length in (self.HORIZONTAL_BREAKPOINTS, width), (self.VERTICAL_BREAKPOINTS, height):
            reached = [name for minimum, name in breakpoints if minimum <= length]
            self.add_class(reached[-1], update=False)
        self.form = MenuForm(self.app.settings, self.app.options)
        self._tabs = MenuTabs(*(Tab(tab.title, id=name) for name, tab in TABS.items()), active=self.form.tab)
        self._fields = MenuFields(self.form.fields())
        self._summary, self._note = Static(id="summary"), Static(id="note")
        self._rules, self._ladder, self._preview = Static(id="rules"), Ladder(), Preview()
        self._records = Records()
        self._day = today()

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield Logo()
            yield self._tabs
            yield self._summary
            with Horizontal(id="choices"):
                with Vertical(id="game"):
                    yield Horizontal(
                        Vertical(self._fields, self._rules, id="options"), self._ladder, id="rows"
                    )
                    yield self._note
                yield self._preview
        yield KeyHints()

    def on_mount(self) -> None:
        """Follow the chosen tab, and look every second for the start of a new day."""
        # Watched, because a message would come after the next key of the same burst.
        self.watch(self._tabs, "active", self._choose_tab, init=False)
        self.set_interval(1, self._check_for_new_day)

    def _check_for_new_day(self) -> None:
        """Show the new daily challenge if the day has changed."""
        if self._day != today():
            self._day = today()
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """Read the settings, maps and records again, since another screen may have changed them."""
        self.form.refresh()
        self._show_choices()
        self.app.run_in_thread(self, read_records, self._show_records)

    def _show_records(self, records: Records) -> None:
        """Keep these records and, if they have changed, draw the menu again with them."""
        if records != self._records:
            self._records = records
            self._show_choices()

    @on(Ladder.OptionSelected, "Ladder")
    def _choose_opponent(self, event: Ladder.OptionSelected) -> None:
        """Make the bot that was clicked in the ladder the opponent."""
        self.form["opponent"].value = event.option_id
        self._show_choices()

    def _choose_tab(self, tab: str) -> None:
        """Put this tab into the form and show its choices, if it is another one."""
        if tab and tab != self.form.tab:
            self.form["mode"].value = tab
            self._show_choices()
            self.refresh_bindings()

    @on(PickList.Changed)
    def _show_choices(self) -> None:
        """Draw all that depends on the form: rows, ladder, rules, note and preview.

        The chosen speed also becomes the speed in force. A map that will not load shows its error as the
        note.
        """
        self._fields.show(self.form.fields())
        self._fields.display = bool(self._fields.fields)
        self.app.settings.speed = self.form["speed"].value
        self._show_summary()
        tab, appearance = self.form.tab, self.app.appearance
        self._ladder.display = tab == "play"
        self._ladder.show(self.form["opponent"].value, self._records.opponents)
        try:
            setup = self.form.setup()
            opening, note = setup.opening(), Content(self.form.note(setup, self._records))
        except SnakeBattleError as error:
            opening, note = None, Content.styled(plain(str(error), 300), "$error")
        self._rules.update(rules_summary(opening.rules) if opening else "")
        self._rules.display = tab not in ("campaign", "lab")
        self._note.update(note)
        self._preview.show(opening, appearance._replace(letters=appearance.letters or tab == "lab"))

    @on(DescendantFocus)
    def _show_summary(self) -> None:
        """Write the line under the tabs: what the tab is for, or which keys work its rows."""
        if self.focused is self._fields:
            parts = ["↑↓ choose", "←→ change"]
            if self.form.bot_field(None):
                parts.append("b a bot of your own")
        else:
            parts = [TABS[self.form.tab].summary]
            if self._fields.fields:
                # In ASCII the arrow would be a v, which is a key of this screen.
                parts.append("Down for options" if self.app.appearance.letters else "↓ options")
        self._summary.update("   ".join(parts))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer the key for a user's own bot only on a tab that has a row for a bot."""
        return action != "own_bot" or bool(self.form.bot_field(self._fields.field))

    def action_switch_focus(self, row: int) -> None:
        """Move the focus from the tabs to this row of the fields, or from the fields back to the tabs."""
        if self.focused is self._tabs and self._fields.fields:
            self._fields.highlighted = row % self._fields.option_count
            self.set_focus(self._fields)
        else:
            self.set_focus(self._tabs)

    def action_start(self) -> None:
        """Open what the chosen tab leads to, save the changed choices, and draw the next game's seed.

        If the game cannot be set up, the error is shown and nothing is saved.
        """
        self.app.settings.speed = self.form["speed"].value
        tab = self.form.tab
        try:
            if tab == "campaign":
                self.app.push_screen("campaign")
            elif tab == "host":
                self.post_message(StartHosting(self, self.form.setup()))
            elif tab == "learn":
                self.post_message(StartLearning(self, self.form.setup()))
            elif tab == "lab":
                self.post_message(StartGame(self, self.form.setup(), _LAB_SPEED, letters=True))
            else:
                self.post_message(StartGame(self, self.form.setup()))
        except SnakeBattleError as error:
            show_error(error)
            return
        if changes := self.form.take_changes():
            self.app.save_settings(changes)
        self.form.reseed()

    @work(exclusive=True)
    async def action_own_bot(self) -> None:
        """Ask for a bot's file or URL, and choose it in the row for a bot."""
        field = self.form.bot_field(self._fields.field)
        if field and (bot := await self.app.push_screen_wait("own_bot")):
            field.choose(bot)
            self._show_choices()

    @work(exclusive=True)
    async def action_edit(self) -> None:
        """Ask whether to edit the chosen map, a blank one or a generated one, and open the editor on it."""
        chosen = self.form["map"].value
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
