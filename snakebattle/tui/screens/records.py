"""The player's records."""

from rich.text import Text
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Static

from snakebattle.core.text import plain
from snakebattle.storage.record_tables import NO_RECORDS, Table, record_tables
from snakebattle.storage.records import Records, read_records
from snakebattle.tui.screens.dialogs import Notice


class RecordsScreen(Notice):
    """A dialog with the tables that `snakebattle stats` prints."""

    def __init__(self) -> None:
        super().__init__("Records")

    def on_mount(self) -> None:
        """Read the records in a thread, and then show them or the error."""
        self.app.run_in_thread(
            self, read_records, self._show, lambda error: self._show(Records(), str(error))
        )

    def _show(self, records: Records, text_if_empty: str = NO_RECORDS) -> None:
        """Add a widget for each table that has rows, or else the text."""
        tables = [_data_table(table) for table in record_tables(records)]
        self.query_one(VerticalScroll).mount_all(tables or [Static(Content(plain(text_if_empty, 500)))])


def _data_table(table: Table) -> DataTable[Text]:
    """Return a widget that shows the table, takes no focus, and aligns its figures to the right."""
    widget: DataTable[Text] = DataTable(cursor_type="none")
    widget.can_focus = False
    widget.add_column(table.title, width=24)
    widget.add_columns(*(heading.lstrip(">") for heading in table.headings[1:]))
    for name, *figures in table.rows:
        widget.add_row(Text(str(name)), *(Text(str(figure), justify="right") for figure in figures))
    return widget
