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
from snakebattle.mapping.formats.header import HEADER_KEYS, MAX_MAP_NAME_LENGTH, header_key
from snakebattle.mapping.formats.problems import MapFileError
from snakebattle.mapping.formats.reader import read_map_text, try_parse_map
from snakebattle.mapping.formats.source import MapSource
from snakebattle.mapping.formats.writer import grid_lines, header_lines, map_text
from snakebattle.mapping.generator import DEFAULT_SIZE
from snakebattle.mapping.library import built_in_maps, find_map, is_reserved_name, load_map, user_maps_folder
from snakebattle.system.files import write_atomically

# Bytes that are not UTF-8, such as a comment in GBK, go back into the file as they came.
_KEEP_INVALID_BYTES = "surrogateescape"


class FileChange(Enum):
    """What another program has done to a map's file while it was open in the editor."""

    CHANGED = auto()
    CREATED = auto()
    DELETED = auto()


@dataclass(frozen=True)
class Document:
    """A map as it was opened or last saved. The changes since then are in a `Draft`."""

    board: Board
    text: str
    path: Path | None = None
    """Saving writes to this path. It is None if the user must first choose a name."""
    has_file: bool = False
    """This says whether there was a file at `path` when the map was opened or last saved."""

    @staticmethod
    def open(source: str | None = None, *, seed: int = 0) -> "Document":
        """Open a map by any name that `--map` takes. A file that does not exist starts as an empty box.

        So does a `source` of None. A new bare name is saved among the user's maps. The document has no path
        unless it is a plain map that the user may write, so a built-in or generated one is saved as a copy.
        """
        path = find_map(source) if source else None
        if path:
            return Document._from_file_text(read_map_text(path, _KEEP_INVALID_BYTES), path)
        if source and is_reserved_name(source):
            board = load_map(source, seed=seed)
            return Document(board, map_text(board))
        path = Path(source) if source else None
        if path and source == path.stem:
            # A bare name belongs among the user's maps.
            path = user_map_path(path.stem)
            if path.exists():
                return Document.open(str(path))
        name = plain(path.stem, MAX_MAP_NAME_LENGTH) if path else "New map"
        board = Board(*DEFAULT_SIZE, border(*DEFAULT_SIZE), name=name)
        return Document(board, map_text(board), path)

    @staticmethod
    def _from_file_text(text: str, path: Path) -> "Document":
        """Return the document for a file's text, or raise `MapFileError`.

        It has no path unless the file is a plain map of the user's that may be written.
        """
        parsed = try_parse_map(text, path.stem)
        if parsed.board is None:
            raise MapFileError(str(path), parsed.source.errors)
        is_built_in = path.resolve() in {each.resolve() for each in built_in_maps().values()}
        # A C file or an nsnake level has other readers, which our format would fail.
        may_replace = parsed.source.format == "plain" and not is_built_in and os.access(path, os.W_OK)
        return Document(parsed.board, text, path if may_replace else None, has_file=may_replace)

    def path_to_save_to(self) -> Path | None:
        """Return the path, or None if there is none or the file has become read-only."""
        if self.path and os.access(self.path, os.F_OK) and not os.access(self.path, os.W_OK):
            return None
        return self.path

    def file_change(self) -> FileChange | None:
        """Return what another program has done to the file since it was opened or last saved, or None."""
        if self.path is None:
            return None
        if not os.access(self.path, os.F_OK):
            return FileChange.DELETED if self.has_file else None
        if not self.has_file:
            return FileChange.CREATED
        try:
            # The text is compared, because a file's time can change without it, and the other way round.
            return None if read_map_text(self.path, _KEEP_INVALID_BYTES) == self.text else FileChange.CHANGED
        except MapFileError:
            return FileChange.CHANGED

    def reloaded(self) -> "Document":
        """Return the document as its file is now, or raise `MapFileError`."""
        assert self.path
        return Document._from_file_text(read_map_text(self.path, _KEEP_INVALID_BYTES), self.path)

    def with_name_and_author(self, board: Board, name: str | None = None) -> Board:
        """Return the board with this document's author and, unless another is given, its name."""
        return replace(
            board, name=plain(name or self.board.name, MAX_MAP_NAME_LENGTH), author=self.board.author
        )

    def save(self, board: Board, path: Path, name: str | None = None) -> "Document":
        """Write the board to this path, and return the document as it then is.

        It replaces any file there, without looking for another program's changes. The board gets this
        document's author and, unless `name` is given, its name.
        """
        board = self.with_name_and_author(board, name)
        text = self.text_for(board)
        write_atomically(path, text.encode("utf-8", _KEEP_INVALID_BYTES))
        return Document(board, text, path, has_file=True)

    def text_for(self, board: Board) -> str:
        """Return the document's text with this board in it, always in the plain format.

        Comments and line ends stay as they were, but of a C file only the header lines are kept. A title that
        would be read as a row becomes a comment.
        """
        source = try_parse_map(self.text, "").source
        above, below = _lines_above_and_below_grid(source)
        old_header, new_header = header_lines(self.board), header_lines(board)
        if source.format == "nsnake":
            old_header.pop("heading", None)  # It was in the @, and now needs a line.
        for key in old_header | new_header:
            if old_header.get(key) == new_header.get(key):
                continue
            index = next((index for index, line in enumerate(above) if header_key(line) == key), len(above))
            above = [line for line in above if header_key(line) != key]
            below = [line for line in below if header_key(line) != key]
            if key in new_header:
                above.insert(index, new_header[key])
        uses_hashes = any("#" in row.text for row in source.grid_rows)
        grid = grid_lines(board, "#" if uses_hashes else "*")
        line_end = "\r\n" if "\r\n" in self.text else "\n"
        text = line_end.join([*above, *grid, *below, ""])
        read_back = try_parse_map(text, "").board
        if read_back is None or grid_lines(read_back) != grid_lines(board):
            # Beside the new grid a title can look like one of its rows.
            text = line_end.join([*map(_as_comment, above), *grid, *map(_as_comment, below), ""])
        return text


def user_map_path(name: str) -> Path:
    """Return the path among the user's maps for a map of this name, or raise `MapError` if it is unfit."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))
    if not stem:
        raise MapError("A name needs a letter or a digit.")
    if is_reserved_name(stem):
        raise MapError(f"{stem} already means a built-in map. Choose another name.")
    return user_maps_folder() / f"{stem}.txt"


def _lines_above_and_below_grid(source: MapSource) -> tuple[list[str], list[str]]:
    """Return the lines to write above the grid and below it. A comment between two rows moves above."""
    lines = source.lines_outside_grid()
    if lines and not lines[-1].text:
        lines.pop()
    if source.format == "c":
        lines = [line for line in lines if header_key(line.text) in HEADER_KEYS]
    elif source.format == "nsnake":
        notes = [line for line in lines if line.text.strip() not in ("start", "end")]
        lines = [line._replace(text=_as_comment(line.text)) for line in notes]
    last_row = source.grid_rows[-1]
    above = [line.text for line in lines if line.number < last_row.number]
    below = [line.text for line in lines if line.number > last_row.number]
    return above, below


def _as_comment(line: str) -> str:
    """Return the line as a comment, unless it is one already, is blank, or belongs to the header."""
    if header_key(line) or line.startswith("; ") or line.strip() in ("", ";"):
        return line.strip()
    return f"; {line.removeprefix(';')}"
