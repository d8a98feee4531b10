"""What the user's shell does differently on each system: wildcards, quoting, and pipes."""

import errno
import os
import shlex
import sys

from snakebattle import system


def command_line() -> list[str]:
    """This program's arguments, with `*` and `?` expanded where the shell leaves that to us."""
    if system.NAME != "windows":
        return sys.argv[1:]
    from glob import glob

    def matches(argument: str) -> list[str]:
        wild = "*" in argument or "?" in argument
        return sorted(glob(argument.replace("[", "[[]"))) if wild else []  # noqa: PTH207 (may be absolute)

    return [each for argument in sys.argv[1:] for each in matches(argument) or [argument]]


def output_encoding() -> str | None:
    """None keeps the locale's. Into a pipe, Windows would use a code page that lacks most letters."""
    return "utf-8" if system.NAME == "windows" and "PYTHONIOENCODING" not in os.environ else None


def is_broken_pipe(error: BaseException | None) -> bool:
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (system.NAME == "windows" and invalid)


def quote(word: str) -> str:
    """As one would type it in this system's shell."""
    if system.NAME != "windows":
        return shlex.quote(word)
    return word if all(char.isalnum() or char in "\\/:._-" for char in word) else f'"{word}"'


def split(typed: str) -> list[str]:
    """The words, as this system's shell would read them. Raises ValueError at an open quote."""
    return shlex.split(typed.replace("\\", "\\\\") if system.NAME == "windows" else typed)
