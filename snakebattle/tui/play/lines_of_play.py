"""Turns lines of play into pictures: ghost snakes at rest, or the moves played out.

A line of play is, as in chess, the moves that follow from one position. The review and the advice give them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snakebattle.core.geometry import manhattan
from snakebattle.core.state import State
from snakebattle.review.advice import MoveAdvice
from snakebattle.review.lines import Line
from snakebattle.review.moment import Moment, MomentKind
from snakebattle.tui.painting.ghosts import Ghost, GhostKind
from snakebattle.tui.painting.picture import ShownPosition

TICK_SECONDS = 0.2
_PAUSE_SECONDS = 0.9
_ESCAPE_TICKS = 8
"""A way out of a crash is proved for longer than this, but more of it would only clutter the board."""


class LineFrame(NamedTuple):
    """One picture of a line of play that is being shown move by move, with how long it stays."""

    position: ShownPosition
    caption: str
    seconds: float
    glides_from: State | None
    """The position before this one, or None at the start of a line."""


def moment_ghosts(moment: Moment) -> list[Ghost]:
    """Return the line that was played and the better one, with the way of a rival that had a part in it.

    A thing done well has only the line that was played. After a crash, only the start of the way out is
    shown.
    """
    seat, played, better = moment.seat, moment.played_line, moment.better_line
    rivals_line = better if better and moment.kind is MomentKind.TRAP_MISSED else played
    ghosts = [] if moment.rival is None else [_ghost(GhostKind.TRAIL, rivals_line, moment.rival)]
    if better is None:
        return [*ghosts, _ghost(GhostKind.GOOD, played, seat)]
    good = _ghost(GhostKind.GOOD, better, seat)
    if not played.survives(seat):
        good = _start_of_escape(good, better.start)
    return [*ghosts, _ghost(GhostKind.BAD, played, seat), good]


def advice_ghosts(advice: Sequence[MoveAdvice], chosen: MoveAdvice, seat: int) -> list[Ghost]:
    """Return the chosen move's line and the rival's reply to it, with the other moves' lines as trails."""
    others = [_ghost(GhostKind.TRAIL, each.line, seat) for each in advice if each is not chosen]
    return [*others, *_rival_trail(chosen.line, seat), _ghost(_kind_of(chosen, seat), chosen.line, seat)]


def moment_frames(moment: Moment) -> Iterator[LineFrame]:
    """Yield the pictures of what was played, and then of the better line if there is one."""
    if moment.better_line:
        yield from _frames(moment.played_line, moment.seat, GhostKind.BAD, "as it was played")
    yield from answer_frames(moment)


def answer_frames(moment: Moment) -> Iterator[LineFrame]:
    """Yield the pictures of the better line or, for a thing done well, of what was played."""
    if moment.better_line:
        return _frames(moment.better_line, moment.seat, GhostKind.GOOD, "the better line")
    return _frames(moment.played_line, moment.seat, GhostKind.GOOD, "as it was played")


def advice_frames(advice: MoveAdvice, seat: int) -> Iterator[LineFrame]:
    """Yield the pictures of what hunter expects after this move."""
    return _frames(advice.line, seat, _kind_of(advice, seat), f"after {advice.move.word}, at worst")


def _start_of_escape(ghost: Ghost, state: State) -> Ghost:
    """Return the first few moves of a way out, which end on open floor and do not cross themselves."""
    cells, occupied = list(ghost.cells[:2]), state.occupied()
    for cell in ghost.cells[2 : 1 + _ESCAPE_TICKS]:
        if cell in cells[1:]:
            break
        cells.append(cell)
    while len(cells) > 2 and cells[-1] in occupied:
        cells.pop()
    return ghost._replace(cells=tuple(cells))


def _kind_of(advice: MoveAdvice, seat: int) -> GhostKind:
    """Return GOOD if the seat's snake survives the move's line, and else BAD."""
    return GhostKind.GOOD if advice.line.survives(seat) else GhostKind.BAD


def _frames(line: Line, seat: int, kind: GhostKind, caption: str) -> Iterator[LineFrame]:
    """Yield a picture for each position of a line, in which the snake follows its ghost."""
    ghost = _ghost(kind, line, seat)
    for index, state in enumerate(line.positions):
        cells_to_go = ghost.cells[index:]
        ghosts = (
            [ghost._replace(cells=cells_to_go, shows_first_move=index == 0)] if len(cells_to_go) > 1 else []
        )
        yield LineFrame(
            ShownPosition(state, [None] * len(state.snakes), ghosts=ghosts),
            caption,
            _PAUSE_SECONDS if index in (0, line.ticks) else TICK_SECONDS,
            line.positions[index - 1] if index else None,
        )


def _ghost(kind: GhostKind, line: Line, seat: int) -> Ghost:
    """Return a ghost that runs from the seat's head along its way in this line, and crashes if it does."""
    return Ghost(kind, seat, (line.start.snakes[seat].head, *line.path(seat)), not line.survives(seat))


def _rival_trail(line: Line, seat: int) -> list[Ghost]:
    """Return a list of the one trail of the rival that crashes in the line or ends nearest, or else []."""
    own = _ghost(GhostKind.TRAIL, line, seat).cells
    rivals = [other for other, snake in enumerate(line.start.snakes) if snake.alive and other != seat]
    trails = [_ghost(GhostKind.TRAIL, line, other) for other in rivals]

    def remoteness(trail: Ghost) -> tuple[bool, int]:
        """Return a key that sorts a crashing trail first, and then by how near it ends to the seat's way."""
        return not trail.crashes, min(manhattan(trail.cells[-1], cell) for cell in own)

    return sorted(trails, key=remoteness)[:1]
