"""A person's keys, turned into one move a tick."""

from collections import deque
from collections.abc import Sequence

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Direction
from snakebattle.players.player import Player, Reply

MOST_QUEUED = 2


class KeyboardPlayer(Player):
    """A person at a keyboard. With no turn queued, their snake goes straight on."""

    is_person = True

    def __init__(self) -> None:
        self._turns: deque[Direction] = deque()
        self._view: View | None = None

    def ask(self, view: View) -> None:
        """Remember the position, and drop the queued turns if a new round has begun."""
        if self._view and view.state.round != self._view.state.round:
            self._turns.clear()
        self._view = view

    def steer(self, direction: Direction) -> None:
        """Queue a turn, unless it would not turn the snake, would reverse it, or the queue is full.

        Before the first `ask`, it does nothing.
        """
        view = self._view
        if view is None or len(self._turns) >= MOST_QUEUED:
            return
        if self._turns:
            useless = direction in (self._turns[-1], self._turns[-1].opposite)
        else:
            stacked = view.me.body[1:2] == (view.head,)
            backwards = direction == view.me.heading.opposite and not stacked
            useless = direction == view.me.heading or backwards or view.beside(direction) in view.me.body[1:2]
        if not useless:
            self._turns.append(direction)

    def forget_turns(self) -> None:
        self._turns.clear()

    @property
    def queued_turns(self) -> Sequence[Direction]:
        return self._turns

    def answer(self, wait: bool = True) -> Reply:
        """Take the first queued turn as the move, or go straight on if there is none."""
        assert self._view is not None
        return Reply(Decision(self._turns.popleft() if self._turns else self._view.me.heading))
