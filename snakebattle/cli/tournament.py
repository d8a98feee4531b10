"""The `snakebattle tournament` command, which plays every bot against every other."""

import shutil
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from snakebattle.classroom import standings_table as tables
from snakebattle.classroom.contestants import find_contestants
from snakebattle.classroom.csv_file import check_csv_path, save_csv
from snakebattle.classroom.disks import check_disk_space
from snakebattle.classroom.students import ClassList
from snakebattle.classroom.tables import skipped_table
from snakebattle.cli.lab_board import on_a_board_that_fits
from snakebattle.cli.options import GameFlags, Jobs, Json, StudentDepth
from snakebattle.cli.output import print_json, print_table, warn, with_progress
from snakebattle.core.text import counted
from snakebattle.games.match import Spectator
from snakebattle.games.tournament import Contestant, Tournament
from snakebattle.storage.recorder import record_into
from snakebattle.system.processes import cores
from snakebattle.system.signals import stop_signals_as_interrupts


def tournament(
    bots: Annotated[
        list[str], Argument(metavar="BOT", help="Built-in names, URLs, or files, folders or a zip of them.")
    ],
    options: GameFlags,
    games: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Games for each pair.")] = 10,
    student_depth: StudentDepth = None,
    jobs: Jobs = None,
    json: Json = False,
    csv_file: Annotated[Path | None, Option("--csv", metavar="FILE", help="Save the standings.")] = None,
    record: Annotated[Path | None, Option(metavar="DIR", help="Save a replay of each game here.")] = None,
) -> None:
    """Play every bot against every other, and rate them."""
    jobs = jobs or cores()
    if csv_file:
        check_csv_path(csv_file, tables.CSV_COLUMNS)
    with (
        stop_signals_as_interrupts() as signals,
        find_contestants(bots, student_depth) as (contestants, class_list),
    ):
        for note in class_list.notes:
            warn(note)
        league = on_a_board_that_fits(options, partial(_load_bots, contestants, games, jobs))
        seed = league.setup.seed
        spectators = [record_into(record)] if record else []
        try:
            _play(league, jobs, spectators)
            if json:
                _print_json(league, class_list, seed)
            else:
                _print_tables(league, class_list, seed)
        finally:
            # The standings are saved even if the terminal has gone, so that printing has failed.
            if csv_file and (signals or league.played == league.total):
                save_csv(csv_file, tables.CSV_COLUMNS, tables.standing_rows(league))
        if league.played < league.total:
            raise KeyboardInterrupt
        if class_list.students:
            check_disk_space()  # On a full disk, a bot that writes a file was not at fault.


def _load_bots(contestants: list[Contestant], games: int, jobs: int, options: GameFlags) -> Tournament:
    """Return the tournament with every bot compiled and loaded, and say who forfeits."""
    # Each pair of contestants takes the place of these two entrants in turn.
    league = Tournament(contestants, options.setup(["greedy", "greedy"]), games)
    with closing(league.load_bots(jobs)) as loaded:
        for contestant in with_progress(loaded, len(league.contestants), "Loading"):
            if contestant.forfeit:
                check_disk_space()  # A full disk must not be taken for a bot that does not compile.
    for contestant in league.forfeits:
        warn(f"{contestant.name} forfeits. {contestant.forfeit}")
    return league


def _play(league: Tournament, jobs: int, spectators: list[Spectator]) -> None:
    """Play the games until they are over, or the user stops them.

    A stop only prints a warning, so the caller must compare `league.played` with `league.total`.
    """
    try:
        with closing(league.play(jobs, spectators)) as played:
            for _ in with_progress(played, league.total, "Playing"):
                pass
    except KeyboardInterrupt:
        warn(f"Stopped after {league.played:,} of {league.total:,} games. These are the standings so far.")


def _print_json(league: Tournament, class_list: ClassList, seed: int) -> None:
    """Print the standings, the seed, the games played and planned, and the skipped files as JSON."""
    print_json(
        {
            "standings": tables.standing_rows(league),
            "seed": seed,
            "played": league.played,
            "planned": league.total,
            "skipped": [file._asdict() for file in class_list.skipped],
        }
    )


def _print_tables(league: Tournament, class_list: ClassList, seed: int) -> None:
    """Print the standings, and then any forfeits, results by pair, faults and skipped files."""
    standings = league.standings()
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    print_table(
        *tables.standings_table(
            standings, f"{counted(league.played, 'game')} on {league.setup.board.name}, seed {seed}"
        )
    )
    for table in (
        tables.forfeits_table(league.forfeits),
        *tables.cross_tables(standings, width),
        tables.faults_table(standings),
        skipped_table(class_list.skipped),
    ):
        if table.rows:
            print()
            print_table(*table)
