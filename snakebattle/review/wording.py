"""Puts players' names into a review's sentences, which have three lines of the side panel."""

from collections.abc import Sequence
from textwrap import wrap

from rich.cells import cell_len

from snakebattle.games.narration import distinct
from snakebattle.games.seats import Seat

COLUMNS = 28
MAX_LINES = 3


def names_in_sentences(seats: Sequence[Seat]) -> list[str]:
    """Return what each seat is called in the middle of a sentence, which for the user is "you"."""
    names = distinct([seat.name for seat in seats])
    return ["you" if seat.is_you else name for seat, name in zip(seats, names, strict=True)]


def with_rival(template: str, name: str, max_lines: int = MAX_LINES) -> str:
    """Return the text with `{rival}` replaced by this name, or by "a rival" if the name would not fit."""
    named = template.replace("{rival}", name)
    return named if fits(named, max_lines) else template.replace("{rival}", "a rival")


def fits(text: str, max_lines: int = MAX_LINES) -> bool:
    """Return whether the text wraps into this many lines of the side panel. A wide character counts twice."""
    one_letter_a_column = "".join(char if char == " " else "x" * cell_len(char) for char in text)
    return len(wrap(one_letter_a_column, COLUMNS)) <= max_lines
