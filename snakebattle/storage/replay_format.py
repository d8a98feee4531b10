"""The lines of a replay file: a header, then one for each tick. docs/formats.md describes them."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Self

from msgspec import NODEFAULT, Meta, Struct, defstruct
from msgspec.structs import asdict

from snakebattle.bots.interface import Decision
from snakebattle.core.board import MAX_SIDE, MAX_SNAKES, Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.rules import Rules
from snakebattle.core.state import Crash, Outcome, Snake, State
from snakebattle.core.text import plain
from snakebattle.games.game import Fault, PlayedTick, Printed
from snakebattle.games.seats import LEARNER, OUTSIDE, Seat
from snakebattle.players.answers import checked_bounds, checked_parts

FORMAT = "snakebattle-replay"
VERSION = 3
"""Each version has only added keys and values, so an older file is read with the new keys' defaults."""
MAX_STORED_PATH_LENGTH = 100

Count = Annotated[int, Meta(ge=0, le=2**53)]
PathLetters = Annotated[str, Meta(pattern=r"\A[adws]*\Z", max_length=MAX_STORED_PATH_LENGTH)]
"""A path, as one of the letters a, d, w and s for each step."""


class FormatAndVersion(Struct):
    """The two keys that every version's header has. They are read first, to recognise a newer file."""

    format: str
    version: int


class StoredPlayer(Struct):
    """A `Seat` as the header stores it."""

    name: str
    kind: str


class StoredMap(Struct):
    """A board, as rows with `*` for a wall and `.` for floor."""

    name: str
    wrap: bool
    rows: Annotated[list[Annotated[str, Meta(max_length=MAX_SIDE)]], Meta(min_length=1, max_length=MAX_SIDE)]


class StoredSnake(Struct, omit_defaults=True):
    """A `Snake` as the header stores it, with limits that are checked when it is read."""

    body: Annotated[tuple[Cell, ...], Meta(min_length=1)]
    heading: Direction
    score: Count = 0
    health: Count = 0
    crash: Crash | None = None

    def snake(self) -> Snake:
        """Return the snake that was stored."""
        return Snake(**asdict(self))


class _OpeningBase(Struct):
    """The fields of the first position that are stored in a form of their own, or within limits."""

    tick: Count
    round: Count
    last_meal: Count
    snakes: list[StoredSnake]
    starts: list[StoredSnake]
    food: tuple[Cell, ...]
    food_since: tuple[Count, ...]
    hazards: tuple[Cell, ...]
    gold: Cell | None = None


_NOT_IN_OPENING = ("board", "rules", "seed", "outcome")

if TYPE_CHECKING:
    StoredOpening = _OpeningBase
else:
    # Every other field of State is a key too, which is left out while it has its default.
    StoredOpening = defstruct(
        "StoredOpening",
        [
            (name, annotation, State._field_defaults.get(name, NODEFAULT))
            for name, annotation in State.__annotations__.items()
            if name not in _NOT_IN_OPENING + _OpeningBase.__struct_fields__
        ],
        bases=(_OpeningBase,),
        omit_defaults=True,
    )


