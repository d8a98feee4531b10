"""Counting the wrong moves that a bot is seen to make, in small positions or in whole games."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from snakebattle.bots import where_go_next
from snakebattle.bots.interface import View
from snakebattle.classroom.findings import Finding, FindingKind, remark
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Cause, Crash, End, State
from snakebattle.core.text import counted
from snakebattle.games.game import Fault, Game, PlayedTick
from snakebattle.games.matrix import matrix
from snakebattle.players.c.hosting.player import CPlayer
from snakebattle.players.player import Player

# In fewer moves, a bot of another kind might match the lab's algorithm by chance.
_MOVES_TO_KNOW_ALGORITHM = 50


def rows_of(state: State) -> tuple[str, ...]:
    """Return the position as the rows of the lab's matrix."""
    return tuple(matrix(state).splitlines())


def is_enclosed(state: State) -> bool:
    """Say whether no cell beside the first snake's head is free."""
    view = View(state)
    return not any(view.is_free(cell) for cell in view.board.around(view.head))


class _Sighting(NamedTuple):
    """A position, and words such as "chose a (left)" for the wrong thing that was done in it."""

    state: State
    what_it_did: str


class WrongMoves:
    """For each kind of mistake, this keeps one sighting from each position or game that shows it."""

    def __init__(self) -> None:
        self._sightings: dict[FindingKind, dict[int, _Sighting]] = defaultdict(dict)

    def add(self, kind: FindingKind, case: int, state: State, what_it_did: str) -> None:
        """Record a mistake that was made from `state`, in the position or game with the number `case`.

        Only the first of each kind in a case is kept.
        """
        self._sightings[kind].setdefault(case, _Sighting(state, what_it_did))

    def add_overrun(self, case: int, state: State, player: Player) -> None:
        """Record it if the player's last move went outside an array."""
        if isinstance(player, CPlayer) and (overrun := player.overrun()):
            self.add(FindingKind.OVERRUN, case, state, f"used {overrun}")

    def add_crash(self, case: int, state: State, move: Direction, cause: Cause) -> None:
        """Record an avoidable crash into a wall, its own body or a rival's. Any other cause is ignored."""
        kind = {Cause.SELF: FindingKind.HITS_BODY, Cause.SNAKE: FindingKind.HITS_RIVAL}.get(cause)
        if cause is Cause.WALL:
            x, y = View(state).beside(move)
            is_inside = 0 < x < state.board.width - 1 and 0 < y < state.board.height - 1
            kind = FindingKind.HITS_INNER_WALL if is_inside else FindingKind.HITS_WALL
        if kind:
            self.add(kind, case, state, f"chose {move} ({move.word})")

    def findings(self, out_of: str) -> list[Finding]:
        """Return a finding for each kind that was seen. `out_of` is a count such as "48 positions"."""
        findings = []
        for kind, by_case in self._sightings.items():
            open_ones = [each for each in by_case.values() if not is_enclosed(each.state)]
            state, what_it_did = next(iter(open_ones or by_case.values()))
            detail = f", in {len(by_case)} of {out_of}. Here it {what_it_did}."
            findings.append(Finding(kind, detail, rows_of(state), only_when_trapped=not open_ones))
        return findings


class GameEvidence:
    """Watches a bot's games alone, and finds what they show of it."""

    def __init__(self, judged_below_length: float) -> None:
        """Moves of a snake that is `judged_below_length` long, or longer, are held against nobody."""
        self._judged_below_length = judged_below_length
        self._wrong_moves = WrongMoves()
        self._games = 0
        self._circling: list[State] = []
        self._greedy_moves = 0
        self._is_always_greedy = True

    def watch(self, game: Game, ticks: Iterator[PlayedTick]) -> Iterator[PlayedTick]:
        """Yield the ticks of one game unchanged, and record its wrong moves and whether it ran in circles."""
        self._games += 1
        before = game.state
        for tick in ticks:
            if len(before.snakes[0].body) < self._judged_below_length:
                self._judge(before, tick, game.players[0])
            before = tick.state
            yield tick
        # A long snake may be right to wait for room.
        is_short = len(before.snakes[0].body) < len(before.board.floor) / 10
        if before.outcome and before.outcome.end is End.STALLED and is_short:
            self._circling.append(before)

    def _judge(self, before: State, tick: PlayedTick, player: Player) -> None:
        """Record any fault, overrun or avoidable crash in the move that was made from `before`.

        It also notes whether every move so far has had whereGoNext's lowest score.
        """
        decision = tick.decisions[0]
        if not decision:
            return
        self._wrong_moves.add_overrun(self._games, before, player)
        if fault := next((each for each in tick.events if isinstance(each, Fault)), None):
            self._wrong_moves.add(FindingKind.FAILS_IN_GAMES, self._games, before, fault.text)
            self._is_always_greedy = self._is_always_greedy and is_enclosed(before)
            return
        crash = next((each for each in tick.events if isinstance(each, Crash)), None)
        if crash and is_enclosed(before):
            return
        if crash:
            self._wrong_moves.add_crash(self._games, before, decision.move, crash.cause)
        if self._is_always_greedy:
            view = View(before)
            lowest = min(where_go_next.score(view, cell) for cell in view.board.around(view.head))
            self._is_always_greedy = where_go_next.score(view, view.beside(decision.move)) == lowest
            self._greedy_moves += 1

    def findings(self) -> list[Finding]:
        """Return the mistakes that the games showed, and a remark if it plays the lab's algorithm."""
        games = counted(self._games, "game")
        findings = self._wrong_moves.findings(games)
        if len(self._circling) > self._games / 2:
            detail = f" without eating, in {len(self._circling)} of {games}. One was stopped here."
            findings.append(Finding(FindingKind.CIRCLES, detail, rows_of(self._circling[0])))
        if self._is_always_greedy and self._greedy_moves >= _MOVES_TO_KNOW_ALGORITHM:
            detail = (
                f": each of the {self._greedy_moves:,} moves that we checked went to a free cell nearest the "
                "food. The scores of such functions differ only by how they break ties."
            )
            findings.append(remark(FindingKind.LAB_ALGORITHM, detail))
        return findings
