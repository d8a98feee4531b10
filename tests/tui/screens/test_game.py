import asyncio
import gc
import sqlite3
import weakref
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from textual import events

from snakebattle import Direction
from snakebattle.games import clock
from snakebattle.games.clock import Phase
from snakebattle.games.options import GameOptions
from snakebattle.modes.campaign import stages
from snakebattle.modes.daily import DailyChallenge
from snakebattle.modes.practice import FromPosition
from snakebattle.storage.record_database import records_path
from snakebattle.storage.records import read_records
from snakebattle.storage.replay_folder import automatic_replays
from snakebattle.storage.replay_reader import read_replay
from snakebattle.storage.settings import save_settings
from snakebattle.tui.keys import plain_key
from snakebattle.tui.play import slow_motion
from snakebattle.tui.screens.game import GameScreen
from tests.driving import click, game_on, press, resize, running, send_mouse, step, text, until
from tests.positions import position, row

FAST, SLOW = {"speed": 60}, {"speed": 1}


async def test_a_round_waits_for_a_direction_key():
    async with running("human", "greedy", flags=FAST) as pilot:
        live = pilot.app.screen.live
        await press(pilot, "x enter space")
        await asyncio.sleep(0.1)
        assert (live.state.tick, "YOU" in text(pilot)) == (0, True)
        assert (pilot.app.screen.arena.position.tags, "Log by tick · seed 1" in text(pilot)) == (
            {0: "YOU", 1: "greedy"},
            True,
        )
        await press(pilot, "down")
        await until(pilot, lambda: live.state.tick > 0)
        assert live.replay.state_at(1).snakes[0].heading == Direction.DOWN


@pytest.mark.parametrize(
    "keys",
    [
        ("s", "a"),
        ("S", "A"),
        ("j", "H"),
        ("down", "left"),
        ("shift+s", "shift+left"),
        ("s", "s", "s", "a", "a"),
        ("ы", "Ф"),
        ("ｓ", "Ａ"),
    ],
)
async def test_two_quick_turns_happen_on_consecutive_ticks(keys):
    async with running("human", "greedy", flags=SLOW) as pilot:
        await step(pilot)
        await press(pilot, " ".join(keys))
        await step(pilot, 2)
        assert pilot.app.screen.live.state.snakes[0].body == ((5, 4), (6, 4), (6, 3))


@pytest.mark.parametrize(
    ("key", "character", "name"),
    [
        ("W", "W", "w"),
        ("shift+w", None, "w"),
        ("full_stop", None, "."),
        ("plus", "+", "+"),
        ("ctrl+s", "\x13", "ctrl+s"),
        ("space", " ", "space"),
        ("ideographic_space", "\N{IDEOGRAPHIC SPACE}", "space"),
        ("shift+tab", None, "shift+tab"),
        ("alt+w", "w", "alt+w"),
    ],
)
def test_keys_have_one_name_in_every_terminal(key, character, name):
    assert plain_key(events.Key(key, character)) == name


@pytest.mark.parametrize(("rules", "explained"), [("battle", True), ("sudden-death", False)])
async def test_the_log_explains_the_points_for_a_crash(rules, explained):
    async with running("human", "greedy", rules=rules, flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "You hit a wall")
        assert ("+3 to greedy" in text(pilot)) == explained


async def test_the_end_card_leaves_the_board_in_view():
    async with running("human", map="lab", flags=FAST) as pilot:
        await press(pilot, "o up")
        await until(pilot, "Game Over!!!")
        card, board = map(pilot.app.screen.query_one, ("#card", "BoardView"))
        assert not card.region.overlaps(board.region)
        assert "'s last move" not in text(pilot)
        await press(pilot, "- c")
        assert (pilot.app.screen.live.speed, pilot.app.clipboard) == (60, "")


async def test_two_people_have_a_set_of_keys_each():
    save_settings({"name": "Ada"})
    async with running("human", "human", flags=SLOW) as pilot:
        await step(pilot)
        await press(pilot, "s up")
        await step(pilot)
        assert [snake.heading for snake in pilot.app.screen.live.state.snakes] == [
            Direction.DOWN,
            Direction.UP,
        ]
        arena = pilot.app.screen.arena
        assert (arena.names, arena.position.tags) == (["Ada", "Player 2"], {0: "P1", 1: "P2"})


