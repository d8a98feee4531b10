"""The viewer's review, a second try at a moment, and advice."""

import asyncio
from itertools import cycle

import pytest

from snakebattle import Board, SnakeBattleError
from snakebattle import step as advance
from snakebattle.games.clock import Phase
from snakebattle.games.match import play_game
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.review.report import ReviewProgress
from snakebattle.review.reviewer import review_game
from snakebattle.storage.recorder import record_into
from snakebattle.storage.records import Records, read_records
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import automatic_replays
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.painting.ghosts import GhostKind
from snakebattle.tui.screens.second_try import SecondTryScreen
from snakebattle.tui.screens.viewer import Page, ViewerScreen
from tests import outside
from tests.battlesnake.test_logs import log_lines
from tests.driving import click, click_at, game_on, press, running, step, text, until
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row
from tests.storage.test_stored_samples import V1, V2, V3
from tests.terminal import Terminal

FAST = {"speed": 60}


@pytest.fixture(scope="module")
def long_game(tmp_path_factory):
    """Both snakes crash several times in it."""
    folder = tmp_path_factory.mktemp("games")
    play_game(GameOptions(map="lab", seed=3).setup(["greedy", "rookie"]), [record_into(folder)])
    [path] = folder.iterdir()
    return path


@pytest.fixture(autouse=True)
def quick_lines(monkeypatch):
    monkeypatch.setattr("snakebattle.tui.play.lines_of_play.TICK_SECONDS", 0.02)
    monkeypatch.setattr("snakebattle.tui.play.lines_of_play._PAUSE_SECONDS", 0.3)
    monkeypatch.setattr("snakebattle.modes.second_try._MAX_SPEED", 30)


def into_the_edge():
    """You run off the right edge at tick 3, while a bot of the user's own goes down the left one."""
    state = position(row(1, 6, 5, 4), [(0, 4), (0, 3), (0, 2)])
    replay = Replay(state, [Seat("You", "human"), Seat("mine", "outside")])
    while not replay.last.outcome:
        replay.append(*advance(replay.last, [RIGHT, DOWN]))
    return replay


def reviewing(replay, **how):
    return running(screen=lambda: ViewerScreen(replay, None, first_action="review"), **how)


async def reviewed(pilot):
    await until(pilot, lambda: "Moments" in text(pilot) and "Reviewing" not in text(pilot))
    return pilot.app.screen


async def test_one_key_goes_from_the_end_card_to_the_review_and_one_back():
    async with running("human", "greedy", rules="sudden-death", flags=FAST) as pilot:
        game = pilot.app.screen
        await press(pilot, "up")
        await click(pilot, "m review the game")
        for words in ("Review · You lost", "Your chance to win: 0%", "Accuracy 0%", "1 Crash, tick 2"):
            await until(pilot, words)
        await until(pilot, lambda: read_records().accuracy == [0])
        await press(pilot, "enter")
        for words in ("Your mistake", "Up hit a wall.", "↑×"):
            await until(pilot, words)
        await press(pilot, "escape")
        assert pilot.app.screen is game


async def test_the_arrows_go_through_every_moment_of_every_snake(long_game):
    replay = read_replay(long_game)
    players = review_game(replay).players
    async with reviewing(replay, size=(120, 30)) as pilot:
        viewer = await reviewed(pilot)
        assert viewer.review.seat != replay.last.outcome.winner
        for _ in players:
            player = players[viewer.review.seat]
            await until(pilot, f"Accuracy {player.statistics.accuracy:.0%}")
            for moment in filter(None, (*player.moments, player.best)):
                await press(pilot, "down")
                await until(pilot, moment.text[:20])
                shown = viewer.arena.position
                first_cells = [ghost.cells[1] for ghost in shown.ghosts if ghost.kind is not GhostKind.TRAIL]
                lines = filter(None, (moment.played_line, moment.better_line))
                assert shown.state.snakes == moment.played_line.start.snakes
                assert first_cells == [line.path(moment.seat)[0] for line in lines]
            await press(pilot, "down")
            await until(pilot, "Tip")
            await press(pilot, "tab")


