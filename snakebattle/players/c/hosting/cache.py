"""The folder in which compiled programs are kept, under names that follow from their ingredients."""

import hashlib
import platform
from functools import cache
from importlib.resources import files
from pathlib import Path

from snakebattle import system
from snakebattle.system.folders import folder


def cache_folder() -> Path:
    """Return the absolute path of the folder, whether or not it exists yet."""
    return folder("cache").absolute() / "c"


def fingerprint(ingredients: object) -> str:
    """Return a file name for what this version of the game makes of these, on this kind of machine."""
    return hashlib.sha256(_own_fingerprint() + repr(ingredients).encode()).hexdigest()[:32]


def move_into_cache(made: Path, cached: Path) -> None:
    """Move a finished file to its place, unless another process has just put the same one there."""
    try:
        made.replace(cached)
    except OSError:
        # Windows cannot replace a file that is in use.
        if not cached.exists():
            raise


@cache
def _own_fingerprint() -> bytes:
    """Return a hash that changes whenever the code that reads or builds C files does."""
    digest = hashlib.sha256(f"{system.NAME} {platform.machine()}".encode())
    for package in ("snakebattle.players.c.reading", "snakebattle.players.c.hosting"):
        for file in sorted(files(package).iterdir(), key=lambda each: each.name):
            if file.is_file():
                digest.update(file.read_bytes())
    return digest.digest()
