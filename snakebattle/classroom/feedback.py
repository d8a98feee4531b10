"""Writing a page for each student, with a replay of a typical crash."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from snakebattle.classroom.feedback_folder import REPLAY_SUFFIX, page_paths
from snakebattle.classroom.marked_games import MarkedGame
from snakebattle.classroom.marks import Mark, Score
from snakebattle.classroom.pages import crash_paragraphs, finding_paragraphs, next_step, score_paragraphs
from snakebattle.core.text import plain
from snakebattle.games.seats import OUTSIDE, Seat
from snakebattle.games.setup import Setup
from snakebattle.storage.recorder import Recorder
from snakebattle.system import command_line
from snakebattle.system.files import as_disk_error, write_atomically


def write_feedback(
    folder: Path, marks: Sequence[Mark], references: Mapping[str, Score], setup: Setup
) -> Iterator[None]:
    """Write each student's page and replay in place of any earlier ones, and yield after each student."""
    for mark, path in zip(marks, page_paths(folder, [mark.student.name for mark in marks]), strict=True):
        replay = path.with_suffix(REPLAY_SUFFIX)
        page = "\n\n".join(_paragraphs(mark, references, setup, replay)) + "\n"
        # The page comes first, because it is what shows the replay beside it to be ours.
        write_atomically(path, page.encode(errors="replace"))
        with as_disk_error(replay):
            replay.unlink(missing_ok=True)
        if mark.typical_crash:
            _save_replay(mark.typical_crash, mark.student.name, replay)
        yield


def _paragraphs(mark: Mark, references: Mapping[str, Score], setup: Setup, replay: Path) -> Iterator[str]:
    """Yield the paragraphs of one student's page."""
    student = mark.student
    yield f"{student.name}: {mark.status}"
    if student.file:
        yield f"File: {plain(student.file, 400)}"
    if student.note:
        yield f"Note: {student.note}."
    yield from score_paragraphs(mark, references, setup)
    yield from finding_paragraphs(mark)
    if student.path and (advice := next_step(mark)):
        yield advice
    if mark.typical_crash:
        yield from crash_paragraphs(mark.typical_crash, student.name)
        yield f"Watch the game: snakebattle replay {command_line.quote(replay.name)}"


def _save_replay(game: MarkedGame, name: str, path: Path) -> None:
    """Write the marked game as a replay. If that fails, no part of it is left."""
    with closing(Recorder(path, game.opening, [Seat(name, OUTSIDE)])) as recorder:
        for tick in game.ticks:
            recorder.record(tick)
    if recorder.error:
        path.unlink(missing_ok=True)
        raise recorder.error
