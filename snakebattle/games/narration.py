"""Puts events, rules and outcomes into words, for the screen and the command line."""

from collections.abc import Sequence

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Cell
from snakebattle.core.rules import SOLO, Rules
from snakebattle.core.state import Cause, Crash, End, Outcome, State
from snakebattle.core.text import counted
from snakebattle.games.seats import Seat

GAME_OVER = "Game Over!!!"


def distinct(names: Sequence[str]) -> list[str]:
    """Return the names, with a number after any that is shared, as in "greedy 1" and "greedy 2"."""
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def just_crashed(state: State) -> list[int]:
    """Return the seats that crashed on the tick that led to this position."""
    return [seat for seat, snake in enumerate(state.snakes) if snake.crash and snake.crash.tick == state.tick]


def crash_phrase(crash: Crash, names: Sequence[str], with_cell: bool = False) -> str:
    """Return words to follow the name of the snake that crashed, such as "hit a wall" or "… at (3,9)"."""
    other = "a snake" if crash.other is None else names[crash.other]
    phrase = {
        Cause.WALL: "hit a wall",
        Cause.SELF: "ran into own body",
        Cause.SNAKE: f"ran into {other}",
        Cause.HEAD_ON: f"met {other} head-on",
        Cause.STARVED: "starved",
        Cause.HAZARD: "died in a hazard",
        Cause.UNKNOWN: "was eliminated",
    }[crash.cause]
    x, y = crash.cell
    return f"{phrase} at ({x},{y})" if with_cell else phrase


def cell_contents(view: View, cell: Cell, names: Sequence[str]) -> str:
    """Return what is on a cell as this player sees it, such as "own tail". Blank floor gives ""."""
    if cell not in view.board.floor:
        return "wall" if cell in view.board.walls else "edge"
    for seat, snake in enumerate(view.state.snakes):
        if snake.alive and cell in snake.body:
            part = "tail" if cell == snake.body[-1] else "body"
            return f"own {part}" if seat == view.seat else f"{part}: {names[seat]}"
    if cell == view.state.gold:
        return "gold"
    if cell in view.food:
        return "food"
    return "hazard" if cell in view.state.hazards else ""


def which_is_better(decision: Decision) -> str:
    """Return a heading that says whether this bot prefers a high score or a low one."""
    if not decision.scores:
        return "no scores given"
    return "high is better" if decision.higher_is_better else "low is better"


def short_goal(rules: Rules) -> str:
    """Return what wins the game in a few words, such as "first to 20"."""
    if rules.target:
        return f"first to {rules.target}"
    if rules.name == SOLO.name:
        return "solo"
    return "most points wins" if rules.rounds else "last alive wins"


def rules_summary(rules: Rules) -> str:
    """Return a rule set in one sentence."""
    if rules.name == SOLO.name:
        how_much = f"your way to {rules.target}" if rules.target else "all that you can"
        return f"Eat {how_much}, until you crash."
    or_first = f", or the first to {rules.target}" if rules.target else ""
    if rules.constrictor:
        return "The last one alive wins, and every snake grows on every tick."
    if rules.battlesnake:
        return f"The last one alive wins{or_first}, and a snake that goes hungry starves."
    if not rules.rounds:
        gold = f", and gold is worth {rules.gold_worth}" if rules.gold_chance else ""
        return f"One life each{gold}: the last one alive wins{or_first}."
    goal = f"First to {rules.target}" if rules.target else "Most points wins"
    gold = f", gold is {rules.gold_worth} but soon vanishes" if rules.gold_chance else ""
    return f"{goal}: food is 1{gold}, and a rival's crash is {rules.crash_bonus}."


def short_result(scores: Sequence[int], outcome: Outcome | None, names: Sequence[str]) -> str:
    """Return a result such as "You won 20-14". A winner's points come first, and the others go by seat."""
    winner = outcome.winner if outcome else None
    seats = sorted(range(len(scores)), key=lambda seat: seat != winner)
    points = "-".join(str(scores[seat]) for seat in seats) if len(scores) > 1 else counted(scores[0], "point")
    if not outcome:
        return f"unfinished, {points}"
    if len(scores) == 1:
        return points
    return f"a draw, {points}" if winner is None else f"{distinct(names)[winner]} won {points}"


def verdict_line(state: State, seats: Sequence[Seat], with_cells: bool = False) -> str:
    """Return who won and why, as one line. `with_cells` adds the coordinates of the last crashes."""
    return f"{who_won(state, seats)}. {why_it_ended(state, seats, with_cells)}".replace("\n", " ")


def who_won(state: State, seats: Sequence[Seat]) -> str:
    """Return a headline such as "hunter wins", or the points of a snake that played alone."""
    if not state.outcome:
        return "Unfinished"
    names, winner = distinct([seat.name for seat in seats]), state.outcome.winner
    if len(names) == 1:
        return f"{names[0]} scored {counted(state.snakes[0].score, 'point')}"
    if winner is None:
        return "A draw"
    return "You win" if seats[winner].is_you else f"{names[winner]} wins"


def why_it_ended(state: State, seats: Sequence[Seat], with_cells: bool = False) -> str:
    """Return a line or two on how the game ended. `with_cells` adds the coordinates of its crashes."""
    if not state.outcome:
        return f"The game was cut short at tick {state.tick}."
    names = distinct([seat.name for seat in seats])
    scores = sorted((snake.score for snake in state.snakes), reverse=True)
    points = (" to " if len(scores) == 2 else ", ").join(map(str, scores))
    with_points = f": {points}." if len(scores) > 1 else "."
    crashes = "; ".join(
        f"{names[seat]} {crash_phrase(crash, names, with_cells)}"
        for seat in just_crashed(state)
        if (crash := state.snakes[seat].crash)
    )
    return {
        End.TARGET: f"First to {state.rules.target}{with_points}",
        End.LAST_ALIVE: f"The last one alive.\n{crashes}.",
        End.ALL_CRASHED: f"{crashes}. Points: {points}." if len(scores) > 1 else f"{crashes}.",
        End.TICK_LIMIT: f"Time ran out at tick {state.tick}{with_points}",
        End.FILLED: f"The board is full, after {counted(state.tick, 'tick')}.",
        End.STALLED: f"Stalled: no food for {counted(state.tick - state.last_meal, 'tick')}.",
    }[state.outcome.end]
