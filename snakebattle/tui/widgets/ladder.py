"""The ten opponents, with your record against each."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from snakebattle.bots.catalogue import LADDER
from snakebattle.storage.records import OpponentRecord


class Ladder(OptionList, can_focus=False):
    """The menu's list of the opponents by level. A click chooses one."""

    BORDER_TITLE = "Level    won-lost"

    def show(self, chosen: str, records: Sequence[OpponentRecord]) -> None:
        """List the opponents by level, and mark the chosen one."""
        by_name = {record.name: record for record in records}
        options = []
        for level, name in enumerate(LADDER, 1):
            record = by_name.get(name)
            pointer, style = ("▸", "bold $snake-1") if name == chosen else (" ", "")
            score = f"{record.wins}-{record.losses}" if record else "·"
            score_style = "$success" if record and record.wins else "$muted"
            row = Content.assemble((f"{pointer}{level:2} {name:8}", style), (f"{score:>6}", score_style))
            options.append(Option(row, id=name))
        self.set_options(options)
