"""Seeded keys, clicks and resizes, in bursts, over every screen. None may raise an exception."""

import asyncio
from random import Random

import pytest
from textual import events

from snakebattle.games.options import GameOptions
from snakebattle.mapping.editing.document import Document
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.screens.editor import EditorScreen
from snakebattle.tui.screens.learn import LearnScreen
from snakebattle.tui.screens.viewer import ViewerScreen
from tests.driving import press, resize, running, send, send_mouse, settle, until
from tests.storage.test_stored_samples import V1

BURSTS = 20
KEYS = [
    *"wasdoevrmtbgcunypq123.,[]+-?*W",
    *["up", "down", "left", "right", "enter", "escape", "space", "tab"] * 2,
    *["home", "end", "pageup", "pagedown", "backspace", "ctrl+s", "shift+tab"],
]
MOUSE = [
    (events.MouseDown, events.MouseUp),
    (events.MouseDown, events.MouseMove),
    (events.MouseScrollDown,),
    (events.MouseScrollUp,),
]
SIZES = [(80, 24), (120, 30), (60, 20), (40, 14), (20, 6), (80, 3), (3, 24), (1, 1)]
STARTS = {
    "menu": ((), None, ""),
    "settings": ((), None, "o"),
    "campaign": ((), None, "c"),
    "game": (("human", "greedy"), None, ""),
    "watching": (("greedy", "rookie", "classic"), None, ""),
    "replay": ((), lambda: ViewerScreen(read_replay(V1 / "replay.jsonl"), V1 / "replay.jsonl"), ""),
    "review": ((), lambda: ViewerScreen(read_replay(V1 / "replay.jsonl"), None, first_action="review"), ""),
    "learning": ((), lambda: LearnScreen(GameOptions(map="6x6", seed=1).setup(["classic"]), jobs=1), ""),
    "editor": ((), lambda: EditorScreen(Document.open("50x30")), ""),
}


@pytest.mark.parametrize("start", STARTS)
async def test_nothing_that_a_hand_can_do_breaks_it(start, monkeypatch, tmp_path, seed=1):
    monkeypatch.chdir(tmp_path)  # a learner is saved here
    entrants, screen, first_keys = STARTS[start]
    random, seen = Random(f"{start}/{seed}"), set()
    async with running(*entrants, screen=screen, flags={"speed": 15}, moving=True) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(pilot.app, "exit", lambda *_: None)
            send(pilot, *first_keys)
            for _ in range(BURSTS):
                for _ in range(random.randint(1, 5)):
                    if random.random() < 0.75:
                        send(pilot, random.choice(KEYS))
                    else:
                        place = [random.randrange(side) for side in pilot.app.size]
                        for kind in random.choice(MOUSE):
                            send_mouse(pilot, kind, *place)
                if random.random() < 0.1:
                    await pilot.resize_terminal(*random.choice(SIZES))
                await asyncio.sleep(random.choice([0, 0.005, 0.03]))
                seen.add(type(pilot.app.screen))
            await settle(pilot)
        assert (pilot.app.return_code, len(pilot.app.screen_stack) > 1) == (None, True)
    assert len(seen) > 1


@pytest.mark.parametrize("size", [(80, 3), (1, 1)])
async def test_the_page_keys_do_nothing_in_a_list_that_has_no_room(size):
    async with running() as pilot:
        await press(pilot, "o")
        await until(pilot, "Smooth motion")
        await press(pilot, "down")
        await resize(pilot, *size)
        await press(pilot, "right pageup pagedown")
        assert (pilot.app.return_code, pilot.app.focused.field.key) == (None, "theme")