async def test_the_graph_is_the_timeline(long_game):
    replay = read_replay(long_game)
    async with reviewing(replay) as pilot:
        viewer = await reviewed(pilot)
        graph, moment = viewer.query_one("GameGraph"), viewer.review.moments[0]
        track = text(pilot).splitlines()[graph.content_region.bottom - 1][graph.region.x :]
        await click_at(pilot, graph.region.x + track.index("1"), graph.region.y + 2)
        await until(pilot, lambda: (viewer.playhead.tick, viewer.review.moment) == (moment.tick, moment))
        await click_at(pilot, graph.region.x, graph.region.y + 2)
        await until(pilot, lambda: viewer.playhead.tick == 0)
        await click(pilot, f"tick {moment.tick}")
        await until(pilot, lambda: viewer.review.moment == moment)


async def test_space_plays_the_played_line_and_then_the_better_one():
    async with reviewing(into_the_edge()) as pilot:
        viewer = await reviewed(pilot)
        await press(pilot, "down space")
        moment = viewer.review.moment
        await until(pilot, lambda: viewer.arena.position.state == moment.played_line.positions[-1])
        await until(pilot, lambda: viewer.arena.position.state == moment.better_line.positions[-1])
        await until(
            pilot, lambda: len(viewer.arena.position.ghosts) == 2 and "better line" not in text(pilot)
        )


async def test_a_second_try_says_at_once_how_it_went_and_leaves_no_trace():
    async with reviewing(into_the_edge(), flags=FAST) as pilot:
        viewer = await reviewed(pilot)
        await press(pilot, "down enter")
        for words in ("Stay alive for", "planner stands in"):
            await until(pilot, words)
        await press(pilot, "right")
        for words in ("Not this time", "You hit a wall."):
            await until(pilot, words)
        # The rival has repeated its moves, since the player did.
        assert pilot.app.screen.live.state.snakes == viewer.replay.last.snakes
        await press(pilot, "enter")
        await until(pilot, "press a direction key")
        live = pilot.app.screen.live
        for turn in cycle([DOWN, LEFT, UP, RIGHT]):
            tick = live.state.tick
            live.people[0].steer(turn)
            live.step()
            await until(pilot, lambda tick=tick: live.state.tick > tick)
            if live.phase == Phase.OVER:
                break
        await until(pilot, "Goal met")
        assert not live.state.outcome
        await press(pilot, "m")
        await until(pilot, "the better line")
        assert pilot.app.screen is viewer
    assert (read_records(), automatic_replays()) == (Records(), [])


