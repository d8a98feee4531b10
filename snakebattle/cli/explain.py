"""`snakebattle explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from snakebattle.bots.interface import Decision, View
from snakebattle.cli.options import GameFlags, Json
from snakebattle.cli.output import print_json, print_table, warn
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.matrix import matrix
from snakebattle.games.narration import cell_contents, which_is_better
from snakebattle.games.position_file import read_position
from snakebattle.modes.one_move import ask_for_move
from snakebattle.players.roster import check_bot, player_name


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
    name = player_name(bot)
    failed = False
    for path in files:
        try:
            state = read_position(path, options)
            decision = ask_for_move(bot, state, options, lambda text: warn(f"{name} printed: {text}"))
        except SnakeBattleError as error:
            warn(str(error) if str(path) in str(error) else f"{path}: {error}")
            failed = True
            continue
        if json:
            print_json(_to_json(decision))
        else:
            _print_decision(path, state, name, decision)
    raise Exit(1 if failed else 0)


def _to_json(decision: Decision) -> dict[str, object]:
    """Return the move, scores, reason and parts of a decision, as `explain --json` prints them."""
    scores, parts = decision.scores or {}, decision.parts or {}
    return {
        "move": decision.move,
        "scores": {each: scores.get(each) for each in DIRECTIONS},
        "reason": decision.reason,
        "parts": {each: dict(parts[each]) for each in DIRECTIONS if each in parts} or None,
    }


def _print_decision(path: Path, state: State, name: str, decision: Decision) -> None:
    """Print the position, a table of the four moves, and the move that the bot chose."""
    drawing = matrix(state)
    if not state.board.is_walled_in:  # blank floor would not show where the board ends
        drawing = drawing.replace(" ", ".")
    print(plain(str(path)), drawing, sep="\n")
    _print_moves(View(state), name, decision)
    if decision.bounds:
        print(f"{_bound_sign(decision)} marks a bound: that move's true score is no better.")
    if decision.depth:
        positions = f", through {counted(decision.nodes, 'position')}" if decision.nodes else ""
        print(f"{name} read {counted(decision.depth, 'tick')} ahead{positions}.")
    reason = f": {plain(decision.reason)}" if decision.reason else ""
    print(f"{name} goes {decision.move.word}{reason}\n")


def _print_moves(view: View, name: str, decision: Decision) -> None:
    """Print a row for each move: its score, what is on its cell, whether it was chosen, and its parts."""
    names = [name] + ["rival" for _ in view.state.snakes[1:]]
    headings = ["move", f">{which_is_better(decision)}", "cell", ""]
    if decision.parts:
        headings.append("made of")
    rows = []
    for direction in DIRECTIONS:
        row = [
            f"{direction.value} {direction.word}",
            _score_text(decision, direction),
            cell_contents(view, view.beside(direction), names),
            "<- chosen" if direction == decision.move else "",
        ]
        if decision.parts:
            row.append(_parts_text(decision, direction))
        rows.append(row)
    print_table(headings, rows)


def _score_text(decision: Decision, direction: Direction) -> str:
    """Return a move's score for the table: "-" if it has none, and with a sign if it is a bound."""
    score = (decision.scores or {}).get(direction)
    if score is None:
        return "-"
    return f"{_bound_sign(decision)}{score}" if direction in decision.bounds else str(score)


def _bound_sign(decision: Decision) -> str:
    """Return "≤" or "≥", whichever says that a move's true score is no better than the one shown."""
    return "≤" if decision.higher_is_better else "≥"


def _parts_text(decision: Decision, direction: Direction) -> str:
    """Return the named terms of a move's score, the largest first."""
    parts = sorted((decision.parts or {}).get(direction, {}).items(), key=lambda part: -abs(part[1]))
    return ", ".join(f"{plain(name)} {value:g}" for name, value in parts)
