"""Trying a bot on small positions, and saying what it is seen to get wrong in them."""

import math
from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from snakebattle.bots.interface import View
from snakebattle.classroom.evidence import WrongMoves, rows_of
from snakebattle.classroom.findings import Finding, FindingKind
from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.step import step
from snakebattle.core.text import counted
from snakebattle.players.player import FaultKind
from snakebattle.players.roster import open_player
from snakebattle.players.trials import LAB_BOARD, LAB_FLOOR_CELLS, Trial, TrialKind, all_trials

_MOST_TIMEOUTS = 3
_MOVES_TO_REACH_FOOD = 2 * LAB_FLOOR_CELLS
_KIND_BY_FAULT = {FaultKind.LATE: FindingKind.TOO_SLOW, FaultKind.NONSENSE: FindingKind.NO_MOVE}

_Moves = Mapping[Trial, Direction]


class PositionResults(NamedTuple):
    """A bot's findings from the small positions, how many it was tried on, and its slowest move's time."""

    findings: list[Finding]
    positions_tried: int
    slowest_seconds: float


def check_positions(
    bot: str, timeout_ms: int, *, with_rival: bool = True, seconds: float = math.inf
) -> PositionResults:
    """Ask the bot for a move in each small position, and return what it gets wrong.

    It stops early after three timeouts, or once the bot has thought for `seconds` in all. If no pattern
    explains its moves, it also plays on from a few positions to see whether it ever eats. A pattern such as
    always giving one move is returned in place of the crashes that it causes.
    """
    wrong_moves = WrongMoves()
    moves: dict[Trial, Direction] = {}
    times: list[float] = []
    timeouts = 0
    trials = [each for each in all_trials() if with_rival or each.kind is not TrialKind.RIVAL_AHEAD]
    for number, trial in enumerate(trials):
        # Each position gets a new player, since they are from different games.
        with closing(open_player(bot, trial.state.board, seed="check", timeout_ms=timeout_ms)) as player:
            player.ask(View(trial.state))
            reply = player.answer()
            wrong_moves.add_overrun(number, trial.state, player)
        times.append(reply.seconds)
        if reply.fault_kind:
            wrong_moves.add(
                _KIND_BY_FAULT.get(reply.fault_kind, FindingKind.FAILS), number, trial.state, reply.fault
            )
        elif trial.kind is not TrialKind.TRAPPED:
            moves[trial] = reply.decision.move
            if cause := trial.avoidable_crash(reply.decision.move):
                wrong_moves.add_crash(number, trial.state, reply.decision.move, cause)
        if reply.fault_kind is FaultKind.LATE:
            timeouts += 1
        if sum(times) > seconds or timeouts == _MOST_TIMEOUTS:
            break

    findings = wrong_moves.findings(counted(len(times), "position"))
    if pattern := _always_the_same(moves) or _other_letters(moves):
        # This accounts for every crash, so the crashes go unsaid.
        crashes = (
            FindingKind.HITS_WALL,
            FindingKind.HITS_INNER_WALL,
            FindingKind.HITS_BODY,
            FindingKind.HITS_RIVAL,
        )
        findings = [*(each for each in findings if each.kind not in crashes), pattern]
    elif refusal := _refuses_food(moves):
        findings.append(refusal)
    elif not timeouts and (miss := _misses_food(bot, timeout_ms, seconds - sum(times))):
        findings.append(miss)
    return PositionResults(findings, len(times), max(times))


def _in_the_open(moves: _Moves) -> dict[Trial, Direction]:
    """Return the moves from the trials in which far food lies straight ahead."""
    return {trial: move for trial, move in moves.items() if trial.kind is TrialKind.OPEN}


def _always_the_same(moves: _Moves) -> Finding | None:
    """Return a finding if it gives one move wherever the food is."""
    if len(set(moves.values())) == 1 and len(_in_the_open(moves)) == len(DIRECTIONS):
        for trial, move in _in_the_open(moves).items():
            if move == trial.towards_food.opposite:
                detail = " in the small positions, even in this one."
                return Finding(FindingKind.ALWAYS_SAME_MOVE, detail, rows_of(trial.state), move.word)
    return None


def _other_letters(moves: _Moves) -> Finding | None:
    """Return a finding if every answer would be sound, were the letters to mean other moves."""
    in_the_open = _in_the_open(moves)
    meanings = {letter: trial.towards_food for trial, letter in in_the_open.items()}
    wrong = [trial for trial, letter in in_the_open.items() if letter != trial.towards_food]
    if len(meanings) < len(DIRECTIONS) or not wrong:
        return None
    for trial, letter in moves.items():
        if trial.avoidable_crash(meanings[letter]) and trial.kind is not TrialKind.RIVAL_AHEAD:
            return None
    used = ", ".join(f"{moves[trial]} for {trial.towards_food.word}" for trial in wrong)
    first = moves[wrong[0]]
    detail = f": it plays as if they were {used}. Here it chose {first}, which in the lab is {first.word}."
    return Finding(FindingKind.OTHER_LETTERS, detail, rows_of(wrong[0].state))


def _refuses_food(moves: _Moves) -> Finding | None:
    """Return a finding if it heads straight for far food, and turns away from food beside it."""
    detours = [trial for trial, move in moves.items() if move != trial.towards_food]
    refused = [trial for trial in detours if trial.kind is TrialKind.FOOD_BESIDE]
    # A bot that follows a route of its own may pass food by.
    if not refused or any(trial.kind is TrialKind.OPEN for trial in detours):
        return None
    move = moves[refused[0]]
    detail = f", in {len(refused)} of the 4 positions with food ahead. Here it chose {move} ({move.word})."
    qualifier = "from some sides" if len(refused) < len(DIRECTIONS) else ""
    return Finding(FindingKind.REFUSES_FOOD, detail, rows_of(refused[0].state), qualifier)


def _misses_food(bot: str, timeout_ms: int, seconds: float) -> Finding | None:
    """Let it play on from each open position, and return a finding if it wanders without ever eating.

    The result is None if the bot has a fault, or thinks for more than `seconds` in all.
    """
    starts = [each.state for each in all_trials() if each.kind is TrialKind.OPEN]
    missed = []
    for start in starts:
        state = start
        with closing(open_player(bot, LAB_BOARD, seed="check", timeout_ms=timeout_ms)) as player:
            while state.tick < _MOVES_TO_REACH_FOOD and not (state.outcome or state.snakes[0].score):
                if seconds < 0:
                    return None
                player.ask(View(state))
                reply = player.answer()
                if reply.fault:
                    return None
                seconds -= reply.seconds
                state, _ = step(state, [reply.decision.move])
        if not (state.snakes[0].score or state.snakes[0].crash):
            missed.append((start, state.tick))
    if not missed:
        return None
    start, moves = missed[0]
    detail = f". From here it made {moves} moves without eating."
    qualifier = "from some positions" if len(missed) < len(starts) else ""
    return Finding(FindingKind.MISSES_FOOD, detail, rows_of(start), qualifier)
