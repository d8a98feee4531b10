"""From a student's file to a program and its reading, both kept in the cache."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from snakebattle.bots.interface import View
from snakebattle.core.errors import BotError
from snakebattle.core.geometry import Direction
from snakebattle.players.c.hosting import compiler
from snakebattle.players.c.hosting.player import Build, CPlayer
from snakebattle.players.c.hosting.wrapper import (
    missing_globals,
    with_room_to_grow,
    write_calls,
    write_prelude,
)
from snakebattle.players.c.reading.conventions import Reading, Sense, best_fit, describe, readings
from snakebattle.players.c.reading.outline import outline
from snakebattle.players.c.reading.shapes import NEEDED, Shape, find_function, find_shape
from snakebattle.players.c.reading.sources import own_headers, with_helpers
from snakebattle.players.player import FaultKind
from snakebattle.players.trials import Trial
from snakebattle.players.verdicts import ShapeError
from snakebattle.system.folders import folder

# Longer than a game allows, since a busy machine must not decide the reading.
_TRIAL_MS = 1000
_Record = tuple[Shape, Reading, tuple[str, ...], bool]
_decode_record = msgspec.json.Decoder(_Record).decode


def build(path: Path, source: bytes) -> Build:
    source, helpers = with_helpers(path, source)
    name = compiler.fingerprint((source, *own_headers(path, source).values(), compiler.language_of(path)))
    cache = folder("cache").absolute() / "c"
    program, record = cache / f"{name}{compiler.PROGRAM_SUFFIX}", cache / f"{name}.json"
    with suppress(OSError, msgspec.DecodeError):
        if program.exists():
            return Build(program, *_decode_record(record.read_bytes()))

    def make(workshop: compiler.Workshop) -> Build:
        shape, supplied = _compile(workshop, path, source, program)
        made = Build(program, shape, Reading(), (*supplied, *(each.name for each in helpers)))
        made = _with_reading(path, made)
        (workshop.folder / "record").write_bytes(msgspec.json.encode(made[1:]))
        compiler.keep(workshop.folder / "record", record)
        return made

    try:
        return compiler.with_any_compiler(path, cache, make)
    except OSError as error:
        raise BotError(
            f"Cannot compile into {cache}: {error.strerror}. "
            "Set SNAKEBATTLE_HOME to a folder that can be written to."
        ) from None


def _compile(
    workshop: compiler.Workshop, path: Path, source: bytes, program: Path
) -> tuple[Shape, list[str]]:
    """Gives the file's shape, and the names of the globals that it was supplied with."""
    text = workshop.preprocess(source)
    missing = missing_globals(outline(text))
    declarations = "\n".join([*missing.values(), ""])
    code = outline(declarations + text)
    prelude = write_prelude(outline(text), missing)
    try:
        shape = find_shape(str(path), code)
    except ShapeError:
        # A lost brace hides a function, and the compiler says where.
        if "main" in code.functions or not find_function(code):
            workshop.check_syntax(prelude)
        raise
    if (roomier := with_room_to_grow(source, code, shape)) != source:
        shape = find_shape(str(path), outline(declarations + workshop.preprocess(roomier)))
    compiler.keep(workshop.compile(prelude + write_calls(shape, workshop.language.scope)), program)
    return shape, list(missing)


def _with_reading(path: Path, made: Build) -> Build:
    shape = made.shape
    fit = best_fit(shape, partial(_ask, made, path.parent))
    # What these do is their own doing, and the check will name the mistake.
    does_the_same_anyway = fit.sense is Sense.IS_FIXED and shape.has_lab_name and not shape.left_to_main
    if fit.sense <= Sense.STEERS or shape.has_lab_signature or does_the_same_anyway:
        return made._replace(reading=fit.reading, fits=fit.sense is Sense.PLAYS)
    described = dict.fromkeys("; ".join(describe(shape, each)) for each in readings(shape)[:8])
    tried = "".join(f"\n  {each}" for each in described)
    unset = f" main is not called, so nothing sets {', '.join(shape.left_to_main)}." * bool(
        shape.left_to_main
    )
    raise ShapeError(
        f"{path} has a mistake, or a shape that is not supported: however it is read, its {shape.function} "
        f"neither heads for the food nor keeps from crashing.{unset} {NEEDED}\n"
        f"These readings were tried:{tried}"
    )


def _ask(made: Build, working_folder: Path, reading: Reading, trial: Trial) -> Direction | int | None:
    # A new process each time, since the positions are from different games.
    with closing(
        CPlayer("", made._replace(reading=reading), "trial", _TRIAL_MS, 0, working_folder)
    ) as player:
        player.ask(View(trial.state))
        reply = player.answer()
        if reply.fault_kind == FaultKind.LATE:
            raise TimeoutError
        return player.number() if reply.fault else reply.decision.move
