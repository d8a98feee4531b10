"""Finds the mistake behind a crash: the last move for which there was a safe alternative."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Cause, Crash, State
from snakebattle.core.text import counted
from snakebattle.games.race import steps_to
from snakebattle.review.escapes import SAFE_TICKS, find_escape
from snakebattle.review.goals import LEAD_IN_TICKS, Survive
from snakebattle.review.lines import Line, chance_lost, play_against_best_replies, play_moves
from snakebattle.review.moment import Moment, MomentKind
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.traps import find_trap
from snakebattle.review.wording import names_in_sentences, with_rival

LOOK_BACK = 100
"""A mistake is looked for in this many ticks before a crash."""
_MAX_MOVES_TRIED = 8
_MAX_TICKS_PLAYED = 30
_OUT_OF_HEALTH = (Cause.STARVED, Cause.HAZARD)


class Mistake(NamedTuple):
    """The move that led to a crash, and one that would not have."""

    tick: int
    """The tick of the position from which the wrong move was made."""
    played: Direction
    safe: Direction
    sentence: str
    kind: MomentKind = MomentKind.CRASH
    better_line: Line | None = None


def crash_moment(game: RecordedGame, crash: Crash) -> Moment | None:
    """Return the mistake behind this crash as a moment, or None if no other move is known to avoid it."""
    states = game.states_before_crash(crash.tick, LOOK_BACK)
    mistake = find_mistake(states, crash, names_in_sentences(game.seats))
    if not mistake or not mistake.better_line:
        return None
    seat = crash.player
    played_line = Line.as_played(game, mistake.tick, crash.tick)
    cost = chance_lost(played_line, mistake.better_line, seat)
    start = game.state_at(max(states[0].tick, mistake.tick - LEAD_IN_TICKS))
    words = "Stay alive." if mistake.kind in (MomentKind.CRASH, MomentKind.HEAD_ON) else "Get out alive."
    if mistake.kind is MomentKind.STARVED:
        words = "Eat before health runs out."
    goal = Survive(start, seat, words, until=crash.tick + SAFE_TICKS)
    return Moment(seat, mistake.kind, mistake.sentence, played_line, mistake.better_line, cost, goal)


def find_mistake(states: Sequence[State], crash: Crash, names: Sequence[str]) -> Mistake | None:
    """Return the mistake behind a crash, or None if no other move is known to avoid it.

    `states` are consecutive, within one round, and end with the crash. A move is called safe if it
    survives both what the rivals did and the best replies that hunter finds. One that survives only what
    they did "had a chance". That is enough where the move played was certain death, or nothing was safe.
    """
    if crash.cause == Cause.UNKNOWN:
        return None
    seat = crash.player
    last_chance = None
    moves_tried = 0
    for index, ways_out in _ways_out_in_hindsight(states, crash):
        before = states[index]
        explain = partial(_explain, states, index, crash, names)
        for moves in ways_out:
            if line := _safe_line(before, crash, moves):
                return explain(line, "was safe")
        if not last_chance and (line := _hopeful_line(states[index:], seat, ways_out[0])):
            last_chance = explain(line, "had a chance")
            if _is_certain_death(states[index + 1], seat):
                break
        moves_tried += len(ways_out)
        if moves_tried >= _MAX_MOVES_TRIED:
            break
    return last_chance


def _ways_out_in_hindsight(
    states: Sequence[State], crash: Crash
) -> Iterator[tuple[int, list[tuple[Direction, ...]]]]:
    """Yield, latest first, each index in `states` with the other moves that outlive what the rivals did."""
    seat = crash.player
    rivals = _RecordedRivals(states, seat)
    for index in reversed(range(len(states) - 1)):
        before, played = states[index], states[index + 1].snakes[seat].heading
        ticks = crash.tick - before.tick + SAFE_TICKS
        is_taken = partial(rivals.is_taken, before.tick)
        if find_escape(before, seat, ticks, is_taken).is_impossible:
            continue
        ways_out = []
        for move in DIRECTIONS:
            if move != played and (moves := find_escape(before, seat, ticks, is_taken, first=move).moves):
                ways_out.append(moves)
        if ways_out and (crash.cause not in _OUT_OF_HEALTH or _has_health_to_go_on(before, seat, ticks)):
            yield index, sorted(ways_out, key=lambda moves: -_clear_cells_ahead(before, seat, moves[0]))


def _has_health_to_go_on(state: State, seat: int, ticks: int) -> bool:
    """Return whether the snake's health would last these ticks or reach a food, if no hazard took any."""
    health = state.snakes[seat].health
    all_steps = (steps_to(state, seat, food) for food in state.food)
    return health > ticks or any(steps is not None and steps <= health for steps in all_steps)


