"""The learner as a bot in a game, and as a Python file that a user can edit."""

import inspect
from dataclasses import dataclass

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.learner import play
from snakebattle.bots.learner.search import Weights

FEATURES_ALONE = {
    "a crash": "the move hits a wall or a body",
    "nearer the food": "1 a step nearer, round the walls; -1 a step away",
    "nearer if hungry": "the same, times the wait since the last meal",
    "eats": "the food is on that cell",
    "room after it": "free cells in reach, up to twice my length",
    "a way out": "there is that much room, or my tail is in reach",
    "straight on": "the move is no turn",
    "beside a wall": "the walls that touch the cell",
    "beside a body": "the bodies that touch the cell",
}
FEATURES = FEATURES_ALONE | {
    "a head-on risk": "a rival at least as long could step there too",
    "a lost race": "a step nearer food that a rival is closer to",
}
"""The names that `play.features` gives, and what they mean. The last two are always 0 with no rival."""

_TEMPLATE = '''"""A snakebattle bot that taught itself. Change a weight, or add a feature and a weight."""

from functools import lru_cache

from snakebattle import Board, Decision, Direction, View

# {origin}
WEIGHTS = {{
{weights}
}}
{play}

def where_go_next(view: View) -> Decision:
    return decide(view, WEIGHTS)
'''


@dataclass(eq=False)
class Learner:
    """The bot that plays by a set of weights. It does not change them."""

    weights: Weights

    def where_go_next(self, view: View) -> Decision:
        """Return the move whose weighted features add up to the highest score."""
        return play.decide(view, self.weights)


def bot_source(weights: Weights, origin: str) -> str:
    """Return the text of a bot's file that plays by these weights, with the one line `origin` as a comment.

    It copies the very code that the learner runs, so that the file makes the same moves.
    """
    _, _, from_last_import = inspect.getsource(play).rpartition("\nfrom ")
    _, _, after_imports = from_last_import.partition("\n")
    rows = "\n".join(f'    "{name}": {weights.get(name, 0.0)},' for name in FEATURES)
    return _TEMPLATE.format(origin=origin, weights=rows, play=after_imports)
