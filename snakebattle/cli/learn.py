"""`snakebattle learn`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from snakebattle.bots.learner.search import GENERATION_SIZE
from snakebattle.cli.options import GameFlags, Jobs, Json, ScreenFlags
from snakebattle.cli.output import print_json, warn, with_progress
from snakebattle.core.text import counted
from snakebattle.modes.learning import GAMES, Learning, keep_learning
from snakebattle.storage.bot_file import BotFile
from snakebattle.system.processes import cores

_MOST_FAULTS_SHOWN = 3


def learn(
    options: GameFlags,
    screen: ScreenFlags,
    bot: Annotated[
        str | None,
        Argument(metavar="BOT", help="The rival: a built-in name, a file or a URL. Default: none."),
    ] = None,
    games: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Games to learn from.")] = GAMES,
    output: Annotated[
        Path | None, Option(metavar="FILE.py", help="Write it as a bot, to a file that is new.")
    ] = None,
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """Watch a snake teach itself, alone on lab or against a bot."""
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
    steps = 1 + len(range(0, learning.goal, GENERATION_SIZE))
    for news in with_progress(keep_learning(learning, jobs), steps, "Learning"):
        learning = news
    try:
        if file:
            file.save(learning.to_python())
    finally:  # if the disk fails, the weights are still to be had
        print_json(learning.to_json())
    for text, count in learning.faults.most_common(_MOST_FAULTS_SHOWN):
        warn(f"{learning.rival} {text} ({counted(count, 'time')})")
