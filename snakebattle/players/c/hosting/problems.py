"""Turning a compiler's errors into a message that blames the student only for what is surely theirs."""

import re
import unicodedata
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from snakebattle.core.text import plain
from snakebattle.players.c.hosting.wrapper import STUDENT_FILE, WRAPPER_FILE
from snakebattle.players.c.reading.syntax import as_code, parse, walk

_MOST_ERROR_LINES = 20
_NOISE = re.compile(
    rf"{WRAPPER_FILE}|^collect2|^compilation terminated|^At top level"
    r"|^cc1\w*: (note|some)|\.o: [Ii]n function"
)
# These are gcc's, clang's and their linkers' words, which LC_ALL keeps in English.
_MISSING_HEADER = re.compile(r"fatal error: (?:(.+): No such file|'(.+)' file not found)")
_MISSING_NAME = re.compile(
    r"'([\w$]+)' (?:undeclared|was not declared|has not been declared"
    r"|does not name a type|is not a member of)"
    r"|(?:undeclared identifier|unknown type name|undeclared function|declaration of function) '([\w$]+)'"
    r"|undefined (?:reference to `|symbol: )([\w$]+)|\"_?([\w$]+)\S*\", referenced from"
)
_CLASH = re.compile(r"conflicting types|redeclar|redefinition|conflicts with|ambiguous")
# A clash with a system header depends on the system, and one with an implicit declaration on clang.
_LOCAL_CLASH_NOTE = re.compile(
    r"(?m)^(?:\S.*/include/.*: note:|.*note: previous implicit declaration is here)"
)
_WINDOWS_NAME = re.compile(r"_\w+|\w+_s|getche?|kbhit|itoa|str(?:lwr|upr|rev)|clrscr|Sleep")
_LOOK_ALIKES = {
    **{wide: unicodedata.normalize("NFKC", wide) for wide in "；，（）｛｝［］：！？＝＜＞\u3000\u00a0"},
    **dict(zip("‘’“”【】。", "''\"\"[].", strict=True)),
}


class ProblemKind(Enum):
    """How sure we are that a failure to compile is the fault of the file."""

    ERROR = auto()
    """No compiler would build this."""
    MISSING_NAMES = auto()
    """It uses names that it does not declare, as an excerpt from a longer program does."""
    OTHER_SYSTEM = auto()
    """It may well build on the student's machine, which has other headers than this one."""


class CompileProblem(NamedTuple):
    """Why some code does not build here."""

    kind: ProblemKind
    summary: str
    """This is one line that names the first error."""
    details: str
    """These are the compiler's words, with the student's own file name in them."""
    missing_names: tuple[str, ...] = ()


def missing_header(output: str) -> str:
    """Return the name of the header that the compiler could not find, or "" if that is not why it failed."""
    found = _MISSING_HEADER.search(output)
    return (found[1] or found[2]) if found else ""


def read_problem(path: Path, source: bytes, output: str) -> CompileProblem:
    """Return what a compiler's output says of this source."""
    lines = _students_lines(path, output)
    errors = [line for line in lines if "error:" in line or _MISSING_NAME.search(line)]
    if len(lines) > _MOST_ERROR_LINES:
        lines[_MOST_ERROR_LINES:] = ["…"]
    details = "\n".join(lines)
    if header := missing_header(output):
        return CompileProblem(ProblemKind.OTHER_SYSTEM, f"it includes {plain(header)}, which is not here", "")
    if not errors:
        if "end of input" in output or "expected '}'" in output:
            return CompileProblem(ProblemKind.ERROR, "a { is never closed", "")
        return CompileProblem(ProblemKind.OTHER_SYSTEM, "it fails with the code that the game adds", "")
    first = errors[0].strip().replace(f"{path}:", f"{path.name}:", 1)
    if look_alike := _first_look_alike(source, output):
        return CompileProblem(ProblemKind.ERROR, look_alike, details)
    if _CLASH.search(first) and _LOCAL_CLASH_NOTE.search(output):
        return CompileProblem(ProblemKind.OTHER_SYSTEM, first, details)
    if not _MISSING_NAME.search(first):
        return CompileProblem(ProblemKind.ERROR, first, details)

    found = ("".join(groups) for groups in _MISSING_NAME.findall(output))
    names = tuple(dict.fromkeys(name.removeprefix("snakebattle_") for name in found))
    has_windows = b"windows.h" in source.lower()
    if any(_WINDOWS_NAME.fullmatch(name) or (has_windows and name[0].isupper()) for name in names):
        return CompileProblem(ProblemKind.OTHER_SYSTEM, f"nothing here declares {', '.join(names)}", details)
    summary = f"it uses {', '.join(names)} without declaring {'it' if len(names) == 1 else 'them'}"
    return CompileProblem(ProblemKind.MISSING_NAMES, summary, details, names)


def _students_lines(path: Path, output: str) -> list[str]:
    """Return the lines that are about the student's code, with its real name in place of our copy's."""
    lines = []
    for line in output.split(f"\n{WRAPPER_FILE}")[0].splitlines():
        if STUDENT_FILE in line or not _NOISE.search(line):
            before, copy, after = line.rpartition(STUDENT_FILE)
            shown = (f"{path}{after}" if copy else before + after).replace("student_main", "main")
            indent = len(shown) - len(shown.lstrip(" "))
            lines.append(" " * indent + plain(shown, 400))
    return lines


def _first_look_alike(source: bytes, output: str) -> str:
    """Return words on the first character near an error that only looks like C's, such as `；`, or "".

    Comments and strings are passed over.
    """
    error_lines = {int(number) for number in re.findall(rf"{STUDENT_FILE}:(\d+):\d+: error", output)}
    code = bytearray(source)
    for node in walk(parse(as_code(source))):
        if node.type in ("comment", "string_content", "char_literal", "preproc_arg"):
            code[node.start_byte : node.end_byte] = re.sub(
                rb".", b" ", source[node.start_byte : node.end_byte]
            )
    for number, line in enumerate(code.split(b"\n"), 1):
        if not error_lines & {number, number + 1}:
            continue
        # These characters come from Chinese keyboards, whose editors save in either encoding.
        text = (
            line.decode("utf-8", errors="ignore") if _is_utf8(line) else line.decode("gbk", errors="ignore")
        )
        for character in text:
            if meant := _LOOK_ALIKES.get(character):
                name = unicodedata.name(character).lower().replace("fullwidth", "full-width")
                needed = "a plain space" if meant == " " else meant
                return f"line {number} has a {name} ({character}), where C needs {needed}"
    return ""


def _is_utf8(text: bytearray) -> bool:
    return "\ufffd" not in text.decode(errors="replace")
