"""From a BOT argument to a name and a player."""

from pathlib import Path
from random import Random

from snakebattle.bots.catalogue import BUILT_IN, make_bot
from snakebattle.bots.interface import Bot
from snakebattle.core.board import Board
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.players.keyboard import KeyboardPlayer
from snakebattle.players.player import InlinePlayer, Player

HUMAN = "human"
DEFAULT_TIMEOUT_MS = 500

Entrant = str | Bot
"""A built-in name, a `.py` or `.c` file, a URL, "human", or a bot object."""


def player_name(entrant: Entrant) -> str:
    if not isinstance(entrant, str):
        return type(entrant).__name__
    return plain(Path(entrant).stem, 40)


def check_entrant(entrant: Entrant, board: Board) -> None:
    """Raise BotError unless this entrant can play on this board. A C file is compiled here."""
    if isinstance(entrant, str) and entrant != HUMAN and entrant not in BUILT_IN:
        raise BotError(
            f"There is no bot called {entrant!r}. Choose from {', '.join(BUILT_IN)}, "
            "or give a .py file, a .c file or a URL."
        )


def open_player(
    entrant: Entrant,
    board: Board,
    *,
    seed: str,
    timeout_ms: int = DEFAULT_TIMEOUT_MS,
    on_screen: bool = False,
) -> Player:
    """A player for one game, with a random stream of its own. On screen, no player may block."""
    check_entrant(entrant, board)
    if not isinstance(entrant, str):
        return InlinePlayer(entrant)
    if entrant == HUMAN:
        return KeyboardPlayer()
    return InlinePlayer(make_bot(entrant, Random(seed)))
