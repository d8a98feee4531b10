"""Scratch folders, in which other people's code runs under tighter limits.

Any `Process` whose working folder lies in a scratch folder has the limits below. The folder's name is what
says so, and so they hold in every worker and for every kind of program without being passed along.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from snakebattle.core.errors import DiskError

MAX_FILE_BYTES = 32 * 2**20
"""A process cannot make a file larger than this. Windows has no such limit."""
MAX_PROCESSES = 32
"""A process and its descendants may number this many at once. macOS has no such limit."""
CLOCK_TIME_FACTOR = 5
"""A bot's limits count CPU time, so that a busy machine changes no result. Since a bot that sleeps uses none,
it is also late after this many times its limit by the clock."""

_PREFIX = "snakebattle-scratch-"


def is_in_scratch_folder(path: Path | None) -> bool:
    """Say whether the path is a folder that `scratch_folder` made, or lies inside one."""
    return path is not None and any(part.startswith(_PREFIX) for part in path.parts)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new temporary folder, and delete it afterwards. Raise `DiskError` if none can be made."""
    from tempfile import TemporaryDirectory  # Every bot's process imports this module, and never needs that.

    try:
        temporary = TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    except OSError as error:
        raise DiskError(
            f"Cannot make a temporary folder: {error.strerror}. Free some space, or set TMPDIR."
        ) from None
    with temporary as name:
        yield Path(name)
