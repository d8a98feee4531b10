"""A page for each student, with a replay of a typical crash."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from snakebattle.classroom.feedback_folder import REPLAY_SUFFIX, page_paths
from snakebattle.classroom.grading import Mark, Score, game_of
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.game import Game
from snakebattle.games.matrix import matrix
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup
from snakebattle.storage.recorder import Recorder
from snakebattle.system import shell
from snakebattle.system.files import write_atomically


def write_feedback(
    folder: Path, marks: Sequence[Mark], references: Mapping[str, Score], setup: Setup
) -> Iterator[None]:
    """Yields after each student. The pages of an earlier run are replaced."""
    for mark, path in zip(marks, page_paths(folder, [mark.student.name for mark in marks]), strict=True):
        try:
            parts = [
                *_verdict(mark, references, setup),
                *_crash(mark, setup, path.with_suffix(REPLAY_SUFFIX)),
            ]
            page = "\n\n".join(parts) + "\n"
            write_atomically(path, page.encode(errors="replace"))
        except OSError as error:
            raise SnakeBattleError(f"Cannot write into {folder}: {error.strerror}.") from None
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


def _crash(mark: Mark, setup: Setup, replay: Path) -> Iterator[str]:
    replay.unlink(missing_ok=True)
    if not mark.typical_crash:
        return
    setup = replace(game_of(mark.student, setup), seed=mark.typical_crash.seed)
    last = _record(setup, replay, mark.typical_crash.ticks)
    # A bot that reads the clock may not crash again.
    if crash := last.snakes[0].crash:
        what = "its own body" if crash.cause == "self" else "a wall"
        score = counted(last.snakes[0].score, "point")
        yield f"A typical crash: with seed {setup.seed} and {score}, it runs into {what} from here."
        yield "\n".join(f"    {row}" for row in matrix(last).splitlines())
    yield f"Watch the game: snakebattle replay {shell.quote(replay.name)}"


def _record(setup: Setup, replay: Path, ticks: int) -> State:
    seats = seats_of(setup.entrants)
    with Game(setup) as game, closing(Recorder(replay, game.state, seats)) as recorder:
        for _, turn in zip(range(ticks), game.play(), strict=False):
            recorder.record(turn)
        if recorder.error:
            raise recorder.error
        return game.state
