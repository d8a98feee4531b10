"""Compiling a student's whole program, with our stand-ins for the clock, the keyboard and random numbers."""

import re
import shutil
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from snakebattle import system
from snakebattle.players.c.hosting.compiler import PROGRAM_SUFFIX, Workshop, language_of, with_any_compiler
from snakebattle.players.verdicts import BrokenBotError

_RESOURCES = files("snakebattle.classroom.own_program")


def build_program(sources: Sequence[Path], folder: Path) -> Path | None:
    """Return the program that these files make, which is put in `folder`, or None if they do not build."""
    program = folder / f"program{PROGRAM_SUFFIX}"
    try:
        with_any_compiler(sources[0], folder, lambda workshop: _compile(workshop, sources, program))
    except BrokenBotError:
        return None
    return program


def _compile(workshop: Workshop, sources: Sequence[Path], program: Path) -> None:
    stand_ins = (_RESOURCES / "stand_ins.c").read_text()
    (workshop.folder / "stand_ins.c").write_text(stand_ins)
    workshop._run(*language_of(Path("stand_ins.c")).flags, "-c", "stand_ins.c")

    for header in workshop.folder.iterdir():
        if header.name.lower() == "windows.h":
            header.write_bytes(header.read_bytes() + (_RESOURCES / "windows_extras.h").read_bytes())
    objects = []
    for number, source in enumerate(sources):
        shutil.copyfile(source, workshop.folder / "source")
        objects.append(f"{number}.o")
        flags = (*language_of(source).flags, "-fsanitize-coverage=trace-pc")
        workshop._run(*flags, "-c", "source", "-o", objects[-1])

    linking = ["-lm"]
    if system.NAME == "windows":
        linking += [
            "-static",
            *(f"-Wl,--wrap={name}" for name in re.findall(r"STAND_IN\((\w+)\)", stand_ins)),
        ]
    workshop._run(*objects, "stand_ins.o", "-o", program.name, *linking)
    (workshop.folder / program.name).replace(program)
