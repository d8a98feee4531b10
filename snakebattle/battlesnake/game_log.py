"""Read the logs that `battlesnake play --output` writes.

A log has one JSON object on each line: the game, then a request for each turn, then the result.
It holds no moves, meals or causes of death, so those are worked out from one position and the next.
"""

from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from snakebattle.battlesnake.positions import deadly_hazards, read_snake, read_state, with_walls
from snakebattle.battlesnake.schema import FormatError, Request, decode
from snakebattle.core.board import MAX_SNAKES
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Cause, Crash, End, Event, Meal, Outcome, Snake, State
from snakebattle.core.step import step
from snakebattle.core.text import plain


class GameLog(NamedTuple):
    """A game that has been read from a log, as positions of ours."""

    names: tuple[str, ...]
    """The snakes' names, by seat."""
    opening: State
    turns: list[tuple[State, list[Event]]]
    """Each later position, with what happened on the way to it."""


def is_game_log(first_line: bytes) -> bool:
    """Say whether a file that begins with this line is a Battlesnake game log."""
    try:
        game = decode(first_line.removeprefix(BOM_UTF8), dict[str, object])
    except FormatError:
        return False
    return "id" in game and "ruleset" in game


def read_game_log(lines: Iterable[bytes]) -> GameLog:
    """Return the game that these lines hold, or raise a FormatError that names the bad line.

    A log that was cut short is read up to its last whole turn, and has no outcome.
    """
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.removeprefix(BOM_UTF8).strip())
    number, first_line = next(numbered, (1, b""))
    if not is_game_log(first_line):
        raise FormatError(f"Line {number} does not describe a game, so this is not a Battlesnake game log.")
    builder: _LogBuilder | None = None
    for number, line in numbered:
        try:
            if builder:
                builder.add_line(line)
            else:
                builder = _LogBuilder(decode(line, Request))
        except FormatError as error:
            is_last_line = next(numbered, None) is None
            if builder and is_last_line and "truncated" in str(error):
                break
            raise FormatError(f"Line {number} of the Battlesnake log cannot be read: {error}.") from None
    if not builder:
        raise FormatError(f"The Battlesnake log ends at line {number}, before its first turn.")
    return builder.log


class _Result(Struct, rename="camel"):
    """The last line of a log. The winner is not read from it, since the last position shows who is left."""

    is_draw: bool


