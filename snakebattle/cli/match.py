"""`snakebattle match`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Option

from snakebattle.cli.lab_board import on_a_board_that_fits
from snakebattle.cli.options import Bots, GameFlags, Json
from snakebattle.cli.output import print_json, print_table, warn, warn_of_faults, with_progress
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import End, NewRound
from snakebattle.core.text import counted
from snakebattle.games.game import Game, PlayedTick, Printed
from snakebattle.games.match import Spectator, play_games, schedule
from snakebattle.games.matrix import matrix
from snakebattle.games.narration import GAME_OVER, distinct, verdict_line
from snakebattle.games.results import GameResult, MatchResult
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup

_END_TEXTS = {
    End.TARGET: "at the target score",
    End.LAST_ALIVE: "with one snake left",
    End.ALL_CRASHED: "with no snake left",
    End.TICK_LIMIT: "at the tick limit",
    End.FILLED: "with the board full",
    End.STALLED: "with nobody eating",
    End.UNFINISHED: "unfinished",
}


def match(
    bots: Bots,
    options: GameFlags,
    games: Annotated[int, Option(min=1, max=1_000_000, metavar="N", help="Games to play.")] = 1,
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="Games to play at once.")] = 1,
    json: Json = False,
    print_ticks: Annotated[
        bool, Option("--print", help="Print the board each tick, as the lab does.")
    ] = False,
    record: Annotated[Path | None, Option(metavar="DIR", help="Save a replay of each game here.")] = None,
) -> None:
    """Play bots against each other without the screen."""
    if json and print_ticks:
        raise SnakeBattleError("--print and --json would share one output. Choose one of them.")

    def checked_setup(options: GameFlags) -> Setup:
        """Return the first game's setup, or raise SnakeBattleError if it cannot start."""
        setup = options.setup(bots)
        setup.check(on_screen=False)
        return setup

    setup = on_a_board_that_fits(options, checked_setup)
    spectators: list[Spectator] = []
    if record:
        from snakebattle.storage.recorder import record_into

        spectators.append(record_into(record))
    if print_ticks:
        results = list(play_games(schedule(setup, games), 1, [*spectators, _print_each_tick]))
    else:
        results = list(with_progress(play_games(schedule(setup, games), jobs, spectators), games, "Playing"))
    result = MatchResult.of(setup.names, results)
    if json:
        print_json(result.to_json())
    elif not print_ticks:
        _print_summary(setup, result)
    _report_faults(distinct(setup.names), results)


def _print_each_tick(game: Game, ticks: Iterator[PlayedTick]) -> Iterator[PlayedTick]:
    """Yield a game's ticks unchanged, and print the board after each and the result at the end."""
    names = distinct(game.setup.names)
    print(matrix(game.state), end="\n\n")
    for played in ticks:
        for event in played.events:
            if isinstance(event, NewRound):
                print(matrix(event.wreck), end="\n\n")
            elif isinstance(event, Printed):
                warn(f"{names[event.player]} printed: {event.text}")
        print(matrix(played.state), end="\n\n")
        yield played
    print(verdict_line(game.state, seats_of(game.setup.entrants), with_cells=True))
    print(GAME_OVER)


def _print_summary(setup: Setup, result: MatchResult) -> None:
    """Print a table of each bot's totals, and how the games ended."""
    games = result.games
    result_headings = [">wins", ">draws", ">losses"] if len(result.players) > 1 else []
    headings = ["bot", *result_headings, ">points a game", ">crashes", ">faults", ">ms a move"]
    rows = []
    for seat, (name, player) in enumerate(zip(distinct(setup.names), result.players, strict=True)):
        results = [player.wins, player.draws, player.losses] if result_headings else []
        points = fmean(game.scores[seat] for game in games)
        crashes = sum(crash.player == seat for game in games for crash in game.crashes)
        rows.append([name, *results, f"{points:.1f}", crashes, player.faults, f"{player.mean_think_ms:.2f}"])
    played = counted(len(games), "game")
    print(f"{played} of {setup.rules.name} on {setup.board.name}, from seed {setup.seed}")
    print_table(headings, rows)
    ends = Counter(game.end for game in games).most_common()
    how_ended = ", ".join(f"{count} ended {_END_TEXTS[end]}" for end, count in ends)
    ticks = round(fmean(game.ticks for game in games))
    print(f"{counted(ticks, 'tick')} a game. {how_ended}.")


def _report_faults(names: Sequence[str], results: Sequence[GameResult]) -> None:
    """Warn on stderr of each bot's commonest faults in these games."""
    for seat, name in enumerate(names):
        faults = Counter(fault.text for game in results for fault in game.faults if fault.player == seat)
        warn_of_faults(name, faults)
