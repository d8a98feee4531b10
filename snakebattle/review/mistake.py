"""Finds the mistake behind a crash: the last move for which there was a safe alternative."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.state import Cause, Crash, State
from snakebattle.games.race import steps_to
from snakebattle.review.crash_wording import describe_harm
from snakebattle.review.escapes import (
    SAFE_TICKS,
    RecordedRivals,
    find_dead_end,
    find_escape,
    may_lose_head_on,
)
from snakebattle.review.goals import LEAD_IN_TICKS, Survive
from snakebattle.review.lines import Line, cost_of_crash, play_against_best_replies, play_moves
from snakebattle.review.moment import Moment, MomentKind
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.wording import fits, names_in_sentences, with_rival

LOOK_BACK = 100
"""A mistake is looked for in this many ticks before a crash."""
_MAX_MOVES_TRIED = 10
_MAX_TICKS_PLAYED = 30
_MAX_TICKS_TO_BLAME = 5
_OUT_OF_HEALTH = (Cause.STARVED, Cause.HAZARD)
_GOAL_TEXTS = {
    MomentKind.DEAD_END: "Get out alive.",
    MomentKind.TRAPPED: "Get out alive.",
    MomentKind.STARVED: "Do not run out of health.",
}

WayOut = tuple[Direction, ...]


class Mistake(NamedTuple):
    """The move that led to a crash, and one that would not have."""

    tick: int
    """The tick of the position from which the wrong move was made."""
    played: Direction
    safe: Direction
    sentence: str
    kind: MomentKind
    better_line: Line
    rival: int | None
    """The seat of the rival that the sentence speaks of, if there is one."""


class _Alternative(NamedTuple):
    """The line of another move that avoids a crash, and whether it is safe against any reply."""

    line: Line
    is_safe: bool
    """Whether it survives the rivals' best replies, and not only the moves that they really made."""


def crash_moment(game: RecordedGame, crash: Crash) -> Moment | None:
    """Return the mistake behind this crash as a moment, or None if no other move is known to avoid it."""
    states = game.states_before_crash(crash.tick, LOOK_BACK)
    is_log = game.first.rules.battlesnake and not game.has_decisions
    mistake = find_mistake(states, crash, names_in_sentences(game.seats), is_last_move_a_guess=is_log)
    if not mistake:
        return None
    seat = crash.player
    played_line = Line.as_played(game, mistake.tick, crash.tick)
    better_line = _after_real_first_moves(mistake.better_line, played_line, seat)
    # The better line meets the worst replies, so its chance would make the crash look cheap.
    cost = cost_of_crash(played_line, seat)
    start = game.state_at(max(states[0].tick, mistake.tick - LEAD_IN_TICKS))
    until = crash.tick + SAFE_TICKS
    goal_text = _GOAL_TEXTS.get(mistake.kind, f"Stay alive for {until - start.tick} ticks.")
    goal = Survive(start, seat, goal_text, until)
    return Moment(seat, mistake.kind, mistake.sentence, played_line, better_line, cost, goal, mistake.rival)


def _after_real_first_moves(better: Line, played: Line, seat: int) -> Line:
    """Return the better line with the rivals' real first moves, or unchanged if it then ends badly."""
    line = played.with_other_moves(seat, [better.first_move(seat)])
    if line.positions[1].snakes == better.positions[1].snakes:
        return better
    line = play_against_best_replies(line, seat, better.ticks - 1)
    return line if line.ends_safely(seat) else better


def find_mistake(
    states: Sequence[State], crash: Crash, names: Sequence[str], *, is_last_move_a_guess: bool = False
) -> Mistake | None:
    """Return the mistake behind a crash, or None if no other move is known to avoid it.

    `states` are consecutive, within one round, and end with the crash. A Battlesnake log does not hold
    the move that crashed, so there it is a guess, and the sentence says "probably".
    """
    if crash.cause == Cause.UNKNOWN or not (alternative := _last_alternative(states, crash)):
        return None
    before = alternative.line.start
    index = before.tick - states[0].tick
    played = states[index + 1].snakes[crash.player].heading
    better = alternative.line.first_move(crash.player)
    harm = describe_harm(states, index, crash)
    doubt = "probably " if is_last_move_a_guess and before.tick + 1 == crash.tick else ""
    verdict = "was safe" if alternative.is_safe else "had a chance"
    text = f"{played.word.capitalize()} {doubt}{harm.words}. {better.word.capitalize()} {verdict}."
    sentence = text if harm.rival is None else with_rival(text, names[harm.rival])
    # A move onto a tail looks like a crash, so it gets a word of explanation.
    explained = sentence.removesuffix(".") + ", as the tail moves on."
    if alternative.line.path(crash.player)[0] in before.occupied() and fits(explained):
        sentence = explained
    return Mistake(before.tick, played, better, sentence, harm.kind, alternative.line, harm.rival)


