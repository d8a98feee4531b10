"""Sends the terminal only what has changed, and no more than it can take."""

from itertools import pairwise
from typing import NamedTuple

from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip

_PIECE_COLUMNS = 20
"""A frame that does not fit is sent in pieces of a row, which are at most this wide."""


class _Span(NamedTuple):
    """A stretch of one row of the screen."""

    y: int
    left: int
    right: int

    @property
    def piece(self) -> tuple[int, int]:
        """The row, and the number of the piece of it in which the span begins."""
        return self.y, self.left // _PIECE_COLUMNS

    def split(self) -> list["_Span"]:
        """Return the span cut at each boundary between pieces."""
        cuts = range((self.piece[1] + 1) * _PIECE_COLUMNS, self.right, _PIECE_COLUMNS)
        return [_Span(self.y, left, right) for left, right in pairwise((self.left, *cuts, self.right))]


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
        self._waiting_since: dict[tuple[int, int], int] = {}
        """The number of the frame from which each piece was first left out, by its `_Span.piece`."""
        self._frames = 0

    def trim(self, update: ChopsUpdate, console: Console, room: float) -> EncodedFrame | None:
        """Return as much of the update as fits in about `room` characters, or None if there is no room.

        The top row goes first, because it says that the game is paused. The longest wait comes next.
        """
        self._frames += 1
        spans = [_Span(*span) for span in update.spans]
        if room and len(whole := "".join(_encode(update, span, console) for span in spans)) <= room:
            self._waiting_since.clear()
            return EncodedFrame(whole)
        pieces = [piece for span in spans for piece in span.split()]
        pieces.sort(key=lambda span: (span.y > 0, self._waiting_since.get(span.piece, self._frames)))
        text = ""
        for span in pieces:
            if len(text) < room:
                text += _encode(update, span, console)
                self._waiting_since.pop(span.piece, None)
            else:
                self.left_out.add(Region(span.left, span.y, span.right - span.left, 1))
                self._waiting_since.setdefault(span.piece, self._frames)
        return EncodedFrame(text) if text else None


def _encode(update: ChopsUpdate, span: _Span, console: Console) -> str:
    """Return the escape sequences that repaint the span, widened to whole segments.

    Textual would repaint from the left edge of the widget, which on a board is several times the bytes.
    """
    y, left, right = span
    text = ""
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
        text += Control.move_to(start, y).segment.text + Strip(segments).render(console)
    return text
