"""The player's finished games. Every figure is worked out from them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.setup import Setup
from snakebattle.modes.daily import today
from snakebattle.players.roster import HUMAN
from snakebattle.storage.record_database import reading, records_path, writing

# A stage or a daily challenge sets its own terms, so it says little about a bot or a map in general.
_FREE_PLAY = "stage IS NULL AND day IS NULL"


@dataclass
class Rivalry:
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    """Wins in a row, up to the latest game."""
    best_streak: int = 0
    losing_streak: int = 0


@dataclass
class SoloBest:
    map: str
    speed: int
    best: int
    games: int


@dataclass
class DailyRecord:
    today: int | None = None
    """Today's best margin: your points, less the opponent's."""
    best: int | None = None
    streak: int = 0
    """Days in a row with a finished game, up to today or, while today's is still to play, yesterday."""
    best_streak: int = 0


@dataclass
class Records:
    opponents: list[Rivalry] = field(default_factory=list)
    solo: list[SoloBest] = field(default_factory=list)
    stars: dict[str, int] = field(default_factory=dict)
    """The most earned on each stage of the campaign that has earned any."""
    daily: DailyRecord = field(default_factory=DailyRecord)


def add_game(setup: Setup, last: State, events: Sequence[object], speed: int) -> str:
    """Record a finished game if it counts, and return a sentence about any new best, or else "".

    It counts if exactly one person played, and its mode says so. `speed` is the slowest that was used.
    """
    entry = setup.mode.record_entry(last, events, speed)
    if entry is None or setup.entrants.count(HUMAN) != 1:
        return ""
    assert last.outcome
    alone = len(setup.entrants) == 1
    seat = setup.entrants.index(HUMAN)
    result = "solo" if alone else {seat: "win", None: "draw"}.get(last.outcome.winner, "loss")
    opponents = list(dict.fromkeys(name for other, name in enumerate(setup.names) if other != seat))
    title, score = _map_title(last), last.snakes[seat].score
    day = entry.day.isoformat() if entry.day else None
    with writing() as database:
        before = _summary(database, entry.day or today())
        game = database.execute(
            "INSERT INTO games (map, rules, speed, result, score, stage, stars, day, margin) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (title, last.rules.name, speed, result, score, entry.stage, entry.stars, day, entry.margin),
        ).lastrowid
        database.executemany("INSERT INTO opponents VALUES (?, ?)", [(game, name) for name in opponents])
    if entry.stage:
        had = before.stars.get(entry.stage, 0)
        return f"{counted(entry.stars, 'star')}, up from {had}!" if entry.stars > had > 0 else ""
    if entry.day:
        return _daily_cheer(before.daily, entry.margin)
    if alone:
        best = max((each.best for each in before.solo if (each.map, each.speed) == (title, speed)), default=0)
        return "A new best for this map and speed!" if score > best else ""
    return _winner_cheer(before.opponents, opponents) if result == "win" else ""


def _daily_cheer(before: DailyRecord, lead: int | None) -> str:
    if lead is None:
        return "Slowed down, so it counts only for the streak."
    if before.best is not None and lead > before.best:
        return "Your best daily ever!"
    return "A new best today!" if before.today is not None and lead > before.today else ""


def _winner_cheer(before: list[Rivalry], opponents: list[str]) -> str:
    known = {rivalry.name: rivalry for rivalry in before}
    beaten = [known.get(name, Rivalry(name)) for name in map(plain, opponents)]
    if first := [rivalry.name for rivalry in beaten if not rivalry.wins]:
        return f"Your first win against {' and '.join(first)}!"
    shortest = min(beaten, key=lambda rivalry: rivalry.streak)
    if not shortest.streak:
        return ""
    return f"{shortest.streak + 1} wins in a row{': a new best' * (shortest.streak == shortest.best_streak)}!"


def _map_title(state: State) -> str:
    """Wrapping and extra food make another game of the same map."""
    variations = ["wrap"] * state.board.wrap + [f"{state.rules.food} food"] * (state.rules.food > 1)
    return plain(state.board.name) + (f" ({', '.join(variations)})" if variations else "")


def read_records() -> Records:
    if not records_path().exists():
        return Records()
    with reading() as database:
        return _summary(database, today())


def _summary(database: sqlite3.Connection, day: date) -> Records:
    solo = database.execute(
        f"SELECT map, speed, max(score), count(*) FROM games WHERE result = 'solo' AND {_FREE_PLAY} "
        "GROUP BY map, speed ORDER BY map, speed"
    )
    stars = database.execute(
        "SELECT stage, max(stars) FROM games WHERE stage NOT NULL AND stars GROUP BY stage ORDER BY min(id)"
    )
    return Records(
        _rivalries(database),
        [SoloBest(plain(name), *rest) for name, *rest in solo],
        {plain(stage): most for stage, most in stars},
        _daily_record(database, day),
    )


def _rivalries(database: sqlite3.Connection) -> list[Rivalry]:
    rivalries: dict[str, Rivalry] = {}
    for name, result in database.execute(
        f"SELECT name, result FROM opponents JOIN games ON game = id WHERE {_FREE_PLAY} ORDER BY id"
    ):
        rivalry = rivalries.setdefault(name, Rivalry(plain(name)))
        rivalry.wins += result == "win"
        rivalry.draws += result == "draw"
        rivalry.losses += result == "loss"
        rivalry.streak = rivalry.streak + 1 if result == "win" else 0
        rivalry.best_streak = max(rivalry.best_streak, rivalry.streak)
        rivalry.losing_streak = rivalry.losing_streak + 1 if result == "loss" else 0
    return list(rivalries.values())


def _daily_record(database: sqlite3.Connection, day: date) -> DailyRecord:
    record, run, previous = DailyRecord(), 0, None
    for days_ago, best in database.execute(
        "SELECT julianday(?) - julianday(day) AS days_ago, max(margin) FROM games "
        "WHERE days_ago NOT NULL GROUP BY day ORDER BY day",
        (day.isoformat(),),
    ):
        run, previous = run + 1 if previous == days_ago + 1 else 1, days_ago
        record.best_streak = max(record.best_streak, run)
        if days_ago in (0, 1):
            record.streak = run
        if days_ago == 0:
            record.today = best
    [record.best] = database.execute("SELECT max(margin) FROM games").fetchone()
    return record
