"""Events and outcomes in words, for the log, the end screen and the result table."""

from collections.abc import Sequence

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Cell
from snakebattle.core.rules import SOLO, Rules
from snakebattle.core.state import Cause, Crash, End, Meal, NewRound, Outcome, State
from snakebattle.core.text import counted
from snakebattle.games.game import Fault, GameEvent
from snakebattle.games.seats import Seat

GAME_OVER = "Game Over!!!"


def distinct(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered: greedy 1, greedy 2."""
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def just_crashed(state: State) -> list[int]:
    """Return the seats that crashed on the tick that led to this position."""
    return [seat for seat, snake in enumerate(state.snakes) if snake.crash and snake.crash.tick == state.tick]


def crash_phrase(crash: Crash, names: Sequence[str]) -> str:
    other = next((name for seat, name in enumerate(names) if seat == crash.other), "a snake")
    return {
        Cause.WALL: "hit a wall",
        Cause.SELF: "ran into own body",
        Cause.SNAKE: f"ran into {other}",
        Cause.HEAD_ON: f"met {other} head-on",
        Cause.STARVED: "starved",
        Cause.HAZARD: "died in a hazard",
        Cause.UNKNOWN: "was eliminated",
    }[crash.cause]


def event_phrase(event: GameEvent, names: Sequence[str]) -> str:
    """What happened, to follow the name of the player that it happened to."""
    if isinstance(event, NewRound):
        return f"round {event.wreck.round + 1}"
    if isinstance(event, Meal):
        return "ate" if event.worth == 1 else f"ate the gold: +{event.worth}"
    if isinstance(event, Crash):
        return f"{crash_phrase(event, names)} at ({event.cell[0]},{event.cell[1]})"
    return event.text if isinstance(event, Fault) else f"› {event.text}"


def cell_contents(view: View, cell: Cell, names: Sequence[str]) -> str:
    """What is on a cell, as the viewer sees it. Nothing, for blank floor."""
    if cell not in view.board.floor:
        return "wall" if cell in view.board.walls else "edge"
    for seat, snake in enumerate(view.state.snakes):
        if snake.alive and cell in snake.body:
            part = "tail" if cell == snake.body[-1] else "body"
            return f"own {part}" if seat == view.seat else f"{part}: {names[seat]}"
    if cell == view.state.gold:
        return "gold"
    return "food" if cell in view.food else "hazard" if cell in view.state.hazards else ""


def which_is_better(decision: Decision) -> str:
    return (
        f"{'high' if decision.higher_is_better else 'low'} is better"
        if decision.scores
        else "no scores given"
    )


def goal(state: State) -> str:
    rules = state.rules
    if rules.target:
        return f"first to {rules.target}"
    return "solo" if rules.name == SOLO.name else rules.name


def rules_summary(rules: Rules) -> str:
    """A rule set in one sentence, for the menu."""
    race = f"First to {rules.target}" if rules.target else "Most points wins"
    or_first = f", or the first to {rules.target}" if rules.target else ""
    if rules.name == SOLO.name:
        return (
            f"Eat {f'your way to {rules.target}' if rules.target else 'all that you can'}, until you crash."
        )
    if rules.constrictor:
        return "The last one alive wins, and every snake grows on every tick."
    if rules.battlesnake:
        return f"The last one alive wins{or_first}, and a snake that goes hungry starves."
    if not rules.rounds:
        gold = f", and gold is worth {rules.gold_worth}" if rules.gold_chance else ""
        return f"One life each{gold}: the last one alive wins{or_first}."
    gold = f", gold is {rules.gold_worth} but soon vanishes" if rules.gold_chance else ""
    return f"{race}: food is 1{gold}, and a rival's crash is {rules.crash_bonus}."


def short_result(scores: Sequence[int], outcome: Outcome | None, names: Sequence[str]) -> str:
    """Such as "You won 20-14". A winner's points come first, and the others go by seat."""
    winner = outcome.winner if outcome else None
    seats = sorted(range(len(scores)), key=lambda seat: seat != winner)
    tally = "-".join(str(scores[seat]) for seat in seats) if len(scores) > 1 else counted(scores[0], "point")
    if not outcome:
        return f"unfinished, {tally}"
    if len(scores) == 1:
        return tally
    return f"{distinct(names)[seats[0]]} won {tally}" if seats[0] == winner else f"a draw, {tally}"


def verdict_line(state: State, seats: Sequence[Seat]) -> str:
    """The verdict as one line."""
    return ". ".join(verdict(state, seats)).replace("\n", " ")


def verdict(state: State, seats: Sequence[Seat]) -> tuple[str, str]:
    """A headline that says who won, and a sentence that says why."""
    names = distinct([seat.name for seat in seats])
    if not state.outcome:
        return "Unfinished", f"The game was cut short at tick {state.tick}."
    winner, end = state.outcome.winner, state.outcome.end
    scores = sorted((snake.score for snake in state.snakes), reverse=True)
    tally = (" to " if len(scores) == 2 else ", ").join(map(str, scores))
    if len(names) == 1:
        headline = f"{names[0]} scored {counted(scores[0], 'point')}"
    elif winner is None:
        headline = "A draw"
    else:
        headline = "You win" if seats[winner].is_you else f"{names[winner]} wins"
    crashes = [snake.crash for snake in state.snakes if snake.crash and snake.crash.tick == state.tick]
    crashed = "; ".join(f"{names[crash.player]} {event_phrase(crash, names)}" for crash in crashes)
    why = {
        End.TARGET: f"First to {state.rules.target}" + (f": {tally}." if len(names) > 1 else "."),
        End.LAST_ALIVE: f"The last one alive.\n{crashed}.",
        End.ALL_CRASHED: f"{crashed}." + (f" Points: {tally}." if len(names) > 1 else ""),
        End.TICK_LIMIT: f"Time ran out at tick {state.tick}" + (f": {tally}." if len(names) > 1 else "."),
        End.FILLED: f"The board is full, after {counted(state.tick, 'tick')}.",
        End.STALLED: f"Stalled: no food for {counted(state.tick - state.last_meal, 'tick')}.",
    }
    return headline, why[end]
