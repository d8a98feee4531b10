"""`snakebattle replay` opens a recorded game in the viewer."""

from snakebattle.cli.options import Json, ReplayFile, ScreenFlags
from snakebattle.cli.output import print_json
from snakebattle.cli.recorded_game import find_and_read_replay, launch_viewer
from snakebattle.games.results import GameResult


def replay(screen: ScreenFlags, file: ReplayFile = None, json: Json = False) -> None:
    """Watch a game again, ask for advice, and take over."""
    game, path = find_and_read_replay(file)
    if json:
        print_json(GameResult.of(game.last, game.events).to_json())
    else:
        launch_viewer(game, path, screen)
