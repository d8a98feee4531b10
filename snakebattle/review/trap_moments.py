"""Finds the traps that a player sprang on a rival, and those that one move would have sprung."""

from collections.abc import Iterator
from functools import partial

from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import Cause, Crash, State
from snakebattle.review.escapes import SAFE_TICKS, find_escape, may_lose_head_on, open_moves
from snakebattle.review.goals import TrapRival
from snakebattle.review.lines import Line, chance_lost, cost_of_success, play_against_best_replies
from snakebattle.review.moment import CRASH_POINTS, Candidate, Moment, MomentKind
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.traps import TRAP_TICKS, find_trap
from snakebattle.review.wording import names_in_sentences, with_rival

_MAX_TRAP_CELLS = 12
_TICKS_SHOWN = 4


class TrapMoments:
    """Finds one player's moments with traps. Give `add` every position in turn."""

    def __init__(self, game: RecordedGame, seat: int) -> None:
        self._game, self._seat = game, seat
        self._names = names_in_sentences(game.seats)
        self._crashes = [event for event in game.events if isinstance(event, Crash)]
        # This maps a tick and a rival's seat to the move that would shut that rival in.
        self._openings: dict[tuple[int, int], Direction] = {}

    def add(self, state: State) -> None:
        """Take in the next position, and note any move in it that would shut a rival in."""
        if state.outcome or not state.snakes[self._seat].alive:
            return
        for rival, snake in enumerate(state.snakes):
            if rival != self._seat and snake.alive and (move := _trapping_move(state, self._seat, rival)):
                self._openings[state.tick, rival] = move

    def mistakes(self) -> Iterator[Candidate]:
        """Yield the last tick of each spell in which one move would have trapped a rival that got away."""
        for (tick, rival), move in self._openings.items():
            ends_in_a_crash = any(
                crash.player in (rival, self._seat) and tick < crash.tick <= tick + TRAP_TICKS
                for crash in self._crashes
            )
            comes_again = any((tick + later, rival) in self._openings for later in range(1, SAFE_TICKS))
            if not comes_again and not ends_in_a_crash:
                yield Candidate(tick, None, CRASH_POINTS, partial(self._missed, tick, rival, move))

    def _missed(self, tick: int, rival: int, move: Direction) -> Moment | None:
        """Return the moment at which `move` would have trapped this rival, or None if that is not proved."""
        seat, stop = self._seat, tick + _TICKS_SHOWN
        if stop > self._game.last.tick:
            return None
        played_line = Line.as_played(self._game, tick, stop)
        played = played_line.first_move(seat)
        if played == move or not played_line.ends_safely(rival):
            return None
        better_line = play_against_best_replies(Line.at(played_line.start), seat, 1, first=move)
        for _ in range(TRAP_TICKS):
            if better_line.survives(rival):
                better_line = play_against_best_replies(better_line, seat, 1)
        cost = chance_lost(played_line, better_line, seat)
        if better_line.survives(rival) or not better_line.ends_safely(seat) or not cost:
            return None
        wrong, right = played.word.capitalize(), move.word.capitalize()
        text = f"{wrong} let {{rival}} get away. {right} would have closed the only way out."
        text = with_rival(text, self._names[rival])
        goal = self._goal(tick, rival)
        return Moment(seat, MomentKind.TRAP_MISSED, text, played_line, better_line, cost, goal, rival)

    def successes(self) -> Iterator[Candidate]:
        """Yield a candidate for each rival's crash in a trap that this player closed."""
        for crash in self._crashes:
            states = self._game.states_before_crash(crash.tick, TRAP_TICKS)
            trap = find_trap(states, crash) if crash.player != self._seat else None
            if trap and trap.trapper == self._seat:
                tick = trap.tick - 1
                yield Candidate(tick, crash.tick, 2 * CRASH_POINTS, partial(self._sprung, tick, crash))

    def _sprung(self, tick: int, crash: Crash) -> Moment:
        """Return the moment at which the move from this tick closed the trap that led to this crash."""
        line = Line.as_played(self._game, tick, crash.tick)
        played = line.first_move(self._seat).word.capitalize()
        text = f"{played} shut {{rival}} in, with no way out."
        if crash.cause == Cause.HEAD_ON and line.ticks == 1:
            text = f"{played} won a head-on in the only cell open to {{rival}}."
        text = with_rival(text, self._names[crash.player])
        cost, goal = cost_of_success(line, self._seat), self._goal(tick, crash.player)
        return Moment(self._seat, MomentKind.TRAP_SPRUNG, text, line, None, cost, goal, crash.player)

    def _goal(self, tick: int, rival: int) -> TrapRival:
        """Return the goal of making this rival crash, starting from the position at this tick."""
        # It starts at the move itself, as a rival that had time to choose again might not enter the trap.
        name = "the rival" if self._game.seats[rival].is_you else self._names[rival]
        text = with_rival("Shut {rival} in.", name, max_lines=2)
        return TrapRival(self._game.state_at(tick), self._seat, text, rival, tick + TRAP_TICKS + SAFE_TICKS)


def _trapping_move(state: State, seat: int, rival: int) -> Direction | None:
    """Return a move after which the rival, which has a way out now, has none however it replies.

    It tries only moves that leave the rival few cells, and that risk no head-on.
    """
    board, occupied = state.board, state.occupied()
    for move, door in zip(Direction, board.around(state.snakes[seat].head), strict=True):
        if door in occupied or door not in board.floor or _has_room(state, rival, occupied | {door}):
            continue
        if may_lose_head_on(state, seat, move) or not find_escape(state, rival).is_found:
            continue
        if all(
            _is_trapped_after(state, {seat: move, rival: reply}, rival) for reply in open_moves(state, rival)
        ):
            return move
    return None


def _has_room(state: State, seat: int, blocked: set[Cell]) -> bool:
    """Return whether this snake can reach more free cells than a trap that a person would notice has."""
    cells = [state.snakes[seat].head]
    for cell in cells:
        for near in state.board.around(cell):
            if near in state.board.floor and near not in blocked and near not in cells:
                cells.append(near)
        if len(cells) > _MAX_TRAP_CELLS:
            return True
    return False


def _is_trapped_after(state: State, moves: dict[int, Direction], victim: int) -> bool:
    """Return whether these moves leave the victim crashed or with no way out. Other snakes go straight on."""
    after = Line.at(state).after([moves.get(seat) for seat in range(len(state.snakes))]).positions[-1]
    return not after.snakes[victim].alive or find_escape(after, victim).is_impossible
