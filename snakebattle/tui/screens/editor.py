"""The map editor's screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, ScrollableContainer
from textual.widgets import OptionList

from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.core.rules import BATTLE
from snakebattle.core.text import plain
from snakebattle.games.setup import Setup
from snakebattle.mapping.checks import BoardReport, board_report
from snakebattle.mapping.editing.backup import Backup
from snakebattle.mapping.editing.document import Document
from snakebattle.mapping.editing.draft import BRUSHES, Draft, Material
from snakebattle.mapping.editing.pen import Pen
from snakebattle.mapping.generator import generate
from snakebattle.mapping.library import parse_size
from snakebattle.mapping.styles import STYLES
from snakebattle.modes.practice import MAP_TRIAL
from snakebattle.players.roster import HUMAN
from snakebattle.tui.keys import PLAIN_QUIT
from snakebattle.tui.messages import StartGame
from snakebattle.tui.painting.grid import ScreenGrid, largest_grid
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import Choose, Notice, show_error
from snakebattle.tui.screens.editor_dialogs import (
    EDITOR_KEYS,
    SaveChoice,
    ask_about_file_change,
    ask_where_to_save,
    offer_unsaved_work,
)
from snakebattle.tui.widgets.editor_canvas import EditorCanvas
from snakebattle.tui.widgets.editor_panel import PANEL_COLUMNS, EditorPanel
from snakebattle.tui.widgets.glossary import Glossary
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.top_line import TopLine

_TRIAL_RIVAL = "greedy"
_MIN_COLUMNS_WITH_PANEL = 56
_SECONDS_BETWEEN_BACKUPS = 0.25
_MOVES_BY_KEYS = {
    "left,a,h": (-1, 0),
    "right,d,l": (1, 0),
    "up,w,k": (0, -1),
    "down,s,j": (0, 1),
    "home": (-1000, 0),
    "end": (1000, 0),
    "pageup": (0, -10),
    "pagedown": (0, 10),
}
# These are in the order of BRUSHES.
_BRUSH_KEYS = ("*,#", "x,.,backspace,delete", "f,$", *(str(seat + 1) for seat in range(MAX_SNAKES)))


class EditorScreen(BaseScreen):
    """Turns keys and the mouse into changes to a `Draft`, and checks, backs up and saves the drawing."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_MIN_COLUMNS_WITH_PANEL, "-wide")]
    BINDINGS = [
        *(Binding(keys, f"move{step}") for keys, step in _MOVES_BY_KEYS.items()),
        *(Binding(keys, f"apply_brush({index})") for index, keys in enumerate(_BRUSH_KEYS)),
        Binding("ctrl+s", "save", "save"),
        Binding("t", "try_map", "try it"),
        Binding("space,enter", "draw_or_erase", "draw"),
        Binding("tab", "next_brush(1)", "brush"),
        Binding("shift+tab", "next_brush(-1)"),
        Binding("u", "undo", "undo"),
        Binding("y", "redo", "redo"),
        Binding("p", "lift_or_lower_pen"),
        Binding("o", "turn_first_start"),
        Binding("m", "next_mirror"),
        Binding("e", "toggle_wrap"),
        Binding("r", "resize"),
        Binding("g", "generate"),
        Binding("n", "next_problem"),
        Binding("c", "save_as"),
        Binding("question_mark", "help", "help"),
        Binding("escape", "back", "back"),
        replace(PLAIN_QUIT, show=False),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.draft = Draft(document.board)
        self.pen = Pen(self.draft)
        self.report = BoardReport()
        self._top_line = TopLine("Map editor")
        self._canvas = EditorCanvas()
        self._panel = EditorPanel()
        self._scroll_area = ScrollableContainer(self._canvas, id="window", can_focus=False)
        self._grid = ScreenGrid.bare(document.board, self.app.appearance)
        self._checked_board: Board | None = None
        self._is_checking = False
        self._is_asking_to_leave = False
        self._backup = Backup()
        self._last_backed_up = self.document, self.draft.board

    @property
    def has_unsaved_changes(self) -> bool:
        """Whether the drawing differs from the map as it was opened or last saved."""
        return self.draft.board != self.document.board

    def compose(self) -> ComposeResult:
        yield self._top_line
        yield Horizontal(self._scroll_area, self._panel, id="stage")
        yield KeyHints()

    def on_mount(self) -> None:
        """Begin to make backups, and offer any work that an earlier editor left unsaved."""
        self.set_interval(_SECONDS_BETWEEN_BACKUPS, self._back_up)
        self._offer_unsaved_work()

    def on_unmount(self) -> None:
        """Make a last backup of any unsaved work, and release it for a later editor to offer."""
        self._back_up()
        self._backup.unlock()

    def _back_up(self) -> None:
        """Bring the backup up to date. There is one only while there is unsaved work."""
        if self._last_backed_up == (self.document, self.draft.board):
            return
        try:
            if self.has_unsaved_changes:
                self._backup.write(self.document, self.draft.board)
            else:
                self._backup.delete()
        except DiskError as error:
            self.app.warn_once(SnakeBattleError(f"Your unsaved work has no backup. {error}"))
        else:
            self._last_backed_up = self.document, self.draft.board

    @work(group="restoring")
    async def _offer_unsaved_work(self) -> None:
        """Offer what earlier editors left unsaved. If the user opens some, it replaces this map."""
        if chosen := await offer_unsaved_work(self.app):
            self._backup.unlock()
            self._backup, work = chosen
            self.document, self.draft = work.document, Draft(work.document.board)
            self.pen = Pen(self.draft)
            self._edit(self.draft.replace_drawing, work.board)

    def on_resize(self) -> None:
        self._show()
        self.call_after_refresh(self._scroll_to_pen, centre=True)

    def _show(self) -> None:
        """Bring all that is on the screen up to date with the drawing, and check the drawing if it is new."""
        board, pen = self.draft.board, self.pen
        self._fit_board_to_screen()
        self._canvas.draw(board, self.report, self.draft.mirrored_cells(pen.cell), pen.is_down, self._grid)
        self._scroll_area.set_class(board.wrap, "-wraps")
        self._panel.show(self.draft, pen, self.report.problems)
        title = self.document.board.name
        if self.document.path:
            title += f" · {plain(self.document.path.name)}"
        banner = "unsaved" if self.has_unsaved_changes else "draw with the mouse or space"
        x, y = pen.cell
        self._top_line.show(title, banner, f"x {x:<3} y {y:<3}")
        self._check_in_background()

    def _fit_board_to_screen(self) -> None:
        """Choose the largest size of cell that fits. Cells are always square, so a large map scrolls."""
        columns, rows = self.app.size
        if columns >= _MIN_COLUMNS_WITH_PANEL:
            columns -= PANEL_COLUMNS
        self._scroll_area.styles.max_width = columns
        largest = largest_grid(self.draft.board, self.app.appearance, columns - 2, rows - 4, framed=False)
        # The mouse can point only at whole rows, so cells have an even height.
        pixels = max(2, largest.appearance.cell_size // 2 * 2) if largest else 2
        self._grid = ScreenGrid.bare(self.draft.board, self.app.appearance._replace(cell_size=pixels))

    def _check_in_background(self) -> None:
        """Check the drawing if it has changed. One check runs at a time, since a large map takes seconds."""
        board = self.draft.board
        if board != self._checked_board and not self._is_checking:
            self._checked_board, self._is_checking = board, True
            self.app.run_in_thread(self, partial(board_report, board), self._show_report)

    def _show_report(self, report: BoardReport) -> None:
        """Show the result of a check, which lets the next one begin."""
        self.report, self._is_checking = report, False
        self._show()

    def _scroll_to_pen(self, centre: bool = False) -> None:
        """Scroll just far enough to show the pen's cell or, with `centre`, to put it in the middle."""
        self._scroll_area.scroll_to_region(self._grid.region(self.pen.cell), center=centre, animate=False)

    def _edit(self, change: Callable[..., object], *arguments: object) -> None:
        """Call `change` with the arguments, and show the result."""
        change(*arguments)
        self._show()
        self._scroll_to_pen()

    def on_editor_canvas_cell_pointed_at(self, message: EditorCanvas.CellPointedAt) -> None:
        """Draw or erase while a button is held. Otherwise move the pen there, if it is lifted."""
        brush = Material.FLOOR if message.erases else self.pen.brush
        if message.button:
            stroke = self.pen.press_at if message.is_press else self.pen.drag_to
            self._edit(stroke, message.cell, brush)
        elif message.cell != self.pen.cell and not self.pen.is_down:
            self._edit(self.pen.jump_to, message.cell)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Run the action of the panel's row that was clicked."""
        if event.option_id and self.is_active:
            await self.run_action(event.option_id)

    def action_move(self, dx: int, dy: int) -> None:
        """Move the pen by this many cells, drawing on the way if it is down."""
        self._edit(self.pen.move_by, dx, dy)

    def action_apply_brush(self, index: int) -> None:
        """Put the brush at this index of `BRUSHES` on the pen's cell."""
        self._edit(self.pen.apply_brush, BRUSHES[index])

    def action_draw_or_erase(self) -> None:
        """Use the brush on the pen's cell, or clear a wall or a food that the brush would put there."""
        self._edit(self.pen.draw_or_erase)

    def action_choose_brush(self, index: int) -> None:
        """Choose the brush at this index of `BRUSHES`."""
        self.action_next_brush(index - BRUSHES.index(self.pen.brush))

    def action_next_brush(self, step: int) -> None:
        self._edit(self.pen.next_brush, step)

    def action_lift_or_lower_pen(self) -> None:
        self._edit(self.pen.lift_or_lower)

    def action_turn_first_start(self) -> None:
        """Turn the direction in which snake 1 starts."""
        self._edit(self.draft.turn_first_start)

    def action_next_mirror(self) -> None:
        """Go on to the next kind of symmetry with which strokes are mirrored."""
        self._edit(self.draft.next_mirror)

    def action_toggle_wrap(self) -> None:
        self._edit(self.draft.toggle_wrap)

    def action_undo(self) -> None:
        self._edit(self.draft.undo)

    def action_redo(self) -> None:
        self._edit(self.draft.redo)

    def action_go_to_problem(self, index: int) -> None:
        """Move the pen to the problem at this index of the latest check, if there still is one."""
        if index < len(self.report.problems):
            self._edit(self.pen.jump_to, self.report.problems[index].cell)

    def action_next_problem(self) -> None:
        """Move the pen to the problem after the one that it is on, or else to the first."""
        if cells := list(dict.fromkeys(problem.cell for problem in self.report.problems)):
            next_index = cells.index(self.pen.cell) + 1 if self.pen.cell in cells else 0
            self._edit(self.pen.jump_to, cells[next_index % len(cells)])

    @work(exclusive=True)
    async def action_resize(self) -> None:
        """Ask for a size until it is valid or the user cancels, and resize the drawing."""
        board = self.draft.board
        text = "Type the width x the height. Up to 26x20 fits a terminal of 80x24."
        while size := await self.app.push_screen_wait(
            Ask("Resize", text, f"{board.width}x{board.height}", 12)
        ):
            try:
                self._edit(self.draft.resize, *parse_size(size))
                return
            except SnakeBattleError as error:
                text = str(error)

    @work(exclusive=True)
    async def action_generate(self) -> None:
        """Ask for a style, and replace the drawing with a generated map of the same size."""
        styles, board = list(STYLES), self.draft.board
        question = Choose(
            "Generate", [*map(str.title, styles)], "This replaces the drawing. Undo brings it back."
        )
        if (index := await self.app.push_screen_wait(question)) is not None:
            job = partial(generate, styles[index], (board.width, board.height), self.app.options.next_seed())
            self.app.run_in_thread(self, job, partial(self._edit, self.draft.replace_drawing), show_error)

    def action_try_map(self) -> None:
        """Play a game on the drawing, whether it is saved or not."""
        board, seed = self.document.with_name_and_author(self.draft.board), self.app.options.next_seed()
        self.post_message(StartGame(self, Setup(board, BATTLE, (HUMAN, _TRIAL_RIVAL), seed, mode=MAP_TRIAL)))

    def action_help(self) -> None:
        self.app.push_screen(Notice("The map editor", "", Glossary(EDITOR_KEYS)))

    @work(exclusive=True)
    async def action_save(self) -> None:
        """Save to the map's own file, or ask for a name if it has none that may be written."""
        await self._save()

    @work(exclusive=True)
    async def action_save_as(self) -> None:
        """Ask for a name, and save the drawing under it among the user's maps."""
        await self._save_as()

    def action_back(self) -> None:
        """Lift the pen if it is down, and otherwise leave the editor."""
        if self.pen.is_down:
            self.action_lift_or_lower_pen()
        else:
            self._leave("app.back")

    def may_quit(self) -> bool:
        """Return whether the app may quit at once. If work is unsaved, ask first and quit afterwards.

        Quitting again while that question is open quits at once.
        """
        # A second Ctrl+C, at the question, means it. The backup then keeps the work.
        if self.has_unsaved_changes and not self._is_asking_to_leave:
            self._leave("exit")
            return False
        return True

    def action_exit(self) -> None:
        """Close the app at once, without asking about unsaved work."""
        self.app.exit()

    @work(exclusive=True, group="leaving")
    async def _leave(self, action: str) -> None:
        """Run the action that leaves the editor, once any unsaved work is saved or thrown away."""
        self._is_asking_to_leave = True
        may_leave = not self.has_unsaved_changes or await self._save_or_throw_away()
        self._is_asking_to_leave = False
        if may_leave:
            await self.run_action(action)

    async def _save_or_throw_away(self) -> bool:
        """Ask what to do with the unsaved changes, and return whether they were saved or thrown away."""
        text = f"{self.document.board.name} has changes that are not saved."
        question = Choose("Unsaved changes", ["Save them", "Throw them away", "Keep editing"], text)
        match await self.app.push_screen_wait(question):
            case 0:
                return await self._save()
            case 1:
                self.draft.replace_drawing(self.document.board)
                return True
        return False

    async def _save(self) -> bool:
        """Save to the map's own file, asking first if that has changed. Return whether it was saved.

        If it has no file, or a read-only one, the user is asked for a name.
        """
        path = self.document.path_to_save_to()
        if path is None:
            return await self._save_as()
        change = self.document.file_change()
        if change is None:
            return self._write(path)
        match await ask_about_file_change(self.app, path, change):
            case SaveChoice.OVERWRITE:
                return self._write(path)
            case SaveChoice.SAVE_AS:
                return await self._save_as()
            case SaveChoice.RELOAD:
                self._reload()
        return False

    async def _save_as(self) -> bool:
        """Ask for a name, save among the user's maps, and return whether it was saved."""
        answer = await ask_where_to_save(self.app, self.document.board.name)
        if answer is None:
            return False
        path, name = answer
        return self._write(path, name)

    def _write(self, path: Path, name: str | None = None) -> bool:
        """Write the file, tell the user how that went, and return whether it worked."""
        try:
            self.document = self.document.save(self.draft.board, path, name)
        except SnakeBattleError as error:
            show_error(error)
            return False
        self._back_up()
        self.notify(plain(f"Saved {path.name}"), markup=False, timeout=2)
        self._show()
        return True

    def _reload(self) -> None:
        """Replace the drawing with what the file holds now. Undo brings the drawing back."""
        try:
            self.document = self.document.reloaded()
        except SnakeBattleError as error:
            show_error(error)
        else:
            self._edit(self.draft.replace_drawing, self.document.board)
