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
from snakebattle.mapping.checks import Review, review
from snakebattle.mapping.editing.backup import Backup
from snakebattle.mapping.editing.document import Document
from snakebattle.mapping.editing.draft import BRUSHES, Draft, Tool
from snakebattle.mapping.editing.pen import Pen
from snakebattle.mapping.generator import generate
from snakebattle.mapping.library import parse_size
from snakebattle.mapping.styles import STYLES
from snakebattle.modes.practice import MAP_TRIAL
from snakebattle.players.roster import HUMAN
from snakebattle.tui.keys import PLAIN_QUIT
from snakebattle.tui.messages import StartGame
from snakebattle.tui.painting.grid import Grid, largest_grid
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.dialogs import Choose, Notice, show_error
from snakebattle.tui.screens.editor_dialogs import (
    EDITOR_KEYS,
    Resolution,
    ask_about_file_change,
    ask_where_to_save,
    offer_unsaved_work,
)
from snakebattle.tui.screens.page import Page
from snakebattle.tui.widgets.editor_canvas import EditorCanvas
from snakebattle.tui.widgets.editor_panel import PANEL_COLUMNS, EditorPanel
from snakebattle.tui.widgets.glossary import Glossary
from snakebattle.tui.widgets.hints import Hints
from snakebattle.tui.widgets.top_line import TopLine

_TRIAL_RIVAL = "greedy"
_COLUMNS_FOR_PANEL = 56
_SECONDS_BETWEEN_BACKUPS = 0.25
_MOVES = {
    "left,a,h": (-1, 0),
    "right,d,l": (1, 0),
    "up,w,k": (0, -1),
    "down,s,j": (0, 1),
    "home": (-1000, 0),
    "end": (1000, 0),
    "pageup": (0, -10),
    "pagedown": (0, 10),
}
# In the order of BRUSHES.
_STAMPS = ("*,#", "x,.,backspace,delete", "f,$", *(str(seat + 1) for seat in range(MAX_SNAKES)))


