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
    C,
    Compiler,
    CompilerError,
    build_folder,
)
from snakebattle.players.faults import BrokenBotError

_RESOURCES = files("snakebattle.classroom.own_program")


def build_program(sources: Sequence[Path], folder: Path) -> Path | None:
    """Return the program that these files make, which is put in `folder`, or None if they do not build."""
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
        (building.path / "source").write_bytes(re.sub(rb"\bvoid(\s+main\b)", rb"int\1", source.read_bytes()))
        objects.append(f"{number}.o")
        flags = (*compiler.flags, "-fsanitize-coverage=trace-pc")
        building.run(compiler, *flags, "-c", "source", "-o", objects[-1])

    stand_ins = (_RESOURCES / "stand_ins.c").read_text()
    (building.path / "stand_ins.c").write_text(stand_ins)
    building.run(compiler, *C.flags, "-std=gnu11", "-c", "stand_ins.c")
    linking = ["-lm"]
    if system.NAME == "windows":
        linking += [
            "-static",
            *(f"-Wl,--wrap={name}" for name in re.findall(r"STAND_IN\((\w+)\)", stand_ins)),
        ]
    building.run(compiler, *objects, "stand_ins.o", "-o", program.name, *linking)
    (building.path / program.name).replace(program)
