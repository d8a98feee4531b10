"""The list that every list which takes keys is built on."""

from textual.widgets import OptionList


class PagedList(OptionList):
    """An OptionList whose page keys do nothing while it has no room to show a row.

    Textual lays out no rows in a list without room, and its page keys then raise an error.
    """

    def action_page_up(self) -> None:
        """Move up a page, if the list has room for a row."""
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        """Move down a page, if the list has room for a row."""
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
