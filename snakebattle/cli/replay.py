"""`snakebattle replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from snakebattle.cli.options import Json, ScreenFlags
from snakebattle.cli.output import print_json
from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.results import GameResult


def replay(
    screen: ScreenFlags,
    file: Annotated[
        Path | None,
        Argument(metavar="FILE", help="A replay, or a Battlesnake game log. Default: your last game."),
    ] = None,
    json: Json = False,
) -> None:
    """Watch a game again, find the mistake, and take over."""
    from snakebattle.storage.replay_folder import automatic_replays, replay_folder
    from snakebattle.storage.replay_reader import read_replay

    path = file or next(iter(automatic_replays()), None)
    if path is None:
        raise SnakeBattleError("There is no game to replay yet. Play one first, or name a replay file.")
    if path.is_dir():
        example = min(path.glob("*.jsonl"), default=path / "GAME.jsonl")
        raise SnakeBattleError(f"{path} is a folder. Name one replay, such as {example}")
    kept = replay_folder() / f"{path.name.removesuffix('.jsonl')}.jsonl"
    if not path.exists() and str(path) == path.name and kept.exists():
        path = kept
    game = read_replay(path)
    if json:
        print_json(GameResult.of(game.last, game.events).to_json())
        return
    from snakebattle.cli.launch import launch
    from snakebattle.tui.screens.viewer import ViewerScreen

    launch(lambda: ViewerScreen(game, path), screen)
