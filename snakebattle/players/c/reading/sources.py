"""Which text belongs to a student's function: its headers, its helpers' files, and its part of the file."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from snakebattle.core.text import plain
from snakebattle.players.c.reading.declarations import read_outline
from snakebattle.players.c.reading.inputs import input_by_name
from snakebattle.players.c.reading.outline import Outline
from snakebattle.players.c.reading.shapes import find_function, lab_function
from snakebattle.players.c.reading.syntax import as_code
from snakebattle.players.faults import UnsupportedBotError

_INCLUDE = re.compile(rb'#[ \t]*include\s*"([^"\n\0]+)"')
_LARGEST_PART = 2**20
_LARGEST_HEADER = 2**22


def header_folders(path: Path) -> list[Path]:
    """Return the folders in which this file's own headers are looked for."""
    folder = path.absolute().parent
    return [folder, folder / "include", folder.parent / "include"]


def own_headers(path: Path, source: bytes) -> dict[Path, bytes]:
    """Return the contents of the student's headers that the source includes, directly or through others.

    One that is missing or unreadable is left out. Raise UnsupportedBotError if one is too large.
    """
    headers: dict[Path, bytes] = {}
    including = [(path.parent, source)]
    for folder, text in including:
        for name in _INCLUDE.findall(text):
            with suppress(OSError, ValueError):
                places = (each / os.fsdecode(name) for each in [folder, *header_folders(path)])
                header = next((each.resolve() for each in places if each.is_file()), None)
                if header and header.stat().st_size > _LARGEST_HEADER:
                    limit = f"{_LARGEST_HEADER // 2**20} MB"
                    raise UnsupportedBotError(f"The header {plain(header.name)} is larger than {limit}.")
                if header and header not in headers:
                    headers[header] = header.read_bytes()
                    including.append((header.parent, headers[header]))
    return headers


def typed_outline(path: Path, source: bytes) -> Outline:
    """Return the outline of the file and its headers as they were typed. This needs no compiler."""
    return read_outline("\n".join(map(as_code, [*own_headers(path, source).values(), source])))


def with_helpers(path: Path, source: bytes) -> tuple[bytes, list[Path]]:
    """Append each file beside this one that defines something that its function needs and it only declares.

    Return the longer source, and the files that were appended. A file that may be a classmate's solution is
    never appended.
    """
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
    """Return a file that is not yet taken and defines something that the function still lacks."""
    outline = typed_outline(path, source)
    function = find_function(outline)
    if not function:
        return None
    declared = outline.prototypes | {
        name for name, each in outline.variables.items() if not input_by_name(each)
    }
    wanted = (declared - outline.defined_names()) & outline.names_used_by(function)
    if not wanted:
        return None
    for other, theirs in _neighbours(path):
        is_needed = other not in taken and wanted & theirs.defined_names()
        if is_needed and not _is_another_solution(theirs, function.name):
            return other
    return None


def rest_of_program(path: Path) -> list[Path]:
    """Return the files beside this one that it needs for a whole program: its helpers, or its `main`.

    A file is left out if it defines a name that this one does, or may be a classmate's solution.
    """
    outline = typed_outline(path, path.read_bytes())
    function = find_function(outline)
    defined, mentioned = outline.defined_names(), outline.mentioned_names() | {"main"}
    parts = []
    for other, theirs in _neighbours(path):
        is_apart = defined & theirs.defined_names() or _is_another_solution(
            theirs, function.name if function else ""
        )
        if mentioned & theirs.defined_names() and not is_apart:
            parts.append(other)
    return parts


def _neighbours(path: Path) -> Iterator[tuple[Path, Outline]]:
    """Yield the other sources of the same language in the file's folder, each with its outline."""
    for other in sorted(path.parent.glob(f"*{path.suffix}")):
        with suppress(OSError):
            if other != path and other.is_file() and other.stat().st_size <= _LARGEST_PART:
                yield other, read_outline(as_code(other.read_bytes()))


def _is_another_solution(outline: Outline, function_name: str) -> bool:
    """Say whether this file may be a classmate's, which must lend nothing."""
    if lab_function(outline) or function_name in outline.functions:
        return True
    return "main" in outline.functions and function_name not in outline.mentioned_names()


def only_what_is_needed(source: bytes, names: Collection[str]) -> bytes:
    """Blank out each top-level declaration that these names do not depend on. Line numbers stay the same."""
    declarations = read_outline(as_code(source)).declarations
    needed = set(names)
    while more := {name for each in declarations if each.defines & needed for name in each.mentions} - needed:
        needed |= more
    kept = bytearray(source)
    for each in declarations:
        text = source[each.start : each.end]
        # One that defines no name, such as `using namespace std;`, may be needed all the same.
        is_spare = not each.defines & needed and (each.defines or each.has_syntax_error)
        if is_spare and not text.startswith(b"#"):
            kept[each.start : each.end] = re.sub(rb"[^\r\n]", b" ", text)
    return bytes(kept)


def without_include(source: bytes, header: str) -> bytes:
    """Return the source without any `#include` of this header. Line numbers stay the same."""
    return re.sub(rb'#[ \t]*include[ \t]*[<"]%b[>"]' % re.escape(header.encode()), b"", source)
