"""The records as tables, for `stats` and for the screen."""

from dataclasses import astuple
from statistics import fmean
from typing import NamedTuple

from snakebattle.core.text import counted
from snakebattle.storage.records import ACCURACY_GAMES, DailyRecord, OpponentRecord, Records

NO_RECORDS = "No records yet. Finish a game against a bot, or alone."


class Table(NamedTuple):
    """One table of the records, ready to be printed or drawn."""

    title: str
    headings: list[str]
    """The columns' headings. One that starts with `>` is for numbers, which are aligned to the right."""
    rows: list[tuple[object, ...]]


def record_tables(records: Records) -> list[Table]:
    """Return the tables that have any rows."""
    against = ["bot", ">wins", ">draws", ">losses", ">streak", ">best streak"]
    daily = ["", ">today", ">best"]
    solo = ["map", ">speed", ">best", ">games"]
    accuracy = ["games", ">mean", ">each, oldest first"]
    tables = [
        Table("Accuracy", accuracy, _accuracy_rows(records.accuracy)),
        Table("Against the AI", against, [_opponent_row(each) for each in records.opponents]),
        Table("Solo", solo, [astuple(each) for each in records.solo]),
        Table("Campaign", ["stage", ">stars"], list(records.stars.items())),
        Table("Daily challenge", daily, _daily_rows(records.daily)),
    ]
    return [table for table in tables if table.rows]


def _accuracy_rows(accuracies: list[float]) -> list[tuple[object, ...]]:
    """Return a row for the latest games and one for those before them, so that progress shows."""
    games_a_row = ACCURACY_GAMES // 2
    latest, earlier = accuracies[-games_a_row:], accuracies[:-games_a_row]
    groups = {f"last {counted(len(latest), 'game')}": latest, f"{len(earlier)} before those": earlier}
    return [
        (label, f"{fmean(games):.0%}", " ".join(f"{100 * each:.0f}" for each in games))
        for label, games in groups.items()
        if games
    ]


def _opponent_row(each: OpponentRecord) -> tuple[object, ...]:
    """Return the row for one bot, with its present streak in words, such as "won 3" or "lost 2"."""
    streak = "-"
    if each.streak:
        streak = f"won {each.streak}"
    elif each.losing_streak:
        streak = f"lost {each.losing_streak}"
    return each.name, each.wins, each.draws, each.losses, streak, each.best_streak


def _daily_rows(daily: DailyRecord) -> list[tuple[object, ...]]:
    """Return a row for the margins and one for the streaks, or none before the first daily game."""
    if not daily.best_streak:
        return []
    margins = ("-" if margin is None else f"{margin:+}" for margin in (daily.today, daily.best))
    return [("margin in points", *margins), ("days in a row", daily.streak, daily.best_streak)]
