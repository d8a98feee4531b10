"""What the card beside the board says, before a game and during it."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.style import Style

from snakebattle.games.narration import rules_summary
from snakebattle.games.setup import Mode, Setup
from snakebattle.players.roster import HUMAN
from snakebattle.review.traps import Trap
from snakebattle.storage.keymap import STEERING, Keymap
from snakebattle.tui.keys import key_label
from snakebattle.tui.painting.overlays import TRAP_MARK

_MAX_STARS = 3


def join_rows(*parts: Content | str | None) -> Content:
    """Return the parts one beneath the other, leaving out those that are None or empty."""
    return Content("\n").join(Content(part) if isinstance(part, str) else part for part in parts if part)


def stars(count: int) -> Content:
    """Return three stars, of which this many are lit."""
    return Content.assemble(("★" * count, "$gold"), ("☆" * (_MAX_STARS - count), "$muted"))


def goals(mode: Mode, met: Sequence[bool] = ()) -> Content:
    """Return a row of text for each of the mode's goals, with a lit star if it has been met."""
    return join_rows(
        *(
            Content.assemble(("★ ", "$gold") if is_met else ("☆ ", "$muted"), text)
            for text, is_met in zip_longest(mode.goal_texts(), met)
        )
    )


def key_for(action: str, keymap: Keymap) -> str:
    """Return the player's first key for an action, as the screen spells it."""
    return key_label(keymap.keys[action][0])


def with_keys(text: str, keymap: Keymap) -> str:
    """Return the text with the player's key in the place of each action in braces, such as `{pause}`."""
    return text.format_map({action: key_for(action, keymap) for action in keymap.keys})


def offer(key: str, words: str, action: str) -> Content:
    """Return a row of a card, such as "enter play again". A click on it runs the screen's `action`."""
    click = Style.from_meta({"@click": f"screen.{action}"})
    return Content.assemble((key, "bold $primary"), f" {words}").stylize(click)


def opening_card(setup: Setup, keymap: Keymap, people: int) -> Content:
    """Return a stage's goals, or else the rules and the keys for this many people at the keyboard."""
    heading, advice = setup.mode.introduction() or ("", "")
    advice = with_keys(advice, keymap)
    if setup.mode.goal_texts():
        return join_rows(Content.styled(heading, "bold $primary"), advice, goals(setup.mode))
    letters = ("".join(key_for(direction, keymap) for direction in STEERING), "bold $primary")
    arrows = ("".join(key_for(f"{direction}_2", keymap) for direction in STEERING), "bold $primary")
    if people > 1:
        steering = Content.assemble("P1 ", letters, "   P2 ", arrows)
    else:
        steering = Content.assemble("Steer: ", arrows, " or ", letters)
    rules = Content.styled(rules_summary(setup.rules), "$muted")
    return join_rows(steering if people else None, Content.styled(heading, "bold $snake-1"), advice, rules)


def trap_card(trap: Trap, names: Sequence[str]) -> Content:
    """Return the caption of a trap that is shown again in slow motion."""
    trapper = (names[trap.trapper], f"bold $snake-{trap.trapper}")
    victim = (names[trap.victim], f"bold $snake-{trap.victim}")
    mark = (TRAP_MARK, "bold $background on $foreground")
    return Content.assemble(trapper, " traps ", victim, ": the marked cell ", mark, " is its last way out")


def crashed_card(setup: Setup) -> Content:
    """Return what people read who have crashed, while the bots play on."""
    heading = "You have both crashed" if setup.entrants.count(HUMAN) > 1 else "You crashed"
    outlook = "You are back next round." if setup.rules.rounds else "The others play on."
    skip = "skip to it" if setup.rules.rounds else "skip to the end"
    return join_rows(Content.styled(heading, "bold $error"), outlook, offer("enter", skip, "skip"))
