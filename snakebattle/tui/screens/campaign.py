"""The campaign's stages, with their stars."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from snakebattle.modes.campaign import Stage, is_open, stages
from snakebattle.storage.records import Records, read_records
from snakebattle.tui.current_settings import speed_text
from snakebattle.tui.keys import PLAIN_QUIT
from snakebattle.tui.messages import StartGame
from snakebattle.tui.play.cards import goals, join_rows, stars, with_keys
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.paged_list import PagedList
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.top_line import TopLine


class StageList(PagedList):
    """The list of stages, in which the letters that steer also move the cursor."""

    BINDINGS = [
        Binding("enter,space", "select", "play"),
        Binding("w,k", "cursor_up"),
        Binding("s,j", "cursor_down"),
    ]


class CampaignScreen(BaseScreen):
    """Lists the stages, describes the highlighted one, and starts it if it is open."""

    AUTO_FOCUS = "StageList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
    BINDINGS = [
        Binding("question_mark", "app.push_screen('help')", "help"),
        Binding("escape", "app.back", "menu"),
        PLAIN_QUIT,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._stars: dict[str, int] | None = None
        self._top, self._stages = TopLine("Campaign"), StageList()
        self._about, self._preview = Static(id="about"), Preview()

    def compose(self) -> ComposeResult:
        yield self._top
        yield Horizontal(self._stages, Container(self._about, self._preview, id="stage"), id="campaign")
        yield KeyHints()

    def on_screen_resume(self) -> None:
        """Read the stars again in a thread, since a game may have earned some."""
        if self._stars is None:
            self._show(Records())
        self.app.run_in_thread(self, read_records, self._show)

    def _show(self, records: Records) -> None:
        """List the stages with these stars and, if they are new, highlight the furthest open stage."""
        if records.stars == self._stars:
            return
        self._stars = earned = records.stars
        opened = [index for index, stage in enumerate(stages()) if is_open(stage, earned)]
        self._stages.set_options(
            Content.assemble(f"{index + 1:2} {stage.name:17}", stars(earned.get(stage.name, 0)))
            if index in opened
            else Content.styled(f"{index + 1:2} {stage.name}", "$muted")
            for index, stage in enumerate(stages())
        )
        self._stages.highlighted = opened[-1]
        total = sum(earned.get(stage.name, 0) for stage in stages())
        self._top.show("", "", f"{total} of {3 * len(stages())} stars")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """Describe the highlighted stage, and preview its map."""
        stage = stages()[event.option_index]
        rivals = f"against {', '.join(stage.opponents)}" if stage.opponents else "alone"
        details = f"{rivals}\n{stage.rules} · {speed_text(stage.speed)}"
        self._about.update(
            join_rows(
                Content.assemble(
                    (stage.name, "bold $primary"), ("" if self._is_open(stage) else " · locked", "$muted")
                ),
                Content.styled(details, "$muted"),
                Content("\n") + with_keys(stage.lesson, self.app.settings.keymap),
                goals(stage),
            )
        )
        self._preview.show(stage.setup(0).opening(), self.app.appearance)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Start the chosen stage, or say that it is locked."""
        if self._is_open(stage := stages()[event.option_index]):
            self.post_message(StartGame(self, stage.setup(self.app.options.next_seed())))
        else:
            self.notify("This stage is locked. Win the one before it.", timeout=2)

    def _is_open(self, stage: Stage) -> bool:
        """Return whether the stars earned so far have unlocked this stage."""
        return is_open(stage, self._stars or {})
