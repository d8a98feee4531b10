"""Leaving a game, its end card, and the way on: the ladder, the campaign and the daily challenge."""

import re
from dataclasses import replace

import pytest

from snakebattle import step as advance
from snakebattle.bots.catalogue import LADDER
from snakebattle.games.clock import Phase
from snakebattle.games.setup import Setup
from snakebattle.modes.campaign import stages
from snakebattle.modes.daily import daily, today
from snakebattle.modes.practice import FromPosition
from snakebattle.storage.records import read_records
from snakebattle.tui.screens.game import GameScreen
from tests.driving import click, game_on, press, running, send, step, text, until
from tests.positions import UP, position, row

FAST, SLOW = {"speed": 60}, {"speed": 1}


def one_step_from_winning(monkeypatch):
    """The person starts a point short, with food just ahead."""
    usual = Setup.opening

    def opening(setup):
        state = usual(setup)
        person, *rest = state.snakes
        food = state.board.neighbour(person.head, person.heading)
        snakes = person._replace(score=state.rules.target - 1), *rest
        return state._replace(snakes=snakes, food=(food,), food_since=(0,))

    monkeypatch.setattr(Setup, "opening", opening)


async def next_game(pilot, key):
    before = pilot.app.screen
    await press(pilot, key)
    await until(pilot, lambda: pilot.app.screen is not before)
    return await game_on(pilot)


@pytest.mark.parametrize(("key", "question"), [("q", "Quit?"), ("r", "Restart?"), ("escape", "Leave?")])
async def test_no_game_is_lost_to_one_stray_key(key, question):
    async with running("human", "greedy", flags=SLOW) as pilot:
        game = await game_on(pilot)
        await step(pilot)
        await press(pilot, f"space {key}")
        await until(pilot, question)
        await press(pilot, "n" if key == "r" else "q r w a enter")
        await until(pilot, "paused")
        assert (pilot.app.screen, game.live.paused, pilot.app.return_code) == (game, True, None)
        await press(pilot, key)
        await until(pilot, question)
        send(pilot, "y")
        await until(pilot, lambda: game not in pilot.app.screen_stack or pilot.app.return_code == 0)


async def test_quitting_from_the_replay_of_a_game_under_way_asks_too():
    async with running("human", "greedy", flags=SLOW) as pilot:
        await step(pilot, 2)
        await press(pilot, ",")
        await until(pilot, "Replay")
        await press(pilot, "q")
        await until(pilot, "Quit?")


@pytest.mark.parametrize(("first", "key"), [("human", "ctrl+c"), ("greedy", "q")])
async def test_ctrl_c_and_watching_need_no_question(first, key):
    async with running(first, "greedy", flags=SLOW) as pilot:
        await step(pilot)
        send(pilot, key)
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_two_people_start_only_when_both_have_steered():
    async with running("human", "human", rules="sudden-death", flags=FAST) as pilot:
        live = (await game_on(pilot)).live
        await press(pilot, "w s")
        await until(pilot, "P1 ready")
        assert live.phase == Phase.WAITING
        await press(pilot, "down")
        await until(pilot, "Player 1 wins")
        await press(pilot, "m")
        await until(pilot, "Player 2 lost")


async def test_a_game_that_is_taken_over_waits_for_nobody_who_has_crashed():
    crashed, _ = advance(position(row(0, 2, 1, 0), row(3, 2, 1, 0), row(6, 2, 1, 0)), [UP, None, None])
    setup = Setup(crashed.board, crashed.rules, ("human", "human", "greedy"), 1, mode=FromPosition(crashed))
    async with running(screen=lambda: GameScreen(setup), flags=SLOW) as pilot:
        await press(pilot, "down")
        assert pilot.app.screen.live.phase == Phase.RUNNING


async def test_every_round_waits_for_both_people(monkeypatch):
    for wait in ("WRECK_SECONDS", "_GET_SET_SECONDS"):
        monkeypatch.setattr(f"snakebattle.games.clock.{wait}", 0.01)
    async with running("human", "human", flags=FAST) as pilot:
        await press(pilot, "s down")
        await until(pilot, "both steer to start")
        assert "ready" not in text(pilot)


