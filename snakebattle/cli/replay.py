"""`snakebattle replay` opens a recorded game in the viewer."""

from snakebattle.cli.options import Json, ReplayFile, ScreenFlags
from snakebattle.cli.output import print_json
from snakebattle.games.results import GameResult


def replay(screen: ScreenFlags, file: ReplayFile = None, json: Json = False) -> None:
    """Watch a game again, ask for advice, and take over."""
    from snakebattle.storage.replay_folder import find_replay
    from snakebattle.storage.replay_reader import read_replay

    path = find_replay(file)
    game = read_replay(path)
    if json:
        print_json(GameResult.of(game.last, game.events).to_json())
        return
    from snakebattle.cli.launch import launch
    from snakebattle.tui.screens.viewer import ViewerScreen

    launch(lambda: ViewerScreen(game, path), screen)
