"""The options that several commands share, declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from snakebattle.core.rules import RULE_SETS
from snakebattle.games.options import GameOptions
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS

MAX_FOOD = 1000
LONGEST_MS = 600_000

Bots = Annotated[list[str], Argument(metavar="BOT", help="Built-in names, .py or .c files, or URLs.")]
ReplayFile = Annotated[
    Path | None,
    Argument(metavar="REPLAY", help="A replay, or a Battlesnake game log. Default: your last game."),
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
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


def _game_option(*names: str, help: str, **limits: Any) -> Any:
    """Return an option that `--help` lists under "Game"."""
    return Option(*names, help=help, rich_help_panel="Game", **{"show_default": False, **limits})


@dataclass(frozen=True)
class GameFlags(GameOptions):
    """GameOptions with the help and the limits that the command line gives to each."""

    map: Annotated[
        str | None,
        _game_option("--map", help="A map's name, a file, a size such as 20x20, or random.", metavar="MAP"),
    ] = None
    rules: Annotated[
        str | None, _game_option("--rules", help=f"One of {', '.join(RULE_SETS)}.", metavar="RULES")
    ] = None
    seed: Annotated[
        int | None, _game_option(help="Gives the same food and bots' choices again.", min=0, metavar="N")
    ] = None
    target: Annotated[int | None, _game_option(help="The points that win the game.", min=1, metavar="N")] = (
        None
    )
    max_ticks: Annotated[
        int | None, _game_option(help="End after this many ticks; 0 for never.", min=0, metavar="N")
    ] = None
    food: Annotated[
        int | None, _game_option(help="Food on the board at once.", min=1, max=MAX_FOOD, metavar="N")
    ] = None
    food_life: Annotated[
        int | None, _game_option(help="Ticks until uneaten food moves; 0 for never.", min=0, metavar="N")
    ] = None
    wrap: Annotated[bool, _game_option("--wrap", help="Join the board's opposite edges.")] = False
    think_ms: Annotated[
        int | None,
        _game_option(
            help="The time that a built-in bot may think for each move.", min=1, max=LONGEST_MS, metavar="MS"
        ),
    ] = None
    timeout_ms: Annotated[
        int,
        _game_option(
            help="The time that a bot from a file or a URL has for each move.",
            min=1,
            max=LONGEST_MS,
            metavar="MS",
            show_default=True,
        ),
    ] = DEFAULT_TIMEOUT_MS


def _screen_option(*names: str, help: str, **limits: Any) -> Any:
    """Return an option that `--help` lists under "Screen"."""
    return Option(*names, help=help, rich_help_panel="Screen", show_default=False, **limits)


@dataclass(frozen=True)
class ScreenFlags:
    """The options of the commands that use the screen. They override the settings for one run."""

    speed: Annotated[
        int | None,
        _screen_option(
            help="Ticks a second. The usual speed is 8, and the lab's is 1.", min=1, max=60, metavar="N"
        ),
    ] = None
    overlay: Annotated[
        list[str] | None,
        _screen_option(
            help="Turn on an overlay: scores, distance, path or territory. Repeatable.", metavar="NAME"
        ),
    ] = None
    theme: Annotated[
        str | None,
        _screen_option(
            help="The colours: midnight, daylight, colorblind, ember, forest or mono.", metavar="NAME"
        ),
    ] = None
    ascii: Annotated[
        bool, _screen_option("--ascii", help="Draw with plain characters, as the lab does: * $ H X.")
    ] = False


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command as typer needs it, with an option for each field of a dataclass parameter.

    The command itself still receives the dataclasses, such as GameFlags, with their fields filled in.
    """
    groups: dict[str, Any] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += inspect.signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def call_with_groups(**arguments: Any) -> None:
        for name, group in groups.items():
            values = {field.name: arguments.pop(field.name) for field in fields(group)}
            arguments[name] = group(**values)
        command(**arguments)

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    call_with_groups.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    call_with_groups.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call_with_groups
