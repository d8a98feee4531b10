"""What a mark can say of a solution: each kind of finding, with its heading and the step to take next."""

from enum import Enum, auto
from typing import NamedTuple


class FindingKind(Enum):
    """The kinds of finding, with the most urgent first. To add one, give it a row in `_TEXTS` too."""

    DOES_NOT_COMPILE = auto()
    OVERRUN = auto()
    TOO_SLOW = auto()
    NO_MOVE = auto()
    FAILS = auto()
    FAILS_IN_GAMES = auto()
    ALWAYS_SAME_MOVE = auto()
    OTHER_LETTERS = auto()
    REFUSES_FOOD = auto()
    MISSES_FOOD = auto()
    HITS_WALL = auto()
    HITS_BODY = auto()
    HITS_INNER_WALL = auto()
    HITS_RIVAL = auto()
    CIRCLES = auto()
    PROGRAM_OVERRUN = auto()
    PROGRAM_NEVER_MOVES = auto()
    PROGRAM_EATS_LITTLE = auto()
    PROGRAM_ENDS_EARLY = auto()
    PROGRAM_HANGS = auto()
    UNCERTAIN_CALL = auto()
    UNKNOWN_CELL_LETTERS = auto()
    REST_NOT_BUILT = auto()
    OUT_OF_TIME = auto()
    WORSE_ALONE = auto()
    MARKED_BY_PROGRAM = auto()
    PROGRAM_NOT_READ = auto()
    NO_MAIN_IN_BLOCKS = auto()
    LAB_ALGORITHM = auto()


class _Texts(NamedTuple):
    """The words that are the same for every finding of one kind."""

    heading: str
    next_step: str = ""


_TRY_THE_POSITION = "Work through your function by hand in the position shown."
_WATCH_THE_PROGRAM = "Run your own program, and follow what main does with each move."
_COMPARE_THE_INDEX = "Compare the index on that line with the array's size."
_TEXTS = {
    FindingKind.DOES_NOT_COMPILE: _Texts(
        "The file does not compile", "Put right the compiler's first error."
    ),
    FindingKind.OVERRUN: _Texts("Goes outside an array", _COMPARE_THE_INDEX),
    FindingKind.TOO_SLOW: _Texts(
        "Too slow", "Look for a loop that never ends, or do less work in each move."
    ),
    FindingKind.NO_MOVE: _Texts(
        "Does not always return a move", "Make every path through the function return a, d, w or s."
    ),
    FindingKind.FAILS: _Texts("Fails", _TRY_THE_POSITION),
    FindingKind.FAILS_IN_GAMES: _Texts("Fails during games", _TRY_THE_POSITION),
    FindingKind.ALWAYS_SAME_MOVE: _Texts(
        "Always goes", "Print the value of each move, and see whether they differ."
    ),
    FindingKind.OTHER_LETTERS: _Texts(
        "Its letters are not the lab's", "Return a for left, d for right, w for up and s for down."
    ),
    FindingKind.REFUSES_FOOD: _Texts(
        "Will not step onto food", "Check that a cell with food counts as free."
    ),
    FindingKind.MISSES_FOOD: _Texts("Does not reach the food", _TRY_THE_POSITION),
    FindingKind.HITS_WALL: _Texts("Walks into walls", _TRY_THE_POSITION),
    FindingKind.HITS_BODY: _Texts("Walks into its own body", _TRY_THE_POSITION),
    FindingKind.HITS_INNER_WALL: _Texts("Walks into walls inside the board", "Look in the map for walls."),
    FindingKind.HITS_RIVAL: _Texts("Walks into the other snake", "Count the other snake's cells as blocked."),
    FindingKind.CIRCLES: _Texts("Runs in circles", _TRY_THE_POSITION),
    FindingKind.PROGRAM_OVERRUN: _Texts("Its own program goes outside an array", _COMPARE_THE_INDEX),
    FindingKind.PROGRAM_NEVER_MOVES: _Texts("In its own program the snake never moves", _WATCH_THE_PROGRAM),
    FindingKind.PROGRAM_EATS_LITTLE: _Texts("Its own program eats little", _WATCH_THE_PROGRAM),
    FindingKind.PROGRAM_ENDS_EARLY: _Texts("Its own program ends while a way is free", _WATCH_THE_PROGRAM),
    FindingKind.PROGRAM_HANGS: _Texts("Its own program runs on with the snake at rest", _WATCH_THE_PROGRAM),
    FindingKind.UNCERTAIN_CALL: _Texts(
        "We cannot be sure how to call its function",
        "Make the function need only its parameters, the lab's map, and tables that are given their values "
        "where they are declared.",
    ),
    FindingKind.UNKNOWN_CELL_LETTERS: _Texts("Looks for"),
    FindingKind.REST_NOT_BUILT: _Texts(
        "Only the function was built", "Check that the file is the whole program."
    ),
    FindingKind.OUT_OF_TIME: _Texts("Has no score", "Do less work in each move."),
    FindingKind.WORSE_ALONE: _Texts(
        "As we call it, the function alone does worse than the whole program",
        "To play against other bots, let the function make the whole choice from the lab's map.",
    ),
    FindingKind.MARKED_BY_PROGRAM: _Texts(
        "Marked by its own program", "To play against other bots, give it a whereGoNext of the lab's shape."
    ),
    FindingKind.PROGRAM_NOT_READ: _Texts("We have no result from its main"),
    FindingKind.NO_MAIN_IN_BLOCKS: _Texts("The code blocks that we took have no main"),
    FindingKind.LAB_ALGORITHM: _Texts(
        "Plays the lab's algorithm",
        "To beat classic, count the free cells that each move can reach, and keep out of small pockets.",
    ),
}


class Finding(NamedTuple):
    """One thing that was seen of a solution. It says what happened, and does not guess at a cause."""

    kind: FindingKind
    detail: str
    """This is the rest of the sentence that the heading starts, and any sentences after it."""
    position: tuple[str, ...] = ()
    """These are the rows of the matrix that shows it."""
    qualifier: str = ""
    """These words end the heading, as "left" does in "Always goes left"."""
    only_when_trapped: bool = False
    is_remark: bool = False
    """A remark is no mistake, and leaves the status as it is."""

    @property
    def heading(self) -> str:
        """The few words that a table shows."""
        words = [_TEXTS[self.kind].heading, self.qualifier]
        if self.only_when_trapped:
            words.append("when it is trapped")
        return " ".join(filter(None, words))

    @property
    def next_step(self) -> str:
        """What the student might do about it, or "" if there is nothing to do."""
        return _TEXTS[self.kind].next_step

    def __str__(self) -> str:
        return "\n".join([self.heading + self.detail, *(f"    {row}" for row in self.position)])


def remark(kind: FindingKind, detail: str, position: tuple[str, ...] = (), qualifier: str = "") -> Finding:
    """Return a finding that is no mistake."""
    return Finding(kind, detail, position, qualifier, is_remark=True)
