"""What `replay` and `review` share. The imports wait until they are needed, to keep `--help` quick."""

from pathlib import Path
from typing import TYPE_CHECKING

from snakebattle.cli.options import ScreenFlags

if TYPE_CHECKING:
    from snakebattle.storage.replay import Replay


def find_and_read_replay(file: Path | None) -> tuple["Replay", Path]:
    """Return the game that the user named, or their last game for None, and the path of its file."""
    from snakebattle.storage.replay_folder import find_replay
    from snakebattle.storage.replay_reader import read_replay

    path = find_replay(file)
    return read_replay(path), path


def launch_viewer(game: "Replay", path: Path, screen: ScreenFlags, first_action: str = "") -> None:
    """Run the app with this game in the viewer, which begins with the action `first_action`, if any."""
    from snakebattle.cli.launch import launch
    from snakebattle.tui.screens.viewer import ViewerScreen

    launch(lambda: ViewerScreen(game, path, first_action=first_action), screen)
