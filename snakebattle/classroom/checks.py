"""Trying a bot on small positions, and saying in plain words what it gets wrong."""

import math
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from snakebattle.bots.interface import View
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Cause, State
from snakebattle.core.step import step
from snakebattle.core.text import counted
from snakebattle.players.c.hosting.player import Build, CPlayer, draw_map
from snakebattle.players.c.reading.conventions import describe_call, describe_letters, possible_conventions
from snakebattle.players.c.reading.inputs import Role
from snakebattle.players.player import FaultKind, Reply
from snakebattle.players.roster import check_bot, open_player
from snakebattle.players.trials import LAB_BOARD, Situation, Trial, all_trials

_MOST_TIMEOUTS = 3
# Twice round the whole floor.
_TICKS_TO_EAT = 200
TOO_SLOW = "Too slow"
_FAULT_TITLES = {FaultKind.LATE: TOO_SLOW, FaultKind.NONSENSE: "Returns a bad letter"}
_CRASHES = {
    Cause.WALL: "Walks into walls",
    Cause.SELF: "Walks into its own body",
    Cause.SNAKE: "Walks into the other snake",
}
INNER_WALLS = "Walks into walls inside the board"


class Finding(NamedTuple):
    heading: str
    detail: str = "."
    """The rest of the sentence, and any after it."""
    example: State | None = None

    def __str__(self) -> str:
        rows = []
        if self.example:
            cells, width = draw_map(View(self.example)).decode(), self.example.board.width
            rows = [f"    {cells[start : start + width]}" for start in range(0, len(cells), width)]
        return "\n".join([self.heading + self.detail, *rows])


class Diagnosis(NamedTuple):
    findings: list[Finding]
    tried: int
    slowest: float
    """Seconds."""
    reading: str
    """How a C file is fed."""


def diagnose(bot: str, timeout_ms: int, *, alone: bool = False, seconds: float = math.inf) -> Diagnosis:
    """`alone` leaves out the positions with a rival. It stops once the bot has thought for `seconds`."""
    check_bot(bot, LAB_BOARD)
    with closing(open_player(bot, LAB_BOARD, seed="check")) as player:
        build = player.build if isinstance(player, CPlayer) else None
    # The lab's arrays have no place for a rival.
    alone = alone or bool(build and build.shape.inputs(Role.BODY))
    replies: dict[Trial, Reply] = {}
    for trial in (each for each in all_trials() if not (alone and each.situation is Situation.RIVAL_AHEAD)):
        # A new player each time, since the positions are from different games.
        with closing(open_player(bot, trial.state.board, seed="check", timeout_ms=timeout_ms)) as player:
            player.ask(View(trial.state))
            replies[trial] = player.answer()
        seconds -= replies[trial].seconds
        if (
            seconds < 0
            or sum(reply.fault_kind == FaultKind.LATE for reply in replies.values()) >= _MOST_TIMEOUTS
        ):
            break
    moves = {trial: reply.decision.move for trial, reply in replies.items() if not reply.fault}
    findings = [
        *_faults(replies),
        *(_one_way(moves) or [*_mix_ups(moves), *_refusals(moves), *_crashes(moves)]),
    ]
    if not findings and seconds > 0:
        findings += _hunger(bot, timeout_ms, seconds)
    if findings and build:
        findings += _likely_causes(build)
    slowest = max(reply.seconds for reply in replies.values())
    return Diagnosis(findings, len(replies), slowest, _reading(build) if build else "")


def _reading(build: Build) -> str:
    phrases = describe_call(build.shape, build.convention)
    if build.supplied:
        phrases.append(f"is given {', '.join(build.supplied)}")
    if build.shape.unset_globals:
        phrases.append(f"nothing sets {', '.join(build.shape.unset_globals)}")
    if not build.is_confirmed and build.shape.x_is_column:
        phrases.append("x is the column, as in the rest of its program")
    if not build.is_confirmed and (others := len(possible_conventions(build.shape)) - 1):
        phrases.append(
            f"it plays no better under {counted(others, 'other reading')}, such as {_another(build)}"
        )
    return "; ".join(phrases)


def _another(build: Build) -> str:
    other = next(
        each for each in possible_conventions(build.shape) if each != build.convention._replace(numbers=())
    )
    chosen = describe_call(build.shape, build.convention)
    return repr("; ".join(each for each in describe_call(build.shape, other) if each not in chosen))


