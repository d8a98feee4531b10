"""`snakebattle review` opens the review of a recorded game, or prints it."""

from snakebattle.cli.options import Json, ReplayFile, ScreenFlags
from snakebattle.cli.output import print_json


def review(screen: ScreenFlags, file: ReplayFile = None, json: Json = False) -> None:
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