async def test_keys_mashed_after_a_crash_do_not_start_the_next_round(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock, "perf_counter", lambda: now[0])
    async with running("human", "greedy", flags=SLOW) as pilot:
        live, arena = pilot.app.screen.live, pilot.app.screen.arena
        await step(pilot)
        assert (arena.position.tags, "Level 4" in text(pilot)) == ({0: "YOU"}, False)
        await press(pilot, "up")
        await step(pilot, 3)
        assert (arena.position.tags, "paused · space goes on" in text(pilot)) == ({}, True)
        assert (live.phase, "hit a wall" in text(pilot)) == (Phase.WRECK, True)
        await press(pilot, "up left")
        await step(pilot)
        now[0] += 0.1
        await press(pilot, "down")
        assert (live.phase, live.state.round) == (Phase.WAITING, 2)
        assert [words in text(pilot) for words in ("· round 2", "steer to start", "Level 4")] == [
            True,
            True,
            False,
        ]
        assert arena.position.tags == {0: "YOU", 1: "greedy"}
        now[0] += 0.5
        await press(pilot, "down")
        assert live.phase == Phase.RUNNING


async def test_pause_step_speed_and_restart():
    async with running("greedy", "greedy", flags=SLOW, seed=None) as pilot:
        live = pilot.app.screen.live
        await press(pilot, "space + + + -")
        tick = live.state.tick
        await press(pilot, ".")
        await until(pilot, f"tick {tick + 1} · 3 ticks/s")
        assert ("paused" in text(pilot), "goes on" in text(pilot)) == (True, False)
        await press(pilot, "2 tab r r")
        await until(pilot, lambda: pilot.app.screen.live is not live)
        assert (pilot.app.screen.live.speed, len(pilot.app.screen_stack)) == (3, 2)
        assert pilot.app.screen.live.state.seed != live.state.seed
        assert pilot.app.screen.arena.overlays == {"path"}


async def test_losing_focus_and_opening_help_both_pause():
    async with running("greedy", "greedy") as pilot:
        live = pilot.app.screen.live
        pilot.app.post_message(events.AppBlur())
        await until(pilot, "paused")
        await press(pilot, "space")
        assert not live.paused
        await press(pilot, "?")
        await until(pilot, "steer left")
        assert live.paused
        await press(pilot, "right")
        await until(pilot, "All snakes move at once")


async def test_a_small_terminal_pauses_and_the_game_comes_back_intact():
    async with running("greedy", "greedy") as pilot:
        await step(pilot)
        await until(pilot, "resume  , . step")
        before = text(pilot)
        await resize(pilot, 45, 10)
        await until(pilot, "needs 40×14")
        await press(pilot, "space .")
        await resize(pilot, 80, 24)
        await until(pilot, lambda: text(pilot) == before)


@pytest.mark.parametrize(
    ("board", "size", "pixels", "panel"),
    [
        ("crossroads", (80, 24), 2, "side"),
        ("crossroads", (120, 29), 3, "side"),
        ("78x21", (80, 24), 1, "below"),
        ("38x20", (80, 24), 2, "none"),
    ],
)
async def test_the_board_uses_the_room(board, size, pixels, panel):
    async with running("human", "greedy", map=board, size=size, rules="sudden-death", flags=FAST) as pilot:
        arena = pilot.app.screen.arena
        assert (arena.arrangement.grid.appearance.cell_size, arena.arrangement.panel) == (pixels, panel)
        assert arena.region.contains_region(arena.query_one("BoardView").region)
        assert ("You 0  greedy 0" in text(pilot)) == (panel == "none")
        await press(pilot, "up")
        await until(pilot, "m review the game")
        cover = arena.query_one("#cover")
        assert cover.display == (panel != "side")
        # The winner starts on the right, and stays in view.
        assert not cover.display or cover.region.right < size[0] / 2


