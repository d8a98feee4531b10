"""The card that ends a game."""

from collections.abc import Sequence

from rich.text import Text

from snakebattle.games.narration import GAME_OVER
from snakebattle.tui.painting.palette import Palette
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.widgets.hints import Hint, hint_line
from snakebattle.tui.widgets.panels import wrapped
from snakebattle.tui.widgets.rows import Rows, centred

_WIDTH = 46
_EDGES = 4


class EndCard(Rows):
    def __init__(self, palette: Palette) -> None:
        super().__init__(self._card_lines)
        self._palette = palette
        self._texts: list[Text] = []
        self._hints: Sequence[Hint] = ()

    def show(self, headline: str, colour: str, why: str, cheer: str, hints: Sequence[Hint]) -> None:
        accent = style(self._palette.accent, bold=True)
        self._texts = [Text(GAME_OVER, accent), Text(headline, style(colour, bold=True)), Text(why)]
        self._texts += [Text(cheer, style(self._palette.accent))] * bool(cheer)
        self._hints = hints
        self.display = True

    def place(self, centre: int, top: int, bottom: int, avoid: int | None) -> None:
        """Between these rows of the screen, in the half that the row to avoid is not in."""
        columns = self.app.size.width
        width = min(_WIDTH, columns)
        height = len(self._card_lines(width - _EDGES, 0)) + 2
        spare = max(0, bottom - top - height)
        above = spare // 2 if avoid is None else spare * (7 if avoid < (top + bottom) / 2 else 1) // 8
        self.styles.width, self.styles.height = width, height
        self.styles.offset = max(0, min(centre - width // 2, columns - width)), top + above

    def _card_lines(self, width: int, height: int) -> list[Text]:
        lines = [line for text in self._texts for line in wrapped(text, width)]
        return centred([*lines, Text(), hint_line(self._hints, self._palette, width, keep=0)], width)
