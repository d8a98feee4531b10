"""The lists beside the editor's board. A click on a row does what its key does."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from snakebattle.core.board import Board
from snakebattle.mapping.checks import BoardProblem
from snakebattle.mapping.editing.draft import BRUSHES, Draft, Material
from snakebattle.mapping.editing.pen import Pen
from snakebattle.mapping.fit import terminal_size

PANEL_COLUMNS = 26
_SAMPLE_COLOUR_AND_KEY = {
    Material.WALL: ("██", "$panel", "*"),
    Material.FLOOR: ("··", "$muted", "x"),
    Material.FOOD: ("◖◗", "$food", "f"),
}


class ActionRow(NamedTuple):
    """A row's text, and the action of the editor's screen that a click on it runs."""

    text: Content
    action: str | None = None


class ActionList(OptionList, can_focus=False):
    """A list with a title, whose rows can be clicked."""

    def __init__(self, title: str) -> None:
        super().__init__(id=title.lower())
        self.border_title = f" {title} "
        self._rows: Sequence[ActionRow] = ()

    def show(self, rows: Sequence[ActionRow]) -> None:
        """Replace the rows, if they have changed. A row with no action cannot be clicked."""
        if rows != self._rows:
            self._rows = rows
            self.set_options(Option(prompt, action, disabled=not action) for prompt, action in rows)


class EditorPanel(Vertical):
    """The brushes, the map's settings and the problems that the check has found, one list under another."""

    def __init__(self) -> None:
        super().__init__()
        self._brush_list = ActionList("Brush")
        self._map_list = ActionList("Map")
        self._check_list = ActionList("Check")

    def compose(self) -> ComposeResult:
        yield from (self._brush_list, self._map_list, self._check_list)

    def show(self, draft: Draft, pen: Pen, problems: Sequence[BoardProblem]) -> None:
        """Bring the three lists up to date."""
        self._brush_list.show(_brush_rows(pen))
        self._map_list.show(_setting_rows(draft, pen))
        self._check_list.show([*_problem_rows(problems, pen), _terminal_size_row(draft.board)])


def _row_with_key(label: Content, key: str, action: str) -> ActionRow:
    """Return a row with the label on the left and its key on the right."""
    text = Content.assemble(label.truncate(PANEL_COLUMNS - 5, pad=True), (key, "bold $primary"))
    return ActionRow(text, action)


def _brush_rows(pen: Pen) -> list[ActionRow]:
    """Return a row for each brush, with its sample and its key, and a pointer at the pen's brush."""
    rows = []
    for index, brush in enumerate(BRUSHES):
        if isinstance(brush, Material):
            sample, colour, key = _SAMPLE_COLOUR_AND_KEY[brush]
            name = brush.value
        else:
            sample, colour, key = "━▶", f"$snake-{brush}", str(brush + 1)
            name = f"snake {brush + 1}"
        marker = "▸ " if brush == pen.brush else "  "
        label = Content.assemble(marker, (sample, colour), f" {name}")
        rows.append(_row_with_key(label, key, f"choose_brush({index})"))
    return rows


def _setting_rows(draft: Draft, pen: Pen) -> list[ActionRow]:
    """Return a row for each setting of the pen and the map, with its value and the key that changes it."""
    board = draft.board
    heading = f"faces {board.heading.word}" if board.heading else "not turned"
    settings = (
        ("pen", "down" if pen.is_down else "up", "p", "lift_or_lower_pen"),
        ("snake 1", heading, "o", "turn_first_start"),
        ("mirror", draft.mirror.value, "m", "next_mirror"),
        ("size", f"{board.width}x{board.height}", "r", "resize"),
        ("edges", "wrap" if board.wrap else "solid", "e", "toggle_wrap"),
        ("new map", "generate", "g", "generate"),
    )
    return [
        _row_with_key(Content.assemble((f"{name:8}", "$muted"), value), key, action)
        for name, value, key, action in settings
    ]


def _problem_rows(problems: Sequence[BoardProblem], pen: Pen) -> list[ActionRow]:
    """Return the whole message of the problem under the pen, or else a short row for every problem."""
    if not problems:
        return [ActionRow(Content.styled("No problems found", "bold $success"))]
    warning_sign = "! ", "bold $error"
    for problem in problems:
        if pen.cell == problem.cell or pen.cell in problem.area:
            return [ActionRow(Content.assemble(warning_sign, (problem.message, "$foreground")))]
    rows = [_row_with_key(Content("go to next problem"), "n", "next_problem")]
    for index, problem in enumerate(problems):
        # A map can have many sealed rooms and dead ends, so their place tells them apart.
        x, y = problem.cell
        place = f" {x},{y}" if problem.area else ""
        text = Content.assemble(warning_sign, problem.summary, (place, "$muted"))
        rows.append(ActionRow(text, f"go_to_problem({index})"))
    return rows


def _terminal_size_row(board: Board) -> ActionRow:
    """Return the row that says how large a terminal the map needs, at full size and drawn small."""
    full_size = "{}x{}".format(*terminal_size(board, half_blocks=False))
    half_size = "{}x{}".format(*terminal_size(board, half_blocks=True))
    return ActionRow(Content.styled(f"Needs terminal {full_size}\nor {half_size} drawn small", "$muted"))
