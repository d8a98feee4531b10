"""The file behind a map that is being edited. Saving changes its grid and keeps its other lines."""

import os
import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import border
from snakebattle.core.text import plain
from snakebattle.mapping.formats.header import KEYS, LONGEST_MAP_NAME, setting_key
from snakebattle.mapping.formats.problems import BadMap
from snakebattle.mapping.formats.reader import read, read_text
from snakebattle.mapping.formats.scan import Scan
from snakebattle.mapping.formats.writer import grid_lines, header_lines, map_text
from snakebattle.mapping.generator import DEFAULT_SIZE
from snakebattle.mapping.library import built_in_maps, find_map, is_reserved, load_map, user_folder
from snakebattle.system.files import write_atomically

# Bytes that are not UTF-8, such as a comment in GBK, go back into the file as they came.
_KEEP_BYTES = "surrogateescape"


class FileChange(Enum):
    """What has happened to a map's file behind the editor's back."""

    CHANGED = auto()
    CREATED = auto()
    DELETED = auto()


@dataclass(frozen=True)
class Document:
    board: Board
    """As it was opened or last saved."""
    text: str
    path: Path | None = None
    """None until it has a file that saving may replace."""
    has_file: bool = False
    """Whether there was a file at `path`, with this text, when it was opened or last saved."""

    @staticmethod
    def open(source: str | None = None, *, seed: int = 0) -> "Document":
        """A map by any name that `--map` takes. A file that is not there yet starts as an empty box."""
        path = find_map(source) if source else None
        if path:
            return Document._of(read_text(path, _KEEP_BYTES), path)
        if source and is_reserved(source):
            board = load_map(source, seed=seed)
            return Document(board, map_text(board))
        path = Path(source) if source else None
        if path and source == path.stem:
            # A bare name belongs among the user's maps.
            path = path_for(path.stem)
            if path.exists():
                return Document.open(str(path))
        name = plain(path.stem, LONGEST_MAP_NAME) if path else "New map"
        board = Board(*DEFAULT_SIZE, border(*DEFAULT_SIZE), name=name)
        return Document(board, map_text(board), path)

    @staticmethod
    def _of(text: str, path: Path) -> "Document":
        reading = read(text, path.stem)
        if reading.board is None:
            raise BadMap(str(path), reading.scan.errors)
        built_in = path.resolve() in {each.resolve() for each in built_in_maps().values()}
        # A C file or an nsnake level has other readers, which our format would fail.
        is_ours = reading.scan.format == "plain" and not built_in and os.access(path, os.W_OK)
        return Document(reading.board, text, path if is_ours else None, has_file=is_ours)

    def path_to_save_to(self) -> Path | None:
        """Its own file, unless it has none or that has been made read-only since it was opened."""
        if self.path and os.access(self.path, os.F_OK) and not os.access(self.path, os.W_OK):
            return None
        return self.path

    def file_change(self) -> FileChange | None:
        """What another program has done to the file since it was opened or last saved, if anything."""
        if self.path is None:
            return None
        if not os.access(self.path, os.F_OK):
            return FileChange.DELETED if self.has_file else None
        if not self.has_file:
            return FileChange.CREATED
        try:
            # The text is compared, because a file's time can change without it, and the other way round.
            return None if read_text(self.path, _KEEP_BYTES) == self.text else FileChange.CHANGED
        except BadMap:
            return FileChange.CHANGED

    def reloaded(self) -> "Document":
        """The map as its file has it now."""
        assert self.path
        return Document._of(read_text(self.path, _KEEP_BYTES), self.path)

    def named(self, board: Board, name: str | None = None) -> Board:
        """The drawing, with this map's author and, unless another is given, its name."""
        return replace(board, name=plain(name or self.board.name, LONGEST_MAP_NAME), author=self.board.author)

    def save(self, board: Board, path: Path, name: str | None = None) -> "Document":
        board = self.named(board, name)
        text = self.text_for(board)
        write_atomically(path, text.encode("utf-8", _KEEP_BYTES))
        return Document(board, text, path, has_file=True)

    def text_for(self, board: Board) -> str:
        scan = read(self.text, "").scan
        above, below = _other_lines(scan)
        old, new = header_lines(self.board), header_lines(board)
        if scan.format == "nsnake":
            old.pop("heading", None)  # It was in the @, and now needs a line.
        for key in (key for key in old | new if old.get(key) != new.get(key)):
            at = next((index for index, line in enumerate(above) if setting_key(line) == key), len(above))
            above, below = ([line for line in part if setting_key(line) != key] for part in (above, below))
            above[at:at] = [new[key]] if key in new else []
        hashes = any("#" in row.text for row in scan.rows)
        grid = grid_lines(board, "#" if hashes else "*")
        ending = "\r\n" if "\r\n" in self.text else "\n"
        text = ending.join([*above, *grid, *below, ""])
        again = read(text, "").board
        if again is None or grid_lines(again) != grid_lines(board):
            # Beside the new grid a title can look like one of its rows.
            text = ending.join([*map(_as_comment, above), *grid, *map(_as_comment, below), ""])
        return text


def path_for(name: str) -> Path:
    """The file among the user's maps for a map of this name."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))
    if not stem:
        raise MapError("A name needs a letter or a digit.")
    if is_reserved(stem):
        raise MapError(f"{stem} already means a built-in map. Choose another name.")
    return user_folder() / f"{stem}.txt"


def _other_lines(scan: Scan) -> tuple[list[str], list[str]]:
    """What goes above the grid and below it. A comment between two rows moves above."""
    lines = scan.outside()
    if lines and not lines[-1].text:
        lines.pop()
    if scan.format == "c":
        lines = [line for line in lines if setting_key(line.text) in KEYS]
    elif scan.format == "nsnake":
        kept = (line for line in lines if line.text.strip() not in ("start", "end"))
        lines = [line._replace(text=_as_comment(line.text)) for line in kept]
    last = scan.rows[-1].line
    return [line.text for line in lines if line.line < last], [
        line.text for line in lines if line.line > last
    ]


def _as_comment(line: str) -> str:
    if setting_key(line) or line.startswith("; ") or line.strip() in ("", ";"):
        return line.strip()
    return f"; {line.removeprefix(';')}"
