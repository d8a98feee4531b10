"""The records as tables, for `stats` and for the screen."""

from dataclasses import astuple
from typing import NamedTuple

from snakebattle.storage.records import DailyRecord, OpponentRecord, Records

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
    tables = [
        Table("Against the AI", against, [_opponent_row(each) for each in records.opponents]),
        Table("Solo", solo, [astuple(each) for each in records.solo]),
        Table("Campaign", ["stage", ">stars"], list(records.stars.items())),
        Table("Daily challenge", daily, _daily_rows(records.daily)),
    ]
    return [table for table in tables if table.rows]


def _opponent_row(each: OpponentRecord) -> tuple[object, ...]:
    """Return the row for one bot, in which a streak of losses is a negative number."""
    return each.name, each.wins, each.draws, each.losses, each.streak - each.losing_streak, each.best_streak


def _daily_rows(daily: DailyRecord) -> list[tuple[object, ...]]:
    if not daily.best_streak:
        return []
    margins = ("-" if margin is None else f"{margin:+}" for margin in (daily.today, daily.best))
    return [("margin in points", *margins), ("days in a row", daily.streak, daily.best_streak)]
