"""The generator's styles. Each returns floor cells for the top left quarter, which is then mirrored.

A seed must always give the same map, because the daily challenge relies on it. So the order in which these
functions draw their random numbers must not change.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random

from snakebattle.core.geometry import OFFSETS, Cell, box
from snakebattle.mapping.symmetry import Mirror

# A space separates the rows of a shape.
_PILLAR_SHAPES = (
    "** **",
    "** **",
    "*** ***",
    "** ** **",
    "****",
    "* * *",
    "*** *.. *..",
    ".*. *** .*.",
    "** *.",
)
_CAVE_ROCK_SHARE = 0.43
_CAVE_SMOOTHING_ROUNDS = 3
_MIN_LENGTH_FOR_THREE_ROOMS = 13

Room = tuple[int, int]
"""A room is known by its column and row among the rooms."""


def pillars(width: int, height: int, random: Random) -> set[Cell]:
    """Return an open floor with small blocks of wall, which stand at least two cells apart."""
    floor = _top_left_quarter(width, height)
    walls: set[Cell] = set()
    for left, top in random.sample(sorted(floor), len(floor) // 2):
        rows = random.choice(_PILLAR_SHAPES).split()
        if random.random() < 0.5:
            rows = [row[::-1] for row in rows]
        if random.random() < 0.5:
            rows.reverse()
        pillar = {
            (left + x, top + y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "*"
        }
        surroundings = box(left - 2, top - 2, len(rows[0]) + 4, len(rows) + 4)
        if min(left, top) > 2 and pillar <= floor and walls.isdisjoint(surroundings):
            walls |= pillar
    return floor - walls


def rooms(width: int, height: int, random: Random) -> set[Cell]:
    """Return rooms of about six cells by five, joined by doors that are two or three cells wide."""

    def choose_door(wall: list[Cell]) -> list[Cell]:
        """Return a random run of two or three of the wall's cells."""
        size = random.choice((2, 2, 3))
        start = random.randint(0, max(len(wall) - size, 0))
        return wall[start : start + size]

    columns = _room_ranges(width, random, wall_spacing=7, max_shift=1)
    rows = _room_ranges(height, random, wall_spacing=6, max_shift=1)
    return _joined_rooms(columns, rows, random, choose_door)


def maze(width: int, height: int, random: Random) -> set[Cell]:
    """Return corridors about two cells wide. They are tiny rooms, with a whole wall for each door."""
    columns = _room_ranges(width, random, wall_spacing=3, max_shift=0)
    rows = _room_ranges(height, random, wall_spacing=3, max_shift=0)
    return _joined_rooms(columns, rows, random, choose_door=lambda wall: wall)


def caves(width: int, height: int, random: Random) -> set[Cell]:
    """Return random floor, smoothed by making each cell what most of the nine cells round it are."""
    cells = sorted(_top_left_quarter(width, height))
    floor = set(random.sample(cells, round(len(cells) * (1 - _CAVE_ROCK_SHARE))))
    for _ in range(_CAVE_SMOOTHING_ROUNDS):
        whole_floor = Mirror.FOUR_WAYS.reflect_all(floor, width, height)
        floor = {(x, y) for x, y in cells if len(box(x - 1, y - 1, 3, 3) & whole_floor) >= 5}
    return floor


STYLES = {"pillars": pillars, "rooms": rooms, "maze": maze, "caves": caves}


def _top_left_quarter(width: int, height: int) -> set[Cell]:
    """Return the cells of the map's top left quarter, without its outer wall."""
    return box(1, 1, (width - 1) // 2, (height - 1) // 2)


def _room_ranges(length: int, random: Random, wall_spacing: int, max_shift: int) -> list[range]:
    """Split one side of the map into rooms, and return the coordinates that each room covers."""
    count = (length - 1) // wall_spacing
    # With an odd number of rooms, the mirror's line runs through a room and not along a wall.
    if count % 2 == 0:
        count -= 1
    count = max(count, 3 if length >= _MIN_LENGTH_FOR_THREE_ROOMS else 1)
    shifts = [0, *(random.randint(-max_shift, max_shift) for _ in range(count // 2))]
    walls = [round(index * (length - 1) / count) + shift for index, shift in enumerate(shifts)]
    walls += [length - 1 - wall for wall in reversed(walls)]
    return [range(before + 1, after) for before, after in pairwise(walls)]


def _joined_rooms(
    columns: list[range], rows: list[range], random: Random, choose_door: Callable[[list[Cell]], list[Cell]]
) -> set[Cell]:
    """Return the floor of all rooms and of their doors. `choose_door` picks the cells of a wall to open."""
    floor = {cell for xs, ys in product(columns, rows) for cell in product(xs, ys)}
    for (column, row), (next_column, _) in _rooms_to_join(len(columns), len(rows), random):
        if next_column > column:
            wall = [(columns[column].stop, y) for y in rows[row]]
        else:
            wall = [(x, rows[row].stop) for x in columns[column]]
        floor.update(choose_door(wall))
    return floor


def _rooms_to_join(column_count: int, row_count: int, random: Random) -> Iterator[list[Room]]:
    """Yield sorted pairs of rooms: a winding tree over the quarter, then a second exit for dead ends."""
    middle_column, middle_row = column_count // 2, row_count // 2
    quarter = box(0, 0, middle_column + 1, middle_row + 1)
    exits: dict[Room, list[Room]] = {room: [] for room in sorted(quarter)}

    def neighbours(room: Room) -> list[Room]:
        column, row = room
        return [near for dx, dy in OFFSETS.values() if (near := (column + dx, row + dy)) in quarter]

    def add_exit(room: Room, to: Room) -> None:
        """Note that `room` opens into `to`."""
        exits[room].append(to)
        # A room on the mirror's line gets this exit again on its far side.
        if room[0] == middle_column != to[0] or room[1] == middle_row != to[1]:
            exits[room].append(to)

    def join(one: Room, other: Room) -> list[Room]:
        """Note an exit each way between two rooms, and return them sorted."""
        add_exit(one, other)
        add_exit(other, one)
        return sorted((one, other))

    trail = [random.choice(list(exits))]
    while trail:
        if unvisited := [near for near in neighbours(trail[-1]) if not exits[near]]:
            trail.append(random.choice(unvisited))
            yield join(trail[-2], trail[-1])
        else:
            trail.pop()
    for room, its_exits in exits.items():
        unjoined = [near for near in neighbours(room) if near not in its_exits]
        if len(its_exits) == 1 and unjoined:
            yield join(room, random.choice(unjoined))
