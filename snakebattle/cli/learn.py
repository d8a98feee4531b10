"""`snakebattle learn`."""

from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from snakebattle.bots.learner.search import GENERATION_SIZE
from snakebattle.cli.options import GameFlags, Jobs, Json, ScreenFlags
from snakebattle.cli.output import print_json, warn, warn_of_faults, with_progress
from snakebattle.modes.learning import DEFAULT_GAMES, Learning, keep_learning
from snakebattle.storage.bot_file import BotFile
from snakebattle.system.processes import cores


def learn(
    options: GameFlags,
    screen: ScreenFlags,
    bot: Annotated[
        str | None,
        Argument(metavar="BOT", help="The rival: a built-in name, a file or a URL. Default: none."),
    ] = None,
    games: Annotated[
        int, Option(min=1, max=100_000, metavar="N", help="Games to learn from.")
    ] = DEFAULT_GAMES,
    output: Annotated[
        Path | None, Option(metavar="FILE.py", help="Write what it has learnt as a bot, to a new file.")
    ] = None,
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """Watch a snake teach itself, alone on the map `lab` or against a bot."""
    if bot is None and not (options.map or options.rules):
        options = replace(options, map="lab")  # on the usual map, good games alone take twice as long
    # classic only keeps the learner's seat.
    setup = options.setup(["classic"] if bot is None else ["classic", bot])
    setup.check(on_screen=False)
    file = BotFile(output) if output else None
    try:
        if json:
            _learn_and_print(Learning.begin(setup, games), jobs or cores(), file)
        else:
            from snakebattle.cli.launch import launch
            from snakebattle.tui.screens.learn import LearnScreen

            launch(lambda: LearnScreen(setup, games, file, jobs, screen.speed), screen, options)
    finally:
        if file:
            warn(f"Wrote {', '.join(map(str, file.written.values())) or 'no file'}.")
            if file.error:  # the screen may have closed before it could say so
                raise file.error


def _learn_and_print(learning: Learning, jobs: int, file: BotFile | None) -> None:
    """Train without the screen, save the bot to any `file`, print the JSON and warn of faults."""
    steps = 1 + ceil(learning.games_wanted / GENERATION_SIZE)  # the first step measures the reference bots
    for progress in with_progress(keep_learning(learning, jobs), steps, "Learning"):
        learning = progress
    try:
        if file:
            file.save(learning.to_python())
    finally:  # if the disk fails, the weights are still to be had
        print_json(learning.to_json())
    if learning.rival:
        warn_of_faults(learning.rival, learning.faults)
