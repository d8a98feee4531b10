"""Finds out when the terminal has fallen behind, as it does over a slow link, so that frames can be dropped.

Pipes and ssh buffer many seconds of output, so a write that returns proves nothing. Each frame is therefore
followed by a question that terminals answer, and an answer that is late means that frames are queueing.
"""

from collections import deque
from math import inf
from threading import Condition
from time import monotonic

QUESTION = "\x1b[6n"
"""This asks where the cursor is. Only the time of the answer matters."""
ALLOWED_LAG_SECONDS = 0.04
GIVE_UP_SECONDS = 5.0
"""An answer that takes longer than this is taken to be lost."""


class TerminalLag:
    """Times the terminal's answers. The app, its input thread and its output thread all call it."""

    def __init__(self) -> None:
        self.has_answered = False
        self.write_began = inf
        """When the write that is under way began. It is all that a terminal which never answers tells us."""
        self._asked_at: deque[float] = deque()
        self._round_trip = inf
        """The quickest answer so far. A link may be long without being slow, so this much is not lag."""
        self._changed = Condition()

    def note_question(self) -> None:
        with self._changed:
            self._asked_at.append(monotonic())

    def note_answer(self) -> None:
        with self._changed:
            if self._asked_at:
                self.has_answered = True
                self._round_trip = min(self._round_trip, monotonic() - self._asked_at.popleft())
                self._changed.notify_all()

    def is_behind(self) -> bool:
        """Return whether a frame sent now would have to queue behind earlier ones."""
        with self._changed:
            now = monotonic()
            if self._asked_at and now - self._asked_at[0] > GIVE_UP_SECONDS:
                self._asked_at.clear()
            if self._asked_at and now - self._asked_at[0] > self._round_trip + ALLOWED_LAG_SECONDS:
                return True
            return now - self.write_began > ALLOWED_LAG_SECONDS

    def wait_for_answers(self) -> None:
        """Block until no answer is on its way. One that came after we left would be typed into the shell."""
        with self._changed:
            if self.has_answered:
                self._changed.wait_for(lambda: not self._asked_at, GIVE_UP_SECONDS)
            self._asked_at.clear()