def _clear_cells_ahead(state: State, seat: int, move: Direction) -> int:
    """Count the free cells in a straight line from the snake's head, up to SAFE_TICKS."""
    cell, occupied = state.snakes[seat].head, state.occupied()
    for count in range(SAFE_TICKS):
        cell = state.board.neighbour(cell, move)
        if cell not in state.board.floor or cell in occupied:
            return count
    return SAFE_TICKS


def _safe_line(before: State, crash: Crash, way_out: Sequence[Direction]) -> Line | None:
    """Return a line that begins as this way out does and survives the rivals' best replies, if one does."""
    seat = crash.player
    if may_lose_head_on(before, seat, way_out[0]) is not None:
        return None
    ticks = crash.tick - before.tick + SAFE_TICKS
    line = play_against_best_replies(Line.at(before), seat, min(ticks, _MAX_TICKS_PLAYED), first=way_out[0])
    if is_out_of_danger(line, seat) and (
        line.ticks >= ticks
        or crash.cause not in _OUT_OF_HEALTH
        or not line.can_continue(seat)
        or line.end.snakes[seat].health > ticks
    ):
        return line
    # A snake that is alone can rely on the way out, which may coil more tightly than hunter does.
    if len(before.snakes) == 1 and (line := play_moves(Line.at(before), seat, way_out)).survives(seat):
        return line
    return None


def is_out_of_danger(line: Line, seat: int) -> bool:
    """Return whether this snake survives a line, and has a way out if play goes on after it."""
    if line.can_continue(seat):
        return find_escape(line.end, seat).is_found
    return line.survives(seat)


def may_lose_head_on(state: State, seat: int, move: Direction) -> int | None:
    """Return the seat of a rival, at least as long as this snake, that could meet this move head-on."""
    snake = state.snakes[seat]
    cell = state.board.neighbour(snake.head, move)
    for other, rival in enumerate(state.snakes):
        is_threat = other != seat and rival.alive and len(rival.body) >= len(snake.body)
        if is_threat and cell in state.board.around(rival.head):
            return other
    return None


def _hopeful_line(states: Sequence[State], seat: int, way_out: Sequence[Direction]) -> Line | None:
    """Return the way out played against the rivals' real moves, if it outlives the real crash."""
    line = Line.at(states[0])
    for recorded, own_move in zip(states[1:], way_out, strict=False):
        if line.can_continue(seat):
            moves = [snake.heading for snake in recorded.snakes]
            moves[seat] = own_move
            line = line.after(moves)
    if not line.survives(seat):
        return None
    longer = play_moves(line, seat, way_out[line.ticks : line.ticks + SAFE_TICKS])
    if longer.survives(seat):
        return longer
    return None if longer.positions[-1].snakes[seat].health <= 1 and states[0].rules.health else line


def _is_certain_death(after: State, seat: int) -> bool:
    """Return whether the move that led here was sure to crash, whatever the rivals did afterwards."""
    crash = after.snakes[seat].crash
    return crash.cause != Cause.HEAD_ON if crash else find_escape(after, seat).is_impossible


