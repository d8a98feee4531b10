"""Running the app under Textual's Pilot.

Pilot's own `press`, `click` and `pause` guess from the clock when the app has finished, and on a busy machine
they guess too early. Use the functions here.
"""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import key_to_character

from snakebattle.games.clock import Phase
from snakebattle.games.options import GameOptions
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.storage.settings import load_settings
from snakebattle.tui.app import SnakeBattleApp
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.screens.game import GameScreen

MOST_TURNS = 500
"""A fast game never rests, so `settle` gives the event loop at most this many turns."""


def make_app(*entrants, flags=None, screen=None, moving=False, **choices):
    """With entrants it opens on their game, and otherwise on `screen` or the menu."""
    chosen = GameOptions(**{"seed": 1, **choices})
    first = (lambda: GameScreen(on_the_ladder(chosen.setup(entrants)))) if entrants else screen
    app = SnakeBattleApp(first, CurrentSettings.of(load_settings(), **(flags or {})), chosen)
    app.animation_level = "full" if moving else "none"
    return app


@asynccontextmanager
async def running(*entrants, size=(80, 24), **how):
    async with make_app(*entrants, **how).run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot
        await settle(pilot)


def text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def until(pilot, wanted):
    """Wait until the app is at rest and a text shows, or a function is true."""
    try:
        async with asyncio.timeout(20):
            await settle(pilot)
            while not (wanted in text(pilot) if isinstance(wanted, str) else wanted()):
                await asyncio.sleep(0.02)
                await settle(pilot)
    except TimeoutError:
        raise AssertionError(f"Waited in vain for {wanted}:\n{text(pilot)}") from None


def send(pilot, *keys):
    """As a terminal would, in one write."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key_to_character(key)))


async def press(pilot, keys):
    """Keys separated by spaces, in one burst."""
    send(pilot, *keys.split())
    await settle(pilot)


async def settle(pilot):
    """Let the app finish all that it can do without waiting, frames included, however slow the machine is.

    What needs a timer, a thread or a process is not waited for, so a test must use `until` for that.
    """
    loop = asyncio.get_running_loop()
    for _ in range(MOST_TURNS):
        await asyncio.sleep(0)
        if loop._ready:
            continue
        for screen in pilot.app.screen_stack[-1:]:
            screen._on_timer_update()
        if not loop._ready:
            return


async def resize(pilot, width, height):
    """Textual tells the screen of a new size by a timer, which Pilot does not wait for."""
    await pilot.resize_terminal(width, height)
    await until(pilot, lambda: pilot.app._resize_event is None)


def send_mouse(pilot, kind, column, row, button=1):
    pilot.app.post_message(kind(None, column, row, 0, 0, button, False, False, False))


def place_of(pilot, words):
    return next(
        (line.index(words), row) for row, line in enumerate(text(pilot).splitlines()) if words in line
    )


async def click(pilot, words):
    await until(pilot, words)
    await click_at(pilot, *place_of(pilot, words))


async def click_at(pilot, column, row):
    for kind in (events.MouseDown, events.MouseUp):
        send_mouse(pilot, kind, column, row)
    await settle(pilot)


async def game_on(pilot):
    """The game's screen, once it has opened."""
    await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
    await until(pilot, "Score")
    return pilot.app.screen


async def step(pilot, ticks=1):
    """Pause, and play on by single steps."""
    live = (await game_on(pilot)).live
    if not live.paused and live.phase != Phase.WAITING:
        await press(pilot, "space")
    for _ in range(ticks):
        before = live.state
        send(pilot, ".")
        await until(pilot, lambda before=before: live.state is not before)
