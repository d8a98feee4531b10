"""Finding the compilers of this machine, and running them in a temporary folder."""

import errno
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from snakebattle import system
from snakebattle.core.errors import BotError, DiskError
from snakebattle.core.text import plain
from snakebattle.players.c.reading.sources import header_folders
from snakebattle.players.faults import UnsupportedBotError
from snakebattle.players.process.protocol import MEMORY_LIMIT
from snakebattle.system import command_line
from snakebattle.system.processes import Process
from snakebattle.system.scratch import cache_prefix

T = TypeVar("T")

PROGRAM_SUFFIX = ".exe" if system.NAME == "windows" else ""
STAND_IN_HEADERS = {
    **dict.fromkeys(("windows.h", "Windows.h", "WINDOWS.H"), "windows_stand_in.h"),
    "conio.h": "conio_stand_in.h",
}
"""This gives the file of ours that stands in for each header that only Windows has."""

_HOW_TO_INSTALL = {
    "linux": "Install gcc or clang (Debian or Ubuntu: sudo apt install build-essential).",
    "macos": "Install Apple's with xcode-select --install.",
    "windows": "Install MinGW-w64's gcc (from winlibs.com or msys2.org), and add its bin folder to PATH.",
}
_COMPILE_SECONDS = 60
_COMMON_FLAGS = (
    "-gdwarf-4",  # Some versions of addr2line name the wrong file in DWARF 5.
    "-O0",  # Lines are then exact, and a mistake acts as it does in the student's own build.
    "-Wno-return-type",
    "-fsigned-char",
    "-ffunction-sections",
    "-fasynchronous-unwind-tables",
)
# This gives the compiler's own files relative names, since it may be unable to spell the user's folders.
_SYSTEM_FLAGS = ("-save-temps",) if system.NAME == "windows" else ()


class Language(NamedTuple):
    """C or C++, and how to compile it."""

    name: str
    environment_variable: str
    programs: tuple[str, ...]
    flags: tuple[str, ...]
    """These let pass what the lab's older compilers let pass."""
    other_standards: tuple[str, ...]
    """A file may be written for one of these, rather than for the compiler's default."""


C = Language(
    "C",
    "CC",
    ("cc", "gcc", "clang"),
    (
        *("-x", "c", "-fgnu89-inline", "-Wno-implicit-function-declaration", "-Wno-implicit-int"),
        *("-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-mismatch"),
    ),
    ("-std=gnu11", "-std=gnu2x"),
)
CPP = Language(
    "C++",
    "CXX",
    ("c++", "g++", "clang++"),
    ("-x", "c++", "-fpermissive", "-Wno-narrowing"),
    ("-std=gnu++11", "-std=gnu++2a"),
)


class Compiler(NamedTuple):
    """One way to compile: a program with any options from `CC` or `CXX`, a language and a standard."""

    command: tuple[str, ...]
    language: Language
    standard: tuple[str, ...] = ()

    @property
    def flags(self) -> tuple[str, ...]:
        """The flags that go before the name of a student's source file."""
        return *self.language.flags, *self.standard


class CompilerError(Exception):
    """A compiler failed, and this is what it printed. The cause may lie with the compiler itself."""


def language_of(path: Path) -> Language:
    """Return C for a `.c` file, and C++ for any other."""
    return C if path.suffix.lower() == ".c" else CPP


def find_compilers(path: Path) -> list[Compiler]:
    """Return the ways to try to compile this file, in order, since we do not know the student's compiler."""
    language = language_of(path)
    commands = _installed_commands(language)
    compilers = [Compiler(command, language) for command in commands]
    compilers[1:1] = [
        Compiler(each, language, (flag,)) for each in commands[:1] for flag in language.other_standards
    ]
    if language is C and compilers:
        # Some editors compile every file as C++.
        compilers += [Compiler(command, CPP) for command in _installed_commands(CPP)[:1]]
    return compilers


