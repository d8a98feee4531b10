"""`snakebattle tournament`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from signal import SIGINT
from typing import Annotated, Any

from typer import Argument, Exit, Option

from snakebattle.classroom.contestants import find_contestants
from snakebattle.classroom.students import Skipped
from snakebattle.cli.classes import check_destination, gist, print_skipped, save_csv
from snakebattle.cli.options import GameFlags, Jobs, Json
from snakebattle.cli.output import print_json, print_table, warn, with_progress
from snakebattle.core.text import counted
from snakebattle.games.match import Spectator
from snakebattle.games.ratings import Rating
from snakebattle.games.tournament import Contestant, Standing, Tournament
from snakebattle.storage.recorder import record_into
from snakebattle.system.processes import cores
from snakebattle.system.signals import on_stop_signals

Standings = list[Standing]

_UNRATED = Rating(0, 0, 0)
_COLUMNS = (
    "rank",
    "name",
    "rating",
    "rating_low",
    "rating_high",
    "wins",
    "draws",
    "losses",
    "faults",
    "forfeit",
)


def tournament(
    bots: Annotated[
        list[str], Argument(metavar="BOT", help="Built-in names, URLs, or files, folders or a zip of them.")
    ],
    options: GameFlags,
    games: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Games for each pair.")] = 10,
    jobs: Jobs = None,
    json: Json = False,
    csv_file: Annotated[Path | None, Option("--csv", metavar="FILE", help="Save the standings.")] = None,
    record: Annotated[Path | None, Option(metavar="DIR", help="Save a replay of each game here.")] = None,
) -> None:
    """Play every bot against every other, and rate them."""
    jobs = jobs or cores()
    # The two entrants only stand for each pair in turn.
    setup = options.setup(["greedy", "greedy"])
    with find_contestants(bots) as (contestants, skipped):
        league = Tournament(contestants, setup, games)
        if csv_file:
            check_destination(csv_file)
        spectators = [record_into(record)] if record else []
        for contestant in list(with_progress(league.admit(jobs), len(contestants), "Loading")):
            if contestant.forfeit:
                warn(f"{contestant.bot.name} forfeits. {contestant.forfeit}")
        with _stop_signals() as signals:
            try:
                _play(league, jobs, spectators)
                _print_results(league, skipped, setup.seed, json)
            finally:
                # Even if the terminal has gone, and printing has failed.
                if csv_file and (signals or league.played == league.total):
                    save_csv(csv_file, _COLUMNS, _rows(league))
    if league.played < league.total:
        raise Exit(128 + (signals[0] if signals else SIGINT))


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Each acts as Ctrl+C, and is listed. A closing terminal sends two, so only the first interrupts."""
    signals: list[int] = []

    def stop(number: int) -> None:
        signals.append(number)
        if len(signals) == 1:
            raise KeyboardInterrupt

    restore = on_stop_signals(stop)
    try:
        yield signals
    finally:
        restore()


def _play(league: Tournament, jobs: int, spectators: list[Spectator]) -> None:
    try:
        with closing(league.play(jobs, spectators)) as played:
            for _ in with_progress(played, league.total, "Playing"):
                pass
    except KeyboardInterrupt:
        warn(f"Stopped after {league.played:,} of {league.total:,} games. These are the standings so far.")


def _print_results(league: Tournament, skipped: list[Skipped], seed: int, json: bool) -> None:
    if json:
        counts = {"seed": seed, "played": league.played, "planned": league.total}
        print_json({"standings": _rows(league), **counts, "skipped": [each._asdict() for each in skipped]})
    else:
        standings = league.standings()
        _print_standings(standings, f"{counted(league.played, 'game')}, seed {seed}")
        _print_forfeits(league.forfeits)
        _print_cross_table(standings)
        _print_faults(standings)
        print_skipped(skipped)


def _rows(league: Tournament) -> list[dict[str, Any]]:
    """The standings and then the forfeits, for JSON and the CSV."""
    everyone = [*league.standings(), *(Standing(0, each, _UNRATED) for each in league.forfeits)]
    rows = []
    for rank, bot, rating in everyone:
        record = bot.wins, bot.draws, bot.losses, bot.faults
        values = rank or None, bot.bot.name, *rating, *record, bot.forfeit or None
        rows.append(dict(zip(_COLUMNS, values, strict=True)) | {"points": _points(bot, everyone)})
    return rows


def _points(bot: Contestant, standings: Standings) -> list[float | None]:
    return [bot.points.get(rival) for _, rival, _ in standings]


def _print_standings(standings: Standings, title: str) -> None:
    rows = [
        (rank, bot.bot.name, elo, f"{low} to {high}", bot.wins, bot.draws, bot.losses, bot.faults)
        for rank, bot, (elo, low, high) in standings
    ]
    print_table(
        [">#", "bot", ">rating", ">95% interval", ">wins", ">draws", ">losses", ">faults"], rows, title
    )


def _print_cross_table(standings: Standings) -> None:
    """In as many blocks of columns as the terminal needs. They are numbered, since ranks may be shared."""
    numbers = range(1, len(standings) + 1)
    cells = [
        ["-" if each is None else f"{each:g}" for each in _points(bot, standings)] for _, bot, _ in standings
    ]
    per_block = len(standings)
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 9 - max(len(bot.bot.name) for _, bot, _ in standings)
        per_block = max(1, room // (3 + max(len(cell) for row in [*cells, [str(per_block)]] for cell in row)))
    for first in range(0, len(standings), per_block):
        block = slice(first, first + per_block)
        headings = [f">{number}" for number in numbers[block]]
        rows = [
            (number, bot.bot.name, *row[block])
            for number, (_, bot, _), row in zip(numbers, standings, cells, strict=True)
        ]
        print()
        print_table([">", "bot", *headings], rows, None if first else "Points against each")


def _print_faults(standings: Standings) -> None:
    if rows := [(bot.bot.name, bot.first_fault) for _, bot, _ in standings if bot.faults]:
        print()
        print_table(["bot", "first fault"], rows)


def _print_forfeits(forfeits: list[Contestant]) -> None:
    if forfeits:
        print()
        print_table(["bot", "why"], [(each.bot.name, gist(each.forfeit)) for each in forfeits], "Forfeits")
