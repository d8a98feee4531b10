"""Finding the mistake behind a crash: the last tick at which another move would have survived."""

from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Cause, Crash, Snake, State
from snakebattle.core.step import grow_constrictor, move_snake
from snakebattle.core.text import counted
from snakebattle.games.narration import crash_phrase

LOOK_BACK = 100
# An escape has to outlive the real crash by this many ticks, and to last as long as the snake.
_MARGIN = 8
_STEPS_PER_ESCAPE = 2000


class Mistake(NamedTuple):
    tick: int
    """The position from which the wrong move was made."""
    played: Direction
    safe: Direction
    sentence: str


def find_mistake(states: Sequence[State], crash: Crash, names: Sequence[str]) -> Mistake | None:
    """`states` are consecutive, within one round, and end with the crash. Rivals move as they did."""
    hindsight = _Hindsight(states, crash)
    for index in reversed(range(len(states) - 1)):
        before, after = states[index], states[index + 1]
        played = after.snakes[crash.player].heading
        for move in DIRECTIONS:
            if move != played and hindsight.escapes(before, move):
                sentence = (
                    f"tick {before.tick}: {played.word} {_harm(after, crash, names)}; {move.word} was safe"
                )
                return Mistake(before.tick, played, move, sentence)
    return None


def _harm(after: State, crash: Crash, names: Sequence[str]) -> str:
    snake = after.snakes[crash.player]
    if crash.cause == Cause.STARVED:
        return "led away from the last food in reach"
    if snake.crash:
        return crash_phrase(crash, names)
    if crash.cause == Cause.HAZARD:
        return f"led to death in a hazard {counted(crash.tick - after.tick, 'tick')} later"
    room = len(after.board.distances([snake.head], after.occupied()))
    if room < len(snake.body) and not after.rules.constrictor:
        return f"led into {counted(room, 'cell')} and the snake was {len(snake.body)} long"
    return f"led into a trap that closed {counted(crash.tick - after.tick, 'tick')} later"


class _Hindsight:
    def __init__(self, states: Sequence[State], crash: Crash) -> None:
        self._states = {state.tick: state for state in states}
        self._last = states[-1]
        self._seat = crash.player
        self._rival_cells: dict[int, set[Cell]] = {}

    def escapes(self, state: State, move: Direction) -> bool:
        """Depth-first search for a way to live on after this move."""
        snake = state.snakes[self._seat]
        horizon = self._last.tick + _MARGIN
        # Lasting for its own length lets a snake follow its tail, but a constrictor's tail never moves.
        if not state.rules.constrictor:
            horizon = max(horizon, state.tick + len(snake.body))
        own_trail = set(snake.body)
        stack = [(state.tick + 1, each) for each in self._survivors(state.tick, snake, [move])]
        for _ in range(_STEPS_PER_ESCAPE):
            if not stack:
                break
            tick, snake = stack.pop()
            # On cells that its own tail has left, a snake can follow that tail for ever.
            if tick >= horizon or (tick >= self._last.tick + _MARGIN and snake.head in own_trail):
                return True
            onward = self._survivors(tick, snake, DIRECTIONS)
            stack += ((tick + 1, each) for each in sorted(onward, key=self._promise))
        return False

    def _promise(self, snake: Snake) -> int:
        """Hugging walls and its own body wastes the least room."""
        board = self._last.board
        return sum(cell not in board.floor or cell in snake.body for cell in board.around(snake.head))

    def _survivors(self, tick: int, snake: Snake, moves: Sequence[Direction]) -> list[Snake]:
        state = self._states.get(tick, self._last)
        return [
            grow_constrictor(state, moved) if state.rules.constrictor else moved
            for moved in (move_snake(state, snake, move) for move in moves)
            if moved.head in state.board.floor
            and moved.head not in self._rivals_at(tick + 1)
            and moved.body.count(moved.head) == 1
            and (moved.health or not state.rules.health)
        ]

    def _rivals_at(self, tick: int) -> set[Cell]:
        """Past the end of the record, their tails go on drawing in, unless they are constrictors."""
        if tick not in self._rival_cells:
            state = self._states.get(tick, self._last)
            cells = self._rival_cells[tick] = set()
            drawn_in = 0 if state.rules.constrictor else tick - state.tick
            for seat, rival in enumerate(state.snakes):
                if seat == self._seat:
                    continue
                if not rival.crash:
                    cells.update(rival.body[: max(0, len(rival.body) - drawn_in)])
                elif rival.crash.tick == tick:
                    cells.update(rival.body[:-1], [rival.crash.cell])
        return self._rival_cells[tick]
