"""Finding the student's line from the addresses at which a compiled bot stopped."""

import re
import subprocess
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from snakebattle.players.c.hosting.wrapper import STUDENT_FILE


@lru_cache(maxsize=256)
def find_line(program: Path, addresses: tuple[int, ...]) -> int | None:
    """Return the line of the first address that is in the student's file, if addr2line is there to tell."""
    with suppress(OSError, subprocess.TimeoutExpired):
        places = subprocess.run(
            ["addr2line", "-e", program.name, *map(hex, addresses[:32])],
            cwd=program.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=2,
        ).stdout
        if line := re.search(rf"{STUDENT_FILE}:(\d+)", places.decode(errors="replace")):
            return int(line[1])
    return None
