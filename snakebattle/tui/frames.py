"""Sends the terminal only what has changed, and no more than it can take."""

import asyncio
from itertools import pairwise
from typing import Any, NamedTuple

from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region
from textual.messages import Update
from textual.screen import Screen
from textual.strip import Strip

from snakebattle.tui.terminal import patched_driver
from snakebattle.tui.terminal_lag import TerminalLag

_LAG_POLL_SECONDS = 0.005
_FULL_FRAME_CHARACTERS = 5000
"""With less room than this, a repaint of the whole screen is sent row by row."""
_PIECE_COLUMNS = 20
"""A frame that does not fit is sent in pieces of a row, which are at most this wide."""


class PacedApp(App[None]):
    """An app that drops frames while the terminal is behind, and paints what they held once it catches up."""

    def __init__(self) -> None:
        self._lag, self._trimmer = TerminalLag(), FrameTrimmer()
        super().__init__()

    def get_driver_class(self) -> type[Driver]:
        """Return Textual's driver, patched to measure the terminal's lag."""
        return patched_driver(super().get_driver_class(), self._lag)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Send as much of the frame as the terminal can take, and the rest when it has caught up."""
        room, was_waiting = self._lag.room(), bool(self._trimmer.left_out)
        frame: Any = renderable
        if isinstance(frame, ChopsUpdate) and not self.is_headless:
            # During a batch of updates Textual would throw the frame away.
            frame = self._trimmer.trim(frame, self.console, 0 if self._batch_count else room)
        elif frame is not None and room < _FULL_FRAME_CHARACTERS:
            self._trimmer.left_out |= {Region(0, y, self.size.width, 1) for y in range(self.size.height)}
            frame = None
        if self._trimmer.left_out and not was_waiting:
            asyncio.get_running_loop().call_later(_LAG_POLL_SECONDS, self._repaint_left_out)
        super()._display(screen, frame)

    def _repaint_left_out(self) -> None:
        """Have the dropped parts of the screen painted if the terminal has room, or else look again soon."""
        if not self._lag.room():
            asyncio.get_running_loop().call_later(_LAG_POLL_SECONDS, self._repaint_left_out)
        elif self.screen_stack:
            # Screen.refresh would discard the changes that widgets are waiting to have painted.
            self.screen._compositor._dirty_regions.update(self._trimmer.left_out)
            self.screen.post_message(Update(self.screen))
            self._trimmer.left_out.clear()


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
