"""The player's records. Only finished games are stored, and every figure is worked out from them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.setup import RecordEntry, Setup
from snakebattle.modes.daily import today
from snakebattle.players.roster import HUMAN
from snakebattle.storage.record_database import open_for_reading, open_for_writing, records_path

# A stage or a daily challenge sets its own map, rules and speed, so
# it says little about a bot or a map in general.
_FREE_PLAY = "stage IS NULL AND day IS NULL"
ACCURACY_GAMES = 20


@dataclass
class OpponentRecord:
    """The player's results against one bot."""

    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    """The player's wins in a row, up to the latest game."""
    best_streak: int = 0
    losing_streak: int = 0
    """The player's losses in a row, up to the latest game."""


@dataclass
class SoloBest:
    """The player's best score alone on one map at one speed, and how many such games there were."""

    map: str
    speed: int
    best: int
    games: int


@dataclass
class DailyRecord:
    """The player's results in the daily challenge. A margin is their points less the opponent's."""

    today: int | None = None
    """Today's best margin, or None if there is none yet."""
    best: int | None = None
    """The best margin of any day."""
    streak: int = 0
    """The days in a row with a finished game, up to today or, if today's is still to play, yesterday."""
    best_streak: int = 0


@dataclass
class Records:
    """The player's results against each bot, solo bests, stars, daily results and accuracy."""

    opponents: list[OpponentRecord] = field(default_factory=list)
    solo: list[SoloBest] = field(default_factory=list)
    stars: dict[str, int] = field(default_factory=dict)
    """The most stars earned on each stage of the campaign, for the stages that have earned any."""
    daily: DailyRecord = field(default_factory=DailyRecord)
    accuracy: list[float] = field(default_factory=list)
    """The accuracy, from 0 to 1, of the last `ACCURACY_GAMES` games that have one, oldest first."""


class AddedGame(NamedTuple):
    """A game that has just gone into the records."""

    id: int
    new_best: str
    """A sentence about a new best or a streak that the game brought, or "" if it brought none."""


def add_game(setup: Setup, last: State, events: Sequence[object], speed: int) -> AddedGame | None:
    """Record a finished game, or return None if it does not count.

    It counts if exactly one person played, and its mode says so. `speed` is the slowest that was used. A
    stage or a daily challenge does not count towards solo bests or the results against a bot.
    """
    entry = setup.mode.record_entry(last, events, speed)
    if entry is None or setup.entrants.count(HUMAN) != 1:
        return None
    assert last.outcome
    alone = len(setup.entrants) == 1
    seat = setup.entrants.index(HUMAN)
    if alone:
        result = "solo"
    elif last.outcome.winner is None:
        result = "draw"
    else:
        result = "win" if last.outcome.winner == seat else "loss"
    opponents = list(dict.fromkeys(name for other, name in enumerate(setup.names) if other != seat))
    title, score = _map_title(last), last.snakes[seat].score
    day = entry.day.isoformat() if entry.day else None
    with open_for_writing() as database:
        before = _query_records(database, entry.day or today())
        game = database.execute(
            "INSERT INTO games (map, rules, speed, result, score, stage, stars, day, margin) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (title, last.rules.name, speed, result, score, entry.stage, entry.stars, day, entry.margin),
        ).lastrowid
        database.executemany("INSERT INTO opponents VALUES (?, ?)", [(game, name) for name in opponents])
    assert game is not None
    if entry.stage:
        return AddedGame(game, _stars_message(before.stars.get(entry.stage, 0), entry))
    if entry.day:
        return AddedGame(game, _daily_message(before.daily, entry.margin))
    if alone:
        best = max((each.best for each in before.solo if (each.map, each.speed) == (title, speed)), default=0)
        return AddedGame(game, "A new best for this map and speed!" if score > best else "")
    return AddedGame(game, _win_message(before.opponents, opponents) if result == "win" else "")


def set_accuracy(game_id: int, accuracy: float) -> None:
    """Store the player's accuracy in a recorded game. It takes a while to work out, so it comes later."""
    with open_for_writing() as database:
        database.execute("UPDATE games SET accuracy = ? WHERE id = ?", (round(accuracy, 3), game_id))


def _stars_message(stars_before: int, entry: RecordEntry) -> str:
    """Return a sentence if a stage that had stars has earned more, or else ""."""
    return (
        f"{counted(entry.stars, 'star')}, up from {stars_before}!" if entry.stars > stars_before > 0 else ""
    )


