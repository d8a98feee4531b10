"""Reading the logs of `battlesnake play --output`: the game, a request for each turn, then the winner.

They hold no moves and no causes of death, so those are worked out from the positions.
"""

from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from snakebattle.battlesnake.positions import deadly_hazards, read_snake, read_state, with_walls
from snakebattle.battlesnake.schema import FormatError, Request, decode
from snakebattle.core.board import MAX_SNAKES
from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.state import Cause, Crash, End, Event, Meal, Outcome, Snake, State
from snakebattle.core.step import step
from snakebattle.core.text import plain


class GameLog(NamedTuple):
    names: tuple[str, ...]
    opening: State
    turns: list[tuple[State, list[Event]]]


def is_game_log(first_line: bytes) -> bool:
    try:
        return {"id", "ruleset"} <= decode(first_line.removeprefix(BOM_UTF8), dict[str, object]).keys()
    except FormatError:
        return False


def read_game_log(lines: Iterable[bytes]) -> GameLog:
    """A log that was cut short is read up to its last whole turn, and has no outcome."""
    reader: _Reader | None = None
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.removeprefix(BOM_UTF8).strip())
    number, first = next(filled, (1, b""))
    if not is_game_log(first):
        raise FormatError(f"Line {number} does not describe a game, so this is not a Battlesnake game log.")
    for number, line in filled:
        try:
            if reader and reader.finished:
                raise FormatError("it comes after the game's result")
            if not reader:
                reader = _Reader(decode(line, Request))
            elif b'"isDraw"' in line and b'"board"' not in line:
                decode(line, _Result)
                reader.finish()
            else:
                reader.add(decode(line, Request))
        except FormatError as error:
            if reader and "truncated" in str(error) and next(filled, None) is None:
                break
            raise FormatError(f"Line {number} of the Battlesnake log cannot be read: {error}.") from None
    if not reader:
        raise FormatError(f"The Battlesnake log ends at line {number}, before its first turn.")
    return reader.log


class _Result(Struct, rename="camel"):
    is_draw: bool


class _Reader:
    def __init__(self, first: Request) -> None:
        snakes = first.board.snakes
        if not 1 <= len(snakes) <= MAX_SNAKES:
            raise FormatError(f"it has {len(snakes)} snakes, and 1 to {MAX_SNAKES} can be shown")
        state = read_state(first)
        self._ids = [snake.id for snake in snakes]
        self._last = with_walls(state, frozenset(deadly_hazards(state) - state.occupied()))
        self.log = GameLog(tuple(plain(snake.name or snake.id, 40) for snake in snakes), self._last, [])
        self.finished = False

    def add(self, request: Request) -> None:
        before = self._last
        seen = read_state(request, before)
        living = dict(zip((snake.id for snake in request.board.snakes), seen.snakes, strict=True))
        alive_before = {key for key, snake in zip(self._ids, before.snakes, strict=True) if snake.alive}
        if seen.tick != before.tick + 1:
            raise FormatError(f"turn {seen.tick} follows turn {before.tick}")
        if (seen.board.width, seen.board.height) != (before.board.width, before.board.height):
            raise FormatError("the board has changed its size")
        if not living.keys() <= alive_before:
            raise FormatError("it has a snake that was not alive the turn before")
        snakes = list(before.snakes)
        events: list[Event] = []
        for seat, key in enumerate(self._ids):
            if snake := living.get(key):
                ate = snake.head in before.food
                events += [Meal(seen.tick, seat, snake.head)] if ate else []
                heading = before.board.direction(snakes[seat].head, snake.head) or snake.heading
                snakes[seat] = snake._replace(heading=heading, score=snakes[seat].score + ate)
        last_meal = seen.tick if events else before.last_meal
        if died := [seat for seat, key in enumerate(self._ids) if key in alive_before and key not in living]:
            for seat, (move, crash) in self._deaths(request, seen, snakes, died).items():
                snakes[seat] = snakes[seat]._replace(heading=move, crash=crash)
                events.append(crash)
        hazards = tuple(cell for cell in seen.hazards if cell not in before.board.walls)
        self._last = before._replace(
            snakes=tuple(snakes), food=seen.food, food_since=seen.food_since,
            tick=seen.tick, last_meal=last_meal, hazards=hazards,
        )  # fmt: skip
        self.log.turns.append((self._last, events))

    def finish(self) -> None:
        self.finished = True
        living = [seat for seat, snake in enumerate(self._last.snakes) if snake.alive]
        won = len(living) == 1 < len(self._ids)
        outcome = Outcome(End.LAST_ALIVE, living[0]) if won else Outcome(End.ALL_CRASHED)
        if self.log.turns:
            self.log.turns[-1] = self._last._replace(outcome=outcome), self.log.turns[-1][1]

    def _deaths(
        self, request: Request, seen: State, snakes: list[Snake], died: list[int]
    ) -> dict[int, tuple[Direction, Crash]]:
        """The likeliest last moves of the snakes that have gone, found by trying them all."""
        before = self._last
        options = [DIRECTIONS if seat in died else (snake.heading,) for seat, snake in enumerate(snakes)]
        if request.you.id in self._ids and (you := self._ids.index(request.you.id)) in died:
            # A dead `you` still shows where its head went.
            head = read_snake(request.you, before.board).head
            if known := before.board.direction(snakes[you].head, head):
                options[you] = (known,)

        def likelihood(moves: tuple[Direction, ...]) -> tuple[int, ...]:
            after, _ = step(before, moves, new_food=())
            crashes = [crash for seat in died if (crash := after.snakes[seat].crash)]
            return (
                sum(
                    after.snakes[seat].alive == (snake.alive and seat not in died)
                    for seat, snake in enumerate(snakes)
                ),
                set(after.food) == set(before.food) & set(seen.food),
                -sum(crash.cell in snakes[crash.player].body[1:2] for crash in crashes),
                sum(crash.cause == Cause.HEAD_ON for crash in crashes),
                sum(moves[seat] == snakes[seat].heading for seat in died),
            )

        moves = max(product(*options), key=likelihood)
        after, _ = step(before, moves, new_food=())
        # Under rules that we do not have, a snake may go with no crash to explain it.
        return {
            seat: (
                moves[seat],
                after.snakes[seat].crash or Crash(seen.tick, seat, snakes[seat].head, Cause.STARVED),
            )
            for seat in died
        }
