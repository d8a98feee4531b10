"""Save what `learn` has learnt as a bot's Python file, without ever replacing another file."""

from pathlib import Path

from snakebattle.core.errors import BotError, DiskError
from snakebattle.system.files import write_new_file, write_numbered_file


class BotFile:
    """The place to which a learner's source code is saved, perhaps several times as it learns."""

    def __init__(self, wanted: Path) -> None:
        """Raise an error unless `wanted` is a new .py file that can be written, before any learning."""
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
        """Return the path of a file that holds this source code, and write one if there is none yet.

        If the wanted name is taken, the file's name gets a number. Raises DiskError if it cannot be written.
        """
        self.error = None
        if source not in self.written:
            try:
                self.written[source] = write_numbered_file(self._wanted, source.encode())
            except DiskError as error:
                self.error = error
                raise
        return self.written[source]
