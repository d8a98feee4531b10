"""Where the program keeps things: the platform's usual folders, or all under SNAKEBATTLE_HOME."""

import os
from pathlib import Path
from typing import Literal


def folder(kind: Literal["config", "data", "cache"]) -> Path:
    """Return the user's folder for this kind of file. It may not exist yet."""
    if home := os.environ.get("SNAKEBATTLE_HOME"):
        root = Path(home).expanduser()
        return root / "cache" if kind == "cache" else root
    from platformdirs import PlatformDirs

    path: Path = getattr(PlatformDirs("snakebattle", appauthor=False), f"user_{kind}_path")
    return path