def _daily_message(before: DailyRecord, margin: int | None) -> str:
    """Return what to tell the player about a daily challenge, or "". A slowed game has no margin."""
    if margin is None:
        return "Slowed down, so it counts only for the streak."
    if before.best is not None and margin > before.best:
        return "Your best daily ever!"
    return "A new best today!" if before.today is not None and margin > before.today else ""


def _win_message(before: list[OpponentRecord], opponents: list[str]) -> str:
    """Return a sentence about a first win or a streak against these opponents, or else ""."""
    known = {record.name: record for record in before}
    beaten = [known.get(name, OpponentRecord(name)) for name in map(plain, opponents)]
    if first := [record.name for record in beaten if not record.wins]:
        return f"Your first win against {' and '.join(first)}!"
    shortest = min(beaten, key=lambda record: record.streak)
    if not shortest.streak:
        return ""
    if shortest.streak == shortest.best_streak:
        return f"{shortest.streak + 1} wins in a row: a new best!"
    return f"{shortest.streak + 1} wins in a row!"


def _map_title(state: State) -> str:
    """Return the name under which a map's records are kept, such as "Maze (wrap, 3 food)"."""
    variations = []
    if state.board.wrap:
        variations.append("wrap")
    if state.rules.food > 1:
        variations.append(f"{state.rules.food} food")
    name = plain(state.board.name)
    return f"{name} ({', '.join(variations)})" if variations else name


def read_records() -> Records:
    """Return the player's records, which are empty before the first game. The file is never changed."""
    if not records_path().exists():
        return Records()
    with open_for_reading() as database:
        return _query_records(database, today())


def _query_records(database: sqlite3.Connection, day: date) -> Records:
    """Return the records in this database, taking `day` to be today."""
    solo = database.execute(
        f"SELECT map, speed, max(score), count(*) FROM games WHERE result = 'solo' AND {_FREE_PLAY} "
        "GROUP BY map, speed ORDER BY map, speed"
    )
    stars = database.execute(
        "SELECT stage, max(stars) FROM games WHERE stage NOT NULL AND stars GROUP BY stage ORDER BY min(id)"
    )
    newest_first = database.execute(
        "SELECT accuracy FROM games WHERE accuracy NOT NULL ORDER BY id DESC LIMIT ?", (ACCURACY_GAMES,)
    ).fetchall()
    return Records(
        _opponent_records(database),
        [SoloBest(plain(name), *rest) for name, *rest in solo],
        {plain(stage): most for stage, most in stars},
        _daily_record(database, day),
        [accuracy for (accuracy,) in reversed(newest_first)],
    )


def _opponent_records(database: sqlite3.Connection) -> list[OpponentRecord]:
    """Return the wins, draws, losses and streaks against each opponent in free play."""
    records: dict[str, OpponentRecord] = {}
    for name, result in database.execute(
        f"SELECT name, result FROM opponents JOIN games ON game = id WHERE {_FREE_PLAY} ORDER BY id"
    ):
        record = records.setdefault(name, OpponentRecord(plain(name)))
        if result == "win":
            record.wins += 1
        elif result == "draw":
            record.draws += 1
        elif result == "loss":
            record.losses += 1
        record.streak = record.streak + 1 if result == "win" else 0
        record.best_streak = max(record.best_streak, record.streak)
        record.losing_streak = record.losing_streak + 1 if result == "loss" else 0
    return list(records.values())


def _daily_record(database: sqlite3.Connection, day: date) -> DailyRecord:
    """Return the best margins and the streaks as of `day`. A streak that reached yesterday still counts."""
    record = DailyRecord()
    streak = 0
    previous_days_ago = None
    for days_ago, best in database.execute(
        "SELECT julianday(?) - julianday(day) AS days_ago, max(margin) FROM games "
        "WHERE days_ago NOT NULL GROUP BY day ORDER BY day",
        (day.isoformat(),),
    ):
        streak = streak + 1 if previous_days_ago == days_ago + 1 else 1
        previous_days_ago = days_ago
        record.best_streak = max(record.best_streak, streak)
        if days_ago in (0, 1):
            record.streak = streak
        if days_ago == 0:
            record.today = best
    [record.best] = database.execute("SELECT max(margin) FROM games").fetchone()
    return record
