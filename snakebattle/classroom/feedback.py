"""A page for each student, with a replay of a typical crash."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from snakebattle.classroom.feedback_folder import REPLAY_SUFFIX, page_paths
from snakebattle.classroom.grading import Mark, Score
from snakebattle.classroom.marked_games import MarkedGame
from snakebattle.core.text import counted, plain
from snakebattle.games.matrix import matrix
from snakebattle.games.seats import OUTSIDE, Seat
from snakebattle.games.setup import Setup
from snakebattle.storage.recorder import Recorder
from snakebattle.system import shell
from snakebattle.system.files import naming_the_cause, write_atomically


def write_feedback(
    folder: Path, marks: Sequence[Mark], references: Mapping[str, Score], setup: Setup
) -> Iterator[None]:
    """Yields after each student. The pages of an earlier run are replaced."""
    for mark, path in zip(marks, page_paths(folder, [mark.student.name for mark in marks]), strict=True):
        replay = path.with_suffix(REPLAY_SUFFIX)
        page = "\n\n".join([*_verdict(mark, references, setup), *_crash(mark, replay)]) + "\n"
        # The page comes first, because it is what shows the replay beside it to be ours.
        write_atomically(path, page.encode(errors="replace"))
        with naming_the_cause(replay):
            replay.unlink(missing_ok=True)
        if mark.typical_crash:
            _save_replay(mark.typical_crash, mark.student.name, replay)
        yield


def interval(score: Score) -> str:
    return "{:.1f} to {:.1f}".format(*score.interval) if score.interval else ""


def _verdict(mark: Mark, references: Mapping[str, Score], setup: Setup) -> Iterator[str]:
    student = mark.student
    yield f"{student.name}: {mark.status}"
    if student.file:
        yield f"File: {plain(student.file, 400)}"
    if student.note:
        yield f"Note: {student.note}."
    if mark.reading:
        yield f"Reading: {mark.reading}."
    if score := mark.score:
        spread = f" (95% interval: {interval(score)})" if score.interval else ""
        others = " and ".join(f"{name} {each.mean:.1f}" for name, each in references.items())
        yield (
            f"Score: {score.mean:.1f} points a game{spread}, in {counted(score.games, 'game')} "
            f"on {setup.board.name} from seed {setup.seed}.\nThe built-in bots score: {others}."
        )
    if mark.refusal:
        yield mark.refusal
    yield from map(str, mark.findings)


def _crash(mark: Mark, replay: Path) -> Iterator[str]:
    game = mark.typical_crash
    if not game:
        return
    last = game.ticks[-1].state
    if crash := last.snakes[0].crash:
        what = "its own body" if crash.cause == "self" else "a wall"
        score = counted(last.snakes[0].score, "point")
        yield f"A typical crash: with seed {last.seed} and {score}, it runs into {what} from here."
        yield "\n".join(f"    {row}" for row in matrix(last).splitlines())
    yield f"Watch the game: snakebattle replay {shell.quote(replay.name)}"


def _save_replay(game: MarkedGame, name: str, path: Path) -> None:
    """Write the marked game as a replay. If that fails, no part of it is left."""
    with closing(Recorder(path, game.opening, [Seat(name, OUTSIDE)])) as recorder:
        for tick in game.ticks:
            recorder.record(tick)
    if recorder.error:
        path.unlink(missing_ok=True)
        raise recorder.error
