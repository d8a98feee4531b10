"""The card that ends a game."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region

from snakebattle.games.narration import GAME_OVER
from snakebattle.tui.painting.palette import Palette
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.widgets.hints import Hint, hint_line
from snakebattle.tui.widgets.panels import wrapped
from snakebattle.tui.widgets.rows import Rows, centred

_WIDTH, _NARROWEST = 46, 43
_SHORTEST_SIDE = 14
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

    def place(self, board: Region, avoid: int | None, side: Region) -> int:
        """On the half of the board that the row to avoid is not in, or at the side of a narrow board.

        Returns the rows that it takes from the top of `side`.
        """
        columns = self.app.size.width
        beside = board.width < _WIDTH and side.width >= _NARROWEST and side.height >= _SHORTEST_SIDE
        width = side.width if beside else min(_WIDTH, columns)
        height = len(self._card_lines(width - _EDGES, 0)) + 2
        self.styles.width, self.styles.height = width, height
        if beside:
            self.styles.offset = side.offset
            return height
        centre, middle = board.center
        spare = max(0, board.height - height)
        above = spare // 2 if avoid is None else spare * (7 if avoid < middle else 1) // 8
        self.styles.offset = max(0, min(int(centre) - width // 2, columns - width)), board.y + above
        return 0

    def _card_lines(self, width: int, height: int) -> list[Text]:
        lines = [line for text in self._texts for line in wrapped(text, width)]
        return centred([*lines, Text(), hint_line(self._hints, self._palette, width, keep=0)], width)
