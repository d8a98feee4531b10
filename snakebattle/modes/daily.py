"""The daily challenge: one game for each date, the same for everybody."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from hashlib import sha256
from typing import TypeVar

from snakebattle.core.rules import BATTLE, GOLD_RUSH
from snakebattle.core.state import State
from snakebattle.games.setup import Mode, RecordEntry, Setup
from snakebattle.mapping.generator import generate
from snakebattle.players.roster import HUMAN

T = TypeVar("T")

DAILY_SPEED = 8

# By name and not by level, so that a change to the ladder changes no day's game.
# A bot that sees through walls gets stuck in rooms and mazes, and would be no challenge there.
_STYLES_BY_OPPONENT = {
    "rookie": ("pillars", "caves"),
    "barge": ("pillars", "caves"),
    "greedy": ("pillars", "caves"),
    "sloth": ("pillars", "caves", "rooms", "maze"),
}
_SIZES = ((26, 20), (24, 18), (22, 16))
_RULES = (BATTLE, GOLD_RUSH, replace(BATTLE, food=2), replace(GOLD_RUSH, food=2))


@dataclass(frozen=True)
class DailyChallenge(Mode):
    """The game of one date. It is judged by its margin: the person's points, less the opponent's."""

    day: date
    speed: int = field(default=DAILY_SPEED, kw_only=True)

    def record_entry(self, last: State, events: Sequence[object], slowest_speed: int) -> RecordEntry:
        """Return the day and the margin. A slowed game has no margin, and counts only for the streak."""
        return RecordEntry(day=self.day, margin=_margin(last) if slowest_speed >= self.speed else None)

    def text_to_share(self, setup: Setup, last: State, days_in_a_row: int) -> str:
        """Return the result as three lines of ASCII, which fit in 26 columns."""
        person, opponent = last.snakes
        margin = _margin(last)
        if margin > 0:
            result = "Beat"
        elif margin < 0:
            result = "Lost to"
        else:
            result = "Drew with"
        lines = [
            f"snakebattle {self.day}",
            f"{result} {setup.names[1]} {person.score}-{opponent.score}",
            f"Margin {margin:+}, streak {days_in_a_row}" if days_in_a_row else f"Margin {margin:+}",
        ]
        return "\n".join(lines)

    def rematch(self, setup: Setup, seed: int) -> Setup:
        """Return the same game with the same seed, so that every try has the same food."""
        return setup


def _margin(last: State) -> int:
    """Return the person's points less the opponent's."""
    person, opponent = last.snakes
    return person.score - opponent.score


def today() -> date:
    """Return the date on the player's own calendar, so that a new challenge comes at their midnight."""
    return datetime.now().date()


def daily(day: date) -> Setup:
    """Return the challenge of this date. Its map, rules, opponent and seed depend on the date alone."""

    def pick(what: str, options: Sequence[T]) -> T:
        """Return one of the options, always the same one for this day and this `what`."""
        # A hash, because `random.choice` may change from one Python to the next.
        digest = sha256(f"{day}/{what}".encode()).digest()
        return options[int.from_bytes(digest) % len(options)]

    opponent = pick("opponent", list(_STYLES_BY_OPPONENT))
    seed = pick("seed", range(1_000_000))
    style = pick("style", _STYLES_BY_OPPONENT[opponent])
    board = replace(generate(style, pick("size", _SIZES), seed), name=f"Daily {day}")
    return Setup(board, pick("rules", _RULES), (HUMAN, opponent), seed, mode=DailyChallenge(day))
