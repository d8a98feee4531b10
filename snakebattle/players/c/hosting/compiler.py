"""Compiling a student's C file against the host, and finding their line numbers in the result."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from snakebattle import system
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.players.c.hosting.wrapper import STUDENT_FILE, WRAPPER_FILE
from snakebattle.players.c.reading.shapes import NEEDED
from snakebattle.players.c.reading.sources import as_code, header_folders
from snakebattle.players.process.protocol import MEMORY_LIMIT, PRINTED_FLOOD, PRINTED_KEPT
from snakebattle.players.verdicts import BrokenBotError, ShapeError
from snakebattle.system import shell
from snakebattle.system.processes import Process

T = TypeVar("T")


class _Toolchain(NamedTuple):
    linking: tuple[str, ...]
    how_to_install: str
    suffix: str = ""
    flags: tuple[str, ...] = ()


# Dropping the student's main drops its calls to functions that this system lacks.
_TOOLCHAIN = {
    "linux": _Toolchain(
        ("-Wl,--gc-sections", "-no-pie"),
        "Install gcc or clang (Debian or Ubuntu: sudo apt install build-essential).",
    ),
    "macos": _Toolchain(("-Wl,-dead_strip",), "Install Apple's with xcode-select --install."),
    "windows": _Toolchain(
        (
            *("-static", "-Wl,--gc-sections", "-Wl,--wrap=srand,--wrap=system", "-lws2_32"),
            # The stack that Linux gives, and the base that host_windows.h counts addresses from.
            *("-Wl,--stack,8388608", "-Wl,--image-base,0x400000"),
        ),
        "Install MinGW-w64's gcc (from winlibs.com or msys2.org), and add its bin folder to PATH.",
        ".exe",
        # Relative names for the compiler's own files, since it may be unable to spell the user's folders.
        ("-save-temps",),
    ),
}[system.NAME]
PROGRAM_SUFFIX = _TOOLCHAIN.suffix


class Language(NamedTuple):
    name: str
    variable: str
    """The environment's name for its compiler."""
    compilers: tuple[str, ...]
    flags: tuple[str, ...]
    scope: str
    """What marks a name as a global of the file's own."""


# Newer compilers refuse what the lab's compilers let pass.
_LENIENT_C = (
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
)
_C = Language("C", "CC", ("cc", "gcc", "clang"), ("-x", "c", "-std=gnu11", *_LENIENT_C), "")
_CPP = Language(
    "C++",
    "CXX",
    ("c++", "g++", "clang++"),
    ("-x", "c++", "-std=gnu++14", "-fpermissive", "-Wno-narrowing"),
    "::",
)
_HOST_FILES = {
    **{name: name for name in ("host.c", "host_posix.h", "host_windows.h")},
    **dict.fromkeys(("windows.h", "Windows.h", "WINDOWS.H"), "windows_stand_in.h"),
    "conio.h": "conio_stand_in.h",
}
"""By its name beside the student's file, each of ours."""
_SOUND_FILE = """
#ifdef __cplusplus
extern "C" {
#endif
void *snakebattle_function;
int snakebattle_columns, snakebattle_rows, snakebattle_longest;
int snakebattle_decide(int *given) { return 'a'; }
#ifdef __cplusplus
}
#endif
"""
_COMPILE_SECONDS = 60
_MOST_ERROR_LINES = 20
_LINE_MARK = re.compile(r'(?m)^# \d+ "(.*)"(.*)\n')
_NOISE = re.compile(
    rf"{WRAPPER_FILE}|^collect2|^compilation terminated|^At top level|^cc1: note|\.o: [Ii]n function"
)
_FLAGS = (
    # DWARF 4, since some versions of addr2line name the wrong file in DWARF 5.
    # Unoptimised, so that lines are exact and a mistake acts as it does in the student's own build.
    *("-gdwarf-4", "-O0", "-w", "-Wno-return-type"),
    *("-fsigned-char", "-ffunction-sections", "-fasynchronous-unwind-tables"),
    *(f"-DPRINTED_KEPT={PRINTED_KEPT}", f"-DPRINTED_FLOOD={PRINTED_FLOOD}"),
)


class _ComplaintError(Exception):
    """What the compiler has to say. The fault may be its own."""


