"""`snakebattle review` opens the review of a recorded game, or prints it."""

from snakebattle.cli.options import Json, ReplayFile, ScreenFlags
from snakebattle.cli.output import print_json
from snakebattle.cli.recorded_game import find_and_read_replay, launch_viewer


def review(screen: ScreenFlags, file: ReplayFile = None, json: Json = False) -> None:
    """See why a game was won or lost, and try its key moments again."""
    game, path = find_and_read_replay(file)
    if json:
        from snakebattle.review.reviewer import review_game

        print_json(review_game(game).to_json())
    else:
        launch_viewer(game, path, screen, first_action="review")
