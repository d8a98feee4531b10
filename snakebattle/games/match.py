"""Playing games without a screen, one after another or on several cores."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from snakebattle.core.board import Board
from snakebattle.core.rules import Rules
from snakebattle.core.state import Crash
from snakebattle.games.game import Fault, Game, GameEvent, PlayedTick
from snakebattle.games.options import GameOptions
from snakebattle.games.results import GameResult, MatchResult
from snakebattle.games.setup import Setup
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Entrant

Spectator = Callable[[Game, Iterator[PlayedTick]], Iterator[PlayedTick]]
"""A spectator passes a game's ticks on, and records or prints them. For `jobs`, it must be picklable."""


def run_match(
    bots: Sequence[Entrant],
    *,
    board: Board | None = None,
    rules: Rules | None = None,
    games: int = 1,
    seed: int = 0,
    jobs: int = 1,
    think_ms: int | None = None,
    timeout_ms: int = DEFAULT_TIMEOUT_MS,
) -> MatchResult:
    """Play built-in names, files, URLs or bot objects against each other, with seats rotated."""
    options = GameOptions(seed=seed, think_ms=think_ms, timeout_ms=timeout_ms)
    setup = options.setup(bots, board=board, rules=rules)
    setup.check(on_screen=False)
    return MatchResult.of(setup.names, list(play_games(schedule(setup, games), jobs)))


def schedule(setup: Setup, games: int) -> list[Setup]:
    """Return a setup for each game. Each seed is played once from every seating before the next begins."""
    seats = len(setup.entrants)
    return [replace(setup, seed=setup.seed + game // seats, rotation=game % seats) for game in range(games)]


def play_game(setup: Setup, spectators: Sequence[Spectator] = ()) -> GameResult:
    """Play one game to its end, and return its result.

    Each spectator is given the game and its ticks, and must pass the ticks on.
    """
    crashes_and_faults: list[GameEvent] = []
    with Game(setup) as game:
        ticks = game.play()
        for spectator in spectators:
            ticks = spectator(game, ticks)
        for played in ticks:
            if played.events:
                crashes_and_faults += (event for event in played.events if isinstance(event, Crash | Fault))
    return GameResult.of(game.state, crashes_and_faults, game.stats)


def play_games(
    setups: Iterable[Setup], jobs: int = 1, spectators: Sequence[Spectator] = ()
) -> Generator[GameResult, None, None]:
    """Yield the games' results in the order of `setups`, however many cores play them."""
    if jobs == 1:
        yield from (play_game(setup, spectators) for setup in setups)
    else:
        from snakebattle.players.process.bot_process import idle_processes
        from snakebattle.system.workers import map_on_cores

        idle_processes.close_all()  # The workers start processes of their own.
        yield from map_on_cores(partial(play_in_worker, spectators=spectators), setups, jobs)


def play_in_worker(setup: Setup, spectators: Sequence[Spectator] = ()) -> GameResult:
    """Play a game whose setup came from another process, and so has a new copy of the board."""
    board = _first_equal_board(setup.board, setup.board.name)
    return play_game(replace(setup, board=board), spectators)


@lru_cache(maxsize=4)
def _first_equal_board(board: Board, name: str) -> Board:
    """Return the first board seen that equals this one and has its name. That one's caches are full."""
    return board
