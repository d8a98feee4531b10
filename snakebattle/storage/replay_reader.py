"""Open a replay file, or a Battlesnake game log. Nothing in either is ever run or contacted."""

from codecs import BOM_UTF8
from contextlib import suppress
from os import SEEK_END
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, ValidationError, json

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import State
from snakebattle.core.step import step
from snakebattle.core.text import plain
from snakebattle.games.game import Fault, GameEvent, Printed
from snakebattle.games.narration import short_result
from snakebattle.games.seats import OUTSIDE, Seat
from snakebattle.storage.recorder import MAX_REPLAY_BYTES
from snakebattle.storage.replay import Replay, decode_tick
from snakebattle.storage.replay_format import FORMAT, VERSION, FormatAndVersion, Header, StoredTick

_TAIL_BYTES = 2**16
_MAX_BYTES_TO_PLAY = 2**20


class ReplaySummary(NamedTuple):
    """What the list of replays shows of one file: its players, map, result and length in ticks."""

    players: tuple[str, ...]
    """The players' names. They are empty, as is `map`, if the file does not say."""
    map: str
    result: str
    ticks: int


def read_replay(path: Path) -> Replay:
    """Return the game in this file after playing and checking every tick, or raise an error.

    The error names the damaged line. A last line that was cut short is left out, and is no error.
    """
    lines = _read_lines(path)
    numbered_lines = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    number, line = next(numbered_lines, (1, b""))
    if not line:
        raise SnakeBattleError(f"{path} is empty, so there is no game in it.")
    replay = None
    try:
        if FORMAT.encode() not in line:
            return _read_battlesnake_log(path, lines, line)
        replay = _read_header(path, line)
        for number, line in numbered_lines:  # noqa: B007 (the message below names the line)
            replay.append(*play_stored_tick(replay.last, decode_tick(line)), line)
    except (ValueError, RecursionError) as error:
        if not replay or not _is_cut_short(line, error):
            advice = " Delete it and the lines after it to open the game up to there." if replay else ""
            raise SnakeBattleError(
                f"{path}, line {number} is damaged: {plain(str(error))}.{advice}"
            ) from None
    return replay


def _is_cut_short(line: bytes, error: Exception) -> bool:
    """Say whether this line failed only because the file ends in the middle of it."""
    if line.endswith(b"\n") or isinstance(error, ValidationError):
        return False
    return isinstance(error, DecodeError | UnicodeDecodeError)


def replay_summary(path: Path) -> ReplaySummary:
    """Return a summary quickly, and never raise: a bad file's result is "damaged".

    Some damage shows only when the file is opened.
    """
    summary = ReplaySummary((), "", "damaged", 0)
    with suppress(OSError, ValueError, RecursionError):
        first, last, size = _read_first_and_last_line(path)
        if json.decode(first, type=FormatAndVersion).version > VERSION:
            return summary._replace(result="from a newer snakebattle")
        header = json.decode(first, type=Header)
        names = tuple(seat.name for seat in header.seats())
        summary = summary._replace(players=names, map=plain(header.map.name, 60))
        stored = decode_tick(last)
        ticks = stored.tick - header.opening.tick
        if len(stored.scores) == len(names):
            return summary._replace(result=short_result(stored.scores, stored.outcome, names), ticks=ticks)
        if size > _MAX_BYTES_TO_PLAY:
            return summary._replace(result="open it for the result", ticks=ticks)
    # Version 1 and Battlesnake's logs hold no scores, so they are played through.
    with suppress(SnakeBattleError):
        replay = read_replay(path)
        state, names = replay.last, tuple(seat.name for seat in replay.seats)
        result = short_result([snake.score for snake in state.snakes], state.outcome, names)
        return ReplaySummary(names, state.board.name, result, state.tick - replay.first.tick)
    return summary


def _read_first_and_last_line(path: Path) -> tuple[bytes, bytes, int]:
    """Return the file's first line, its last whole line, and its size in bytes."""
    with path.open("rb") as file:
        first = file.readline(MAX_REPLAY_BYTES).removeprefix(BOM_UTF8)
        size = file.seek(0, SEEK_END)
        file.seek(max(0, size - _TAIL_BYTES))
        whole, _, rest = file.read().rpartition(b"\n")
    # A line with no line break is whole, or it was cut short. Where that is in doubt, decoding it fails.
    if rest.endswith(b"}"):
        return first, rest, size
    _, _, last = whole.rstrip().rpartition(b"\n")
    return first, last, size


def _read_lines(path: Path) -> list[bytes]:
    """Return the file's lines with their endings, or raise an error if it is unreadable or too large."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        raise SnakeBattleError(f"Cannot open the replay {path}: {error.strerror}.") from None
    if len(content) > MAX_REPLAY_BYTES:
        raise SnakeBattleError(
            f"{path} is larger than the {MAX_REPLAY_BYTES // 2**20} MB that a replay may be."
        )
    return content.removeprefix(BOM_UTF8).splitlines(keepends=True)


def _read_header(path: Path, line: bytes) -> Replay:
    """Return a replay with no ticks yet, which starts from the position in this header."""
    version = json.decode(line, type=FormatAndVersion).version
    if version > VERSION:
        raise SnakeBattleError(
            f"{path}, line 1: this is a version {version} replay, from a newer snakebattle. "
            f"This one reads up to version {VERSION}: upgrade it."
        )
    header = json.decode(line, type=Header)
    return Replay(header.state(), header.seats())


def play_stored_tick(before: State, stored: StoredTick) -> tuple[State, list[GameEvent]]:
    """Return the position after this tick and its events, or raise ValueError if the tick does not fit."""
    if stored.tick != before.tick + 1:
        raise ValueError(f"tick {stored.tick} follows tick {before.tick}")
    if before.outcome:
        raise ValueError("the game was already over")
    if not len(stored.moves) == len(stored.thoughts) == len(before.snakes):
        raise ValueError(f"it is not for {len(before.snakes)} players")
    state, happened = step(before, stored.moves, new_food=stored.food, new_gold=stored.gold)
    if [snake.body[0] for snake in state.snakes] != stored.heads:
        raise ValueError("its moves do not lead to its heads")
    if (stored.food or stored.gold) and not state.board.floor.issuperset(state.food):
        raise ValueError("its food lies off the floor")
    events: list[GameEvent] = []
    for seat, thought in enumerate(stored.thoughts):
        if thought.printed:
            events.append(Printed(state.tick, seat, thought.printed))
        if thought.fault:
            events.append(Fault(state.tick, seat, thought.fault))
    events += happened
    return state, events


def _read_battlesnake_log(path: Path, lines: list[bytes], first: bytes) -> Replay:
    """Return a Battlesnake game log as a replay, or raise an error if the lines are no such log."""
    from snakebattle.battlesnake.game_log import is_game_log, read_game_log

    if not is_game_log(first):
        raise SnakeBattleError(
            f"{path}, line 1 is not the start of a replay or of a Battlesnake game log. "
            "Both are JSON Lines, saved as UTF-8."
        )
    try:
        log = read_game_log(lines)
    except SnakeBattleError as error:
        raise SnakeBattleError(f"{path}: {error}") from None
    replay = Replay(log.opening, [Seat(name, OUTSIDE) for name in log.names])
    for state, events in log.turns:
        replay.append(state, events)
    return replay