async def test_a_crash_in_mid_game_offers_the_mistake():
    async with running("human", "greedy", flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "m shows the mistake")
        await press(pilot, "m")
        await until(pilot, "Your mistake")
        assert pilot.app.screen.arena.position.ghosts
        assert "Accuracy" not in text(pilot)
        await press(pilot, "comma")
        assert not pilot.app.screen.arena.position.ghosts


async def test_a_win_offers_the_next_level_and_shows_on_the_ladder(monkeypatch):
    one_step_from_winning(monkeypatch)
    above = LADDER[LADDER.index("rookie") + 1]
    async with running("human", "rookie", flags=FAST) as pilot:
        await until(pilot, "Level 2: rookie")
        await press(pilot, "right")
        await until(pilot, "Your first win")
        assert re.search(r"You\s+\d+\s+1\s+0", text(pilot))
        await click(pilot, f"level 3: {above}")
        await until(pilot, f"Level 3: {above}")
        await press(pilot, "escape")
        await until(pilot, lambda: re.search(r"2 rookie +1-0", text(pilot)))
        await click(pilot, "10 hunter")
        await until(pilot, "‹ hunter ›")


async def test_an_easier_level_is_offered_after_the_second_loss():
    below = LADDER[LADDER.index("greedy") - 1]
    async with running("human", "greedy", rules="sudden-death", flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        await pilot.app.workers.wait_for_complete()
        await press(pilot, "n")
        assert ("easier" in text(pilot), bool(re.search(r"You\s+0\s+0\s+1", text(pilot)))) == (False, True)
        await next_game(pilot, "enter")
        await press(pilot, "up")
        await until(pilot, f"easier: {below}")
        assert (await next_game(pilot, "n")).setup.entrants == ("human", below)


async def test_a_won_stage_earns_stars_and_enter_goes_on(monkeypatch):
    one_step_from_winning(monkeypatch)
    first, second, third = stages()[:3]
    async with running(flags={"overlays": ["territory"]}) as pilot:
        await press(pilot, "c")
        await until(pilot, first.goals[1].text)
        await press(pilot, "down enter")
        await until(pilot, "This stage is locked")
        game = await next_game(pilot, "up enter")
        assert (game.setup.mode.name, game.live.speed) == (first.name, first.speed)
        await until(pilot, first.goals[2].text)
        await press(pilot, game.live.state.snakes[0].heading.word)
        await until(pilot, "★ Win")
        game = await next_game(pilot, "enter")
        assert (game.setup.mode.name, game.arena.overlays) == (second.name, {"territory", *second.overlays})
        assert (pilot.app.settings.overlays, second.name in text(pilot).splitlines()[0]) == (
            {"territory"},
            True,
        )
        assert game.live.speed == second.speed
        await until(pilot, lambda: read_records().stars)
        await press(pilot, "escape")
        await until(pilot, f"{read_records().stars[first.name]} of {3 * len(stages())} stars")
        await press(pilot, "down")
        await until(pilot, f"{third.name} · locked")


async def test_a_lost_stage_earns_nothing_and_enter_tries_it_again():
    stage = next(stage for stage in stages() if stage.rules == "sudden-death")
    setup = replace(stage.setup(1), entrants=("human", "greedy"))  # which needs no process
    async with running(screen=lambda: GameScreen(setup, 60)) as pilot:
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        assert "☆ Win" in text(pilot)
        again = await next_game(pilot, "enter")
        assert (again.setup.mode.name, again.live.speed) == (stage.name, 60)


async def test_the_daily_challenge_is_in_the_menu():
    async with running(flags={"speed": 3}) as pilot:
        await press(pilot, "right right")
        await until(pilot, "not played yet")
        game = await next_game(pilot, "enter")
        assert (game.setup, game.live.speed) == (daily(today()), 8)


async def test_a_daily_result_can_be_copied_and_is_tried_again_with_the_same_food(monkeypatch):
    one_step_from_winning(monkeypatch)
    setup = daily(today())
    async with running(screen=lambda: GameScreen(setup, 60), seed=None) as pilot:
        await press(pilot, (await game_on(pilot)).live.state.snakes[0].heading.word)
        await until(pilot, "streak 1")
        await press(pilot, "c")
        assert pilot.app.clipboard.splitlines()[:2] == [
            f"snakebattle {today()}",
            f"Beat {setup.names[1]} 20-0",
        ]
        assert (await next_game(pilot, "enter")).setup == setup