@pytest.mark.parametrize("bot", ["greedy", "hunter"])
async def test_the_scores_shown_are_those_of_the_move_that_follows(bot):
    async with running(bot, "greedy", flags={"overlays": ["scores"]}) as pilot:
        live = pilot.app.screen.live
        await step(pilot)
        for _ in range(5):
            await until(
                pilot, lambda: not live._game.poll_thinking() and live.decisions == live._game.intentions()
            )
            [chosen] = [line for line in text(pilot).splitlines() if "▸" in line]
            await step(pilot)
            assert f"▸{live.state.snakes[0].heading.word}" in chosen


async def test_the_scores_of_a_searching_bot_do_not_blink_between_ticks(monkeypatch):
    monkeypatch.setattr("snakebattle.tui.screens.live._FIRST_ANSWER_SECONDS", 60)
    async with running("planner", "greedy", flags=SLOW) as pilot:
        screen, drawn = pilot.app.screen, []
        await press(pilot, "space o")
        await until(pilot, "▸")
        monkeypatch.setattr(screen.arena, "show", lambda moment, _: drawn.append(moment.decisions[0]))
        for _ in range(3):  # A key is drawn at once, so each waits for the bot.
            await step(pilot)
            await until(pilot, lambda: screen.live.decisions[0])
        assert drawn
        assert None not in drawn


async def test_the_board_moves_on_while_an_inspected_bot_is_silent(tmp_path):
    bot = tmp_path / "silent.py"
    bot.write_text("import time\ndef where_go_next(view):\n    time.sleep(60)\n")
    async with running("human", str(bot), flags={"speed": 8}) as pilot:
        await press(pilot, "o")
        await step(pilot)
        await until(pilot, "tick 1 ")
        assert "▸" not in text(pilot)


