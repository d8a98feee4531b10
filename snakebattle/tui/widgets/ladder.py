"""The ten opponents, with your record against each."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from snakebattle.bots.catalogue import LADDER
from snakebattle.storage.records import OpponentRecord


class Ladder(OptionList, can_focus=False):
    BORDER_TITLE = "Level    won-lost"

    def show(self, chosen: str, rivalries: Sequence[OpponentRecord]) -> None:
        known = {rivalry.name: rivalry for rivalry in rivalries}

        def row(level: int, name: str) -> Option:
            record = known.get(name)
            figures = f"{record.wins}-{record.losses}" if record else "·"
            return Option(
                Content.assemble(
                    (
                        f"{'▸' if name == chosen else ' '}{level:2} {name:8}",
                        "bold $snake-1" if name == chosen else "",
                    ),
                    (f"{figures:>6}", "$success" if record and record.wins else "$muted"),
                ),
                id=name,
            )

        self.set_options(row(level, name) for level, name in enumerate(LADDER, 1))
