"""Telling, without a compiler, whether a source file holds a solution to the lab."""

import re
from enum import IntEnum
from pathlib import Path

from snakebattle.players.c.reading.shapes import find_function, lab_function
from snakebattle.players.c.reading.sources import typed_outline
from snakebattle.players.faults import UnsupportedBotError

_PYTHON_FUNCTION = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?(?:def +)?where_go_next\b")
_C_FUNCTION = re.compile(rb"(?im)^(?![ \t]*function )[\w \t]*where_?go_?next\s*\([^()]*\)\s*\{")


class Likeness(IntEnum):
    """This is how much a source looks like a solution. A higher one is more like it."""

    NONE = 0
    OTHER_FUNCTION = 1
    """It has a function that returns a move, under a name of the student's own."""
    LAB_FUNCTION = 2


def likeness_of(path: Path, source: bytes) -> Likeness:
    """Return how much this source looks like a solution. The path gives its language and its headers.

    A Python file counts only if it has a `where_go_next` at its top level.
    """
    # A file in UTF-16 cannot play, but it is the one that its student should hear about.
    source = source.replace(b"\0", b"")
    if path.suffix.lower() == ".py":
        return Likeness.LAB_FUNCTION if _PYTHON_FUNCTION.search(source) else Likeness.NONE
    # A lost brace hides the function from the outline, and so does a header that is too large to read.
    if _C_FUNCTION.search(source):
        return Likeness.LAB_FUNCTION
    try:
        outline = typed_outline(path, source)
    except UnsupportedBotError:
        return Likeness.NONE
    if lab_function(outline):
        return Likeness.LAB_FUNCTION
    return Likeness.OTHER_FUNCTION if find_function(outline) else Likeness.NONE