def _faults(replies: dict[Trial, Reply]) -> Iterator[Finding]:
    kinds: dict[str, list[Trial]] = {}
    for trial, reply in replies.items():
        if reply.fault_kind:
            kinds.setdefault(_FAULT_TITLES.get(reply.fault_kind, "Fails"), []).append(trial)
    for heading, failed in kinds.items():
        when = " when it is trapped" if all(trial.situation is Situation.TRAPPED for trial in failed) else ""
        detail = f", in {len(failed)} of {len(replies)} positions. Here it {replies[failed[0]].fault}."
        yield Finding(heading + when, detail, failed[0].state)


def _one_way(moves: dict[Trial, Direction]) -> list[Finding]:
    """This explains all its crashes, so they go unsaid."""
    free = {trial: move for trial, move in moves.items() if trial.situation is not Situation.TRAPPED}
    if len(set(free.values())) == 1 and len(free) > len(moves) / 2:
        for trial, move in free.items():
            if trial.situation is Situation.OPEN and move == trial.towards_food.opposite:
                return [Finding(f"Always goes {move.word}", ", wherever the food is.", trial.state)]
    return []


def _mix_ups(moves: dict[Trial, Direction]) -> Iterator[Finding]:
    in_open = "".join(move for trial, move in moves.items() if trial.situation is Situation.OPEN)
    decoyed = sum(
        move != trial.towards_food
        for trial, move in moves.items()
        if trial.situation is Situation.TRANSPOSED_WALL
    )
    blind = any(trial.avoidable_crash(move) for trial, move in moves.items())
    # With the food left, right, up and down, a sound bot answers "adws".
    if in_open == "wsad":
        yield Finding(
            "Seems to swap x and y", ": it goes up for food on its left. x is the column, and y the row."
        )
    elif in_open == "adws" and decoyed >= 3 and blind:
        yield Finding("Seems to swap x and y", ": it sees walls where map[x][y] has them. Read map[y][x].")
    elif in_open == "adsw":
        yield Finding("Seems to swap up and down", ": y grows downwards, so w is y - 1.")
    elif in_open == "daws":
        yield Finding("Seems to swap left and right", ": a is x - 1, and d is x + 1.")


def _chose(heading: str, shown: list[Trial], moves: dict[Trial, Direction]) -> Finding:
    move = moves[shown[0]]
    detail = f", in {len(shown)} of {len(moves)} positions. Here it chose {move} ({move.word})."
    return Finding(heading, detail, shown[0].state)


def _refusals(moves: dict[Trial, Direction]) -> Iterator[Finding]:
    """A bot that follows a route of its own may pass food by, but not one that has gone straight for it."""
    detours = [trial for trial, move in moves.items() if move != trial.towards_food]
    refused = [trial for trial in detours if trial.situation is Situation.FOOD_BESIDE]
    if refused and not any(trial.situation is Situation.OPEN for trial in detours):
        yield _chose("Will not step onto food", refused, moves)


def _crashes(moves: dict[Trial, Direction]) -> Iterator[Finding]:
    for cause, heading in _CRASHES.items():
        if crashed := [trial for trial, move in moves.items() if trial.avoidable_crash(move) == cause]:
            at_rim = [
                trial.avoidable_crash(move)
                for trial, move in moves.items()
                if trial.situation in (Situation.ALONG_OUTER_WALL, Situation.CORNER)
            ]
            knows_rim = bool(at_rim) and not any(at_rim)
            yield _chose(INNER_WALLS if cause == Cause.WALL and knows_rim else heading, crashed, moves)


def _hunger(bot: str, timeout_ms: int, seconds: float) -> Iterator[Finding]:
    """It may get every small position right, and still never come to the food."""
    for trial in (each for each in all_trials() if each.situation is Situation.OPEN):
        state = trial.state
        with closing(open_player(bot, LAB_BOARD, seed="check", timeout_ms=timeout_ms)) as player:
            while state.tick < _TICKS_TO_EAT and not (state.outcome or state.snakes[0].score):
                player.ask(View(state))
                reply = player.answer()
                state, _ = step(state, [reply.decision.move])
                if (seconds := seconds - reply.seconds) < 0:
                    return
        if not state.snakes[0].score:
            yield Finding("Does not reach the food", f", given {_TICKS_TO_EAT} moves from here.", trial.state)
            return


def _likely_causes(build: Build) -> Iterator[Finding]:
    if names := ", ".join(build.shape.unset_globals):
        yield Finding(
            "main is not called", f", so nothing sets {names}. Give a value where each is declared."
        )
    if strange := [each for each in build.shape.cell_letters if each not in build.convention.letters]:
        yield Finding(
            f"Looks for {', '.join(map(repr, strange))} in the map",
            f", which holds only {describe_letters(build.convention.letters)}.",
        )