def _installed_commands(language: Language) -> list[tuple[str, ...]]:
    """Return the command of each installed compiler once, starting with the user's choice."""
    commands: dict[object, tuple[str, ...]] = {}
    for choice in (os.environ.get(language.environment_variable, ""), *language.programs):
        with suppress(ValueError):
            if (words := command_line.split(choice)) and (found := shutil.which(words[0])):
                # `cc` is usually a link to one of the others.
                commands.setdefault(Path(found).resolve(), (str(Path(found).absolute()), *words[1:]))
    return list(commands.values())


class BuildFolder:
    """A folder in which to compile one student's file. It holds the stand-ins for Windows' headers."""

    def __init__(self, source_path: Path, path: Path) -> None:
        self.source_path = source_path
        self.path = path
        self.preprocessed: dict[tuple[Compiler, bytes], str] = {}
        """This keeps what each compiler's preprocessor made of each source, so that it runs only once."""
        self._compilers = find_compilers(source_path)
        for name, resource in STAND_IN_HEADERS.items():
            self.add_resource(resource, name)

    def add_resource(self, resource: str, name: str) -> None:
        """Copy one of this package's C files into the folder, under this name."""
        (self.path / name).write_bytes((files("snakebattle.players.c.hosting") / resource).read_bytes())

    def run(self, compiler: Compiler, *arguments: str, warnings: bool = False) -> None:
        """Run the compiler here, and raise CompilerError if it fails.

        Raise UnsupportedBotError if it takes more than a minute.
        """
        headers = [word for each in header_folders(self.source_path) for word in ("-iquote", str(each))]
        quiet = [] if warnings else ["-w"]
        command = [*compiler.command, *_COMMON_FLAGS, *_SYSTEM_FLAGS, *quiet, "-I.", *headers, *arguments]
        with (self.path / "messages").open("w+b") as messages:
            process = Process(
                command,
                2 * MEMORY_LIMIT,
                stderr=messages,
                working_folder=self.path,
                environment={"LC_ALL": "C"},
            )
            try:
                if process.wait(_COMPILE_SECONDS) == 0:
                    return
            except subprocess.TimeoutExpired:
                raise UnsupportedBotError(f"{self.source_path} took too long to compile.") from None
            finally:
                process.kill()
            messages.seek(0)
            raise CompilerError(messages.read(2**20).decode(errors="replace"))

    def with_any_compiler(self, work: Callable[[Compiler], T]) -> T:
        """Return the result of `work` with the first compiler under which it raises no CompilerError.

        If there is none, raise the error of `working_compiler`, or BotError if no compiler works at all.
        """
        errors = {}
        for compiler in self._compilers:
            try:
                return work(compiler)
            except CompilerError as error:
                errors[compiler] = error
        raise errors[self.working_compiler]

    @cached_property
    def working_compiler(self) -> Compiler:
        """The first compiler that can build a sound file. A Mac's `cc` may be only a stub.

        Raise BotError if there is none, and OSError if the disk is full.
        """
        (self.path / "sound").write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
        reason = "none was found"
        for compiler in self._compilers:
            try:
                self.run(compiler, *compiler.flags, "sound", "-o", "sound.out")
            except CompilerError as error:
                if re.search("No space left|quota exceeded", str(error)):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from None
                reason = f"{Path(compiler.command[0]).name} does not work here ({plain(str(error), 150)})"
            else:
                return compiler
        needed = f"{self.source_path} needs a {language_of(self.source_path).name} compiler"
        raise BotError(f"{needed}, and {reason}. {_HOW_TO_INSTALL[system.NAME]}")


@contextmanager
def build_folder(source_path: Path, parent: Path) -> Iterator[BuildFolder]:
    """Make a temporary folder inside `parent` in which to compile. A failure to write raises DiskError."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=cache_prefix(), dir=parent, ignore_cleanup_errors=True) as temporary:
            yield BuildFolder(source_path, Path(temporary))
    except OSError as error:
        raise DiskError(
            f"Cannot compile into {parent}: {error.strerror}. "
            "Make room on that disk, or set SNAKEBATTLE_HOME to a folder that can be written to."
        ) from None
