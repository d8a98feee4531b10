"""The compiler's steps from a student's source to a program in which the host calls their function."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from snakebattle import system
from snakebattle.players.c.hosting.cache import cache_folder, fingerprint, move_into_cache
from snakebattle.players.c.hosting.compiler import (
    PROGRAM_SUFFIX,
    STAND_IN_HEADERS,
    BuildFolder,
    C,
    Compiler,
    CompilerError,
)
from snakebattle.players.c.hosting.wrapper import STUDENT_FILE, WRAPPER_FILE
from snakebattle.players.c.reading.syntax import as_code
from snakebattle.players.process.protocol import PRINTED_FLOOD, PRINTED_KEPT

# The linker drops the student's main, and with it any call to a function that this system lacks.
_LINKER_FLAGS = {
    "linux": ("-Wl,--gc-sections", "-no-pie"),
    "macos": ("-Wl,-dead_strip",),
    "windows": (
        *("-static", "-Wl,--gc-sections", "-Wl,--wrap=srand,--wrap=system", "-lws2_32"),
        "-Wl,--stack,8388608",  # This is the stack that Linux gives.
        "-Wl,--image-base,0x400000",  # host_windows.h counts addresses from here.
    ),
}
_HOST_FILES = ("host.c", "host_posix.h", "host_windows.h")
_HOST_MACROS = (f"-DPRINTED_KEPT={PRINTED_KEPT}", f"-DPRINTED_FLOOD={PRINTED_FLOOD}")
# These are clang's and gcc's flags for checking each index. host.c takes the place of their run-time library.
_BOUNDS_CHECKS = ("-fsanitize=array-bounds", "-fsanitize=bounds")
_flags_by_command: dict[tuple[str, ...], list[str]] = {}
_LINE_MARK = re.compile(r'(?m)^# \d+ "(.*)"(.*)\n')


def preprocess(folder: BuildFolder, compiler: Compiler, source: bytes) -> str:
    """Return the student's own code as the compiler sees it, with its macros and without system headers."""
    (folder.path / STUDENT_FILE).write_bytes(source)
    folder.run(compiler, *compiler.flags, "-E", "-dD", STUDENT_FILE, "-o", "preprocessed")
    _, *parts = _LINE_MARK.split(as_code((folder.path / "preprocessed").read_bytes()).replace("\r", ""))
    sections = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
    # The flags "1 3" mark the start of a system header.
    foreign = {name for name, flags, _ in sections if flags.startswith(" 1 3") or name.startswith("<")}
    foreign |= {prefix + name for name in STAND_IN_HEADERS for prefix in ("", "./")}
    return "".join(text for name, _, text in sections if name not in foreign)


def check_syntax(folder: BuildFolder, compiler: Compiler, source: bytes, prelude: str) -> None:
    """Raise CompilerError unless the source compiles after this prelude."""
    _write_sources(folder, source, prelude)
    folder.run(compiler, *compiler.flags, "-fsyntax-only", WRAPPER_FILE)


def undeclared_calls(folder: BuildFolder, compiler: Compiler) -> str:
    """Return the errors of the last compilation again, with each call of an undeclared function as one."""
    strict = "-Werror=implicit-function-declaration"
    try:
        folder.run(compiler, *compiler.flags, strict, "-fsyntax-only", WRAPPER_FILE, warnings=True)
    except CompilerError as error:
        return str(error)
    return ""


def link_with_host(folder: BuildFolder, compiler: Compiler, source: bytes, wrapper: str) -> Path:
    """Compile the source inside its wrapper, and return the program that it makes with the host."""
    _write_sources(folder, source, wrapper)
    checks = _bounds_check_flags(folder, compiler)
    folder.run(compiler, *compiler.flags, *checks, "-c", WRAPPER_FILE, "-o", "bot.o")
    _fetch_host(folder, compiler)
    program = f"bot{PROGRAM_SUFFIX}"
    folder.run(compiler, "bot.o", "host.o", "-o", program, "-lm", *_LINKER_FLAGS[system.NAME])
    return folder.path / program


def _write_sources(folder: BuildFolder, source: bytes, wrapper: str) -> None:
    """Write the student's source and our wrapper into the folder, under their fixed names."""
    (folder.path / STUDENT_FILE).write_bytes(source)
    (folder.path / WRAPPER_FILE).write_text(wrapper)


def _bounds_check_flags(folder: BuildFolder, compiler: Compiler) -> list[str]:
    """Return a list of the one flag with which this compiler checks indices, or [] if it has none.

    The first call for a compiler tries the flags on an empty file in `folder`, and the answer is cached.
    """
    if compiler.command not in _flags_by_command:
        (folder.path / "empty").write_text("")
        flags = []
        for flag in _BOUNDS_CHECKS:
            with suppress(CompilerError):
                folder.run(compiler, *C.flags, flag, "-fsyntax-only", "empty")
                flags.append(flag)
        _flags_by_command[compiler.command] = flags[:1]
    return _flags_by_command[compiler.command]


def _fetch_host(folder: BuildFolder, compiler: Compiler) -> None:
    """Put host.o in the folder. It is cached, since it takes longer to compile than a student's file."""
    version = compiler.command, Path(compiler.command[0]).stat().st_mtime, _HOST_MACROS
    cached = cache_folder() / f"host-{fingerprint(version)}.o"
    if not cached.exists():
        for name in _HOST_FILES:
            folder.add_resource(name, name)
        folder.run(compiler, *C.flags, "-std=gnu11", *_HOST_MACROS, "-c", "host.c", "-o", "new.o")
        move_into_cache(folder.path / "new.o", cached)
    shutil.copyfile(cached, folder.path / "host.o")
