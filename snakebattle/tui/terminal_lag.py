"""Measures how far the terminal is behind, as it is over a slow link, so that frames can be dropped.

Pipes and ssh buffer many seconds of output, so a write that returns proves nothing. Each frame is therefore
followed by a question that terminals answer, and the answer says that the frame has arrived.
"""

from collections import deque
from math import inf
from threading import Condition
from time import monotonic
from typing import NamedTuple

QUESTION = "\x1b[6n"
"""This asks where the cursor is. Only the time of the answer matters."""
ALLOWED_LAG_SECONDS = 0.1
GIVE_UP_SECONDS = 5.0
"""An answer that takes longer than this is taken to be lost."""
_SMALLEST_TIMED_FRAME = 300
"""A frame of fewer characters arrives too soon to say anything about the link's speed."""


class _SentFrame(NamedTuple):
    """When a frame was sent to the terminal, by `monotonic`, and how many characters it had."""

    time: float
    characters: int


class TerminalLag:
    """Times the terminal's answers. The app, its input thread and its output thread all call it."""

    def __init__(self) -> None:
        self.has_answered = False
        self.write_began = inf
        """When the write that is under way began. It is all that a terminal which never answers tells us."""
        self._unanswered: deque[_SentFrame] = deque()
        self._round_trip = inf
        """The quickest answer so far. A link may be long without being slow, so this much is not lag."""
        self._speeds: deque[float] = deque(maxlen=8)
        """The characters a second at which the latest frames arrived."""
        self._changed = Condition()

    def note_question(self, characters: int) -> None:
        """Note that a frame of this size has been sent, with the question after it."""
        with self._changed:
            self._unanswered.append(_SentFrame(monotonic(), characters))

    def note_answer(self) -> None:
        """Note that the oldest unanswered frame has arrived, and update the round trip and the speed."""
        with self._changed:
            if not self._unanswered:
                return
            frame = self._unanswered.popleft()
            seconds = monotonic() - frame.time
            self.has_answered, self._round_trip = True, min(self._round_trip, seconds)
            if frame.characters >= _SMALLEST_TIMED_FRAME:
                lag = seconds - self._round_trip
                if lag > 3 * ALLOWED_LAG_SECONDS:  # the link has become slower than it was
                    self._speeds.clear()
                self._speeds.append(frame.characters / lag if lag else inf)
            self._changed.notify_all()

    def room(self) -> float:
        """Return how many characters can be sent now and still show within the allowed lag.

        Frames that have gone unanswered for `GIVE_UP_SECONDS` are forgotten.
        """
        with self._changed:
            now, allowed = monotonic(), self._round_trip + ALLOWED_LAG_SECONDS
            waited = now - self._unanswered[0].time if self._unanswered else 0
            if waited > GIVE_UP_SECONDS:
                self._unanswered.clear()
            if waited > allowed or now - self.write_began > ALLOWED_LAG_SECONDS:
                return 0
            # The best speed counts, because a frame that had to queue understates it.
            capacity = max(self._speeds, default=inf) * allowed
            # A frame that can be timed must always fit, or a link that got faster would go unnoticed.
            capacity = max(capacity, _SMALLEST_TIMED_FRAME)
            return max(0, capacity - sum(frame.characters for frame in self._unanswered))

    def wait_for_answers(self) -> None:
        """Block until no answer is on its way. One that came after we left would be typed into the shell.

        It gives up after `GIVE_UP_SECONDS`, and does not wait for a terminal that has never answered.
        """
        with self._changed:
            if self.has_answered:
                self._changed.wait_for(lambda: not self._unanswered, GIVE_UP_SECONDS)
            self._unanswered.clear()
