"""Unpacking zips into a scratch folder, within limits, and whatever their members are called."""

import os
import re
import shutil
import struct
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile, ZipInfo

from snakebattle.classroom.disks import stopping_if_full
from snakebattle.core.errors import DiskError
from snakebattle.players.roster import LARGEST_FILE

MAX_FILES = 20_000
MAX_BYTES = 2**30
OUTSIDE = "leads outside the zip"
TOO_LARGE = f"is larger than {LARGEST_FILE // 2**20} MB"

_UNICODE_PATH_FIELD = 0x7075
# On Windows a colon names a drive, and a name loses the dots and spaces at its end.
_FORBIDDEN_IN_NAMES = re.compile(r'[<>:"|?*\0-\x1f]|[. ]$')


class UnusableError(Exception):
    """A file or folder cannot be used. The message follows its name, as in "is empty"."""


class Unzipper:
    """Unpacks zips until they come to `MAX_FILES` members or `MAX_BYTES` bytes in all."""

    def __init__(self, scratch: Path) -> None:
        self.failed: dict[Path, str] = {}
        """These files were made, but their content could not be unpacked. Each has its reason."""
        self._scratch = scratch
        self._files = 0
        self._bytes = 0

    def unpack(self, path: Path) -> tuple[Path, list[tuple[str, str]]]:
        """Return a new folder with the zip's files, and the name and reason of each that has no place in it.

        Raise `UnusableError` if the zip as a whole cannot be unpacked, and `DiskError` if the disk is full. A
        member that is damaged or too large is not in that list: it leaves a useless file, which `failed`
        names.
        """
        with _open_zip(path) as archive:
            self._count_against_limits(archive.infolist())
            with stopping_if_full(self._scratch.parent):
                folder = Path(mkdtemp(dir=self._scratch))
            refused = []
            for member in archive.infolist():
                name = _member_name(member)
                try:
                    self._extract(archive, member, name, folder)
                except UnusableError as error:
                    refused.append((name, str(error)))
        return folder, refused

    def _count_against_limits(self, members: list[ZipInfo]) -> None:
        """Add these members to the totals, or raise UnusableError if that would pass a limit."""
        # Reading a member stops at the size that it declares, so these sums can be trusted.
        files = self._files + len(members)
        size = self._bytes + sum(member.file_size for member in members)
        if files > MAX_FILES or size > MAX_BYTES:
            limits = f"{MAX_FILES:,} files and {MAX_BYTES // 2**30} GB"
            raise UnusableError(f"is past the limit for zips, which is {limits} in all, unpacked")
        self._files, self._bytes = files, size

    def _extract(self, archive: ZipFile, member: ZipInfo, name: str, folder: Path) -> None:
        """Write one member into the folder, or raise `UnusableError` if its name cannot be used there.

        A member that is damaged, or is too large and no zip, is noted in `failed`.
        """
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if ".." in parts or name.startswith(("/", "\\")):
            raise UnusableError(OUTSIDE)
        target = folder.joinpath(*(_FORBIDDEN_IN_NAMES.sub("_", part) for part in parts))
        try:
            with stopping_if_full(self._scratch.parent):
                if name.endswith(("/", "\\")):
                    target.mkdir(parents=True, exist_ok=True)
                    return
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(exist_ok=False)
        except (OSError, RecursionError, UnicodeError):
            raise UnusableError("has a name that is taken, or cannot be used here") from None
        if member.file_size > LARGEST_FILE and target.suffix.lower() != ".zip":
            self.failed[target] = TOO_LARGE
        else:
            self._write_content(archive, member, target)

    def _write_content(self, archive: ZipFile, member: ZipInfo, target: Path) -> None:
        """Write a member's content and time to the target. If it is damaged, note that in `failed`."""
        try:
            with (
                stopping_if_full(self._scratch.parent),
                archive.open(member) as content,
                target.open("wb") as file,
            ):
                shutil.copyfileobj(content, file)
        except DiskError:
            raise
        except Exception:  # Each method of compression has exceptions of its own.
            self.failed[target] = "is damaged, or needs a password"
        # The time decides which of a student's versions is the newest.
        with suppress(OSError, OverflowError, ValueError):
            modified = time.mktime((*member.date_time, 0, 0, -1))
            os.utime(target, (modified, modified))


def _open_zip(path: Path) -> ZipFile:
    """Open the zip, or raise UnusableError.

    Unmarked names are tried as UTF-8, then as Chinese Windows' GBK.
    """
    for encoding in ("utf-8", "gb18030", "cp437"):
        try:
            return ZipFile(path, metadata_encoding=encoding)
        except UnicodeDecodeError:
            continue
        except Exception:  # A damaged directory leads to many kinds of exception.
            break
    raise UnusableError("is damaged, or is no zip")


def _member_name(member: ZipInfo) -> str:
    """Return the member's name, from its Unicode Path field if it has one, as Python 3.12's zipfile does."""
    fields = member.extra
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        content, fields = fields[4 : 4 + size], fields[4 + size :]
        if kind == _UNICODE_PATH_FIELD:
            # The name comes after a version and a checksum.
            return content[5:].decode(errors="replace") or member.filename
    return member.filename
