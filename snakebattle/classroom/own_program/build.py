"""Compiling a student's whole program, with our stand-ins for the clock, the keyboard and random numbers."""

import re
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path

from snakebattle import system
from snakebattle.players.c.hosting.compiler import (
    PROGRAM_SUFFIX,
    BuildFolder,
    Compiler,
    CompilerError,
    build_folder,
)
from snakebattle.players.c.hosting.linking import bounds_check_flags, fetch_object
from snakebattle.players.faults import BrokenBotError

_RESOURCES = files("snakebattle.classroom.own_program")


def build_program(sources: Sequence[Path], folder: Path) -> Path | None:
    """Return the program that these files make, which is put in `folder`, or None if they do not build.

    The program knows each source by its place in `sources`, as the file "0", "1" and so on.
    """
    program = folder / f"program{PROGRAM_SUFFIX}"
    with build_folder(sources[0], folder) as building:
        for header in building.path.iterdir():
            if header.name.lower() == "windows.h":
                header.write_bytes(header.read_bytes() + (_RESOURCES / "windows_extras.h").read_bytes())
        try:
            building.with_any_compiler(partial(_compile, building, sources, program))
        except (CompilerError, BrokenBotError):
            return None
    return program


def _compile(building: BuildFolder, sources: Sequence[Path], program: Path, compiler: Compiler) -> None:
    """Compile the sources with our stand-ins into the file `program`, or raise CompilerError."""
    objects = []
    for number, source in enumerate(sources):
        # Microsoft's compiler lets main return nothing, even in C++.
        code = re.sub(rb"\bvoid(\s+main\b)", rb"int\1", source.read_bytes())
        (building.path / str(number)).write_bytes(code)
        objects.append(f"{number}.o")
        flags = (*compiler.flags, *bounds_check_flags(building, compiler), "-fsanitize-coverage=trace-pc")
        building.run(compiler, *flags, "-c", str(number), "-o", objects[-1])

    stand_ins = _RESOURCES / "stand_ins.c"
    fetch_object(building, compiler, [stand_ins])
    linking = ["-lm"]
    if system.NAME == "windows":
        linking += [
            "-static",
            *(f"-Wl,--wrap={name}" for name in re.findall(r"STAND_IN\((\w+)\)", stand_ins.read_text())),
        ]
    building.run(compiler, *objects, "stand_ins.o", "-o", program.name, *linking)
    (building.path / program.name).replace(program)