def _last_alternative(states: Sequence[State], crash: Crash) -> _Alternative | None:
    """Return the latest safe alternative to a move that was played, or None if none is found.

    One that only had a chance will do where the move played was certain death, or where no safe one
    came soon enough before the crash to explain it.
    """
    seat = crash.player
    with_a_chance = None
    moves_tried = 0
    for index, ways_out in _ways_out_in_hindsight(states, crash):
        for way_out in ways_out:
            if line := _safe_line(states[index], crash, way_out):
                is_clear = not with_a_chance or _explains_the_crash(states, index, crash)
                return _Alternative(line, is_safe=True) if is_clear else with_a_chance
        can_be_hopeful = not with_a_chance and crash.cause not in _OUT_OF_HEALTH
        if can_be_hopeful and (line := _line_against_real_moves(states[index:], seat, ways_out[0])):
            with_a_chance = _Alternative(line, is_safe=False)
            if _is_certain_death(states[index], states[index + 1], seat):
                break
        moves_tried += len(ways_out)
        if moves_tried >= _MAX_MOVES_TRIED:
            break
    return with_a_chance


def _explains_the_crash(states: Sequence[State], index: int, crash: Crash) -> bool:
    """Return whether the move from `states[index]` came just before the crash, or entered a trap."""
    is_recent = crash.tick - states[index].tick <= _MAX_TICKS_TO_BLAME
    return is_recent or describe_harm(states, index, crash).kind in (MomentKind.DEAD_END, MomentKind.TRAPPED)


def _ways_out_in_hindsight(states: Sequence[State], crash: Crash) -> Iterator[tuple[int, list[WayOut]]]:
    """Yield, latest first, each index in `states` with the other moves that outlive what the rivals did."""
    seat = crash.player
    rivals = RecordedRivals(states, seat)
    for index in reversed(range(len(states) - 1)):
        before, played = states[index], states[index + 1].snakes[seat].heading
        ticks = crash.tick - before.tick + SAFE_TICKS
        is_taken = partial(rivals.is_taken, before.tick)
        if crash.cause in _OUT_OF_HEALTH and not _has_health_to_go_on(before, seat, ticks):
            continue
        if find_escape(before, seat, ticks, is_taken).is_impossible:
            continue
        ways_out = []
        for move in DIRECTIONS:
            if move != played and (moves := find_escape(before, seat, ticks, is_taken, first=move).moves):
                ways_out.append(moves)
        if ways_out:
            # The most open direction is the one that a person would think of.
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


def _safe_line(before: State, crash: Crash, way_out: WayOut) -> Line | None:
    """Return a line that begins as this way out does and survives the rivals' best replies, if one does.

    A first move that could lose a head-on never counts as safe.
    """
    seat = crash.player
    if may_lose_head_on(before, seat, way_out[0]):
        return None
    ticks = crash.tick - before.tick + SAFE_TICKS
    line = play_against_best_replies(Line.at(before), seat, min(ticks, _MAX_TICKS_PLAYED), first=way_out[0])
    if line.ends_safely(seat, spare_health=ticks - line.ticks):
        return line
    # A snake that is alone can rely on the way out, which may coil more tightly than hunter does.
    if len(before.snakes) == 1 and (line := play_moves(Line.at(before), seat, way_out)).survives(seat):
        return line
    return None


def _line_against_real_moves(states: Sequence[State], seat: int, way_out: WayOut) -> Line | None:
    """Return the way out played against the rivals' moves in `states`, if the snake survives those."""
    line = Line(tuple(states), states[-1]).with_other_moves(seat, way_out)
    if not line.survives(seat):
        return None
    longer = play_moves(line, seat, way_out[line.ticks : line.ticks + SAFE_TICKS])
    return longer if longer.survives(seat) else line


def _is_certain_death(before: State, after: State, seat: int) -> bool:
    """Return whether the move between these positions was sure to crash, whatever the rivals did."""
    if crash := after.snakes[seat].crash:
        return crash.cause != Cause.HEAD_ON
    return find_dead_end(before, after, seat) is not None
