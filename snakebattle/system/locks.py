"""Locks that show that a program is still running. The system frees them however the program ends."""

import sys
from pathlib import Path
from typing import BinaryIO


def try_lock(path: Path) -> BinaryIO | None:
    """Lock this file, making it if need be, and return it open, or None if it is locked.

    Close it to unlock. On a drive that has no locks, the file is returned without one.
    """
    file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    except OSError:
        pass  # Some network drives have no locks, which is no reason to stop.
    return file
