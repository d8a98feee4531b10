"""When every line loses, this estimates which move the rival is likeliest to get wrong.

The search lets the rival see my move before it replies. A real rival cannot, so it may guess badly.
"""

from math import inf, tanh

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.endings import Ending, find_ending
from snakebattle.bots.hunter.position import Position
from snakebattle.bots.hunter.sealed import crash_if_sealed_in
from snakebattle.bots.hunter.search import Search

_MISTAKE_WEIGHT = 0.15
"""The weight of a reply that leaves me a way out. A reply that leaves none weighs 1 more."""
_DRAW_CHANCE = 0.5
"""A draw counts as this much of an escape."""
_CHANCE_PER_LATER_TICK = 0.005
"""The chance of escape in each tick of a lost line that has not been looked into."""
_NEEDLESS_CRASH_COST = 3.0
"""This outweighs the small differences in hope between moves, but not a real chance to stop the rival."""


def is_lost(duel: Duel, end: Position) -> bool:
    """Return whether a line ends with the game lost to a rival, or with a crash that a rival outlives."""
    return duel.rival is not None and find_ending(duel, end) in (Ending.LOSS, Ending.CRASH)


def needless_crash_risks(search: Search, ends: list[Position]) -> dict[int, float]:
    """Return a cost for each first move that may crash, if one of these lines loses only on points."""
    duel = search.duel
    if not any(end.me_alive and is_lost(duel, end) for end in ends):
        return {}
    moves, replies = search.moves_and_replies(duel.start)
    return {
        move: _NEEDLESS_CRASH_COST
        for move in moves
        if any(not duel.tick(duel.start, move, reply).me_alive for reply in replies)
    }


def escape_chances(search: Search, position: Position, ticks: int) -> dict[int, float]:
    """Return the chance, for each of my moves, that a mistake in the next `ticks` ticks lets me escape."""
    moves, replies = search.moves_and_replies(position)
    chances = {
        move: [_escape_chance(search, position, move, reply, ticks) for reply in replies] for move in moves
    }
    # The less hope a reply leaves me, whatever I do, the likelier the rival is to choose it.
    reply_weights = [_MISTAKE_WEIGHT + 1 - max(by_move) for by_move in zip(*chances.values(), strict=True)]
    averages = {}
    for move, by_reply in chances.items():
        total = sum(chance * weight for chance, weight in zip(by_reply, reply_weights, strict=True))
        averages[move] = total / sum(reply_weights)
    return averages


def _escape_chance(search: Search, position: Position, move: int, reply: int, ticks: int) -> float:
    """Return a rough chance, from 0 to 1, that I get away after this move and this reply."""
    duel = search.duel
    value, end = search.score_tick(position, move, reply, -inf, inf)
    if not is_lost(duel, end):
        if find_ending(duel, end) == Ending.DRAW:
            return _DRAW_CHANCE
        # An escape counts for more than a draw, and for more the better the position that it reaches.
        badness = (1 - tanh(value / 4)) / 2
        return 1 - (1 - _DRAW_CHANCE) * badness
    after = end.line()[position.ply]
    if after is end or crash_if_sealed_in(duel, after):
        return 0.0
    if ticks > 1:
        return max(escape_chances(search, after, ticks - 1).values())
    return _CHANCE_PER_LATER_TICK * (end.ply - after.ply)
