"""A line for each overlay: what it would show, or, once it is on, how to read it and whose view it is."""

from collections import Counter
from collections.abc import Collection, Sequence

from rich.cells import cell_len

from snakebattle.core.state import State
from snakebattle.tui.keys import key_label
from snakebattle.tui.painting.floor import HATCHES, territory
from snakebattle.tui.painting.picture import Viewpoint
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.widgets.panel import Line, Panel

_OFFERS = {
    "scores": "the score of each move",
    "distance": "distance to the food",
    "path": "the planned path",
    "territory": "who gets there first",
}
_KEYS_ECHOED = 8


class Legend(Panel):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._pressed: list[str] = []

    def echo(self, key: str) -> None:
        self._pressed = [*self._pressed, key_label(key)][-_KEYS_ECHOED:]

    def show(self, state: State, thinker: Viewpoint, shown: Collection[str], appearance: Appearance) -> None:
        lines: list[Line] = []
        for overlay, offer in _OFFERS.items():
            key = key_label(self.app.settings.keymap.keys[overlay][0])
            if overlay not in shown:
                lines.append([(f"{key} {offer}", "$muted")])
                continue
            room = self.size.width - len(key) - 1
            if overlay == "territory":
                first, *more = self._shares(state, appearance, room)
            else:
                ways, more = self._readings(overlay, thinker), []
                first = next(
                    (way for way in ways if sum(cell_len(text) for text, _ in way) <= room), ways[-1]
                )
            lines += [[(f"{key} ", "bold $primary"), *first], *([("  ", ""), *line] for line in more)]
        if "scores" in shown:
            echo = " ".join(self._pressed)[5 - self.size.width :]
            lines.append([("keys " * bool(echo), "$muted"), (echo, "")])
        self.styles.height = 1 + len(lines)
        self.write(lines, f"As {thinker.name} sees it" if shown else "Overlays")

    def _readings(self, overlay: str, thinker: Viewpoint) -> list[Line]:
        """The fullest wording first."""
        own = f"$snake-{thinker.seat}"
        if overlay == "scores":
            return [[("its scores: the lit one is its move", "")], [("lit: the move it takes", "")]]
        if overlay == "distance":
            if thinker.walks:
                return [[("steps to the food, round the walls", "")], [("steps to the food", "")]]
            return [[("distance to the food, through walls", "")], [("distance to the food", "")]]
        plan = [("── ", own), (f"path of {thinker.name}", "")]
        if not (thinker.decision and thinker.decision.rival_path):
            return [plan]
        return [[*plan, (", and the reply it expects", "")], [*plan, (" + reply", "")], plan]

    def _shares(self, state: State, appearance: Appearance, room: int) -> list[Line]:
        """Each snake's cells. If they need more than a line, it breaks at the same place all game."""
        cells, digits = Counter(territory(state).values()), len(str(len(state.board.floor)))
        marks = HATCHES if appearance.needs_symbols or appearance.palette.patterned else [""] * len(HATCHES)
        pieces = [
            (f"{marks[seat]}{name[:12]} {cells[seat]:<{digits}} ", f"$snake-{seat}")
            for seat, name in enumerate(self._names)
        ]
        lines: list[list[tuple[str, str]]] = [[]]
        for piece in (*pieces, ("blank: a tie", "$muted")):
            if lines[-1] and sum(cell_len(text) for text, _ in (*lines[-1], piece)) > room + 1:
                lines.append([])
            lines[-1].append(piece)
        return [*lines]
