"""Asks a bot for a single move, by playing one tick from a given position."""

from collections.abc import Callable

from snakebattle.bots.interface import Decision
from snakebattle.core.errors import BotError
from snakebattle.core.state import State
from snakebattle.games.game import Fault, Game, Printed
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import FromPosition
from snakebattle.players.roster import player_name


def ask_for_move(bot: str, state: State, options: GameOptions, on_print: Callable[[str], None]) -> Decision:
    """Return what the bot decides for the first snake, or raise BotError if it has a fault.

    `on_print` is called with any text that the bot prints.
    """
    # The other seats need a player for the tick to be played. Their moves are thrown away.
    stand_ins = ["classic" for _ in state.snakes[1:]]
    setup = Setup(
        state.board,
        state.rules,
        (bot, *stand_ins),
        options.seed or 0,
        think_ms=options.think_ms,
        timeout_ms=options.timeout_ms,
        mode=FromPosition(state),
    )
    with Game(setup) as game:
        played = next(game.play())
    for event in played.events:
        if isinstance(event, Printed):
            on_print(event.text)
        elif isinstance(event, Fault):
            raise BotError(f"{player_name(bot)} {event.text}")
    assert played.decisions[0]
    return played.decisions[0]
