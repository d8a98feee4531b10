"""A tournament's standings as rows for JSON and the CSV, and as tables for the terminal."""

from collections.abc import Sequence
from typing import Any

from snakebattle.classroom.tables import Table, first_line
from snakebattle.games.ratings import Rating
from snakebattle.games.tournament import Contestant, Standing, Tournament

CSV_COLUMNS = (
    *("rank", "name", "rating", "rating_low", "rating_high"),
    *("wins", "draws", "losses", "faults", "forfeit"),
)
_UNRATED = Rating(0, 0, 0)
# The cross table's numbers and padding take this many characters beside a bot's name, and beside a cell.
_NAME_MARGIN = 9
_CELL_MARGIN = 3


def standing_rows(tournament: Tournament) -> list[dict[str, Any]]:
    """Return the entries in `tournament --json`: the standings, best first, and then the forfeits."""
    forfeits = [Standing(0, contestant, _UNRATED) for contestant in tournament.forfeits]
    everyone = tournament.standings() + forfeits
    return [
        {
            "rank": rank or None,
            "name": contestant.name,
            "rating": rating.elo,
            "rating_low": rating.low,
            "rating_high": rating.high,
            "wins": contestant.wins,
            "draws": contestant.draws,
            "losses": contestant.losses,
            "faults": contestant.faults,
            "forfeit": contestant.forfeit or None,
            "points": [contestant.points.get(rival.contestant) for rival in everyone],
        }
        for rank, contestant, rating in everyone
    ]


def standings_table(standings: Sequence[Standing], title: str) -> Table:
    """Return the table of ranks, ratings and results."""
    rows = [
        (rank, bot.name, elo, f"{low} to {high}", bot.wins, bot.draws, bot.losses, bot.faults)
        for rank, bot, (elo, low, high) in standings
    ]
    headings = [">#", "bot", ">rating", ">95% interval", ">wins", ">draws", ">losses", ">faults"]
    return Table(headings, rows, title)


def forfeits_table(forfeits: Sequence[Contestant]) -> Table:
    """Return the table of those who could not play, with the reason for each."""
    return Table(["bot", "why"], [(bot.name, first_line(bot.forfeit)) for bot in forfeits], "Forfeits")


def faults_table(standings: Sequence[Standing]) -> Table:
    """Return the table of the bots that made a fault, with the first fault of each."""
    return Table(
        ["bot", "first fault"], [(bot.name, bot.first_fault) for _, bot, _ in standings if bot.faults]
    )


def cross_tables(standings: Sequence[Standing], width: int | None) -> list[Table]:
    """Return the points that each bot took from each other, in tables that are at most `width` wide."""
    bots = [standing.contestant for standing in standings]
    # The columns are numbered, since ranks may be shared.
    numbers = [str(number) for number in range(1, len(bots) + 1)]
    cells = [[f"{bot.points[rival]:g}" if rival in bot.points else "-" for rival in bots] for bot in bots]
    columns_per_table = len(bots)
    if width:
        name_width = _NAME_MARGIN + max(len(bot.name) for bot in bots)
        cell_width = _CELL_MARGIN + max(len(cell) for row in [numbers, *cells] for cell in row)
        columns_per_table = max(1, (width - name_width) // cell_width)
    tables = []
    for first in range(0, len(bots), columns_per_table):
        columns = slice(first, first + columns_per_table)
        headings = [">", "bot", *(f">{number}" for number in numbers[columns])]
        rows = [
            (number, bot.name, *row[columns]) for number, bot, row in zip(numbers, bots, cells, strict=True)
        ]
        tables.append(Table(headings, rows, "Points against each" if first == 0 else None))
    return tables
