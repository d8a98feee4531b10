"""Opening a replay file, or a game log of Battlesnake's. Nothing in either is ever run or contacted."""

from codecs import BOM_UTF8
from contextlib import suppress
from os import SEEK_END
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, ValidationError, json

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.step import step
from snakebattle.core.text import plain
from snakebattle.games.game import Fault, GameEvent, Printed
from snakebattle.games.narration import short_result
from snakebattle.games.seats import OUTSIDE, Seat
from snakebattle.storage.recorder import MOST_REPLAY_BYTES
from snakebattle.storage.replay import Replay, decode_tick
from snakebattle.storage.replay_format import FORMAT, VERSION, Header, Stamp

_TAIL_BYTES = 2**16
_MOST_BYTES_TO_PLAY = 2**20


class ReplaySummary(NamedTuple):
    players: tuple[str, ...]
    """Empty, as is `map`, if the file does not say."""
    map: str
    result: str
    ticks: int


def read_replay(path: Path) -> Replay:
    """Every tick is played and checked. A last line that was cut short is left out."""
    lines = _read_lines(path)
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    number, line = next(filled, (1, b""))
    if not line:
        raise SnakeBattleError(f"{path} is empty, so there is no game in it.")
    replay = None
    try:
        if FORMAT.encode() not in line:
            return _read_battlesnake_log(path, lines, line)
        replay = _read_header(path, line)
        for number, line in filled:  # noqa: B007 (the message below names the line)
            _read_tick(replay, line)
    except (ValueError, RecursionError) as error:
        broken_json = isinstance(error, DecodeError | UnicodeDecodeError) and not isinstance(
            error, ValidationError
        )
        if not (replay and broken_json and not line.endswith(b"\n")):
            cure = " Delete it and the lines after it to open the game up to there." if replay else ""
            raise SnakeBattleError(f"{path}, line {number} is damaged: {plain(str(error))}.{cure}") from None
    return replay


def replay_summary(path: Path) -> ReplaySummary:
    """For a list of replays, so it is quick, and never raises. Some damage shows only on opening."""
    summary = ReplaySummary((), "", "damaged", 0)
    with suppress(OSError, ValueError, RecursionError):
        first, last, size = _ends(path)
        if json.decode(first, type=Stamp).version > VERSION:
            return summary._replace(result="from a newer snakebattle")
        header = json.decode(first, type=Header)
        names = tuple(seat.name for seat in header.seats())
        summary = summary._replace(players=names, map=plain(header.map.name, 60))
        played = decode_tick(last)
        ticks = played.tick - header.opening.tick
        if len(played.scores) == len(names):
            return summary._replace(result=short_result(played.scores, played.outcome, names), ticks=ticks)
        if size > _MOST_BYTES_TO_PLAY:
            return summary._replace(result="open it for the result", ticks=ticks)
    # Version 1 and Battlesnake's logs hold no scores, so they are played through.
    with suppress(SnakeBattleError):
        replay = read_replay(path)
        state, names = replay.last, tuple(seat.name for seat in replay.seats)
        result = short_result([snake.score for snake in state.snakes], state.outcome, names)
        return ReplaySummary(names, state.board.name, result, state.tick - replay.first.tick)
    return summary


def _ends(path: Path) -> tuple[bytes, bytes, int]:
    """The first line, the last whole one, and the file's size."""
    with path.open("rb") as file:
        first = file.readline(MOST_REPLAY_BYTES).removeprefix(BOM_UTF8)
        size = file.seek(0, SEEK_END)
        file.seek(max(0, size - _TAIL_BYTES))
        whole, _, rest = file.read().rpartition(b"\n")
    # A line with no line break is whole, or it was cut short. Where that is in doubt, decoding it fails.
    return first, rest if rest.endswith(b"}") else whole.rstrip().rpartition(b"\n")[2], size


def _read_lines(path: Path) -> list[bytes]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_REPLAY_BYTES + 1)
    except OSError as error:
        raise SnakeBattleError(f"Cannot open the replay {path}: {error.strerror}.") from None
    if len(content) > MOST_REPLAY_BYTES:
        raise SnakeBattleError(
            f"{path} is larger than the {MOST_REPLAY_BYTES // 2**20} MB that a replay may be."
        )
    return content.removeprefix(BOM_UTF8).splitlines(keepends=True)


def _read_header(path: Path, line: bytes) -> Replay:
    version = json.decode(line, type=Stamp).version
    if version > VERSION:
        raise SnakeBattleError(
            f"{path}, line 1: this is a version {version} replay, from a newer snakebattle. "
            f"This one reads up to version {VERSION}: upgrade it."
        )
    header = json.decode(line, type=Header)
    return Replay(header.state(), header.seats())


def _read_tick(replay: Replay, line: bytes) -> None:
    played, before = decode_tick(line), replay.last
    if played.tick != before.tick + 1:
        raise ValueError(f"tick {played.tick} follows tick {before.tick}")
    if before.outcome:
        raise ValueError("the game was already over")
    if not len(played.moves) == len(played.thoughts) == len(before.snakes):
        raise ValueError(f"it is not for {len(before.snakes)} players")
    state, happened = step(before, played.moves, new_food=played.food, new_gold=played.gold)
    if [snake.body[0] for snake in state.snakes] != played.heads:
        raise ValueError("its moves do not lead to its heads")
    if (played.food or played.gold) and not state.board.floor.issuperset(state.food):
        raise ValueError("its food lies off the floor")
    events: list[GameEvent] = []
    for seat, thought in enumerate(played.thoughts):
        if thought.printed:
            events.append(Printed(state.tick, seat, thought.printed))
        if thought.fault:
            events.append(Fault(state.tick, seat, thought.fault))
    events += happened
    replay.append(state, events, line)


def _read_battlesnake_log(path: Path, lines: list[bytes], first: bytes) -> Replay:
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
