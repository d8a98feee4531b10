"""The list of stored replays."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable, Static

from snakebattle.core.text import plain
from snakebattle.storage.replay_folder import automatic_replays, saved_replays
from snakebattle.storage.replay_reader import read_replay, replay_summary
from snakebattle.tui.messages import OpenReplay
from snakebattle.tui.screens.dialogs import Dialog, show_error

_COLUMNS = {"When": 12, "Game": 22, "Map": 10, "Result": 22}
_WIDE_COLUMNS = _COLUMNS | {"Game": 30, "Map": 16, "Result": 24, "Ticks": 6}
_WIDE_BOX = 104
"""The box's width in dialogs.tcss, where the terminal has it."""


class ReplayTable(DataTable[Text]):
    """The table of replays, in which Enter opens the one under the cursor."""

    BINDINGS = [
        Binding("enter", "select_cursor", "watch"),
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]


class ReplaysScreen(Dialog[None]):
    """Lists the stored replays, and opens the chosen one."""

    BINDINGS = [Binding("escape", "dismiss", "close")]

    def __init__(self) -> None:
        super().__init__("Replays")
        self._table = ReplayTable(cursor_type="row", cell_padding=0)
        self._paths: list[Path] = []

    def compose_body(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        """Read the list of replays in a thread, and then show it."""
        self.app.run_in_thread(self, _read_rows, self._show)

    def _show(self, rows: dict[Path, tuple[str, ...]]) -> None:
        """Fill the table with these rows, cut to the columns that fit, or say that there are no replays."""
        self._paths = list(rows)
        if not rows:
            self._table.display = False
            self.mount(
                Static("There are none yet. Every game that you play or watch is recorded."),
                after=self._table,
            )
        columns = _WIDE_COLUMNS if self.app.size.width >= _WIDE_BOX else _COLUMNS
        for heading, width in columns.items():
            self._table.add_column(heading, width=width + 2)
        for row in rows.values():
            cells = [Text(cell) for cell in row[: len(columns)]]
            for cell, width in zip(cells, columns.values(), strict=True):
                cell.truncate(width, overflow="ellipsis")
            self._table.add_row(*cells)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        """Read the chosen replay in a thread, and then open the viewer or show the error."""
        path = self._paths[event.cursor_row]
        self.app.run_in_thread(
            self,
            lambda: read_replay(path),
            lambda game: self.post_message(OpenReplay(self, game, path)),
            show_error,
        )


def _read_rows() -> dict[Path, tuple[str, ...]]:
    """Return each replay's row: the latest game first, then the kept ones, then the rest."""
    automatic, kept = automatic_replays(), saved_replays()
    rows: dict[Path, tuple[str, ...]] = {}
    for path in (*automatic[:1], *kept, *automatic[1:]):
        game = replay_summary(path)
        title = f"★ {plain(path.stem)}" if path in kept else " vs ".join(game.players)
        rows[path] = _saved_at(path), title, game.map, game.result, str(game.ticks)
    return rows


def _saved_at(path: Path) -> str:
    """Return when the file was last changed, such as "05 Mar 14:30", or "" if that cannot be read."""
    with suppress(OSError):
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"
    return ""
