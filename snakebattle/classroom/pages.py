"""A mark in words for the student: the paragraphs of a feedback page, and of `bots check`."""

from collections.abc import Iterator, Mapping

from snakebattle.classroom.evidence import rows_of
from snakebattle.classroom.findings import FindingKind
from snakebattle.classroom.marked_games import MarkedGame
from snakebattle.classroom.marks import Mark, Score, Status
from snakebattle.core.state import Cause, State
from snakebattle.core.text import counted
from snakebattle.games.setup import Setup
from snakebattle.review.mistake import LOOK_BACK, find_mistake


def finding_paragraphs(mark: Mark) -> Iterator[str]:
    """Yield how the file was called or why it could not be, and then each finding with its position."""
    if mark.reading:
        yield f"How the game calls it: {mark.reading}."
    if mark.refusal:
        yield str(mark.refusal)
    for finding in mark.findings:
        yield mark.student.with_known_paths(str(finding))


def score_paragraphs(mark: Mark, references: Mapping[str, Score], setup: Setup) -> Iterator[str]:
    """Yield the function's score beside the built-in bots', and what the student's own program eats."""
    if score := mark.score:
        spread = f" (95% interval: {score.interval_text})" if score.interval else ""
        games = f"{counted(score.games, 'game')} on {setup.board.name} from seed {setup.seed}"
        lines = [f"Score: {score.mean:.1f} points a game{spread}, in {games}."]
        for name, theirs in references.items():
            which = "the same games" if theirs.games == score.games else f"the first {theirs.games}"
            lines.append(f"The built-in {name} scores {theirs.mean:.1f} in {which}.")
        yield "\n".join(lines)
    if program := mark.own_program:
        food = f"at least {program.food:.1f}" if program.is_lower_bound else f"{program.food:.1f}"
        runs = counted(len(program.games), "run")
        yield f"Its own program eats {food} a game, in {runs} on its own board and by its own rules."


def check_summary(mark: Mark) -> str:
    """Return the last line of `bots check`: the name, the verdict and, if timed, the slowest move."""
    if mark.status is Status.UNSUPPORTED:
        summary = "could not be judged"
    elif mark.status is not Status.PLAYS:
        summary = "needs work"
    elif any(each.kind is FindingKind.MARKED_BY_PROGRAM for each in mark.findings):
        summary = "plays well as a whole program"
    else:
        summary = (
            f"played all {mark.positions_tried} positions soundly"
            if mark.positions_tried
            else "plays soundly"
        )
    slowest = f" Its slowest move took {1000 * mark.slowest_seconds:.1f} ms." if mark.positions_tried else ""
    return f"{mark.student.name} {summary}.{slowest}"


def next_step(mark: Mark) -> str:
    """Return the advice of the most urgent finding that has any.

    Without one, it is "" for a refused file, and otherwise the advice to watch the bot against planner.
    """
    for finding in mark.findings:
        if finding.next_step:
            about = f' "{finding.heading}" comes first.' if len(mark.mistakes) > 1 else ""
            return mark.student.with_known_paths(f"Next:{about} {finding.next_step}")
    if mark.refusal:
        return ""
    return "Next: watch it against planner, and see where it loses."


def crash_paragraphs(game: MarkedGame, name: str) -> Iterator[str]:
    """Yield the last move of this game that had a better choice, if one is found, and then the crash."""
    states = [game.opening, *(tick.state for tick in game.ticks)]
    last = states[-1]
    crash = last.snakes[0].crash
    if not crash:
        return
    obstacle = "its own body" if crash.cause is Cause.SELF else "a wall"
    points = counted(last.snakes[0].score, "point")
    yield _with_position(
        f"A typical crash: with seed {last.seed} and {points}, it runs into {obstacle} from here.", last
    )
    if mistake := find_mistake(states[-LOOK_BACK:], crash, [name]):
        before = next(each for each in states if each.tick == mistake.tick)
        choice = f"it chose {mistake.played.word}, and {mistake.safe.word} had a way out"
        if (moves := last.tick - mistake.tick - 1) == 0:
            yield f"There {choice}."
        else:
            yield _with_position(
                f"The move into the trap came {counted(moves, 'move')} earlier. Here {choice}.", before
            )


def _with_position(sentence: str, state: State) -> str:
    """Return the sentence with the position's matrix indented below it."""
    return "\n".join([sentence, *(f"    {row}" for row in rows_of(state))])