async def test_the_end_is_announced_recorded_and_offers_a_rematch():
    async with running("human", "planner", rules="sudden-death", flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        for words in ("planner wins", "You hit a wall", "play again"):
            await until(pilot, words)
        await until(pilot, lambda: read_records().opponents)
        assert read_records().opponents[0].losses == 1
        assert read_replay(automatic_replays()[0]).last.outcome.winner == 1
        await press(pilot, "enter")
        await until(pilot, "direction key")
        await resize(pilot, 30, 10)
        await press(pilot, "up")
        assert pilot.app.screen.live.phase == Phase.WAITING


async def test_a_disk_that_takes_nothing_gives_one_notice(home):
    home.write_text("a file is in the way")
    async with running("human", "greedy", rules="sudden-death", flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        assert len(pilot.app._notifications) == 1


async def test_names_stay_text_and_keys_can_be_changed(tmp_path):
    save_settings({"name": "[/x]\x1b[31m", "keys": {"scores": "x"}})
    (path := tmp_path / "odd.txt").write_text("name: [b]map[/q]\n" + "........\n" * 8)
    async with running("human", map=str(path)) as pilot:
        await press(pilot, "x")
        assert all(words in text(pilot) for words in ("[b]map[/q]", "[/x]", "x scores", "whereGoNext"))
        assert "\x1b" not in text(pilot)


@pytest.mark.parametrize(
    ("kind", "paces"),
    [
        ({}, [10, 13, 20]),
        ({"entrants": ("greedy", "greedy")}, [10] * 3),
        ({"mode": DailyChallenge(date(2027, 1, 1), speed=10)}, [10] * 3),
        ({"mode": replace(stages()[0], speed=10)}, [10] * 3),
    ],
    ids=["free", "watched", "daily", "stage"],
)
async def test_only_a_persons_free_game_speeds_up_as_any_snake_grows(kind, paces):
    save_settings({"speed_up": True, "speed": 10})
    setup = replace(GameOptions(seed=1).setup(["human", "greedy"]), **kind)
    async with running(screen=lambda: GameScreen(setup)) as pilot:
        live = pilot.app.screen.live
        first, second = live.replay.first.snakes
        for length, pace in zip((3, 13, 99), paces, strict=True):
            live.state = live.replay.first._replace(snakes=(first, second._replace(body=((1, 1),) * length)))
            assert live.pace == pace


async def test_ascii_is_ascii_throughout():
    async with running("human", "greedy", flags={"ascii": True}) as pilot:
        await press(pilot, "o")
        assert text(pilot).isascii()
        assert "X X H" in text(pilot)


async def test_the_end_card_does_not_wait_for_another_writer_of_the_records(home):
    home.mkdir()
    with closing(sqlite3.connect(records_path(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        async with running("human", "greedy", rules="sudden-death", flags=FAST) as pilot:
            await press(pilot, "up")
            await until(pilot, "Game Over!!!")
            await press(pilot, "escape")
            await until(pilot, "The original lab")
            other.execute("COMMIT")
            await until(pilot, lambda: read_records().opponents)


async def test_the_footer_shows_what_applies_and_can_be_clicked():
    async with running("greedy", "greedy", flags=SLOW) as pilot:
        await until(pilot, "space pause")
        assert ("step" in text(pilot), "q quit" in text(pilot)) == (False, True)
        await click(pilot, "space pause")
        await until(pilot, "space resume")
        assert pilot.app.screen.live.paused
        await step(pilot)
        await until(pilot, "space resume  , . step")


async def test_swapped_keys_both_work_and_the_old_ones_do_not():
    save_settings({"keys": {"pause": ",", "step_back": "space", "quit": "f2"}})
    async with running("greedy", "greedy") as pilot:
        await press(pilot, "q p")
        assert not pilot.app.screen.live.paused
        await press(pilot, ",")
        await until(pilot, ", resume")
        await press(pilot, "f2")
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_a_slip_of_the_finger_does_not_leave_a_running_game():
    async with running("human", "greedy", flags=SLOW) as pilot:
        game = await game_on(pilot)
        await press(pilot, "right v m t ctrl+s")
        assert (pilot.app.screen, game.live.paused) == (game, False)


async def test_the_wheel_scrolls_the_log(tmp_path):
    (bot := tmp_path / "chatty.py").write_text(
        "def where_go_next(view):\n"
        "    print(*(f'line {view.state.tick}.{n}' for n in range(5)), sep='\\n')\n"
        "    return 'd'\n"
    )
    async with running(str(bot), flags=SLOW) as pilot:
        await step(pilot, 5)
        await until(pilot, lambda: "line 0.0" not in text(pilot))
        for _ in range(20):
            send_mouse(pilot, events.MouseScrollUp, 70, 20, button=0)
        await until(pilot, "line 0.0")


@pytest.mark.parametrize(
    ("setting", "level", "glides"), [(True, "full", True), (False, "full", False), (True, "none", False)]
)
async def test_snakes_glide_unless_told_not_to_and_a_pause_is_exact(setting, level, glides, monkeypatch):
    save_settings({"motion": setting})
    now = [0.0]
    for module in ("games.clock", "tui.widgets.arena"):
        monkeypatch.setattr(f"snakebattle.{module}.perf_counter", lambda: now[0])
    async with running("human", flags=FAST | {"speed": 8}) as pilot:
        pilot.app.animation_level = level
        await press(pilot, "right")
        now[0] += 1
        await until(pilot, "tick 1 ")
        assert ("▌" in text(pilot)) == glides
        await press(pilot, "down")
        await until(pilot, "◥◤")
        await press(pilot, "space")
        await until(pilot, "paused")
        assert ("▌" in text(pilot), pilot.app.screen.live.state.tick) == (False, 1)


async def test_a_watcher_sees_the_thinking_and_at_first_who_is_who_until_the_terminal_shrinks(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock, "perf_counter", lambda: now[0])
    async with running("greedy", "mole", flags=FAST, size=(80, 29)) as pilot:
        await until(pilot, "Taking the free cell")
        for seconds, tick, tags in ((0.09, 5, {0: "greedy", 1: "mole"}), (0.11, 6, {})):
            now[0] = seconds
            await until(pilot, f"tick {tick} ")
            assert pilot.app.screen.arena.position.tags == tags
        await resize(pilot, 30, 10)
        await until(pilot, lambda: pilot.app.screen.live.paused)


async def test_the_table_comes_and_goes_with_the_scores():
    async with running("human", "greedy") as pilot:
        await step(pilot)
        await press(pilot, "o")
        for words in ("9999  own body", " best", "Lit its move"):
            await until(pilot, words)
        await press(pilot, "o")
        await until(pilot, lambda: "9999" not in text(pilot) and "Lit" not in text(pilot))


async def test_a_win_looks_like_one_and_the_footer_offers_the_replay(tmp_path):
    (bot := tmp_path / "up.py").write_text("def where_go_next(view):\n    return 'w'\n")
    async with running("human", str(bot), rules="sudden-death", flags={"speed": 20}) as pilot:
        await press(pilot, "right")
        await until(pilot, "enter play again  m review  v replay")
        for words in ("★ You win ★", "▀▄▀▄▀"):
            await until(pilot, words)
        assert "Game Over" not in text(pilot)
        await click(pilot, "v watch the replay")
        await until(pilot, "Replay")


@pytest.mark.parametrize(("rules", "afterwards"), [("battle", "round 2"), ("sudden-death", "Game Over!!!")])
async def test_a_person_who_crashes_in_a_crowd_is_told_so_and_can_skip_ahead(rules, afterwards):
    async with running("human", "greedy", "greedy", rules=rules, flags=SLOW) as pilot:
        live = pilot.app.screen.live
        await step(pilot)
        await press(pilot, "enter up")
        assert not live.is_skipping
        while live.state.snakes[0].alive:
            await step(pilot)
        await until(pilot, "You crashed")
        await press(pilot, "enter")
        # At this speed the rest of the round would take a minute or more.
        await until(pilot, afterwards)
        assert (live.is_skipping, "You crashed" in text(pilot)) == (False, False)


def about_to_be_trapped(*entrants):
    """Return a game in which the first snake runs along the edge, and the second meets it at the food."""
    state = position(row(0, 2, 1, 0), row(1, 3, 2, 1, 0) + row(2, 0, 1), food=[(4, 0)])
    setup = GameOptions(seed=1, rules="sudden-death").setup(entrants)
    return replace(setup, mode=FromPosition(state))


async def test_a_trap_between_bots_is_shown_again_until_a_key_skips_it(monkeypatch):
    monkeypatch.setattr(slow_motion, "_CRASH_SECONDS", 0)
    monkeypatch.setattr(slow_motion, "_FIRST_FRAME_SECONDS", 60)
    setup = about_to_be_trapped("classic", "classic")
    async with running(screen=lambda: GameScreen(setup, 60), moving=True) as pilot:
        for words in ("slow motion", "classic 2 traps", "tick 0 "):
            await until(pilot, words)
        assert text(pilot).count("[]") == 2
        await press(pilot, "o")
        await until(pilot, "classic 2 wins")
        assert (pilot.app.screen.arena.overlays, "slow motion" in text(pilot)) == (set(), False)


@pytest.mark.parametrize(("victim", "motion"), [("classic", False), ("human", True)])
async def test_there_is_no_slow_motion_without_motion_or_in_a_persons_game(victim, motion, monkeypatch):
    monkeypatch.setattr(slow_motion, "_CRASH_SECONDS", 60)
    save_settings({"motion": motion})
    setup = about_to_be_trapped(victim, "classic")
    async with running(screen=lambda: GameScreen(setup, 60), moving=True) as pilot:
        pilot.app.screen.live.press(False, Direction.RIGHT)
        await until(pilot, "play again")
        assert " trapped " in text(pilot)


async def test_the_footer_lets_go_of_its_old_keys():
    async with running("human", "greedy") as pilot:
        await step(pilot)
        footer = pilot.app.screen.query_one("KeyHints")
        await until(pilot, "space resume")
        old_lines = weakref.ref(footer.query("FooterKey").first()._styles_cache)
        for _ in range(4):
            await press(pilot, "space")

        def are_freed():
            gc.collect()
            return old_lines() is None

        await until(pilot, are_freed)
        await until(
            pilot, lambda: len(getattr(footer, "__watchers")["compact"]) == len(footer.query("FooterKey"))
        )
