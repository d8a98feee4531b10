"""Sends the terminal only what has changed, and no more than it can take."""

from collections.abc import Iterator

from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip


class EncodedFrame(CompositorUpdate):
    """A frame that is already in escape sequences."""

    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class FrameTrimmer:
    """Cuts each frame down to the room that the terminal has, and remembers what it left out."""

    def __init__(self) -> None:
        self.left_out: set[Region] = set()
        """These parts of the screen are out of date. The app must refresh them when there is room."""
        self._frames = 0
        self._last_sent: dict[int, int] = {}
        """The number of the frame in which each row was last brought up to date."""

    def trim(self, update: ChopsUpdate, console: Console, room: float) -> EncodedFrame | None:
        """Return as many whole rows of the update as fit `room` characters, or None if there is no room.

        The top row goes first, because it says that the game is paused. The longest wait comes next.
        """
        self._frames += 1
        pieces: list[str] = []
        spans = sorted(update.spans, key=lambda span: (span[0] > 0, self._last_sent.get(span[0], 0)))
        for y, left, right in spans:
            if room > 0 or self._last_sent.get(y) == self._frames:
                pieces.append("".join(_encode_span(update, y, left, right, console)))
                room -= len(pieces[-1])
                self._last_sent[y] = self._frames
            else:
                self.left_out.add(Region(left, y, right - left, 1))
        return EncodedFrame("".join(pieces)) if pieces else None


def _encode_span(update: ChopsUpdate, y: int, left: int, right: int, console: Console) -> Iterator[str]:
    """Yield the escape sequences that repaint this stretch of a row, widened to whole segments.

    Textual would repaint from the left edge of the widget, which on a board is several times the bytes.
    """
    for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
        if strip is None or end <= left or x >= right:
            continue
        start, segments = x, []
        for segment in strip:
            x += segment.cell_length
            if x <= left:
                start = x
                continue
            segments.append(segment)
            if x >= right:
                break
        yield Control.move_to(start, y).segment.text + Strip(segments).render(console)
