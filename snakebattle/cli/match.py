"""`snakebattle match`."""

from typing import Annotated

from typer import Argument, Option

from snakebattle.cli.options import GameOptions, Json
from snakebattle.cli.output import print_json, print_table, with_progress
from snakebattle.games.match import check_headless, play_games, schedule
from snakebattle.games.results import MatchResult


def match(
    bots: Annotated[list[str], Argument(metavar="BOT", help="Built-in names, .py or .c files, or URLs.")],
    options: GameOptions,
    games: Annotated[int, Option(min=1, max=1_000_000, metavar="N", help="Games to play.")] = 1,
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="Games to play at once.")] = 1,
    json: Json = False,
) -> None:
    """Play bots against each other without the screen."""
    setup = options.setup(bots)
    check_headless(setup)
    results = list(with_progress(play_games(schedule(setup, games), jobs), games, "Playing"))
    result = MatchResult.of(setup.names, results)
    if json:
        print_json(result.to_json())
    else:
        print_table(["bot", ">wins", ">draws"], [(p.name, p.wins, p.draws) for p in result.players])
