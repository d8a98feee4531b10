import json
import re
from dataclasses import replace
from functools import partial

import pytest
from textual import events

from snakebattle import step as advance
from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.geometry import border
from snakebattle.core.rules import CONSTRICTOR
from snakebattle.core.state import Cause, Crash
from snakebattle.games.match import play_game
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.storage.recorder import record_into
from snakebattle.storage.records import Records, read_records
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import saved_replays
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.screens.game import GameScreen
from snakebattle.tui.screens.viewer import ViewerScreen
from tests.battlesnake.test_logs import log_lines
from tests.driving import click, click_at, game_on, press, running, step, text, until
from tests.positions import position, row


@pytest.fixture
def recorded(tmp_path):
    result = play_game(
        GameOptions(map="lab", seed=3).setup(["greedy", "rookie"]), [record_into(tmp_path / "games")]
    )
    [path] = (tmp_path / "games").iterdir()
    return path, result


def viewing(path, **how):
    return running(screen=lambda: ViewerScreen(read_replay(path), path), **how)


async def test_moving_in_time(recorded):
    path, result = recorded
    first, second, third = sorted({crash.tick for crash in result.crashes})[:3]
    async with viewing(path) as pilot:
        viewer = pilot.app.screen
        for keys, tick in (
            (". right . ,", 2),
            ("]", first),
            ("]", second),
            ("]", third),
            ("[", second),
            ("[", first),
            ("end", result.ticks),
            ("down", result.ticks - 50),
            ("home", 0),
            ("up left", 49),
        ):
            await press(pilot, keys)
            assert viewer.playhead.tick == tick
        await click(pilot, "✕")
        assert viewer.playhead.tick == first
        await click_at(pilot, 40, viewer.query_one("Timeline").region.y)
        assert 0.3 < viewer.playhead.tick / result.ticks < 0.7
        tick = viewer.playhead.tick
        await press(pilot, "space")
        await until(pilot, lambda: viewer.playhead.tick > tick)
        await press(pilot, "end + + - space")
        await until(pilot, lambda: 0 < viewer.playhead.tick < tick)
        assert "10 ticks/s" in text(pilot)
        pilot.app.post_message(events.AppBlur())
        await until(pilot, "Replay ▌▌")
        pilot.app.post_message(events.AppFocus())
        # At the speed that it starts with, these 50 ticks would outlast the wait.
        await press(pilot, "end down" + " -" * 8 + " space" + " +" * 14)
        await until(pilot, lambda: viewer.playhead.at_end and "Replay ▌▌" in text(pilot))
        await until(pilot, "wins")


async def test_a_crash_has_a_frame_of_its_own(recorded):
    async with viewing(recorded[0], size=(60, 16)) as pilot:
        await press(pilot, "]")
        assert "><" in text(pilot)
        await press(pilot, ".")
        assert ("><" in text(pilot), pilot.app.screen.playhead.position.state.round) == (False, 2)
        await press(pilot, ",")
        assert "><" in text(pilot)


async def test_the_next_crash_shows_the_thinking_that_led_to_it(recorded):
    path, result = recorded
    async with viewing(path) as pilot:
        await press(pilot, "o")
        for crash in result.crashes[:3]:
            await press(pilot, "right_square_bracket")
            arena = pilot.app.screen.arena
            assert arena.position.state.snakes[arena.inspected].crash.tick >= crash.tick
            assert "▸" in text(pilot)


async def test_the_recorded_thoughts_show(recorded):
    async with viewing(recorded[0]) as pilot:
        await press(pilot, "o tab 1")
        assert all(words in text(pilot) for words in ("─ rookie", "9999  own body", "distance to the food"))
        await press(pilot, "2 3")
        assert all(words in text(pilot) for words in ("path of rookie", "greedy 43", "rookie 43"))


async def test_a_paused_game_steps_back_and_goes_on():
    async with running("greedy", "greedy") as pilot:
        game = pilot.app.screen
        await step(pilot, 4)
        now = game.live.state.tick
        await press(pilot, "tab +")
        await press(pilot, ",")
        await press(pilot, ",")
        assert (pilot.app.screen.playhead.tick, "greedy 2's scores" in text(pilot)) == (now - 2, True)
        assert ("10 ticks/s" in text(pilot), pilot.app.screen.arena.overlays) == (True, {"scores"})
        await press(pilot, ". .")
        assert (pilot.app.screen, game.live.state.tick, game.live.paused) == (game, now, True)
        await press(pilot, "v")
        await until(pilot, " 0/")
        await press(pilot, "end space")
        assert (pilot.app.screen, game.live.paused) == (game, True)


async def test_taking_over_at_the_end_of_a_game_starts_a_tick_before_it():
    async with running("human", "greedy", rules="sudden-death", flags={"speed": 60}) as pilot:
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        await press(pilot, "v")
        await press(pilot, "end .")
        assert isinstance(pilot.app.screen, ViewerScreen)
        await press(pilot, "t")
        await until(pilot, "Take over from tick 2")
        await press(pilot, "enter")
        game = await game_on(pilot)
        assert (game.setup.entrants, game.live.speed) == (("human", "greedy"), 60)


