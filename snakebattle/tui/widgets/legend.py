"""How to read the overlays that are on."""

from collections import Counter
from collections.abc import Collection, Sequence

from snakebattle.core.state import State
from snakebattle.tui.keys import key_label
from snakebattle.tui.painting.floor import HATCHES, territory
from snakebattle.tui.painting.picture import Viewpoint
from snakebattle.tui.painting.score_labels import BLOCKED_LABEL, FAR_WORSE_LABEL
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.widgets.panel import Panel, TextLine, first_that_fits, line_width
from snakebattle.tui.widgets.thought_panel import CHOSEN_STYLE

_KEYS_ECHOED = 8
_NAME_COLUMNS = 12


class Legend(Panel):
    """Has a line or two for each overlay that is on. With none on, it is one blank row."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._pressed_keys: list[str] = []

    def echo(self, key: str) -> None:
        """Add a key to the latest ones, which the next `show` lists, as the lab's exercise does."""
        self._pressed_keys = [*self._pressed_keys, key_label(key)][-_KEYS_ECHOED:]

    def show(
        self, state: State, viewpoint: Viewpoint, overlays: Collection[str], appearance: Appearance
    ) -> None:
        """Explain these overlays, as this player sees them.

        It also lists any echoed keys, and sets the panel's height.
        """
        width = self.size.width
        lines: list[TextLine] = []
        if "scores" in overlays:
            lines.append(first_that_fits(width, *_score_wordings()))
        if "distance" in overlays:
            lines.append(first_that_fits(width, *_distance_wordings(viewpoint)))
        if "path" in overlays:
            lines.append(first_that_fits(width, *_path_wordings(viewpoint)))
        if "territory" in overlays:
            lines += self._territory_lines(state, appearance, width)
        if self._pressed_keys:
            label = "Keys: "
            lines.append([(label, "$muted"), (" ".join(self._pressed_keys)[len(label) - width :], "")])
        # One overlay takes the blank row, which saves a new layout. The table needs one anyway.
        self.styles.height = max(1, len(lines) + 1 if "scores" in overlays else len(lines))
        self.write(lines)

    def _territory_lines(self, state: State, appearance: Appearance, width: int) -> list[TextLine]:
        """Return each snake's count of cells. The lines break at the same places all game."""
        cells, digits = Counter(territory(state).values()), len(str(len(state.board.floor)))
        is_hatched = appearance.needs_symbols or appearance.palette.patterned
        lines: list[TextLine] = [[("Cells reached first: ", "$muted")]]
        for seat, name in enumerate(self._names):
            hatch = HATCHES[seat] if is_hatched else ""
            piece = (f"{hatch}{name[:_NAME_COLUMNS]} {cells[seat]:<{digits}} ", f"$snake-{seat}")
            if line_width([*lines[-1], piece]) > width + 1:
                lines.append([])
            lines[-1] = [*lines[-1], piece]
        return lines


def _score_wordings() -> list[TextLine]:
    """Return ways to explain the labels of the scores overlay, from the longest to the shortest."""
    lit = ("Lit", CHOSEN_STYLE), (" its move", "$muted")
    far_worse = (f"  {FAR_WORSE_LABEL}", "bold"), (" far worse", "$muted")
    blocked = (f"  {BLOCKED_LABEL}", "bold"), (" blocked", "$muted")
    return [[*lit, *far_worse, *blocked], [*lit, *far_worse], lit]


def _distance_wordings(viewpoint: Viewpoint) -> list[TextLine]:
    """Return ways to say what the distance overlay measures, from the longest to the shortest."""
    measure, route = ("steps", "round") if viewpoint.measures_round_walls else ("distance", "through")
    wordings = (
        f"Floor: {measure} to the food, {route} walls",
        f"Floor: {measure} to the food",
        f"{measure.title()} to the food",
    )
    return [[(words, "$muted")] for words in wordings]


def _path_wordings(viewpoint: Viewpoint) -> list[TextLine]:
    """Return ways to say whose path is drawn, from the longest to the shortest."""
    path = [("── ", f"$snake-{viewpoint.view.seat}"), (f"path of {viewpoint.name}", "$muted")]
    if not (viewpoint.decision and viewpoint.decision.rival_path):
        return [path]
    return [[*path, (", and the reply it expects", "$muted")], [*path, (" and reply", "$muted")], path]
