"""The options that several commands share, declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from typing import Annotated, Any

from typer import Argument, Option

from snakebattle.core.rules import RULE_SETS
from snakebattle.games.options import GameOptions
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS

MOST_FOOD = 1000
LONGEST_MS = 600_000

Bots = Annotated[list[str], Argument(metavar="BOT", help="Built-in names, .py or .c files, or URLs.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Jobs = Annotated[
    int | None, Option(min=1, max=256, metavar="N", help="Games to play at once.", show_default="all cores")
]
StudentDepth = Annotated[
    int | None,
    Option(
        min=0,
        max=30,
        metavar="N",
        help="Each file or folder this far inside a path is one student's. 0 is the path itself.",
        show_default="guessed from the names",
    ),
]


def _game(*names: str, help: str, **limits: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Game", **{"show_default": False, **limits})


@dataclass(frozen=True)
class GameFlags(GameOptions):
    map: Annotated[
        str | None, _game("--map", help="A name, a file, WxH for an open floor, or random.", metavar="MAP")
    ] = None
    rules: Annotated[str | None, _game("--rules", help=f"{', '.join(RULE_SETS)}.", metavar="RULES")] = None
    seed: Annotated[int | None, _game(help="Fixes the food and the bots' dice.", min=0, metavar="N")] = None
    target: Annotated[int | None, _game(help="Points that win.", min=1, metavar="N")] = None
    max_ticks: Annotated[
        int | None, _game(help="End after this many ticks; 0 for never.", min=0, metavar="N")
    ] = None
    food: Annotated[
        int | None, _game(help="Food on the board at once.", min=1, max=MOST_FOOD, metavar="N")
    ] = None
    food_life: Annotated[
        int | None, _game(help="Ticks until uneaten food moves; 0 for never.", min=0, metavar="N")
    ] = None
    wrap: Annotated[bool, _game("--wrap", help="Join the board's opposite edges.")] = False
    think_ms: Annotated[
        int | None, _game(help="A built-in bot's search time.", min=1, max=LONGEST_MS, metavar="MS")
    ] = None
    timeout_ms: Annotated[
        int, _game(help="An outside bot's deadline.", min=1, max=LONGEST_MS, metavar="MS", show_default=True)
    ] = DEFAULT_TIMEOUT_MS


def _screen(*names: str, help: str, **limits: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Screen", show_default=False, **limits)


@dataclass(frozen=True)
class ScreenFlags:
    speed: Annotated[
        int | None, _screen(help="Ticks a second: 8 unless set, 1 as in the lab.", min=1, max=60, metavar="N")
    ] = None
    overlay: Annotated[
        list[str] | None,
        _screen(help="Start with scores, distance, path or territory on. Repeatable.", metavar="NAME"),
    ] = None
    theme: Annotated[
        str | None, _screen(help="midnight, daylight, colorblind, ember, forest or mono.", metavar="NAME")
    ] = None
    ascii: Annotated[bool, _screen("--ascii", help="Draw with the lab's characters.")] = False


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each dataclass parameter as options, and hand the command the dataclass."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def gather(**given: Any) -> None:
        built = {
            name: groups[name](**{key: given.pop(key) for key in keys}) for name, keys in members.items()
        }
        command(**given, **built)

    flat = [each for name in own for each in members.get(name, {name: own[name]}).values()]
    keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in flat]
    gather.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    gather.__annotations__ = {each.name: each.annotation for each in flat}
    return gather