async def test_the_mistake_is_that_of_the_crash_on_screen_and_its_snake_is_the_one_taken_over(recorded):
    path, result = recorded
    crash = next(crash for crash in result.crashes if crash.player == 1)
    earlier = {each.tick for each in result.crashes if each.tick < crash.tick}
    async with viewing(path, think_ms=7, timeout_ms=9) as pilot:
        await press(pilot, "] " * len(earlier) + "] m")
        await until(pilot, "rookie's mistake")
        assert max(earlier, default=0) <= pilot.app.screen.playhead.tick < crash.tick
        await press(pilot, "t")
        await until(pilot, "Who plays")
        await press(pilot, "enter")
        setup = (await game_on(pilot)).setup
        assert (setup.entrants, setup.think_ms, setup.timeout_ms) == (("greedy", "human"), 7, 9)


async def test_taking_over_is_a_new_game_that_sets_no_record(recorded):
    path, _ = recorded
    original = path.read_bytes()
    async with viewing(path, flags={"speed": 60}) as pilot:
        await press(pilot, ". . .")
        then = pilot.app.screen.playhead.position.state
        await press(pilot, "t")
        await press(pilot, "enter")
        game = pilot.app.screen
        assert isinstance(game, GameScreen)
        assert (game.setup.entrants, game.live.state.snakes) == (("human", "rookie"), then.snakes)
        while not game.live.state.outcome:
            await step(pilot)
        await until(pilot, "Game Over!!!")
        assert read_replay(game.live.recorder.path).first.tick == 3
    assert (path.read_bytes(), read_records()) == (original, Records())


async def test_a_file_cannot_name_a_bot_to_run(recorded):
    path, _ = recorded
    path.write_text(path.read_text().replace('"kind":"rookie"', '"kind":"evil.py"'))
    async with viewing(path) as pilot:
        await press(pilot, "t")
        await press(pilot, "enter")
        assert pilot.app.screen.setup.entrants == ("human", "planner")


async def test_keeping_a_replay(recorded, cli):
    async with viewing(recorded[0]) as pilot:
        await press(pilot, "ctrl+s")
        await press(pilot, "b e s t enter")
        await until(pilot, "Kept as")
    assert [path.name for path in saved_replays()] == ["best.jsonl"]
    assert cli("replay", "best", "--json")[0] == 0


async def test_a_battlesnake_log_opens_with_overlays(tmp_path, cli):
    path = tmp_path / "game.jsonl"
    path.write_bytes(b"".join(log_lines()))
    result = json.loads(cli("replay", path, "--json")[1])
    assert (result["ticks"], result["end"], len(result["crashes"])) == (2, "last-alive", 1)
    async with viewing(path) as pilot:
        await press(pilot, "o 3")
        assert all(words in text(pilot) for words in ("─ whereGoNext", "0  best", "Cells reached first"))


async def test_a_wall_that_rises_all_round_is_drawn_as_in_a_replay_that_began_with_it():
    state = position([(3, 2), (2, 2), (1, 2)])
    walls = border(state.board.width, state.board.height)
    walled = state._replace(tick=1, board=replace(state.board, walls=walls))
    pictures = []
    for opening in (state, walled._replace(tick=0)):
        replay = Replay(opening, [Seat("Ann", "outside")])
        replay.append(walled, [])
        async with running(screen=partial(ViewerScreen, replay, None)) as pilot:
            await press(pilot, "end")
            # The panel to the right of the board follows a moment later.
            pictures.append([line[:40] for line in text(pilot).splitlines()])
    assert pictures[0] == pictures[1]


async def test_the_scoreboard_follows_a_constrictor_that_grows_at_full_health():
    state = position(row(4, 2, 1, 0), row(8, 2, 1, 0))._replace(rules=CONSTRICTOR)
    state = state._replace(snakes=tuple(snake._replace(health=100) for snake in state.snakes))
    replay = Replay(state, [Seat(name, "outside") for name in ("Ann", "Bob")])
    replay.append(*advance(state, [None, None]))
    async with running(screen=lambda: ViewerScreen(replay, None)) as pilot:
        await press(pilot, "end")
        assert re.search(r"Ann +4 +100", text(pilot))


async def test_no_mistake_is_sought_behind_a_death_that_the_log_does_not_explain():
    state = position(row(4, 2, 1, 0), row(8, 2, 1, 0))
    ann, bob = state.snakes
    crash = Crash(1, 1, bob.head, Cause.UNKNOWN)
    replay = Replay(state, [Seat(name, "outside") for name in ("Ann", "Bob")])
    replay.append(state._replace(tick=1, snakes=(ann, bob._replace(crash=crash))), [crash])
    async with running(screen=lambda: ViewerScreen(replay, None), size=(120, 24)) as pilot:
        await press(pilot, "] m")
        await until(pilot, "The log does not show")


async def test_a_snake_with_no_way_out_made_no_mistake_and_a_living_one_is_offered_to_take_over():
    state = position([(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)], row(4, 2, 1, 0), row(8, 2, 1, 0))
    replay = Replay(state, [Seat(name, "greedy") for name in ("Ann", "Bob", "Cat")])
    replay.append(*advance(state, [None] * 3))
    async with running(screen=lambda: ViewerScreen(replay, None), size=(120, 24)) as pilot:
        for keys, words in (("ctrl+s", "has no replay"), ("] m", "No move was found"), ("t", "from tick 1")):
            await press(pilot, keys)
            await until(pilot, words)
        assert re.search(r"Bob +‹ you", text(pilot))
        to_the_keyboard = "left " * (1 + list(BUILT_IN).index("greedy"))
        await press(pilot, f"{to_the_keyboard} end {to_the_keyboard} enter")
        await until(pilot, "Two people fit")
