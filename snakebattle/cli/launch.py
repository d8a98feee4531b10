"""Starts the app for the commands that use the screen."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from snakebattle.cli.lab_board import on_a_board_that_fits
from snakebattle.cli.options import GameFlags, ScreenFlags
from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.storage.settings import load_settings
from snakebattle.tui.current_settings import CurrentSettings

if TYPE_CHECKING:
    from textual.screen import Screen


def launch(
    first_screen: "Callable[[], Screen[Any]] | None",
    screen: ScreenFlags | None = None,
    options: GameOptions | None = None,
) -> None:
    """Run the app, and exit the program when it closes. With no `first_screen` it opens at the menu.

    Raise SnakeBattleError if there is no terminal to run it in.
    """
    screen = screen or ScreenFlags()
    settings = CurrentSettings.of(
        load_settings(),
        speed=screen.speed,
        overlays=screen.overlay or (),
        theme=screen.theme,
        ascii=screen.ascii or not _can_write_glyphs(),
    )
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise SnakeBattleError(
            "The game needs a terminal. Without one, try `snakebattle match greedy greedy --print`."
        )
    from snakebattle.tui.app import SnakeBattleApp

    app = SnakeBattleApp(first_screen, settings, options or GameOptions())
    # What has been imported stays for good. Searching it for garbage would hold up the first frame by 20 ms.
    gc.freeze()
    gc.set_threshold(50_000)  # from here on a longer search would show as a late frame
    app.run()
    if app.fatal_error:
        raise app.fatal_error
    # With no code the app was not asked to stop, so something has gone wrong.
    sys.exit(1 if app.return_code is None else app.return_code)


def _can_write_glyphs() -> bool:
    """Return whether the output's encoding has the characters that the board is drawn with."""
    try:
        "▀◖╸╭".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def launch_menu(options: GameFlags, screen: ScreenFlags) -> None:
    """Run the app from its menu, which starts with these options."""
    if options.map or options.rules:
        options.setup(["classic"])  # raises for a bad map or rule set, before the screen opens
    launch(None, screen, options)


def launch_game(entrants: Sequence[str], options: GameFlags, screen: ScreenFlags) -> None:
    """Run the app with a game between these entrants, once it is sure that the game can start.

    If a C bot's map cannot hold the default board, the game is played on `lab`.
    """

    def checked_setup(options: GameFlags) -> Setup:
        """Return the game, as a level of the ladder if it is one, or raise if it cannot start."""
        setup = on_the_ladder(options.setup(entrants))
        setup.check()
        return setup

    setup = on_a_board_that_fits(options, checked_setup)
    from snakebattle.tui.screens.game import GameScreen

    launch(lambda: GameScreen(setup), screen, options)
