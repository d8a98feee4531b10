"""What the card beside the board says, before a game and after it."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import set_cell_size
from textual.content import Content
from textual.style import Style

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.state import Crash, Meal, State
from snakebattle.games.narration import GAME_OVER, rules_summary, verdict
from snakebattle.games.setup import Setup
from snakebattle.modes.campaign import Stage
from snakebattle.modes.next_game import rung_of, stage_of
from snakebattle.players.roster import HUMAN
from snakebattle.storage.keymap import STEERING, Keymap
from snakebattle.tui.keys import key_label

_NAME_COLUMNS = 9


def lines(*parts: Content | str | None) -> Content:
    """Those that have anything to say, one beneath the other."""
    return Content("\n").join(Content(part) if isinstance(part, str) else part for part in parts if part)


def stars(count: int) -> Content:
    return Content.assemble(("★" * count, "$gold"), ("☆" * (3 - count), "$muted"))


def goals(stage: Stage, met: Sequence[bool] = (False, False, False)) -> Content:
    marks = [("★ ", "$gold") if done else ("☆ ", "$muted") for done in met]
    return lines(*(Content.assemble(mark, goal.text) for mark, goal in zip(marks, stage.goals, strict=True)))


def lesson(stage: Stage, keymap: Keymap) -> str:
    return stage.lesson.format_map({action: key_label(keys[0]) for action, keys in keymap.keys.items()})


def offer(key: str, words: str, action: str) -> Content:
    """A key and what it does. A click does it too."""
    click = Style.from_meta({"@click": f"screen.{action}"})
    return Content.assemble((key, "bold $primary"), f" {words}").stylize(click)


def opening_card(setup: Setup, keymap: Keymap) -> Content:
    first, second = (
        ("".join(key_label(keymap.keys[way + keys][0]) for way in STEERING), "bold $primary")
        for keys in ("", "_2")
    )
    two = setup.entrants.count(HUMAN) > 1
    steering = Content.assemble(
        *(("P1 ", first, "   P2 ", second) if two else ("Steer: ", second, " or ", first))
    )
    if stage := stage_of(setup):
        return lines(Content.styled(stage.name, "bold $primary"), lesson(stage, keymap), goals(stage))
    rules = Content.styled(rules_summary(setup.rules), "$muted")
    if rung := rung_of(setup):
        bot = BUILT_IN[rung]
        return lines(
            steering, Content.styled(f"Level {bot.level}: {rung}", "bold $snake-1"), bot.habit, rules
        )
    return lines(steering, rules)


def result_card(last: State, names: Sequence[str], tally: Counter[tuple[type, int]], brief: bool) -> Content:
    headline, why = verdict(last, names)
    winner = last.outcome and last.outcome.winner
    rows = (
        Content.assemble(
            (set_cell_size(name, _NAME_COLUMNS), f"$snake-{seat}"),
            f"{tally[Meal, seat]:5}{tally[Crash, seat]:8}",
        )
        for seat, name in enumerate(names)
    )
    return lines(
        Content.styled(GAME_OVER, "$primary"),
        Content.styled(headline, "bold" if winner is None else f"bold $snake-{winner}"),
        None if brief else why,
        Content.styled(f"{'':{_NAME_COLUMNS}} food crashes", "$muted"),
        *rows,
    )
