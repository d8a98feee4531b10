"""A second try at one moment of a review, which has a goal and sets no record."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from snakebattle.bots.catalogue import BUILT_IN, make_bot
from snakebattle.bots.interface import Decision, View
from snakebattle.core.state import State
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import STAND_IN, FromPosition
from snakebattle.players.roster import HUMAN, Entrant
from snakebattle.review.escapes import find_escape
from snakebattle.review.goals import Goal
from snakebattle.review.lines import Line
from snakebattle.review.moment import Moment
from snakebattle.review.recorded_game import RecordedGame

_MAX_SPEED = 4


@dataclass(frozen=True)
class SecondTry(FromPosition):
    """A game that starts shortly before a moment, and is over as soon as its goal is met or missed."""

    goal: Goal
    seats: tuple[Seat, ...]
    """Who plays each snake in the try."""
    replaced: tuple[str, ...]
    """The names of the rivals that cannot play again, and for which a built-in bot stands in."""

    def title(self, setup: Setup) -> str:
        return "Try it again"


class RepeatingBot:
    """Plays a rival in a try, so that the same mistake ends the same way, and the answer works."""

    def __init__(self, played: Sequence[State], better: Sequence[State], built_in: str) -> None:
        """It keeps to its route in the `played` positions, unless the player takes the `better` line.

        Where neither has a move for it, the bot of the name `built_in` chooses.
        """
        self._played = {before.tick: (before, after) for before, after in pairwise(played)}
        # In the better line's first position, nobody can tell yet that the player will take it.
        self._better = list(pairwise(better[1:]))
        self._bot = make_bot(built_in, Random(0))

    def where_go_next(self, view: View) -> Decision:
        """Return the better line's move, or else the move that was played, or else the built-in bot's.

        The better line's needs the snakes to lie exactly as in that line. The played move is repeated if they
        lie as they did, or if its own head is where it was and the move still has a way out.
        """
        state, seat = view.state, view.seat
        for before, after in self._better:
            if (before.tick, before.snakes) == (state.tick, state.snakes):
                return Decision(after.snakes[seat].heading)
        if state.tick in self._played:
            before, after = self._played[state.tick]
            move = after.snakes[seat].heading
            is_on_route = before.snakes[seat].head == view.head
            # Only in the very same position does it repeat a move that has no way out.
            if before.snakes == state.snakes or (
                is_on_route and find_escape(state, seat, first=move).is_found
            ):
                return Decision(move)
        # This runs in the screen's own process. With no time to fill, a bot that searches is quick.
        return self._bot.where_go_next(View(state, seat))


def second_try_setup(game: RecordedGame, moment: Moment, own_name: str, game_speed: int) -> Setup:
    """Return the try at this moment, with the person in its seat, at no more than half the game's speed.

    The speed is from 1 to 4. Each rival is a `RepeatingBot`, which falls back on `STAND_IN` unless the rival
    was a built-in bot.
    """
    start = moment.goal.start
    better = moment.better_line.positions if moment.better_line else ()
    played = Line.as_played(game, start.tick, moment.played_line.end.tick).positions
    entrants: list[Entrant] = []
    seats, replaced = [], []
    for number, seat in enumerate(game.seats):
        if number == moment.seat:
            entrants.append(HUMAN)
            seats.append(Seat(own_name, HUMAN))
        elif seat.kind in BUILT_IN:
            entrants.append(RepeatingBot(played, better, seat.kind))
            seats.append(seat)
        else:
            entrants.append(RepeatingBot(played, better, STAND_IN))
            seats.append(Seat(STAND_IN, STAND_IN))
            replaced.append("you" if seat.is_you else seat.name)
    speed = max(1, min(game_speed // 2, _MAX_SPEED))
    mode = SecondTry(
        start, moment.goal, tuple(seats), tuple(replaced), speed=speed, asks_before_leaving=False
    )
    return Setup(start.board, start.rules, tuple(entrants), start.seed, mode=mode)
