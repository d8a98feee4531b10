"""Compiling a student's C file against the host, and finding their line numbers in the result."""

import hashlib
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.folders import folder
from snakebattle.players.lab_shape import SIGNATURE, STUDENT_FILE, WRAPPER_FILE, write_wrapper
from snakebattle.players.verdicts import BrokenBotError
from snakebattle.players.wire import MOST_MEMORY, PRINTED_FLOOD, PRINTED_KEPT

_COMPILE_SECONDS = 60
_MOST_ERROR_LINES = 20
_NOISE = re.compile(
    rf"{WRAPPER_FILE}|^collect2|^compilation terminated|^At top level|^cc1: note|\.o: in function"
)
_WINDOWS_HEADERS = ("windows.h", "Windows.h", "WINDOWS.H")
_FLAGS = (
    # DWARF 4, since some versions of addr2line name the wrong file in DWARF 5.
    # Unoptimised, so that lines are exact and a mistake acts as it does in the student's own build.
    *(
        "-std=gnu11",
        "-O0",
        "-gdwarf-4",
        "-w",
        "-fsigned-char",
        "-ffunction-sections",
        "-fasynchronous-unwind-tables",
    ),
    # Newer compilers refuse what the lab's compilers let pass.
    *("-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-return-type"),
    *("-Wno-incompatible-pointer-types", "-Wno-return-mismatch"),
    *(f"-DPRINTED_KEPT={PRINTED_KEPT}", f"-DPRINTED_FLOOD={PRINTED_FLOOD}"),
    # Dropping the student's main drops its calls to functions that this system lacks.
    *(("-Wl,-dead_strip",) if sys.platform == "darwin" else ("-Wl,--gc-sections", "-no-pie")),
)


def build(path: Path, source: bytes) -> Path:
    """The program for this file, from the cache if the same text has been compiled before."""
    texts = [source, *_own_headers(path.parent, source, set())]
    # Only ASCII matters to the shape, whatever the encoding of the comments.
    wrapper = _wrapper(str(path), b"\n".join(texts).decode("ascii", errors="ignore"))
    recipe = texts, wrapper, _FLAGS, _resource("lab_host.c"), _resource("lab_windows.h"), platform.machine()
    program = folder("cache").absolute() / "c" / hashlib.sha256(repr(recipe).encode()).hexdigest()[:32]
    try:
        if not program.exists():
            program.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=program.parent) as workshop:
                _compile(path, source, wrapper, Path(workshop)).replace(program)
    except OSError as error:
        raise BotError(
            f"Cannot compile into {program.parent}: {error.strerror}. "
            "Set SNAKEBATTLE_HOME to a folder that can be written to."
        ) from None
    return program


@lru_cache(maxsize=256)
def find_place(program: Path, trace: tuple[int, ...], name: str) -> str:
    """The innermost of these addresses that is in the student's file, if addr2line is there to tell."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["addr2line", "-e", str(program), *map(hex, trace[:32])]
        places = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=2).stdout
        if line := re.search(rf"{STUDENT_FILE}:(\d+)", places.decode(errors="replace")):
            return f"{name} line {line[1]}"
    return ""


_wrapper = lru_cache(maxsize=256)(write_wrapper)


@cache
def _resource(name: str) -> bytes:
    return (files("snakebattle.players") / name).read_bytes()


def _own_headers(directory: Path, source: bytes, seen: set[Path]) -> list[bytes]:
    texts = []
    for name in re.findall(rb'#\s*include\s*"([^"\n\0]+)"', source):
        with suppress(OSError):
            if (header := (directory / os.fsdecode(name)).resolve()).is_file() and header not in seen:
                seen.add(header)
                text = header.read_bytes()
                texts += [text, *_own_headers(header.parent, text, seen)]
    return texts


def _compiler(path: Path) -> list[str]:
    for choice in (os.environ.get("CC", ""), "cc", "gcc", "clang"):
        if (command := shlex.split(choice)) and shutil.which(command[0]):
            return command
    raise BotError(
        f"{path} needs a C compiler, and none was found. Install gcc or clang "
        "(Debian or Ubuntu: sudo apt install gcc; macOS: xcode-select --install)."
    )


def _compile(path: Path, source: bytes, wrapper: str, workshop: Path) -> Path:
    (workshop / STUDENT_FILE).write_bytes(source)
    (workshop / WRAPPER_FILE).write_text(wrapper)
    (workshop / "host.c").write_bytes(_resource("lab_host.c"))
    for header in _WINDOWS_HEADERS:
        (workshop / header).write_bytes(_resource("lab_windows.h"))
    (workshop / "conio.h").touch()
    limits = f'ulimit -t {_COMPILE_SECONDS}; ulimit -v {2 * MOST_MEMORY // 1024} 2>/dev/null; exec "$@"'
    command = [*_compiler(path), *_FLAGS, "-I.", "-iquote", str(path.absolute().parent)]
    try:
        done = subprocess.run(
            ["/bin/sh", "-c", limits, "sh", *command, WRAPPER_FILE, "host.c", "-o", "bot", "-lm"],
            cwd=workshop,
            env={**os.environ, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=2 * _COMPILE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BrokenBotError(f"{path} took too long to compile.") from None
    if done.returncode:
        raise BrokenBotError(_explain(path, done.stderr.decode(errors="replace")))
    return workshop / "bot"


def _explain(path: Path, complaints: str) -> str:
    errors = [line for line in complaints.splitlines() if "error:" in line]
    if errors and all(line.startswith(WRAPPER_FILE) for line in errors):
        return (
            f"{path} has a shape that is not supported. It needs a global char map[12][12], and {SIGNATURE}."
        )
    lines = []
    for line in complaints.split(f"\n{WRAPPER_FILE}")[0].splitlines():
        if not _NOISE.search(line):
            before, ours, after = line.rpartition(STUDENT_FILE)
            shown = (f"{path}{after}" if ours else before + after).replace("student_main", "main")
            lines.append(" " * (len(shown) - len(shown.lstrip(" "))) + plain(shown, 400))
    cut = ["…"] if len(lines) > _MOST_ERROR_LINES else []
    return "\n".join([f"{path} does not compile:", *lines[:_MOST_ERROR_LINES], *cut])