class _LogBuilder:
    """Builds `log` line by line. A request lists only the living, so this keeps each snake in its seat."""

    def __init__(self, first_turn: Request) -> None:
        snakes = first_turn.board.snakes
        if not 1 <= len(snakes) <= MAX_SNAKES:
            raise FormatError(f"it has {len(snakes)} snakes, and 1 to {MAX_SNAKES} can be shown")
        self._seats = {snake.id: seat for seat, snake in enumerate(snakes)}
        self._latest = _with_deadly_hazards_as_walls(read_state(first_turn))
        self._has_result = False
        names = tuple(plain(snake.name or snake.id, 40) for snake in snakes)
        self.log = GameLog(names, self._latest, [])

    def add_line(self, line: bytes) -> None:
        """Add a turn or the result. Raises FormatError if the line cannot follow those before it."""
        if self._has_result:
            raise FormatError("it comes after the game's result")
        if b'"isDraw"' in line and b'"board"' not in line:
            decode(line, _Result)
            self._add_result()
        else:
            self._add_turn(decode(line, Request))

    def _add_turn(self, request: Request) -> None:
        """Append this turn's position to the log, with the meals and crashes that explain it."""
        before = self._latest
        logged = read_state(request, before)
        if logged.tick != before.tick + 1:
            raise FormatError(f"turn {logged.tick} follows turn {before.tick}")
        if (logged.board.width, logged.board.height) != (before.board.width, before.board.height):
            raise FormatError("the board has changed its size")

        survivors = self._seat_survivors(request, logged)
        snakes = list(before.snakes)
        events: list[Event] = []
        for seat, snake in survivors.items():
            score = before.snakes[seat].score
            if food := _food_eaten(before, logged, before.snakes[seat], snake):
                events.append(Meal(logged.tick, seat, food))
                score += 1
            snakes[seat] = snake._replace(score=score)
        last_meal = logged.tick if events else before.last_meal

        dead = [seat for seat, snake in enumerate(before.snakes) if snake.alive and seat not in survivors]
        if dead:
            moves = _likeliest_moves(before, logged, self._possible_moves(request, snakes, dead), dead)
            replayed, _ = step(before, moves, new_food=())
            for seat in dead:
                unexplained = Crash(logged.tick, seat, snakes[seat].head, Cause.UNKNOWN)
                crash = replayed.snakes[seat].crash or unexplained
                snakes[seat] = snakes[seat]._replace(heading=moves[seat], crash=crash)
                events.append(crash)

        after = logged._replace(snakes=tuple(snakes), starts=before.starts, last_meal=last_meal)
        after = _with_deadly_hazards_as_walls(after)
        if after.board != before.board and survivors:
            # A game that is taken over puts food where the starts can reach, so they must not be in a wall.
            any_survivor = next(iter(survivors.values()))
            after = after._replace(
                starts=tuple(survivors.get(seat, any_survivor) for seat in range(len(snakes)))
            )
        self._latest = after
        self.log.turns.append((after, events))

    def _seat_survivors(self, request: Request, logged: State) -> dict[int, Snake]:
        """Return the snakes that this turn lists, by seat, each heading the way that it has just moved."""
        before = self._latest
        survivors = {}
        for sent, snake in zip(request.board.snakes, logged.snakes, strict=True):
            seat = self._seats.get(sent.id)
            if seat is None or not before.snakes[seat].alive:
                raise FormatError("it has a snake that was not alive the turn before")
            if len(snake.body) == 1:  # and so it has no neck to show its heading
                move = before.board.direction(before.snakes[seat].head, snake.head)
                snake = snake._replace(heading=move or snake.heading)
            survivors[seat] = snake
        return dict(sorted(survivors.items()))

    def _possible_moves(
        self, request: Request, snakes: Sequence[Snake], dead: Sequence[int]
    ) -> list[Sequence[Direction]]:
        """Return the moves that each seat may have made in the turn on which the `dead` went."""
        board = self._latest.board
        possible: list[Sequence[Direction]] = [
            DIRECTIONS if seat in dead else [snake.heading] for seat, snake in enumerate(snakes)
        ]
        # The request's `you` shows where its head went, even when it has just died.
        your_seat = self._seats.get(request.you.id)
        if your_seat is not None and your_seat in dead:
            move = board.direction(snakes[your_seat].head, read_snake(request.you, board).head)
            if move:
                possible[your_seat] = [move]
        return possible

    def _add_result(self) -> None:
        """Mark the log as ended, and give its last position an outcome if that shows the game's end."""
        self._has_result = True
        living = [seat for seat, snake in enumerate(self._latest.snakes) if snake.alive]
        if not living:
            outcome = Outcome(End.ALL_CRASHED)
        elif len(living) == 1 and len(self._seats) > 1:
            outcome = Outcome(End.LAST_ALIVE, living[0])
        else:
            return  # The positions stop before the game's end, so it counts as unfinished.
        if self.log.turns:
            state, events = self.log.turns[-1]
            self.log.turns[-1] = state._replace(outcome=outcome), events


def _with_deadly_hazards_as_walls(state: State) -> State:
    """Return the position with walls in place of its deadly hazards, except for those under a snake."""
    return with_walls(state, frozenset(deadly_hazards(state) - state.occupied()))


def _food_eaten(before: State, after: State, snake: Snake, moved: Snake) -> Cell | None:
    """Return the food that a snake ate between two positions, or None.

    In them it is `snake` and then `moved`.
    """
    beside = before.board.around(snake.head)
    if moved.head in beside and moved.body[1:2] in ((), (snake.head,)):
        return moved.head if moved.head in before.food else None
    # The map has put it somewhere else, as the solo maze does after each meal.
    return next((cell for cell in beside if cell in before.food and cell not in after.food), None)


def _likeliest_moves(
    before: State, logged: State, possible: Sequence[Sequence[Direction]], dead: Sequence[int]
) -> tuple[Direction, ...]:
    """Return a move for each seat: the combination of `possible` moves that best explains the deaths."""
    living = [snake.alive and seat not in dead for seat, snake in enumerate(before.snakes)]
    uneaten = set(before.food) & set(logged.food)

    def likelihood(moves: tuple[Direction, ...]) -> tuple[int, ...]:
        """Return a key that is higher for likelier moves. Each entry breaks the ties of those before it."""
        after, _ = step(before, moves, new_food=())
        crashes = [crash for seat in dead if (crash := after.snakes[seat].crash)]
        right_fates = sum(snake.alive == lives for snake, lives in zip(after.snakes, living, strict=True))
        has_right_food = set(after.food) == uneaten
        turns_into_neck = sum(crash.cell in before.snakes[crash.player].body[1:2] for crash in crashes)
        head_ons = sum(crash.cause == Cause.HEAD_ON for crash in crashes)
        straight_moves = sum(moves[seat] == before.snakes[seat].heading for seat in dead)
        return right_fates, has_right_food, -turns_into_neck, head_ons, straight_moves

    return max(product(*possible), key=likelihood)
