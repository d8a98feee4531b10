"""Stopping when one of our disks is full, so that no student is blamed for it."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from snakebattle.core.errors import DiskError
from snakebattle.system.folders import folder

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# This is more than the compiler writes for one student.
_BYTES_NEEDED = 8 * 2**20


@contextmanager
def stopping_if_full(place: Path, variable: str = "TMPDIR") -> Iterator[None]:
    """Turn a full disk into a `DiskError` that names `place`, and the environment variable that moves it."""
    try:
        yield
    except OSError as error:
        if error.errno not in _FULL:
            raise
        raise DiskError(
            f"There is no room on the disk that holds {place}: {error.strerror}. "
            f"Free some space, or set {variable} to a folder on another disk."
        ) from None


def check_disk_space() -> None:
    """Raise `DiskError` unless both the temporary folder and the cache have room for a student's programs."""
    for place, variable in ((Path(gettempdir()), "TMPDIR"), (folder("cache"), "SNAKEBATTLE_HOME")):
        existing = next(filter(os.path.isdir, (place, *place.absolute().parents)), place)
        # Only writing tells, because a quota does not show in a disk's free space. A cache that is read-only
        # is no reason to stop here: Python files need none, and building a C file names that cause.
        with suppress(OSError), stopping_if_full(place, variable), TemporaryFile(dir=existing) as file:
            file.write(bytes(_BYTES_NEEDED))
