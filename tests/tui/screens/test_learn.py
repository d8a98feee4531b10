"""Watching a snake teach itself."""

import json
import os
import re
from dataclasses import replace

import pytest

from snakebattle.bots.learner.search import WeightDistribution
from snakebattle.games.options import GameOptions
from snakebattle.modes.learning import Generation
from snakebattle.storage.bot_file import BotFile
from snakebattle.storage.replay_folder import automatic_replays
from snakebattle.tui.screens.learn import LearnScreen
from tests.driving import game_on, press, running, text, until
from tests.outside import PATIENT_MS, heartbeat, needs_signals, write
from tests.terminal import ENTER, Terminal


@pytest.fixture(autouse=True)
def unhurried(monkeypatch, tmp_path):
    monkeypatch.setattr("snakebattle.tui.screens.learn.GENERATION_SECONDS", 0)
    monkeypatch.chdir(tmp_path)


def learning(*rivals, games=20, file=None, **how):
    setup = GameOptions(map="6x6", seed=1, max_ticks=40, timeout_ms=PATIENT_MS).setup(["classic", *rivals])
    return running(screen=lambda: LearnScreen(setup, games, file, jobs=1, speed=60), **how)


async def test_it_learns_as_without_the_screen_goes_on_and_can_be_played(cli, tmp_path):
    flags = "--map", "6x6", "--seed", 1, "--max-ticks", 40, "--jobs", 1
    expected = json.loads(cli("learn", "--json", "--games", 40, *flags)[1])
    async with learning(file=BotFile(tmp_path / "my.py")) as pilot:
        screen = pilot.app.screen
        await until(pilot, "done")
        await until(pilot, "enter keep learning")
        assert "Learnt in 20 games alone" in (tmp_path / "my.py").read_text()
        await press(pilot, "enter")
        await until(pilot, lambda: re.search(r"done.* 40 games", text(pilot)))
        assert screen.learning.to_json() == expected
        await until(pilot, lambda: screen.live.state.snakes[0].score)  # with no weights it never eats
        assert automatic_replays() == []
        await press(pilot, "ctrl+s")
        await until(pilot, "Save it as a bot")
        await press(pilot, "enter")
        await until(pilot, "Saved as learnt.py")
        assert (tmp_path / "learnt.py").read_text() == (tmp_path / "my-2.py").read_text()
        await press(pilot, "ctrl+s")
        await until(pilot, "Save it as a bot")
        await press(pilot, "enter")
        await until(pilot, "it exists already")
        await press(pilot, "escape")
        await press(pilot, "t")
        person, rival = (await game_on(pilot)).setup.entrants
        assert (person, rival.weights) == ("human", expected["weights"])


async def stopped(pilot):
    """Enter would not do: if the learning has finished already, it starts more."""
    pilot.app.screen.action_stop()
    await press(pilot, "space")
    return pilot.app.screen


async def test_the_curve_the_weights_and_the_scores_show_what_it_has_learnt():
    async with learning("greedy", games=40, size=(100, 30)) as pilot:
        screen = await stopped(pilot)
        screen.learning = replace(
            screen.learning,
            distribution=WeightDistribution(screen.learning.weights | {"a crash": -4, "straight on": 2}, {}),
            generations=(Generation(20, 12.5, 0.75),),
            references={"classic": 19, "planner": 20},
        )
        screen._show_learning()
        await until(pilot, "12.5 points · 75% won")
        shown = text(pilot)
        assert re.search(r"planner  20 ╌+ *\n.*classic  19 ╌", shown)
        shunned, sought = re.search(r"a crash +(━+)│-4.0.*straight on +\+2.0│(━+)", shown, re.S).groups()
        assert len(shunned) // 2 == len(sought)
        await until(pilot, lambda: re.search(r"[▁▂▃▄▅▆▇]█{10,15}▁{15} *\n.* 0 +40 games", text(pilot)))
        await press(pilot, "o space")
        await until(pilot, lambda: re.search(r"-4  own body", text(pilot)))
        assert screen.arena._viewpoint(0).measures_round_walls
        await press(pilot, "?")
        await until(pilot, "a rival at least as long")


@pytest.mark.parametrize(("mean", "passed"), [(15.6, []), (18.2, ["classic"]), (22, ["planner", "classic"])])
async def test_the_curve_passes_a_bots_line_only_with_more_points(mean, passed):
    async with learning("greedy", games=40, size=(80, 24)) as pilot:
        screen = await stopped(pilot)
        screen.learning = replace(
            screen.learning, generations=(Generation(40, mean, 0),), references={"classic": 17, "planner": 21}
        )
        screen.query_one("Curve").show(screen.learning)
        await until(pilot, f"{mean:.1f} points")
        # A line is in the middle of its row, and shows again on a bar that fills the row.
        await until(pilot, lambda: re.findall(r"(classic|planner) ╌*[▁▂▃▄]*[▅▆▇]", text(pilot)) == passed)


async def test_a_rival_that_has_gone_is_explained(tmp_path):
    async with learning(write(tmp_path, "my.py", "def where_go_next(view): return 'w'")) as pilot:
        (tmp_path / "my.py").unlink()
        await until(pilot, "That did not work")
        assert "There is no file" in text(pilot)
        await press(pilot, "escape")
        await until(pilot, "enter keep learning")


async def test_the_menu_opens_it_and_leaving_saves_nothing_unasked(tmp_path):
    async with running(map="6x6") as pilot:
        await press(pilot, "left left enter")
        await until(pilot, "a head-on risk")
        assert pilot.app.screen.learning.rival == "greedy"
        await press(pilot, "escape")
        await until(pilot, "The original lab")
    assert list(tmp_path.glob("*.py")) == []


@needs_signals
@pytest.mark.parametrize("how", ["stop", "kill"])
def test_no_worker_or_bot_outlives_the_learning(tmp_path, how):
    with heartbeat() as (tie, accept):
        # The rival on the board gives way less than those in the background.
        source = f"""
            import os, time
            def where_go_next(view):
                if os.nice(0) > {os.nice(0) + 5}:
                    {tie}
                    time.sleep(99)
                return 'w'"""
        rival = write(tmp_path, "my.py", source)
        with Terminal("learn", rival, "--map", "8x8", "--jobs", 2, "--timeout-ms", 100_000) as terminal:
            terminal.expect("enter stop")
            ends = accept(), accept()
            terminal.type(ENTER) if how == "stop" else terminal.process.kill()
            for wait_for_end in ends:
                wait_for_end()
