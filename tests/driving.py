"""Running the app under Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager

from snakebattle.games.setup import Choices
from snakebattle.storage.settings import load_settings
from snakebattle.tui.app import SnakeBattleApp
from snakebattle.tui.preferences import Preferences
from snakebattle.tui.screens.game import GameScreen
from snakebattle.tui.screens.menu import MenuScreen


def make_app(*entrants, flags=None, screen=MenuScreen, **choices):
    """With entrants it opens on their game, and otherwise on `screen`."""
    chosen = Choices(**{"seed": 1, **choices})
    first = (lambda: GameScreen(chosen.setup(entrants))) if entrants else screen
    return SnakeBattleApp(first, Preferences.of(load_settings(), **(flags or {})), chosen)


@asynccontextmanager
async def running(*entrants, size=(80, 24), **how):
    async with make_app(*entrants, **how).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield pilot


def text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def until(pilot, wanted):
    """Wait for a text to show, or for a function to turn true."""
    try:
        async with asyncio.timeout(20):
            while not (wanted in text(pilot) if isinstance(wanted, str) else wanted()):
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"Waited in vain for {wanted}:\n{text(pilot)}") from None


async def step(pilot, ticks=1):
    """Play on by single steps."""
    live = pilot.app.screen.live
    live.pause()
    for _ in range(ticks):
        before = live.state
        live.step()
        await until(pilot, lambda before=before: live.state is not before)
    await pilot.pause()
