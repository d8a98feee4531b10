"""The lines of a replay file: a header, then one for each tick. docs/formats.md describes them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Self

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
LONGEST_STORED_PATH = 100

Count = Annotated[int, Meta(ge=0, le=2**53)]
Letters = Annotated[str, Meta(pattern=r"\A[adws]*\Z", max_length=LONGEST_STORED_PATH)]


class Stamp(Struct):
    """What every version's header has, read first so that a newer file is named as such."""

    format: str
    version: int


class StoredPlayer(Struct):
    name: str
    kind: str


class StoredMap(Struct):
    name: str
    wrap: bool
    rows: Annotated[list[Annotated[str, Meta(max_length=MAX_SIDE)]], Meta(min_length=1, max_length=MAX_SIDE)]


class StoredSnake(Struct, omit_defaults=True):
    body: Annotated[tuple[Cell, ...], Meta(min_length=1)]
    heading: Direction
    score: Count = 0
    health: Count = 0
    crash: Crash | None = None

    def snake(self) -> Snake:
        return Snake(**asdict(self))


class _RequiredOpening(Struct):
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
    Opening = _RequiredOpening
else:
    # Every other field of State is a key too, which is left out while it has its default.
    Opening = defstruct(
        "Opening",
        [
            (name, annotation, State._field_defaults.get(name, NODEFAULT))
            for name, annotation in State.__annotations__.items()
            if name not in _NOT_IN_OPENING + _RequiredOpening.__struct_fields__
        ],
        bases=(_RequiredOpening,),
        omit_defaults=True,
    )


class Header(Stamp):
    map: StoredMap
    rules: Rules
    players: Annotated[list[StoredPlayer], Meta(min_length=1, max_length=MAX_SNAKES)]
    seed: int
    opening: Opening

    @classmethod
    def of(cls, state: State, seats: Sequence[Seat]) -> Self:
        board = state.board
        rows = ["".join(".*"[(x, y) in board.walls] for x in range(board.width)) for y in range(board.height)]
        fields = {name: getattr(state, name) for name in Opening.__struct_fields__}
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
            Opening(**fields),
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
        """The opening position. Raises ValueError if its parts do not agree."""
        rows, opening = self.map.rows, self.opening
        if any(len(row) != len(rows[0]) or row.strip(".*") for row in rows):
            raise ValueError("the map's rows are not a grid of `.` and `*`")
        walls = frozenset((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "*")
        board = Board(len(rows[0]), len(rows), walls, self.map.wrap, name=plain(self.map.name, 60))
        snakes, starts = (tuple(each.snake() for each in group) for group in (opening.snakes, opening.starts))
        if not len(snakes) == len(starts) == len(self.players) or len(opening.food) != len(
            opening.food_since
        ):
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
        return State(board, self.rules, seed=self.seed, **asdict(opening))._replace(
            snakes=snakes, starts=starts
        )


class Thought(Struct, omit_defaults=True, gc=False):
    """The fields of a Decision but its move, copied by name, and what else came of asking."""

    scores: dict[Direction, int | float] | None = None
    reason: str = ""
    higher_is_better: bool = False
    path: Letters = ""
    rival_path: tuple[Cell, ...] = ()
    parts: dict[Direction, dict[str, float]] | None = None
    bounds: tuple[Direction, ...] = ()
    depth: Count = 0
    nodes: Count = 0
    fault: str = ""
    printed: str = ""

    def decision(self, move: Direction, board: Board, head: Cell) -> Decision:
        path = []
        for letter in self.path:
            path.append(head := board.neighbour(head, Direction(letter)))
        stored = Decision(move, *(getattr(self, name) for name in Decision._fields[1:]))
        return stored._replace(path=path, reason=plain(self.reason), parts=checked_parts(self.parts))


class Tick(Struct, omit_defaults=True, gc=False):
    tick: int
    moves: list[Direction | None]
    heads: list[Cell]
    """Where the moves led. Playback checks it, so a changed move cannot pass unnoticed."""
    thoughts: list[Thought]
    food: tuple[Cell, ...] = ()
    gold: Cell | None = None
    scores: tuple[int, ...] = ()
    """With `outcome`, lets a list of replays show each result from the last line alone."""
    outcome: Outcome | None = None

    @classmethod
    def of(cls, before: State, played: PlayedTick) -> Self:
        after = played.state
        thoughts = [
            _thought(decision, before.board, snake.head) if decision else Thought()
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


def _thought(decision: Decision, board: Board, head: Cell) -> Thought:
    letters = ""
    for cell, _ in zip(decision.path, range(LONGEST_STORED_PATH), strict=False):
        if not (direction := board.direction(head, cell)):
            break
        letters, head = letters + direction, cell
    fields = decision._asdict()
    del fields["move"]
    fields.update(
        scores=dict(decision.scores or {}) or None,
        path=letters,
        rival_path=tuple(decision.rival_path[:LONGEST_STORED_PATH]),
        parts=checked_parts(decision.parts),
        bounds=checked_bounds(decision.bounds),
    )
    return Thought(**fields)
