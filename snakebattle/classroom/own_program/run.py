"""Running a student's own program a few times, and saying only what its output shows."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from snakebattle.classroom.disks import stopping_if_full
from snakebattle.classroom.own_program.build import build_program
from snakebattle.classroom.own_program.follow import Trail
from snakebattle.classroom.own_program.frames import read_frames
from snakebattle.classroom.own_program.results import NoResult, OwnGame, OwnProgram
from snakebattle.core.text import plain
from snakebattle.players.process.protocol import MEMORY_LIMIT
from snakebattle.system.processes import Process
from snakebattle.system.scratch import scratch_folder

_MAIN = re.compile(rb"\bmain\s*\(")
_FILE_NAME = re.compile(rb'"(?:\./)?([\w-]{1,100}\.\w{1,10})"')
_OVERRUN = re.compile(r"(?m)^overrun (-?\d+) (\d+) (.+)\n")
_KEYS = b"\n" * 20_000
"""Enter gets past "Press any key", and steers no snake."""
_WALL_SECONDS = 10
"""The real limits are in stand_ins.c. This one is for a program that is stuck in a call to the system."""
_MOST_BYTES_READ = 2**21
_LAB_MAX_LENGTH = 20
"""This is the lab's SNAKE_MAX_LENGTH. Many programs end there, stop growing, or overrun their arrays."""
_FOOD_THAT_IS_NO_LUCK = 3


class _Run(NamedTuple):
    """What one run of the program left."""

    output: str
    events: set[str]
    """These are the words that stand_ins.c reported."""
    overrun: str


def run_own_program(
    path: Path, other_sources: Sequence[Path] = (), *, games: int = 5, seed: int = 1
) -> OwnProgram | NoResult:
    """Build a C or C++ program from these files, run it once for each game, and return what was seen.

    Nothing that the student did raises an exception. The lack of a compiler raises `BotError`, and a full
    disk raises `DiskError`. If even one game cannot be judged, the result is the reason, and the other games
    are dropped.
    """
    sources = [path, *other_sources]
    if not any(_MAIN.search(source.read_bytes()) for source in sources):
        return NoResult.NO_MAIN
    with scratch_folder() as folder, stopping_if_full(folder):
        program = build_program(sources, folder)
        if not program:
            return NoResult.DOES_NOT_BUILD
        return _play_games(program, sources, range(seed, seed + games))


def _find_data_files(sources: Sequence[Path]) -> set[Path]:
    """Return the small files beside the sources that they name, such as a map that the program loads."""
    named = {
        source.with_name(name.decode())
        for source in sources
        for name in _FILE_NAME.findall(source.read_bytes())
    }
    return {file for file in named if file.is_file() and file.stat().st_size <= _MOST_BYTES_READ}


def _play_games(program: Path, sources: Sequence[Path], seeds: range) -> OwnProgram | NoResult:
    """Run the program once for each seed, and return all its games, or why they cannot be judged."""
    games = []
    asked_for_keys = steers_itself = False
    for seed in seeds:
        run = _run_once(program, sources, seed)
        if "concurrent" in run.events:
            return NoResult.CONCURRENT
        frames = read_frames(run.output)
        trail = Trail(frames) if frames else None
        asked_for_keys |= "asked-for-keys" in run.events
        if trail and len(trail.directions) > 2 and trail.food >= _FOOD_THAT_IS_NO_LUCK:
            steers_itself = True
        game = _judge_game(trail, run) if trail else NoResult.NO_MATRIX
        # A mean of only the games that could be read would not be the program's.
        if isinstance(game, NoResult):
            return NoResult.ASKS_FOR_KEYS if asked_for_keys and not steers_itself else game
        games.append(game)
    if asked_for_keys and not steers_itself:
        return NoResult.ASKS_FOR_KEYS
    return OwnProgram(tuple(games))


def _judge_game(trail: Trail, run: _Run) -> OwnGame | NoResult:
    """Return the game if we saw all of it, or all until the lab's limit on length, and else why not."""
    events = run.events
    # The last growth is often not printed, and an overrun may show only after the next.
    is_at_lab_limit = abs(trail.longest - _LAB_MAX_LENGTH) <= 1
    has_ended = events & {"exited", "crashed", "waiting"} or trail.is_finished
    if not trail.is_food_confirmed or (trail.is_lost and not is_at_lab_limit):
        return NoResult.CANNOT_FOLLOW
    if not has_ended and not trail.is_lost:
        return NoResult.OVER_LIMIT
    # A program that prints only its start, or only its end, may have played a game unseen.
    if not trail.moves and not trail.has_stopped:
        return NoResult.CANNOT_FOLLOW
    # Many programs do not print the move that ends the game.
    may_have_eaten_unseen = trail.may_eat_next and not trail.has_stopped
    may_have_paused = "waiting" in events and not trail.frames.ends_with_game_over
    may_eat_more = is_at_lab_limit or may_have_eaten_unseen or may_have_paused or "crashed" in events
    is_lower_bound = trail.is_lost or (may_eat_more and not trail.is_dead)
    # A game that ends on a meal may have been won.
    ended_in_defeat = "exited" in events and not (is_lower_bound or trail.ended_on_a_meal)
    return OwnGame(
        food=trail.food,
        moves=trail.moves,
        is_lower_bound=is_lower_bound,
        had_way_out=ended_in_defeat and trail.had_way_out,
        last_frame=trail.frames.rows(trail.last_living_frame),
        hangs=trail.has_stopped and events == {"over-limit"} and not trail.frames.ends_with_game_over,
        overrun=run.overrun,
    )


def _run_once(program: Path, sources: Sequence[Path], seed: int) -> _Run:
    """Run the program in a new folder with this seed, and return what it printed and reported."""
    with scratch_folder() as folder:
        for name, content in (("keys", _KEYS), ("output", b""), ("report", b"")):
            (folder / name).write_bytes(content)
        (folder / "work").mkdir()
        for file in _find_data_files(sources):
            shutil.copyfile(file, folder / "work" / file.name)
        environment = {"SNAKEBATTLE_SEED": str(seed)}
        process = Process(
            [str(program)], MEMORY_LIMIT, working_folder=folder / "work", environment=environment
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_WALL_SECONDS)
            crashed = process.poll() is not None and process.wait_for_crash_name()
        finally:
            process.kill()
        # A full disk would have cut the output short, and this raises the error that says so.
        (folder / "keys").write_bytes(_KEYS * 2)
        report = _read_start(folder / "report").replace("\r", "")
        events = set(_OVERRUN.sub("", report).split())
        if crashed:
            events.add("crashed")
        return _Run(_read_start(folder / "output"), events, _describe_overrun(report, sources))


def _describe_overrun(report: str, sources: Sequence[Path]) -> str:
    """Return words such as "index 20, at my.c line 9" if the report has an overrun, and otherwise ""."""
    if not (found := _OVERRUN.search(report)):
        return ""
    index, line, file = found.groups()
    names = {str(number): source.name for number, source in enumerate(sources)}
    return f"index {index}, at {plain(names.get(file, Path(file).name))} line {line}"


def _read_start(path: Path) -> str:
    """Return the first 2 MB of the file as text."""
    with path.open("rb") as file:
        return file.read(_MOST_BYTES_READ).decode(errors="replace")
