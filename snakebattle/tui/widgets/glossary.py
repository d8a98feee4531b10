"""Terms, and what they mean."""

from collections.abc import Mapping
from itertools import chain, zip_longest
from math import ceil

from rich.table import Table
from rich.text import Text
from textual.widget import Widget


class Glossary(Widget):
    """Lists terms, each with its meaning beside it.

    The pairs are split into `columns` groups that stand side by side, and run down each group in turn.
    `spaced` puts a blank line between the rows.
    """

    COMPONENT_CLASSES = {"glossary--term"}

    def __init__(self, entries: Mapping[str, str], columns: int = 1, spaced: bool = False) -> None:
        super().__init__()
        self._entries, self._columns, self._spaced = entries, columns, spaced

    def render(self) -> Table:
        """Return a table that has two columns, for the term and the meaning, for each group of pairs."""
        term_style = self.get_component_rich_style("glossary--term", partial=True)
        entries = [(Text(term, term_style), Text(meaning)) for term, meaning in self._entries.items()]
        rows = ceil(len(entries) / self._columns)
        columns = [entries[start : start + rows] for start in range(0, len(entries), rows)]
        table = Table.grid(padding=(0, 2, 0, 0))
        for row in zip_longest(*columns, fillvalue=()):
            if self._spaced and table.row_count:
                table.add_row()
            table.add_row(*chain(*row))
        return table
