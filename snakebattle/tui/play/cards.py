"""What the card beside the board says, before a game and after it."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import set_cell_size
from textual.content import Content
from textual.style import Style

from snakebattle.core.state import Crash, Meal, State
from snakebattle.games.narration import GAME_OVER, distinct, rules_summary, verdict
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Mode, Setup
from snakebattle.players.roster import HUMAN
from snakebattle.storage.keymap import STEERING, Keymap
from snakebattle.tui.keys import key_label

_NAME_COLUMNS = 9


def lines(*parts: Content | str | None) -> Content:
    """Those that have anything to say, one beneath the other."""
    return Content("\n").join(Content(part) if isinstance(part, str) else part for part in parts if part)


def stars(count: int) -> Content:
    return Content.assemble(("★" * count, "$gold"), ("☆" * (3 - count), "$muted"))


def goals(mode: Mode, met: Sequence[bool] = ()) -> Content:
    """A line for each of the mode's goals, with a lit star if it has been met."""
    return lines(
        *(
            Content.assemble(("★ ", "$gold") if is_met else ("☆ ", "$muted"), text)
            for text, is_met in zip_longest(mode.goal_texts(), met)
        )
    )


def with_keys(text: str, keymap: Keymap) -> str:
    """The text, with the player's key in the place of each action in braces, such as `{pause}`."""
    return text.format_map({action: key_label(keys[0]) for action, keys in keymap.keys.items()})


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
    heading, advice = setup.mode.introduction() or ("", "")
    advice = with_keys(advice, keymap)
    if setup.mode.goal_texts():
        return lines(Content.styled(heading, "bold $primary"), advice, goals(setup.mode))
    rules = Content.styled(rules_summary(setup.rules), "$muted")
    return lines(steering, Content.styled(heading, "bold $snake-1"), advice, rules)


def result_card(last: State, seats: Sequence[Seat], tally: Counter[tuple[type, int]], brief: bool) -> Content:
    """Who won, with each snake's food and crashes. A `brief` card leaves out why the game ended."""
    headline, why = verdict(last, seats)
    names = distinct([seat.name for seat in seats])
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
