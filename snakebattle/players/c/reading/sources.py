"""The other files that belong to a student's file: its headers, and the sources that define its helpers."""

import os
import re
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

from snakebattle.core.text import plain
from snakebattle.players.c.reading.inputs import feed_by_name
from snakebattle.players.c.reading.outline import Outline, outline
from snakebattle.players.c.reading.shapes import find_function, lab_function
from snakebattle.players.verdicts import ShapeError

_INCLUDE = re.compile(rb'#[ \t]*include\s*"([^"\n\0]+)"')
_LARGEST_PART = 2**20
_LARGEST_HEADER = 2**22


def header_folders(path: Path) -> list[Path]:
    folder = path.absolute().parent
    return [folder, folder / "include", folder.parent / "include"]


def own_headers(path: Path, source: bytes) -> dict[Path, bytes]:
    headers: dict[Path, bytes] = {}
    including = [(path.parent, source)]
    for folder, text in including:
        for name in _INCLUDE.findall(text):
            with suppress(OSError, ValueError):
                places = (each / os.fsdecode(name) for each in [folder, *header_folders(path)])
                header = next((each.resolve() for each in places if each.is_file()), None)
                if header and header.stat().st_size > _LARGEST_HEADER:
                    raise ShapeError(
                        f"The header {plain(header.name)} is larger than {_LARGEST_HEADER // 2**20} MB."
                    )
                if header and header not in headers:
                    headers[header] = header.read_bytes()
                    including.append((header.parent, headers[header]))
    return headers


def typed_outline(path: Path, source: bytes) -> Outline:
    """Of the file and its headers, without a compiler."""
    return outline(as_code(b"\n".join([*own_headers(path, source).values(), source])))


def as_code(source: bytes) -> str:
    """Only ASCII matters to the shape, whatever the encoding of the comments."""
    return source.decode("ascii", errors="ignore")


def with_helpers(path: Path, source: bytes) -> tuple[bytes, list[Path]]:
    """The source, followed by each file beside it that defines what it only declares; and those files."""
    helpers: list[Path] = []
    while helper := _next_helper(path, source, helpers):
        helpers.append(helper)
        # A header without a guard cannot be read twice.
        included = set(_INCLUDE.findall(source))
        lines = helper.read_bytes().removeprefix(BOM_UTF8).split(b"\n")
        text = b"\n".join(b"" if included & set(_INCLUDE.findall(line)) else line for line in lines)
        source += b'\n#line 1 "%b"\n%b' % (re.sub(r"[^\w.-]", "_", helper.name).encode(), text)
    return source, helpers


def _next_helper(path: Path, source: bytes, taken: list[Path]) -> Path | None:
    code = typed_outline(path, source)
    promised = code.prototypes | {name for name, each in code.variables.items() if not feed_by_name(each)}
    if not (promised := promised - code.defined()) or not (function := find_function(code)):
        return None
    if not (wanted := promised & code.used_by(function)):
        return None
    for other in sorted(path.parent.glob(f"*{path.suffix}")):
        with suppress(OSError):
            if other in (path, *taken) or not other.is_file() or other.stat().st_size > _LARGEST_PART:
                continue
            theirs = outline(as_code(other.read_bytes()))
            # In a folder of a whole class, a classmate's solution must lend nothing.
            is_apart = lab_function(theirs) or function.name in theirs.functions
            is_apart = is_apart or ("main" in theirs.functions and function.name not in theirs.code)
            if wanted & theirs.defined() and not is_apart:
                return other
    return None
