"""`snakebattle match`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from snakebattle.cli.options import Bots, GameFlags, Json
from snakebattle.cli.output import print_json, print_table, warn, with_progress
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import NewRound
from snakebattle.core.text import counted
from snakebattle.games.game import Game, PlayedTick, Printed
from snakebattle.games.match import Spectator, play_games, schedule
from snakebattle.games.matrix import matrix
from snakebattle.games.narration import GAME_OVER, distinct, verdict_line
from snakebattle.games.results import GameResult, MatchResult
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup

_MOST_FAULTS_SHOWN = 3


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
    setup = options.setup(bots)
    setup.check(on_screen=False)
    spectators: list[Spectator] = []
    if record:
        from snakebattle.storage.recorder import record_into

        spectators.append(record_into(record))
    if print_ticks:
        results = list(play_games(schedule(setup, games), 1, [*spectators, _printed]))
    else:
        results = list(with_progress(play_games(schedule(setup, games), jobs, spectators), games, "Playing"))
    result = MatchResult.of(setup.names, results)
    if json:
        print_json(result.to_json())
    elif not print_ticks:
        _print_summary(setup, result)
    _report_faults(distinct(setup.names), results)


def _printed(game: Game, ticks: Iterator[PlayedTick]) -> Iterator[PlayedTick]:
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
    print(verdict_line(game.state, seats_of(game.setup.entrants)))
    print(GAME_OVER)


def _print_summary(setup: Setup, result: MatchResult) -> None:
    games = result.games
    versus = len(result.players) > 1
    rows = [
        (
            name,
            *((player.wins, player.draws, player.losses) if versus else ()),
            f"{sum(game.scores[seat] for game in games) / len(games):.1f}",
            sum(crash.player == seat for game in games for crash in game.crashes),
            player.faults,
            f"{player.mean_think_ms:.2f}",
        )
        for seat, (name, player) in enumerate(zip(distinct(setup.names), result.players, strict=True))
    ]
    headings = [
        "bot",
        *[">wins", ">draws", ">losses"] * versus,
        ">points a game",
        ">crashes",
        ">faults",
        ">ms a move",
    ]
    print(
        f"{counted(len(games), 'game')} of {setup.rules.name} on {setup.board.name}, from seed {setup.seed}"
    )
    print_table(headings, rows)
    ends = ", ".join(f"{end} {count}" for end, count in Counter(game.end for game in games).most_common())
    print(f"{sum(game.ticks for game in games) / len(games):,.0f} ticks a game. Ends: {ends}.")


def _report_faults(names: Sequence[str], results: Sequence[GameResult]) -> None:
    for seat, name in enumerate(names):
        faults = Counter(fault.text for game in results for fault in game.faults if fault.player == seat)
        for text, count in faults.most_common(_MOST_FAULTS_SHOWN):
            warn(f"{name} {text} ({counted(count, 'time')})")
