"""`snakebattle explain`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from snakebattle.battlesnake.positions import read_view
from snakebattle.battlesnake.schema import FormatError, Request, decode
from snakebattle.bots.interface import Decision, View
from snakebattle.cli.options import GameFlags, Json
from snakebattle.cli.output import print_json, print_table, warn
from snakebattle.core.errors import BotError, MapError, SnakeBattleError
from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.opening import drawn_position
from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.game import Fault, Game, Printed
from snakebattle.games.matrix import matrix
from snakebattle.games.narration import cell_contents, which_is_better
from snakebattle.games.setup import Setup
from snakebattle.mapping.formats.reader import read_map, read_map_text
from snakebattle.modes.practice import FromPosition
from snakebattle.players.roster import check_bot, player_name

_RIVAL = "rival"
_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
"""The colon tells it from a map pasted as a C array."""
_RULE_OPTIONS = ("rules", "target", "max_ticks", "food", "food_life", "wrap")


def explain(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE", help="Maps with a snake (H, X) and food ($) drawn, or Battlesnake /move bodies."
        ),
    ],
    options: GameFlags,
    bot: Annotated[str, Option("--bot", metavar="BOT", help="The bot to ask.")] = "classic",
    json: Json = False,
) -> None:
    """Show one bot's scores and move on each position."""
    if options.map:
        raise SnakeBattleError("Each FILE is a map already. Leave out --map.")
    check_bot(bot, None)
    failed = False
    for path in files:
        try:
            state = _position(path, options)
            decision = _ask(bot, state, options)
        except SnakeBattleError as error:
            warn(str(error) if str(path) in str(error) else f"{path}: {error}")
            failed = True
            continue
        if json:
            print_json(_as_json(decision))
        else:
            _print_decision(path, state, player_name(bot), decision)
    raise Exit(int(failed))


def _position(path: Path, options: GameFlags) -> State:
    text = read_map_text(path)
    if _JSON_OBJECT.match(text):
        return _requested_position(text, options)
    try:
        board = read_map(path)
    except MapError:
        # What is said of UTF-16, with its NUL bytes, holds for JSON too.
        if path.suffix.lower() == ".json" and "\0" not in text:
            return _requested_position(text, options)
        raise
    if not (board.starts and board.starts[0]):
        raise MapError(f"{path} has no snake. Draw its head as H and its body as X.")
    if not board.food:
        raise MapError(f"{path} has no food. Draw it as $.")
    snakes = sum(start is not None for start in board.starts)
    return drawn_position(replace(board, wrap=board.wrap or options.wrap), options.rules_for(snakes))


def _requested_position(text: str, options: GameFlags) -> State:
    """A /move body as `serve` shows it to a bot, with `you` in the first seat."""
    try:
        request = decode(text.encode(), Request)
    except FormatError as error:
        raise FormatError(f"This is not the body of a Battlesnake /move request: {error}.") from None
    for name in _RULE_OPTIONS:
        if getattr(options, name) not in (getattr(GameFlags, name), "battlesnake"):
            raise SnakeBattleError(f"A /move body has its own rules. Leave out --{name.replace('_', '-')}.")
    if request.game.ruleset.name == "squad":
        raise FormatError("No bot here knows the squad rules.")
    if all(snake.id != request.you.id for snake in request.board.snakes):
        raise FormatError("`you` is not among the board's snakes, so it has no move to make.")
    return read_view(request).state


def _ask(bot: str, state: State, options: GameFlags) -> Decision:
    entrants = (bot, *["classic"] * (len(state.snakes) - 1))
    setup = Setup(
        state.board,
        state.rules,
        entrants,
        options.seed or 0,
        think_ms=options.think_ms,
        timeout_ms=options.timeout_ms,
        mode=FromPosition(state),
    )
    with Game(setup) as game:
        played = next(game.play())
    for event in played.events:
        if isinstance(event, Printed):
            warn(f"{player_name(bot)} printed: {event.text}")
        elif isinstance(event, Fault):
            raise BotError(f"{player_name(bot)} {event.text}")
    assert played.decisions[0]
    return played.decisions[0]


def _as_json(decision: Decision) -> dict[str, object]:
    scores, parts = decision.scores or {}, decision.parts or {}
    return {
        "move": decision.move,
        "scores": {each: scores.get(each) for each in DIRECTIONS},
        "reason": decision.reason,
        "parts": {each: dict(parts[each]) for each in DIRECTIONS if each in parts} or None,
    }


def _print_decision(path: Path, state: State, name: str, decision: Decision) -> None:
    view = View(state)
    names = [name, *[_RIVAL] * (len(state.snakes) - 1)]
    headings = ["move", f">{which_is_better(decision)}", "cell", "", *["made of"] * bool(decision.parts)]
    rows = [
        (
            f"{direction.value} {direction.word}",
            _score(decision, direction),
            cell_contents(view, view.beside(direction), names),
            "<- chosen" * (direction == decision.move),
            _parts(decision, direction),
        )[: len(headings)]
        for direction in DIRECTIONS
    ]
    # With no wall round it, blank floor would not show where the board ends.
    drawing = matrix(state) if state.board.is_walled_in else matrix(state).replace(" ", ".")
    print(plain(str(path)), drawing, sep="\n")
    print_table(headings, rows)
    if decision.bounds:
        print(f"{_bound_sign(decision)} marks a bound: that move's true score is no better.")
    if decision.depth:
        positions = f", through {counted(decision.nodes, 'position')}" if decision.nodes else ""
        print(f"{name} read {counted(decision.depth, 'tick')} ahead{positions}.")
    print(f"{name} goes {decision.move.word}{': ' if decision.reason else ''}{plain(decision.reason)}\n")


def _score(decision: Decision, direction: Direction) -> str:
    score = (decision.scores or {}).get(direction)
    return "-" if score is None else f"{_bound_sign(decision) * (direction in decision.bounds)}{score}"


def _bound_sign(decision: Decision) -> str:
    return "≤" if decision.higher_is_better else "≥"


def _parts(decision: Decision, direction: Direction) -> str:
    """The largest first."""
    parts = sorted((decision.parts or {}).get(direction, {}).items(), key=lambda part: -abs(part[1]))
    return ", ".join(f"{plain(name)} {value:g}" for name, value in parts)
