"""What a class has handed in, as one tree of files, with each zip opened where it lies."""

import os
import re
import shutil
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from zipfile import BadZipFile, ZipFile, ZipInfo

from snakebattle.core.errors import BotError
from snakebattle.players.roster import BOT_SUFFIXES, LARGEST_FILE

MOST_ZIPPED_FILES = 20_000
MOST_UNZIPPED_BYTES = 2**30
LEFTOVER = "left by a system or a build"
OUTSIDE = "leads outside the zip"
_DEEPEST_ZIP = 3
_DEEPEST_FOLDER = 30
_LEFTOVERS = re.compile(r"\..*|__.*|CMakeFiles|cmake-build-.*|venv|node_modules|Thumbs\.db|desktop\.ini")
_UTF_8_NAME = 0x800
_ZIP_ERRORS = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    shown: PurePosixPath
    """Its place, as the teacher knows it."""
    path: Path
    children: list["Entry"] | None = None
    """None for a file."""
    unusable: str = ""
    """Why it was not looked into."""

    def files(self) -> list["Entry"]:
        return [self] if self.children is None else [file for each in self.children for file in each.files()]


@dataclass
class Unpacker:
    scratch: Path
    _files: int = 0
    _bytes: int = 0
    _damaged: dict[Path, str] = field(default_factory=dict)

    def open(self, path: Path, shown: PurePosixPath, zips: int = 0) -> Entry:
        """`zips` counts those that it lies in."""
        try:
            if path in self._damaged:
                raise BotError(self._damaged[path])
            if path.is_dir():
                return Entry(shown, path, self._children(path, shown, zips))
            if not path.is_file():
                raise BotError("is no file or folder")
            if path.suffix.lower() == ".zip":
                return self._zip(path, shown, zips + 1)
            if path.suffix.lower() in BOT_SUFFIXES and not path.stat().st_size:
                raise BotError("is empty")
            return Entry(shown, path)
        except OSError as error:
            return Entry(shown, path, unusable=f"cannot be read ({error.strerror})")
        except BotError as error:
            return Entry(shown, path, unusable=str(error))

    def _children(self, folder: Path, shown: PurePosixPath, zips: int) -> list[Entry]:
        if len(shown.parts) > _DEEPEST_FOLDER:
            raise BotError(f"lies more than {_DEEPEST_FOLDER} folders deep")
        children = []
        for path in sorted(folder.iterdir()):
            place = shown / _decoded([os.fsencode(path.name)])[0]
            if _LEFTOVERS.fullmatch(path.name):
                children.append(Entry(place, path, unusable=LEFTOVER))
            elif os.path.islink(path) and os.path.isdir(path):  # noqa: PTH112, PTH114 (these never raise)
                children.append(Entry(place, path, unusable="is a link to a folder, which is not followed"))
            else:
                children.append(self.open(path, place, zips))
        return children

    def _zip(self, path: Path, shown: PurePosixPath, zips: int) -> Entry:
        if zips > _DEEPEST_ZIP:
            raise BotError(f"is a zip more than {_DEEPEST_ZIP} zips deep")
        folder = Path(mkdtemp(dir=self.scratch))
        try:
            with ZipFile(path) as archive:
                self._admit(archive.infolist())
                strays = [
                    Entry(PurePosixPath(f"{shown}/{name}".removeprefix("./")), folder, unusable=trouble)
                    for member, name in zip(archive.infolist(), _names(archive.infolist()), strict=True)
                    if (trouble := self._extract(archive, member, name, folder))
                ]
        except _ZIP_ERRORS:
            raise BotError("is damaged, or is no zip") from None
        return Entry(shown, folder, self._children(folder, shown, zips) + strays)

    def _admit(self, members: Sequence[ZipInfo]) -> None:
        """Reading a member stops at the size that it declares, so these sums can be trusted."""
        files, size = self._files + len(members), self._bytes + sum(each.file_size for each in members)
        if files > MOST_ZIPPED_FILES or size > MOST_UNZIPPED_BYTES:
            limits = f"{MOST_ZIPPED_FILES:,} files and {MOST_UNZIPPED_BYTES // 2**30} GB"
            raise BotError(f"is past the limit for zips, which is {limits} in all, unpacked")
        self._files, self._bytes = files, size

    def _extract(self, archive: ZipFile, member: ZipInfo, name: str, folder: Path) -> str:
        """Why the member has no place in the folder, or nothing."""
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if ".." in parts or name.startswith(("/", "\\")):
            return OUTSIDE
        # On Windows a colon names a drive, and a part loses the dots and spaces at its end.
        target = folder.joinpath(*(re.sub(r'[<>:"|?*\0-\x1f]|[. ]$', "_", part) for part in parts))
        try:
            if name.endswith(("/", "\\")):
                target.mkdir(parents=True, exist_ok=True)
                return ""
            target.parent.mkdir(parents=True, exist_ok=True)
            file = target.open("xb")
        except (OSError, RecursionError):
            return "has a name that is taken, or cannot be used here"
        try:
            with file, archive.open(member) as content:
                if member.file_size <= LARGEST_FILE or target.suffix.lower() == ".zip":
                    shutil.copyfileobj(content, file)
                else:
                    self._damaged[target] = f"is larger than {LARGEST_FILE // 2**20} MB"
        except _ZIP_ERRORS:
            self._damaged[target] = "is damaged, or needs a password"
        with suppress(*_ZIP_ERRORS):
            os.utime(target, (time.mktime((*member.date_time, 0, 0, -1)),) * 2)
        return ""


def _names(members: Sequence[ZipInfo]) -> list[str]:
    """zipfile reads a name that is not marked as UTF-8 in an old American code page."""
    unmarked = [each for each in members if not each.flag_bits & _UTF_8_NAME]
    names = dict(
        zip(unmarked, _decoded([each.orig_filename.encode("cp437") for each in unmarked]), strict=True)
    )
    return [names.get(each, each.orig_filename) for each in members]


def _decoded(names: Sequence[bytes]) -> list[str]:
    """All in one way, since a short name in GBK may be valid UTF-8 too."""
    try:
        return [name.decode() for name in names]
    except UnicodeDecodeError:
        return [name.decode("gb18030", errors="replace") for name in names]