async def test_a_second_try_leads_on_to_the_next_moment(long_game):
    async with reviewing(read_replay(long_game), flags=FAST) as pilot:
        viewer = await reviewed(pilot)
        await press(pilot, "down enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, SecondTryScreen))
        await press(pilot, "up")
        await until(pilot, "next moment")
        await press(pilot, "space")
        await until(pilot, lambda: viewer.review.moment == viewer.review.moments[1])


async def test_keys_answer_while_the_review_is_made_and_leaving_stops_it(monkeypatch, long_game):
    has_stopped = asyncio.Event()

    async def never_finish(job):
        try:
            yield ReviewProgress(0.25)
            await asyncio.Event().wait()
        finally:
            has_stopped.set()

    monkeypatch.setattr("snakebattle.tui.screens.viewer.run_in_background", never_finish)
    async with reviewing(read_replay(long_game), size=(60, 20)) as pilot:
        for words in ("Reviewing the game", "25%"):
            await until(pilot, words)
        await press(pilot, "down enter tab home right right")
        assert pilot.app.screen.playhead.tick == 2
        await press(pilot, "escape")
        await until(pilot, has_stopped.is_set)


async def test_a_review_that_fails_says_so_and_leaves_the_replay(monkeypatch):
    async def fail(job):
        yield ReviewProgress(0)
        raise SnakeBattleError("It was killed.")

    monkeypatch.setattr("snakebattle.tui.screens.viewer.run_in_background", fail)
    async with reviewing(into_the_edge()) as pilot:
        await until(pilot, "It was killed.")
        await press(pilot, "escape")
        assert pilot.app.screen.page is Page.REPLAY


@pytest.mark.parametrize("folder", [V1, V2, V3, None], ids=["v1", "v2", "v3", "battlesnake"])
async def test_every_kind_of_file_has_a_review_and_advice_in_ascii(folder, tmp_path):
    path = folder / "replay.jsonl" if folder else tmp_path / "log.jsonl"
    if not folder:
        path.write_bytes(b"".join(log_lines()))
    async with reviewing(read_replay(path), flags={"ascii": True}, size=(120, 30)) as pilot:
        await reviewed(pilot)
        await press(pilot, "home e")
        await until(pilot, lambda: "hunter's pick" in text(pilot) or "has crashed" in text(pilot))


async def test_a_game_alone_has_points_and_no_chances():
    async with running("human", flags=FAST) as pilot:
        await press(pilot, "up")
        await until(pilot, "review the game")
        await press(pilot, "m")
        await reviewed(pilot)
        assert ("─ 0 points" in text(pilot), "hance" in text(pilot)) == (True, False)


@pytest.mark.parametrize("size", [(80, 24), (70, 34), (50, 14), (40, 13)])
async def test_the_sentence_and_the_advice_show_at_any_size_that_has_a_board(size):
    state = position(row(1, 22, 21, 20), row(15, 2, 1, 0), board=Board(24, 18))
    replay = Replay(state, [Seat("You", "human"), Seat("greedy", "greedy")])
    while not replay.last.outcome:
        replay.append(*advance(replay.last, [RIGHT, RIGHT]))
    async with reviewing(replay, size=size) as pilot:
        await until(pilot, lambda: pilot.app.screen.review.moments)
        for keys, words in (("down", "Right hit"), ("e", "Advice for you")):
            await press(pilot, keys)
            await until(pilot, words)


async def test_advice_follows_the_playhead_the_snake_and_the_chosen_move():
    async with running(screen=lambda: ViewerScreen(into_the_edge(), None)) as pilot:
        viewer = pilot.app.screen
        await press(pilot, "e right right")
        await until(pilot, "hits a wall")
        await press(pilot, "up")
        assert viewer.arena.position.ghosts[-1].cells == ((8, 1), (9, 1))
        await press(pilot, "tab")
        await until(pilot, lambda: "Advice for mine" in text(pilot) and viewer.arena.position.ghosts)
        assert viewer.arena.position.ghosts[-1].cells[0] == (0, 6)
        await press(pilot, "end")
        await until(pilot, "no move left")
        await press(pilot, "escape")
        assert (viewer.page, viewer.arena.position.ghosts) == (Page.REPLAY, ())


@pytest.mark.parametrize(
    ("keys", "is_recorded"),
    [(["e", "y", "escape"], False), (["comma", "e", "y", "escape", "escape"], False), (["e", "enter"], True)],
    ids=["in the game", "in its replay", "declined"],
)
async def test_advice_costs_a_game_its_record_once_the_player_agrees(keys, is_recorded):
    async with running("human", "greedy", rules="sudden-death", flags=FAST) as pilot:
        game = await game_on(pilot)
        await step(pilot, 2)
        for key in keys:
            await press(pilot, key)
            if key == "y":
                await until(pilot, "hunter's pick")
        await until(pilot, lambda: pilot.app.screen is game)
        assert ("No record" in text(pilot)) != is_recorded
        await press(pilot, "up space")
        await until(pilot, "play again")
        await pilot.app.workers.wait_for_complete()
        assert bool(read_records().opponents) == is_recorded
        await press(pilot, "enter")
        await until(pilot, lambda: pilot.app.screen is not game and "No record" not in text(pilot))


async def test_a_game_under_way_gets_no_review():
    async with running("human", "greedy") as pilot:
        await step(pilot, 2)
        await press(pilot, "m")
        await until(pilot, "The review opens when")
        await press(pilot, "m m v m")
        assert (pilot.app.screen.page, pilot.app.screen.review.moments) == (Page.CRASH, [])


def test_in_a_real_terminal_a_game_gets_its_review_and_its_accuracy(home):
    with Terminal("play", "greedy", "--rules", "sudden-death", "--speed", "60", "--seed", "1") as terminal:
        for words, keys in (("direction key", "w"), ("review the game", "m"), ("1 Crash, tick 2", "")):
            terminal.expect(words, timeout=60)
            terminal.type(keys)
        outside.until(lambda: read_records().accuracy == [0])