def _explain(
    states: Sequence[State], index: int, crash: Crash, names: Sequence[str], better_line: Line, verdict: str
) -> Mistake:
    """Return the mistake made from `states[index]`. The `verdict` ends the sentence on the better move."""
    played = states[index + 1].snakes[crash.player].heading
    better = better_line.first_move(crash.player)
    kind, harm, rival = _harm(states, index, crash)
    text = f"{played.word.capitalize()} {harm}. {better.word.capitalize()} {verdict}."
    sentence = text if rival is None else with_rival(text, names[rival])
    return Mistake(states[index].tick, played, better, sentence, kind, better_line)


def _harm(states: Sequence[State], index: int, crash: Crash) -> tuple[MomentKind, str, int | None]:
    """Return what the move from `states[index]` did: its kind, its words, and the seat of their `{rival}`."""
    after = states[index + 1]
    later = f"{counted(crash.tick - after.tick, 'tick')} later"
    is_at_once = crash.tick == after.tick
    if crash.cause == Cause.STARVED:
        return MomentKind.STARVED, "used the last health" if is_at_once else f"led to starving {later}", None
    if crash.cause == Cause.HAZARD:
        harm = "used the last health in a hazard" if is_at_once else f"led to death in a hazard {later}"
        return MomentKind.STARVED, harm, None
    if is_at_once:
        return _harm_at_once(states[index], crash)
    trap = find_trap(states, crash)
    if trap and trap.tick >= after.tick:
        # Where the rival closed it in the very same tick, it was still open when the player chose.
        return MomentKind.TRAPPED, "let {rival} close the only way out", trap.trapper
    escape = find_escape(after, crash.player, crash.tick - after.tick + SAFE_TICKS)
    if escape.is_impossible:
        return MomentKind.DEAD_END, f"led into a dead end of {counted(len(escape.cells) + 1, 'cell')}", None
    if crash.cause == Cause.HEAD_ON:
        return MomentKind.HEAD_ON, f"led to a head-on with {{rival}} {later}", crash.other
    return MomentKind.CRASH, f"led to a crash {later}", None


def _harm_at_once(before: State, crash: Crash) -> tuple[MomentKind, str, int | None]:
    """Return what `_harm` does, for a move that was itself the crash."""
    if crash.other is None:
        if crash.cause == Cause.SELF:
            return MomentKind.CRASH, "ran into the snake's own body", None
        return MomentKind.CRASH, "hit a wall", None
    if crash.cause == Cause.SNAKE:
        return MomentKind.CRASH, "ran into {rival}", crash.other
    is_shorter = len(before.snakes[crash.player].body) < len(before.snakes[crash.other].body)
    harm = (
        "lost a head-on to {rival}, the longer snake" if is_shorter else "met {rival} head-on at equal length"
    )
    return MomentKind.HEAD_ON, harm, crash.other


class _RecordedRivals:
    """Says where one snake's rivals were at each tick. After the last, their tails go on drawing in."""

    def __init__(self, states: Sequence[State], seat: int) -> None:
        self._states = {state.tick: state for state in states}
        self._last = states[-1]
        self._seat = seat
        self._cells_at: dict[int, set[Cell]] = {}

    def is_taken(self, start: int, cell: Cell, ticks: int) -> bool:
        """Return whether a rival was on this cell, so many ticks after the tick `start`."""
        tick = start + ticks
        if tick not in self._cells_at:
            self._cells_at[tick] = self._find_cells(tick)
        return cell in self._cells_at[tick]

    def _find_cells(self, tick: int) -> set[Cell]:
        state = self._states.get(tick, self._last)
        drawn_in = 0 if state.rules.constrictor else tick - state.tick
        cells: set[Cell] = set()
        for seat, rival in enumerate(state.snakes):
            if seat == self._seat:
                continue
            if not rival.crash:
                cells.update(rival.body[: max(0, len(rival.body) - drawn_in)])
            elif rival.crash.tick == tick:
                cells.update(rival.body[:-1], [rival.crash.cell])
        return cells