class EditorScreen(Page):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_COLUMNS_FOR_PANEL, "-wide")]
    BINDINGS = [
        *(Binding(keys, f"move{step}") for keys, step in _MOVES.items()),
        *(Binding(keys, f"stamp({index})") for index, keys in enumerate(_STAMPS)),
        Binding("ctrl+s", "save", "save"),
        Binding("t", "try_out", "try it"),
        Binding("space,enter", "draw", "draw"),
        Binding("tab", "next_brush(1)", "brush"),
        Binding("shift+tab", "next_brush(-1)"),
        Binding("u", "undo", "undo"),
        Binding("y", "redo", "redo"),
        Binding("p", "pen"),
        Binding("o", "turn"),
        Binding("m", "mirror"),
        Binding("e", "wrap"),
        Binding("r", "resize"),
        Binding("g", "generate"),
        Binding("n", "next_finding"),
        Binding("c", "save(True)"),
        Binding("question_mark", "help", "help"),
        Binding("escape", "back", "back"),
        replace(PLAIN_QUIT, show=False),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.draft = document, Draft(document.board)
        self.pen, self.review = Pen(self.draft), Review()
        self._top, self._canvas, self._panel = TopLine("Map editor"), EditorCanvas(), EditorPanel()
        self._window = ScrollableContainer(self._canvas, id="window", can_focus=False)
        self._grid = Grid.bare(document.board, self.app.look)
        self._reviewed: Board | None = None
        self._reviewing = self._leaving = False
        self._backup = Backup()
        self._backed_up = self.document, self.draft.board

    @property
    def unsaved(self) -> bool:
        return self.draft.board != self.document.board

    def compose(self) -> ComposeResult:
        yield self._top
        yield Horizontal(self._window, self._panel, id="stage")
        yield Hints()

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_BACKUPS, self._back_up)
        self._offer_unsaved_work()

    def on_unmount(self) -> None:
        self._back_up()
        self._backup.unlock()

    def _back_up(self) -> None:
        """Bring the backup up to date. There is one only while there is unsaved work."""
        if self._backed_up == (self.document, self.draft.board):
            return
        try:
            if self.unsaved:
                self._backup.write(self.document, self.draft.board)
            else:
                self._backup.delete()
        except DiskError as error:
            self.app.warn_once(SnakeBattleError(f"Your unsaved work has no backup. {error}"))
        else:
            self._backed_up = self.document, self.draft.board

    @work(group="restoring")
    async def _offer_unsaved_work(self) -> None:
        if chosen := await offer_unsaved_work(self.app):
            self._backup.unlock()
            self._backup, work = chosen
            self.document, self.draft = work.document, Draft(work.document.board)
            self.pen = Pen(self.draft)
            self._edit(self.draft.start_from, work.board)

    def on_resize(self) -> None:
        self._show()
        self.call_after_refresh(self._follow_pen, centre=True)

    def _show(self) -> None:
        board, pen, path, (columns, rows) = self.draft.board, self.pen, self.document.path, self.app.size
        # Cells are always square, so a large map scrolls.
        self._window.styles.max_width = room = columns - PANEL_COLUMNS * (columns >= _COLUMNS_FOR_PANEL)
        fit = largest_grid(board, self.app.look, room - 2, rows - 4, framed=False)
        # The mouse can point only at whole rows, so cells have an even height.
        pixels = max(2, fit.look.pixels // 2 * 2 if fit else 0)
        self._grid = Grid.bare(board, self.app.look._replace(pixels=pixels))
        self._canvas.draw(board, self.review, self.draft.images(pen.at), pen.is_down, self._grid)
        self._window.set_class(board.wrap, "-wraps")
        self._panel.show(self.draft, pen, self.review.findings)
        place = self.document.board.name + (f" · {plain(path.name)}" if path else "")
        banner = "unsaved" if self.unsaved else "drag, or arrows and space"
        self._top.show(place, banner, "x {:<3} y {:<3}".format(*pen.at))
        # One check at a time, since a large map takes a second or two.
        if board != self._reviewed and not self._reviewing:
            self._reviewed, self._reviewing = board, True
            self.app.run_in_thread(self, partial(review, board), self._show_review)

    def _show_review(self, result: Review) -> None:
        self.review, self._reviewing = result, False
        self._show()

    def _follow_pen(self, centre: bool = False) -> None:
        self._window.scroll_to_region(self._grid.region(self.pen.at), center=centre, animate=False)

    def _edit(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self._show()
        self._follow_pen()

    def on_editor_canvas_pointed(self, message: EditorCanvas.Pointed) -> None:
        brush = Tool.FLOOR if message.erases else self.pen.brush
        if message.button:
            self._edit(self.pen.press if message.is_press else self.pen.drag, message.cell, brush)
        elif message.cell != self.pen.at and not self.pen.is_down:
            self._edit(self.pen.jump, message.cell)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id and self.is_active:
            await self.run_action(event.option_id)

    def action_move(self, dx: int, dy: int) -> None:
        self._edit(self.pen.move_by, dx, dy)

    def action_stamp(self, brush: int) -> None:
        self._edit(self.pen.stamp, BRUSHES[brush])

    def action_draw(self) -> None:
        self._edit(self.pen.toggle)

    def action_brush(self, brush: int) -> None:
        self.action_next_brush(brush - BRUSHES.index(self.pen.brush))

    def action_next_brush(self, step: int) -> None:
        self._edit(self.pen.next_brush, step)

    def action_pen(self) -> None:
        self._edit(self.pen.lift_or_lower)

    def action_turn(self) -> None:
        self._edit(self.draft.turn_first_start)

    def action_mirror(self) -> None:
        self._edit(self.draft.next_mirror)

    def action_wrap(self) -> None:
        self._edit(self.draft.toggle_wrap)

    def action_undo(self) -> None:
        self._edit(self.draft.undo)

    def action_redo(self) -> None:
        self._edit(self.draft.redo)

    def action_finding(self, index: int) -> None:
        if index < len(self.review.findings):
            self._edit(self.pen.jump, self.review.findings[index].cell)

    def action_next_finding(self) -> None:
        if cells := list(dict.fromkeys(finding.cell for finding in self.review.findings)):
            after = cells.index(self.pen.at) + 1 if self.pen.at in cells else 0
            self._edit(self.pen.jump, cells[after % len(cells)])

    @work(exclusive=True)
    async def action_resize(self) -> None:
        text, board = "Width x height. Up to 26x20 fits a terminal of 80x24.", self.draft.board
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
        styles, board = list(STYLES), self.draft.board
        question = Choose(
            "Generate", [*map(str.title, styles)], "This replaces the drawing. Undo brings it back."
        )
        if (index := await self.app.push_screen_wait(question)) is not None:
            job = partial(generate, styles[index], (board.width, board.height), self.app.options.next_seed())
            self.app.run_in_thread(self, job, partial(self._edit, self.draft.start_from), show_error)

    def action_try_out(self) -> None:
        board, seed = self.document.named(self.draft.board), self.app.options.next_seed()
        self.post_message(StartGame(self, Setup(board, BATTLE, (HUMAN, _TRIAL_RIVAL), seed, mode=MAP_TRIAL)))

    def action_help(self) -> None:
        self.app.push_screen(Notice("The map editor", "", Glossary(EDITOR_KEYS)))

    @work(exclusive=True)
    async def action_save(self, as_copy: bool = False) -> None:
        await self._save(as_copy)

    def action_back(self) -> None:
        if self.pen.is_down:
            self.action_pen()
        else:
            self._leave("app.back")

    def may_quit(self) -> bool:
        # A second Ctrl+C, at the question, means it. The backup then keeps the work.
        if self.unsaved and not self._leaving:
            self._leave("exit")
            return False
        return True

    def action_exit(self) -> None:
        self.app.exit()

    @work(exclusive=True, group="leaving")
    async def _leave(self, action: str) -> None:
        self._leaving = True
        may_leave = not self.unsaved or await self._save_or_throw_away()
        self._leaving = False
        if may_leave:
            await self.run_action(action)

    async def _save_or_throw_away(self) -> bool:
        """Ask which, and return whether either was done."""
        text = f"{self.document.board.name} has changes that are not saved."
        question = Choose("Unsaved changes", ["Save them", "Throw them away", "Keep editing"], text)
        match await self.app.push_screen_wait(question):
            case 0:
                return await self._save()
            case 1:
                self.draft.start_from(self.document.board)
                return True
        return False

    async def _save(self, as_copy: bool = False) -> bool:
        """Return whether the drawing was saved."""
        path = None if as_copy else self.document.path_to_save_to()
        if path is None:
            place = await ask_where_to_save(self.app, self.document.board.name)
            return place is not None and self._write(*place)
        change = self.document.file_change()
        match await ask_about_file_change(self.app, path, change) if change else Resolution.WRITE:
            case Resolution.WRITE:
                return self._write(path)
            case Resolution.COPY:
                return await self._save(as_copy=True)
            case Resolution.LOAD:
                self._reload()
        return False

    def _write(self, path: Path, name: str | None = None) -> bool:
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
        try:
            self.document = self.document.reloaded()
        except SnakeBattleError as error:
            show_error(error)
        else:
            self._edit(self.draft.start_from, self.document.board)
