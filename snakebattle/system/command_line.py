"""What the user's shell does differently on each system: wildcards, quoting, and pipes."""

import errno
import os
import shlex
import sys
from glob import glob

from snakebattle import system


def arguments() -> list[str]:
    """Return this program's arguments. On Windows, whose shells do not expand `*` and `?`, this does."""
    if system.NAME != "windows":
        return sys.argv[1:]
    expanded = []
    for argument in sys.argv[1:]:
        expanded += _expand_wildcards(argument)
    return expanded


def _expand_wildcards(argument: str) -> list[str]:
    """Return the paths that match the argument, or the argument itself if none does."""
    if "*" not in argument and "?" not in argument:
        return [argument]
    pattern = argument.replace("[", "[[]")  # Brackets are no wildcard on Windows.
    return sorted(glob(pattern)) or [argument]  # noqa: PTH207 (the pattern may be absolute)


def output_encoding() -> str | None:
    """Return the encoding that standard output should have, or None to keep the one that it has.

    For a pipe, Windows would choose a code page that lacks most of the world's letters.
    """
    if system.NAME == "windows" and "PYTHONIOENCODING" not in os.environ:
        return "utf-8"
    return None


def is_broken_pipe(error: BaseException | None) -> bool:
    """Say whether this error means that the reader of our output, such as `head`, has gone."""
    if isinstance(error, BrokenPipeError):
        return True
    if system.NAME == "windows" and isinstance(error, OSError):
        return error.errno == errno.EINVAL and not error.filename
    return False


def quote(word: str) -> str:
    """Return the word as one would type it in this system's shell."""
    if system.NAME != "windows":
        return shlex.quote(word)
    if all(char.isalnum() or char in "\\/:._-" for char in word):
        return word
    return f'"{word}"'


def split(typed: str) -> list[str]:
    """Split the text into words as this system's shell would. Raise ValueError if a quote is left open."""
    if system.NAME == "windows":
        typed = typed.replace("\\", "\\\\")  # A backslash separates folders there, and escapes nothing.
    return shlex.split(typed)