class Workshop:
    """A compiler, and a temporary folder in the cache for it to work in."""

    def __init__(self, compiler: list[str], path: Path, folder: Path) -> None:
        self.language, self.folder = language_of(path), folder
        self._compiler, self._path = compiler, path
        for name, resource in _HOST_FILES.items():
            (folder / name).write_bytes(_resources()[resource])

    def preprocess(self, source: bytes) -> str:
        """The student's own code and macros, as the compiler sees them."""
        (self.folder / STUDENT_FILE).write_bytes(source)
        self._run(*self.language.flags, "-E", "-dD", STUDENT_FILE, "-o", "seen")
        _, *parts = _LINE_MARK.split(as_code((self.folder / "seen").read_bytes()).replace("\r", ""))
        marks = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
        foreign = {name for name, flags, _ in marks if flags.startswith(" 1 3") or name.startswith("<")}
        foreign |= {f"{folder}{name}" for name in _HOST_FILES for folder in ("", "./")}
        return "".join(text for name, _, text in marks if name not in foreign)

    def check_syntax(self, prelude: str) -> None:
        """Of the source that was last preprocessed."""
        (self.folder / WRAPPER_FILE).write_text(prelude)
        self._run(*self.language.flags, "-fsyntax-only", WRAPPER_FILE)

    def compile(self, wrapper: str) -> Path:
        (self.folder / WRAPPER_FILE).write_text(wrapper)
        self._fetch_host()
        program = f"bot{PROGRAM_SUFFIX}"
        inputs = *self.language.flags, WRAPPER_FILE, "-x", "none", "host.o"
        self._run(*inputs, "-o", program, "-lm", *_TOOLCHAIN.linking)
        return self.folder / program

    def _fetch_host(self) -> None:
        """It is the same for a whole class, and takes longer to compile than a student's file."""
        version = self._compiler, Path(self._compiler[0]).stat().st_mtime
        kept = self.folder.with_name(f"host-{fingerprint(version)}.o")
        if not kept.exists():
            self._run(*_C.flags, "-c", "host.c", "-o", "new.o")
            keep(self.folder / "new.o", kept)
        shutil.copyfile(kept, self.folder / "host.o")

    def _run(self, *arguments: str) -> None:
        headers = [word for each in header_folders(self._path) for word in ("-iquote", str(each))]
        command = [*self._compiler, *_FLAGS, *_TOOLCHAIN.flags, "-I.", *headers, *arguments]
        with (self.folder / "complaints").open("w+b") as complaints:
            process = Process(
                command,
                2 * MEMORY_LIMIT,
                stderr=complaints,
                working_folder=self.folder,
                environment={"LC_ALL": "C"},
            )
            try:
                if process.wait(_COMPILE_SECONDS) == 0:
                    return
            except subprocess.TimeoutExpired:
                raise BrokenBotError(f"{self._path} took too long to compile.") from None
            finally:
                process.kill()
            complaints.seek(0)
            raise _ComplaintError(complaints.read(2**20).decode(errors="replace"))


def with_any_compiler(path: Path, cache: Path, work: Callable[[Workshop], T]) -> T:
    """The student is blamed only by a compiler that builds a sound file. A Mac's `cc` may be a stub."""
    language, found = language_of(path), "none was found"
    for compiler in _compilers(language):
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as temporary:
            workshop = Workshop(compiler, path, Path(temporary))
            try:
                return work(workshop)
            except _ComplaintError as complaints:
                blame = _explain(path, str(complaints))
            try:
                workshop.compile(_SOUND_FILE)
            except _ComplaintError as failure:
                found = f"{Path(compiler[0]).name} does not work here ({plain(str(failure), 150)})"
            else:
                raise blame
    raise BotError(f"{path} needs a {language.name} compiler, and {found}. {_TOOLCHAIN.how_to_install}")


def language_of(path: Path) -> Language:
    return _C if path.suffix.lower() == ".c" else _CPP


def fingerprint(ingredients: object) -> str:
    """A name in the cache for what this code makes of these, on this kind of machine."""
    return hashlib.sha256(_own_fingerprint() + repr(ingredients).encode()).hexdigest()[:32]


def keep(made: Path, cached: Path) -> None:
    """Another game may have made the same meanwhile, and Windows cannot replace a file that is in use."""
    try:
        made.replace(cached)
    except OSError:
        if not cached.exists():
            raise


@lru_cache(maxsize=256)
def find_place(program: Path, trace: tuple[int, ...], name: str) -> str:
    """The innermost of these addresses that is in the student's file, if addr2line is there to tell."""
    with suppress(OSError, subprocess.TimeoutExpired):
        places = subprocess.run(
            ["addr2line", "-e", program.name, *map(hex, trace[:32])],
            cwd=program.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=2,
        ).stdout
        if line := re.search(rf"{STUDENT_FILE}:(\d+)", places.decode(errors="replace")):
            return f"{name} line {line[1]}"
    return ""


@cache
def _resources() -> dict[str, bytes]:
    return {
        each.name: each.read_bytes()
        for each in files("snakebattle.players.c.hosting").iterdir()
        if each.is_file()
    }


@cache
def _own_fingerprint() -> bytes:
    recipe = sorted(_resources().items()), _FLAGS, system.NAME, platform.machine()
    return hashlib.sha256(repr(recipe).encode()).digest()


def _compilers(language: Language) -> Iterator[list[str]]:
    for choice in (os.environ.get(language.variable, ""), *language.compilers):
        with suppress(ValueError):
            if (command := shell.split(choice)) and (found := shutil.which(command[0])):
                yield [str(Path(found).absolute()), *command[1:]]


def _explain(path: Path, complaints: str) -> BrokenBotError:
    errors = [line for line in complaints.splitlines() if "error:" in line]
    if errors and all(line.startswith(WRAPPER_FILE) for line in errors):
        if any("end of input" in line or "expected '}'" in line for line in errors):
            return BrokenBotError(f"{path} does not compile: a {{ is never closed.")
        return ShapeError(f"{path} has a shape that is not supported. {NEEDED}")
    lines = []
    for line in complaints.split(f"\n{WRAPPER_FILE}")[0].splitlines():
        if not _NOISE.search(line):
            before, ours, after = line.rpartition(STUDENT_FILE)
            shown = (f"{path}{after}" if ours else before + after).replace("student_main", "main")
            lines.append(" " * (len(shown) - len(shown.lstrip(" "))) + plain(shown, 400))
    cut = ["…"] if len(lines) > _MOST_ERROR_LINES else []
    return BrokenBotError("\n".join([f"{path} does not compile:", *lines[:_MOST_ERROR_LINES], *cut]))
