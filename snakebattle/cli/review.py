"""`snakebattle review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from snakebattle.cli.options import Json, ScreenFlags
from snakebattle.cli.output import print_json


def review(
    screen: ScreenFlags,
    file: Annotated[
        Path | None,
        Argument(metavar="REPLAY", help="A replay, or a Battlesnake game log. Default: your last game."),
    ] = None,
    json: Json = False,
) -> None:
    """See why a game was won or lost, and try its key moments again."""
    from snakebattle.storage.replay_folder import find_replay
    from snakebattle.storage.replay_reader import read_replay

    path = find_replay(file)
    game = read_replay(path)
    if json:
        from snakebattle.review.reviewer import review_game

        print_json(review_game(game).to_json())
        return
    from snakebattle.cli.launch import launch
    from snakebattle.tui.screens.viewer import ViewerScreen

    launch(lambda: ViewerScreen(game, path, first_action="review"), screen)
