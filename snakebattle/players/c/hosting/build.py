"""From a student's file to a program and the way to call it, both of which are kept in the cache."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from snakebattle.bots.interface import View
from snakebattle.players.c.hosting.cache import cache_folder, fingerprint, move_into_cache
from snakebattle.players.c.hosting.compiler import PROGRAM_SUFFIX, build_folder, language_of
from snakebattle.players.c.hosting.compiling import compile_bot
from snakebattle.players.c.hosting.player import Build, CPlayer
from snakebattle.players.c.reading.conventions import (
    Behaviour,
    Convention,
    RawAnswer,
    best_fit,
    describe_call,
    possible_conventions,
)
from snakebattle.players.c.reading.shapes import SHAPE_NEEDED, cannot_call
from snakebattle.players.c.reading.sources import own_headers, with_helpers
from snakebattle.players.faults import UnsupportedBotError
from snakebattle.players.player import FaultKind
from snakebattle.players.trials import Trial

# This is longer than a game allows, since a busy machine must not decide the convention.
_TRIAL_MS = 1000
_MOST_CONVENTIONS_LISTED = 8
_decode_build = msgspec.json.Decoder(Build).decode


def build(path: Path, source: bytes) -> Build:
    """Compile this file, or find it in the cache. Raise BrokenBotError if its function cannot be called.

    Files beside it that define what the function needs are compiled in. A new build is run in small
    positions, to find the way to call it.
    """
    source, helpers = with_helpers(path, source)
    name = fingerprint((source, *own_headers(path, source).values(), language_of(path).name, path.name))
    program, record = cache_folder() / f"{name}{PROGRAM_SUFFIX}", cache_folder() / f"{name}.json"
    with suppress(OSError, msgspec.DecodeError):
        if program.exists():
            return _decode_build(record.read_bytes())._replace(program=str(program))

    with build_folder(path, cache_folder()) as folder:
        compiled = compile_bot(folder, source)
        move_into_cache(Path(compiled.program), program)
        supplied = (*compiled.supplied, *(each.name for each in helpers))
        result = _with_convention(path, compiled._replace(program=str(program), supplied=supplied))
        (folder.path / "record").write_bytes(msgspec.json.encode(result._replace(program="")))
        move_into_cache(folder.path / "record", record)
    return result


def _with_convention(path: Path, compiled: Build) -> Build:
    """Return the build with the way to call it, found by trying, or raise UnsupportedBotError.

    A function with the lab's signature is never refused. `is_confirmed` says whether it played sensibly.
    """
    shape = compiled.shape
    fit = best_fit(shape, partial(_ask, compiled, path.parent))
    # With the lab's name and all that it reads, a function that ignores its inputs does so by itself.
    ignores_inputs = (
        fit.behaviour is Behaviour.NEVER_VARIES and shape.has_lab_name and not shape.unset_globals
    )
    if fit.behaviour <= Behaviour.STEERS or shape.has_lab_signature or ignores_inputs:
        return compiled._replace(convention=fit.convention, is_confirmed=fit.behaviour is Behaviour.PLAYS)
    reason = cannot_call(str(path), shape.function, f"we found no way to call {shape.function}")
    if shape.unset_globals:
        reason += f" It reads {', '.join(shape.unset_globals)}, which the game does not fill."
    conventions = possible_conventions(shape)[:_MOST_CONVENTIONS_LISTED]
    tried = dict.fromkeys("; ".join(describe_call(shape, each)) or "with no input" for each in conventions)
    raise UnsupportedBotError(reason, "\n  ".join([f"{SHAPE_NEEDED}\nThese ways were tried:", *tried]))


def _ask(compiled: Build, working_folder: Path, convention: Convention, trial: Trial) -> RawAnswer:
    """Call the function in one trial under this convention, and return its answer, or raise TimeoutError."""
    # Each position gets a new process, since they are from different games.
    player = CPlayer("", compiled._replace(convention=convention), "trial", _TRIAL_MS, 0, working_folder)
    with closing(player):
        player.ask(View(trial.state))
        reply = player.answer()
        if reply.fault_kind == FaultKind.LATE:
            raise TimeoutError
        return player.returned_number() if reply.fault else reply.decision.move
