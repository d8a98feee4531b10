"""The title menu."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.setup import Setup
from snakebattle.tui.menu_choices import DIFFICULTIES, MODES, MenuChoices
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.screens.page import Page
from snakebattle.tui.widgets.form import Field, Form, window
from snakebattle.tui.widgets.hints import Hint
from snakebattle.tui.widgets.panels import wrapped
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.rows import Rows, centred, clickable
from snakebattle.tui.widgets.title import FRAME_SECONDS, Title

_LAB_SPEED = 1
_LAB_STORY = (
    "One snake, a 12×12 matrix of characters, and one step a second.\n\n"
    "whereGoNext scores the four cells beside the head by their distance to the food, and takes the "
    "lowest. Press o to see the scores, and wait for it to trap itself."
)
_ARROWS = dict(zip("wasdkhjl", ("up", "left", "down", "right") * 2, strict=True))


class MenuScreen(Page[None]):
    def __init__(self) -> None:
        super().__init__()
        self.choices = MenuChoices(self.app.preferences, self.app.choices)
        self._form = Form(self.choices.fields())
        self._title = Title(self.palette)
        self._preview = Preview()
        self._setup: Setup | SnakeBattleError | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield self._title
            yield Rows(self._mode_lines, "modes")
            with Horizontal(id="choices"):
                yield Rows(self._option_lines, "options")
                yield self._preview
        yield self.footer()

    def on_mount(self) -> None:
        self.animation = self.set_interval(FRAME_SECONDS, self._title.advance)
        self._choice_changed()

    def on_resize(self) -> None:
        self.set_class(self.size.width < 72 or self.size.height < 22, "cramped")

    def on_screen_suspend(self) -> None:
        self.animation.pause()

    def on_screen_resume(self) -> None:
        """The settings or the maps may have changed meanwhile."""
        self.animation.resume()
        self._title.palette = self.palette
        self.choices.refresh()
        self._choice_changed()

    # Keys

    def hints(self) -> Sequence[Hint]:
        places = [("v", "replays"), ("r", "records"), ("e", "editor"), ("o", "settings")]
        return [("enter", "start"), *places, ("?", "help"), ("q", "quit")]

    def pressed(self, key: str) -> None:
        if self._form.press(_ARROWS.get(key, key)):
            self._choice_changed()
            return
        match key:
            case "enter" | "space":
                self._start()
            case "q":
                self.app.quit()
            case "b" if self.choices.bot_field(self._form.current):
                from snakebattle.tui.screens.own_bot import ask_for_own_bot

                ask_for_own_bot(self.app, self._use_own_bot)
            case "v":
                from snakebattle.tui.screens.replays import choose_replay

                choose_replay(self.app)
            case "r":
                from snakebattle.tui.screens.records import RecordsScreen

                self.app.push_screen(RecordsScreen())
            case "e":
                from snakebattle.tui.screens.editor import edit_from_menu

                edit_from_menu(self.app, self.choices["map"].value)
            case "o":
                from snakebattle.tui.screens.settings import SettingsScreen

                self.app.push_screen(SettingsScreen())
            case "?":
                from snakebattle.tui.screens.help import HelpScreen

                self.app.push_screen(HelpScreen())

    def clicked(self, target: object) -> None:
        self._form.click(target)
        self._choice_changed()

    def _use_own_bot(self, bot: str) -> None:
        if field := self.choices.bot_field(self._form.current):
            self.choices.add_bot(field, bot)
            self._choice_changed()

    def _choice_changed(self) -> None:
        current = self._form.current
        self._form.fields = self.choices.fields()
        self._form.cursor = self._form.fields.index(current)
        self.app.preferences.speed = self.choices["speed"].value
        lab = self.choices.mode == "lab"
        try:
            self._setup = setup = self.choices.setup()
            opening = setup.opening()
            self._preview.border_title = Text(
                f"{plain(setup.board.name)} · {setup.board.width}×{setup.board.height}"
            )
        except SnakeBattleError as error:
            self._setup, opening, self._preview.border_title = error, None, None
        self._preview.show(opening, self.app.look._replace(letters=True) if lab else self.app.look)
        self.redraw()

    def _start(self) -> None:
        if not isinstance(self._setup, Setup):
            return
        lab = self.choices.mode == "lab"
        self.app.start_game(self._setup, speed=_LAB_SPEED if lab else None, letters=lab)
        if changes := self.choices.changes():
            self.app.remember(changes)
        self.choices.reseed()

    # Drawing

    def _mode_lines(self, width: int, height: int) -> list[Text]:
        form, palette = self._form, self.palette
        mode = self.choices["mode"]
        tabs = form.tabs(mode, palette, padding=2)
        if tabs.cell_len > width:
            tabs = form.line(mode, palette)
        return centred([tabs, Text(MODES[mode.value].summary, style(palette.muted))], width)

    def _option_lines(self, width: int, height: int) -> Sequence[Text]:
        form, palette = self._form, self.palette
        lines: list[Text] = []
        focus = 0
        for field in form.fields[1:]:
            if field is form.current:
                focus = len(lines)
            lines.append(form.line(field, palette))
            if field.key == "opponent":
                lines += [*self._difficulty_lines(field), Text()]
            elif field.key.endswith("_bot"):
                summary = BUILT_IN[field.value].summary if field.value in BUILT_IN else ""
                lines.append(Text(f"{'':14}{summary}", style(palette.muted)))
        if self.choices.mode == "lab":
            lines += wrapped(Text(_LAB_STORY, style(palette.text)), width - 2)
        if isinstance(self._setup, SnakeBattleError):
            return [*lines, *wrapped(Text(plain(str(self._setup), 300), style(palette.danger)), width)][
                -height:
            ]
        if len(form.fields) > 1:
            own_bot = "   b own bot" if self.choices.bot_field(form.current) else ""
            lines += [Text(), Text(f"  ↑↓ choose   ←→ change{own_bot}", style(palette.muted))]
        return window(lines, focus, height)

    def _difficulty_lines(self, field: Field) -> list[Text]:
        lines = []
        for name in DIFFICULTIES:
            bot, chosen = BUILT_IN[name], name == field.value
            text = f"  {'●' if chosen else '○'} {name:8}{bot.difficulty:7}{bot.summary}"
            colour = self.palette.snakes[1] if chosen else self.palette.muted
            lines.append(clickable(Text(text, style(colour)), (field.key, field.choices.index(name))))
        return lines