class Header(FormatAndVersion):
    """The first line of a replay, which holds all that is needed to play its ticks."""

    map: StoredMap
    rules: Rules
    players: Annotated[list[StoredPlayer], Meta(min_length=1, max_length=MAX_SNAKES)]
    seed: int
    opening: StoredOpening

    @classmethod
    def of(cls, state: State, seats: Sequence[Seat]) -> Self:
        """Return the header of a game that starts from this position."""
        board = state.board
        rows = [
            "".join("*" if (x, y) in board.walls else "." for x in range(board.width))
            for y in range(board.height)
        ]
        fields = {name: getattr(state, name) for name in StoredOpening.__struct_fields__}
        for group in ("snakes", "starts"):
            fields[group] = [StoredSnake(**snake._asdict()) for snake in fields[group]]
        players = [StoredPlayer(*seat) for seat in seats]
        return cls(
            FORMAT,
            VERSION,
            StoredMap(board.name, board.wrap, rows),
            state.rules,
            players,
            state.seed,
            StoredOpening(**fields),
        )

    def seats(self) -> tuple[Seat, ...]:
        """Return who played each snake, under names that are safe to show."""
        seats = []
        for player in self.players:
            # Before version 3, only its name told the learner from a user's bot.
            is_old_learner = self.version < 3 and (player.name, player.kind) == ("Learner", OUTSIDE)
            seats.append(Seat(plain(player.name, 40), LEARNER if is_old_learner else player.kind))
        return tuple(seats)

    def state(self) -> State:
        """Return the first position, or raise ValueError if its parts do not agree."""
        rows, opening = self.map.rows, self.opening
        if any(len(row) != len(rows[0]) or row.strip(".*") for row in rows):
            raise ValueError("the map's rows are not a grid of `.` and `*`")
        walls = frozenset((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "*")
        board = Board(len(rows[0]), len(rows), walls, self.map.wrap, name=plain(self.map.name, 60))
        snakes, starts = (tuple(each.snake() for each in group) for group in (opening.snakes, opening.starts))
        has_snake_for_each_player = len(snakes) == len(starts) == len(self.players)
        if not has_snake_for_each_player or len(opening.food) != len(opening.food_since):
            raise ValueError("its lists differ in length")
        for snake in snakes + starts:
            # In a game taken over from a Battlesnake log, walls may have risen where a dead snake lay.
            allowed = board.floor | board.walls if snake.crash else board.floor
            if not allowed.issuperset(snake.body):
                raise ValueError("a snake lies off the floor")
        if not board.floor.issuperset(opening.food):
            raise ValueError("its food lies off the floor")
        if opening.gold not in (None, *opening.food):
            raise ValueError("its gold is not among its food")
        if any(start.crash for start in starts) or all(snake.crash for snake in snakes):
            raise ValueError("no snake is alive")
        if self.rules.name != plain(self.rules.name):
            raise ValueError("the rules' name is not plain text")
        fields: dict[str, Any] = asdict(opening) | {"snakes": snakes, "starts": starts}
        return State(board, self.rules, seed=self.seed, **fields)


class StoredThought(Struct, omit_defaults=True, gc=False):
    """Why one player made its move: the other fields of its `Decision`, any fault, and what it printed."""

    scores: dict[Direction, int | float] | None = None
    reason: str = ""
    higher_is_better: bool = False
    path: PathLetters = ""
    rival_path: tuple[Cell, ...] = ()
    parts: dict[Direction, dict[str, float]] | None = None
    bounds: tuple[Direction, ...] = ()
    depth: Count = 0
    nodes: Count = 0
    fault: str = ""
    printed: str = ""

    @classmethod
    def of(cls, decision: Decision, board: Board, head: Cell) -> Self:
        """Return a decision as it is stored. Its path is cut where it jumps or grows too long."""
        letters = ""
        for cell in islice(decision.path, MAX_STORED_PATH_LENGTH):
            if not (direction := board.direction(head, cell)):
                break
            letters += direction
            head = cell
        fields = decision._asdict()
        del fields["move"]
        fields.update(
            scores=dict(decision.scores or {}) or None,
            path=letters,
            rival_path=tuple(decision.rival_path[:MAX_STORED_PATH_LENGTH]),
            parts=checked_parts(decision.parts),
            bounds=checked_bounds(decision.bounds),
        )
        return cls(**fields)

    def decision(self, move: Direction, board: Board, head: Cell) -> Decision:
        """Return the decision that was stored, given its move and where the snake's head was."""
        path = []
        for letter in self.path:
            head = board.neighbour(head, Direction(letter))
            path.append(head)
        stored = Decision(move, *(getattr(self, name) for name in Decision._fields[1:]))
        return stored._replace(path=path, reason=plain(self.reason), parts=checked_parts(self.parts))


class StoredTick(Struct, omit_defaults=True, gc=False):
    """One line of a replay after the header: a tick's moves, thoughts, new food and points, by seat."""

    tick: int
    moves: list[Direction | None]
    heads: list[Cell]
    """Where the moves led. Playback checks it, so a changed move cannot pass unnoticed."""
    thoughts: list[StoredThought]
    food: tuple[Cell, ...] = ()
    """The ordinary food that appeared in this tick."""
    gold: Cell | None = None
    scores: tuple[int, ...] = ()
    """The points afterwards. With `outcome`, they let a list of replays read a result from the last line."""
    outcome: Outcome | None = None

    @classmethod
    def of(cls, before: State, played: PlayedTick) -> Self:
        """Return the line for a tick that was played from the position `before`."""
        after = played.state
        thoughts = [
            StoredThought.of(decision, before.board, snake.head) if decision else StoredThought()
            for decision, snake in zip(played.decisions, before.snakes, strict=True)
        ]
        for event in played.events:
            if isinstance(event, Fault):
                thoughts[event.player].fault = event.text
            elif isinstance(event, Printed):
                thoughts[event.player].printed = event.text
        moves = [decision.move if decision else None for decision in played.decisions]
        new = [cell for cell, since in zip(after.food, after.food_since, strict=True) if since == after.tick]
        food = tuple(cell for cell in new if cell != after.gold)
        gold = after.gold if after.gold in new else None
        heads, scores = [snake.head for snake in after.snakes], tuple(snake.score for snake in after.snakes)
        return cls(after.tick, moves, heads, thoughts, food, gold, scores, after.outcome)

    def decisions(self, before: State) -> list[Decision | None]:
        """Return what each seat decided from the position `before`, or None for one that had crashed."""
        return [
            thought.decision(move, before.board, snake.head) if move else None
            for move, thought, snake in zip(self.moves, self.thoughts, before.snakes, strict=True)
        ]
