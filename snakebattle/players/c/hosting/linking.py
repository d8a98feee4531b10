"""The compiler's steps from a student's source to a program in which the host calls their function."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from snakebattle import system
from snakebattle.core.errors import SnakeBattleError
from snakebattle.players.c.hosting.cache import cache_folder, fingerprint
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
from snakebattle.system.files import write_atomically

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
_HOST_FILES = [
    files("snakebattle.players.c.hosting") / name for name in ("host.c", "host_posix.h", "host_windows.h")
]
_HOST_MACROS = (f"-DPRINTED_KEPT={PRINTED_KEPT}", f"-DPRINTED_FLOOD={PRINTED_FLOOD}")
# These are clang's and gcc's flags for checking each index. host.c takes the place of their run-time library.
_BOUNDS_CHECKS = ("-fsanitize=array-bounds", "-fsanitize=bounds")
_flags_by_command: dict[tuple[str, ...], list[str]] = {}
_LINE_MARK = re.compile(r'(?m)^# \d+ "(.*)"(.*)\n')


def preprocess(folder: BuildFolder, compiler: Compiler, source: bytes) -> str:
    """Return the student's own code as the compiler sees it, with its macros and without system headers."""
    if (compiler, source) not in folder.preprocessed:
        folder.preprocessed[compiler, source] = _run_preprocessor(folder, compiler, source)
    return folder.preprocessed[compiler, source]


def _run_preprocessor(folder: BuildFolder, compiler: Compiler, source: bytes) -> str:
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
    checks = bounds_check_flags(folder, compiler)
    folder.run(compiler, *compiler.flags, *checks, "-c", WRAPPER_FILE, "-o", "bot.o")
    fetch_object(folder, compiler, _HOST_FILES, _HOST_MACROS)
    program = f"bot{PROGRAM_SUFFIX}"
    folder.run(compiler, "bot.o", "host.o", "-o", program, "-lm", *_LINKER_FLAGS[system.NAME])
    return folder.path / program


def _write_sources(folder: BuildFolder, source: bytes, wrapper: str) -> None:
    """Write the student's source and our wrapper into the folder, under their fixed names."""
    (folder.path / STUDENT_FILE).write_bytes(source)
    (folder.path / WRAPPER_FILE).write_text(wrapper)


def bounds_check_flags(folder: BuildFolder, compiler: Compiler) -> list[str]:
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


def fetch_object(
    folder: BuildFolder, compiler: Compiler, sources: Sequence[Traversable], macros: Sequence[str] = ()
) -> None:
    """Put the object file for the first of these C files of ours in the folder. The others are its headers.

    It is cached, since it takes longer to compile than a student's file.
    """
    contents = {each.name: each.read_bytes() for each in sources}
    name = sources[0].name.removesuffix(".c")
    version = compiler.command, Path(compiler.command[0]).stat().st_mtime, macros, contents
    cached = cache_folder() / f"{name}-{fingerprint(version)}.o"
    if cached.exists():
        shutil.copyfile(cached, folder.path / f"{name}.o")
        return
    for file_name, content in contents.items():
        (folder.path / file_name).write_bytes(content)
    folder.run(compiler, *C.flags, "-std=gnu11", *macros, "-c", f"{name}.c", "-o", f"{name}.o")
    # If it cannot be kept, it is only compiled again.
    with suppress(SnakeBattleError):
        write_atomically(cached, (folder.path / f"{name}.o").read_bytes())
