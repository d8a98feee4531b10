"""Following a snake from frame to frame, and counting what it eats. A place is an index into a frame."""

from itertools import pairwise

from snakebattle.classroom.own_program.frames import BODY, FOOD, HEAD, Frames

_MOST_CLOSING_FRAMES = 3
"""A program may end with this many frames that show no head, as one that writes over its board does."""
_STILL_FRAMES = 300
"""A snake that stays in one place for this many frames has stopped for good."""
_CIRCLING_MOVES_PER_CELL = 2
"""A snake that could have visited each cell this many times since its last meal will not eat again."""


class Trail:
    """What a snake was seen to do, for as long as each frame was one move after the frame before."""

    def __init__(self, frames: Frames) -> None:
        self.frames = frames
        start = next(number for number, frame in enumerate(frames.cells) if frame.count(HEAD) == 1)
        self.first_frame = self.last_frame = frames.cells[start]
        self.last_living_frame = self.first_frame
        """This is the last frame, or the one before it if the last shows a collision."""
        self.food = self.moves = 0
        self.longest = _length(self.first_frame)
        self.directions: set[int] = set()
        """Each direction in which the head moved, as the change in its place."""

        self._food_letter = _find_food_letter(frames.cells[start:])
        self._steps = (-1, 1, -frames.width, frames.width)
        self._has_collided = self._follows_tail = False
        self._still_frames = self._moves_since_meal = 0
        self._last_move_without_food: int | None = None

        self.is_lost = not self._follow(frames.cells[start + 1 :])
        """Whether the program went on in a way that we could not follow."""

    @property
    def has_stopped(self) -> bool:
        """Whether the program ended with frame after frame that had the head in one place."""
        return self._still_frames >= _STILL_FRAMES

    @property
    def is_dead(self) -> bool:
        """Whether the snake has hit something, or has no free cell to go to."""
        neighbours = self._neighbours(self.last_frame.index(HEAD))
        return self._has_collided or all(self._is_solid(self.last_frame[place]) for place in neighbours)

    @property
    def may_eat_next(self) -> bool:
        """Whether one more move could be a meal, because food is beside the head or is not yet shown."""
        if not self._food_letter:
            return False
        beside_head = [self.last_frame[place] for place in self._neighbours(self.last_frame.index(HEAD))]
        return self._food_letter in beside_head or self._food_letter not in self.last_frame

    @property
    def had_way_out(self) -> bool:
        """Whether the snake had two safe moves in a row left. One may have been made, and not printed.

        It is False if the last move went onto the cell that the tail had just left.
        """
        # To many programs, a move onto the tail is a collision.
        if self._follows_tail:
            return False
        first_moves = self._free_places_beside(self.last_living_frame.index(HEAD))
        return any(self._free_places_beside(place) for place in first_moves)

    @property
    def ended_on_a_meal(self) -> bool:
        """Whether the snake made no move after its last meal."""
        return self._moves_since_meal == 0

    @property
    def is_finished(self) -> bool:
        """Whether the output alone shows that the snake will eat no more, though the program runs on."""
        is_circling = self._moves_since_meal > _CIRCLING_MOVES_PER_CELL * len(self.last_frame)
        return self.has_stopped or self.is_dead or is_circling or self.frames.ends_with_game_over

    @property
    def is_food_confirmed(self) -> bool:
        """Whether growth or new food followed each meal. Some snakes pass over food without eating it.

        A meal in the last move needs neither. It is True if no food was ever shown.
        """
        if not self._food_letter:
            return True
        food_places = [
            frame.index(self._food_letter) for frame in self.frames.cells if self._food_letter in frame
        ]
        new_foods = sum(before != after for before, after in pairwise(food_places))
        growth = self.longest - _length(self.first_frame)
        return self.food - int(self.ended_on_a_meal) <= max(new_foods, growth)

    def _follow(self, frames: list[str]) -> bool:
        """Add each move in these frames to the trail, and return whether all could be followed.

        It stops at the first frame that no move explains. Frames without exactly one head are passed over,
        but more than a few at the end give False, unless the snake has collided.
        """
        headless_frames = 0
        for frame in frames:
            if frame.count(HEAD) != 1:
                headless_frames += 1
                continue
            headless_frames = 0
            if frame.index(HEAD) == self.last_frame.index(HEAD):
                self._still_frames += 1
            elif self._has_collided or not self._add_move(self.last_frame, frame):
                return False
            self.last_frame = frame
            if not self._has_collided:
                self.last_living_frame = frame
        return self._has_collided or headless_frames + self.frames.unread_at_end <= _MOST_CLOSING_FRAMES

    def _add_move(self, before: str, after: str) -> bool:
        """Add the move between two frames to the trail. Return False if no move of a snake explains them.

        It is also False if the program never shows food.
        """
        # Without food to see, growth could as well be a tail that is never erased.
        if not self._food_letter:
            return False
        start, end = before.index(HEAD), after.index(HEAD)
        step = end - start
        meals = int(before[end] == self._food_letter)
        # Some programs grow by putting a new head beyond the food, so that it goes two cells at once.
        if step / 2 in self._steps and before[start + step // 2] == self._food_letter:
            step //= 2
            meals += 1
        if step not in self._steps:
            return False

        if self._food_letter not in before:
            self._last_move_without_food = self.moves
        unexplained_growth = _length(after) - _length(self.first_frame) - self.food - meals
        if unexplained_growth > 0:
            # New food beside the head may be eaten before any frame shows it. Growth may show a move late.
            if unexplained_growth > 1 or self._last_move_without_food not in (self.moves, self.moves - 1):
                return False
            meals += 1

        # The cell that the tail has just left is free, and then the snake covers as many cells as before.
        self._follows_tail = before[end] == BODY and _length(after) >= _length(before)
        self._has_collided = self._is_solid(before[end]) and not self._follows_tail
        self.directions.add(step)
        self.moves += 1
        self.food += meals
        self.longest = max(self.longest, _length(after))
        self._still_frames = 0
        self._moves_since_meal = 0 if meals else self._moves_since_meal + 1
        return True

    def _neighbours(self, place: int) -> list[int]:
        """Return the places beside this one that lie within the frame."""
        return [place + step for step in self._steps if 0 <= place + step < len(self.last_frame)]

    def _free_places_beside(self, place: int) -> list[int]:
        """Return the places beside this one that hold floor or food in the last living frame."""
        free = (" ", ".", self._food_letter)
        return [each for each in self._neighbours(place) if self.last_living_frame[each] in free]

    def _is_solid(self, cell: str) -> bool:
        """Return whether this character is a body's or a wall's."""
        top_wall, side_wall = self.first_frame[1], self.first_frame[self.frames.width]
        return cell in (BODY, top_wall, side_wall)


def _length(frame: str) -> int:
    """Return the length of the snake in this frame, with its head."""
    return frame.count(BODY) + 1


def _find_food_letter(frames: list[str]) -> str | None:
    """Return `$` if it is shown, or else the one other single character that moves about, or None."""
    if any(FOOD in frame for frame in frames):
        return FOOD
    single_letters = {cell for cell in frames[0] if frames[0].count(cell) == 1} - {HEAD, BODY}
    moving_letters = [
        letter
        for letter in single_letters
        if len({frame.index(letter) for frame in frames if frame.count(letter) == 1}) > 1
    ]
    return moving_letters[0] if len(moving_letters) == 1 else None
