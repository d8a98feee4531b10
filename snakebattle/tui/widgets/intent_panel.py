"""What each bot is trying to do, in its own words."""

from collections.abc import Mapping, Sequence
from time import perf_counter

from rich.cells import cell_len

from snakebattle.core.state import State
from snakebattle.core.text import plain
from snakebattle.games.narration import crash_phrase, just_crashed
from snakebattle.games.seats import Seat
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint
from snakebattle.tui.play.intents import HeldIntent, describe_intent
from snakebattle.tui.play.thinking import is_round_over
from snakebattle.tui.widgets.panel import Panel, TextLine, line_width, wrap_to_rows

_TEXT_ROWS = 2
_INLINE_NAME_COLUMNS = 10


class IntentPanel(Panel):
    """Gives each bot two rows of text, under its name or, where rows are few, after it.

    An intent that is out of date dims, and the start of the newer one shows beside the name.
    """

    def __init__(self, seats: Sequence[Seat], names: Sequence[str]) -> None:
        super().__init__()
        self._seats, self._names = seats, names
        self._intents = {seat: HeldIntent() for seat, player in enumerate(seats) if not player.is_person}
        self._has_name_rows = True

    def fit(self, max_rows: int) -> int:
        """Set the panel's height, and return it. Names get rows of their own only if that fits `max_rows`.

        Even without those rows, the height may be more than `max_rows`.
        """
        bots = len(self._intents)
        self._has_name_rows = 1 + bots * (1 + _TEXT_ROWS) <= max_rows
        rows = 1 + bots * (1 + _TEXT_ROWS if self._has_name_rows else _TEXT_ROWS)
        self.styles.height = rows
        return rows

    def show(self, position: ShownPosition, viewpoints: Mapping[int, Viewpoint]) -> None:
        """Show each bot's intent. While the game plays, one stays up for long enough to be read."""
        lines: list[TextLine] = []
        for seat in self._intents:
            self._update(seat, position, viewpoints[seat])
            lines += self._lines_of(seat, position.state)
        self.write(lines, "What it thinks" if len(self._intents) == 1 else "What they think")

    def _update(self, seat: int, position: ShownPosition, viewpoint: Viewpoint) -> None:
        """Give the seat's held intent the words for this position: its bot's reason, or how it crashed."""
        intent, state = self._intents[seat], position.state
        crash = state.snakes[seat].crash
        if crash and (position.is_live or seat not in just_crashed(state)):
            phrase = crash_phrase(crash, self._names)
            intent.replace(phrase[0].upper() + phrase[1:], state, perf_counter())
        elif viewpoint.decision:
            text = describe_intent(viewpoint.view, viewpoint.decision, self._seats[seat].is_greedy)
            if position.is_live:
                intent.offer(text, state, perf_counter())
            else:
                intent.replace(text, state, perf_counter())
        elif not position.is_live:
            intent.replace("", state, perf_counter())

    def _lines_of(self, seat: int, state: State) -> list[TextLine]:
        """Return the rows of text for one bot: its name, and the intent that is being held."""
        intent, width, is_alive = self._intents[seat], self.size.width, state.snakes[seat].alive
        name_style = f"bold $snake-{seat}"
        text_style = "" if is_alive and not intent.newer_summary else "$muted"
        text = intent.text or "…"
        if not self._has_name_rows:
            name = plain(self._names[seat], _INLINE_NAME_COLUMNS) + ": "
            first, *rest = wrap_to_rows(text, width, _TEXT_ROWS, indent=cell_len(name))
            return [[(name, name_style), (first, text_style)], *([(row, text_style)] for row in rest)]
        name_row = [(f"{self._names[seat]} ", name_style)]
        if not is_alive:
            name_row.append(("crashed", "$muted"))
        elif is_round_over(state):
            name_row.append(("on its last move", "$muted"))
        elif intent.newer_summary:
            room = max(1, width - line_width(name_row))
            name_row.append((plain(f"→ {intent.newer_summary}", room), ""))
        return [name_row, *([(row, text_style)] for row in wrap_to_rows(text, width, _TEXT_ROWS))]
