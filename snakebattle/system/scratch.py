"""Scratch folders, in which other people's code runs under tighter limits.

Any `Process` whose working folder lies in a scratch folder has the limits below. The folder's name is what
says so, and so they hold in every worker and for every kind of program without being passed along.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from snakebattle.core.errors import DiskError
from snakebattle.system import folders

MAX_FILE_BYTES = 32 * 2**20
"""A process cannot make a file larger than this. Windows has no such limit."""
MAX_PROCESSES = 32
"""A process and its descendants may number this many at once. macOS has no such limit."""
CLOCK_TIME_FACTOR = 5
"""A bot's limits count CPU time, so that a busy machine changes no result. Since a bot that sleeps uses none,
it is also late after this many times its limit by the clock."""

_PREFIX = "snakebattle-scratch-"
_SHARED_FOLDER_VARIABLE = "SNAKEBATTLE_SCRATCH"


def is_in_scratch_folder(path: Path | None) -> bool:
    """Say whether the path is a folder that `scratch_folder` made, or lies inside one."""
    return path is not None and any(part.startswith(_PREFIX) for part in path.parts)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new temporary folder, and delete it afterwards. Raise `DiskError` if none can be made.

    Inside a `shared_scratch_folder` block, it is made in that block's folder.
    """
    from tempfile import TemporaryDirectory  # Every bot's process imports this module, and never needs that.

    try:
        temporary = TemporaryDirectory(prefix=_PREFIX, dir=shared_folder(), ignore_cleanup_errors=True)
    except OSError as error:
        raise DiskError(
            f"Cannot make a temporary folder: {error.strerror}. Free some space, or set TMPDIR."
        ) from None
    with temporary as name:
        yield Path(name)


@contextmanager
def shared_scratch_folder() -> Iterator[Path]:
    """Yield a scratch folder that also holds later scratch folders and our children's temporary files.

    While the block runs, SNAKEBATTLE_SCRATCH names it. Our own TMPDIR does not change: only a child that
    `Process` starts gets the folder as its TMPDIR. A child that is killed cannot clean up, but what it has
    left here, or in the cache under `cache_prefix`, is deleted when the block ends.
    """
    from shutil import rmtree

    with scratch_folder() as folder:
        outer = shared_folder()
        os.environ[_SHARED_FOLDER_VARIABLE] = str(folder)
        try:
            yield folder
        finally:
            for leftover in folders.folder("cache").glob(f"*/{cache_prefix()}*"):
                rmtree(leftover, ignore_errors=True)
            os.environ[_SHARED_FOLDER_VARIABLE] = outer or ""


def cache_prefix() -> str:
    """Return a prefix for a temporary folder in the cache, so that `shared_scratch_folder` deletes it."""
    return f"tmp-{Path(shared_folder() or '').name}-"


def shared_folder() -> str | None:
    """Return the folder of the `shared_scratch_folder` block that we or our parent are in, if any."""
    return os.environ.get(_SHARED_FOLDER_VARIABLE) or None
