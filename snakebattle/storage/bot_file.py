"""The file that a learner is written to. It never takes the place of another."""

from pathlib import Path

from snakebattle.core.errors import BotError, DiskError
from snakebattle.system.files import write_new_file, write_numbered_file


class BotFile:
    def __init__(self, wanted: Path) -> None:
        """Raises now, and not after the learning, whatever would keep it from being written."""
        if wanted.suffix.lower() != ".py":
            raise BotError(f"A learner's file ends in .py, and {wanted} does not. Try learnt.py.")
        # A full disk may still have room for an empty file, so the trial writes one byte.
        write_new_file(wanted, b"\n")
        wanted.unlink()
        self._wanted = wanted
        self.written: dict[str, Path] = {}
        """The files so far, by the source code that they hold."""
        self.error: DiskError | None = None
        """Why the latest save failed, if it did."""

    def save(self, source: str) -> Path:
        """The same source is written once. If the name has been taken by now, it gets a number."""
        self.error = None
        if source not in self.written:
            try:
                self.written[source] = write_numbered_file(self._wanted, source.encode())
            except DiskError as error:
                self.error = error
                raise
        return self.written[source]
