"""Our bots as a Battlesnake server."""

import asyncio
import json
import re
import socket

import pytest
from aiohttp.test_utils import TestClient, TestServer

from snakebattle import Decision, Direction
from snakebattle.battlesnake import advance, server
from snakebattle.players.player import Player, Reply
from snakebattle.players.roster import open_player
from tests.outside import PATIENT_MS, launch, request_json, snake_json

ME = snake_json("me", (3, 3), (2, 3), (1, 3))


class EndlessThinker(Player):
    """Thinks until it is let go."""

    def __init__(self, view):
        self.view, self.busy, self.closed = None, False, False

    def ask(self, view):
        self.view, self.busy = view, True

    def poll_thinking(self):
        return self.busy

    def answer(self, wait=True):
        return Reply(Decision(Direction.UP))

    def close(self, last=None):
        self.closed, self.last = True, last


def serving(opener):
    return TestClient(TestServer(server.Server(opener, print).app))


def greedy(view):
    return open_player("greedy", view.board, seed="")


def endless_thinkers(players):
    return serving(lambda view: players.append(EndlessThinker(view)) or players[-1])


async def move(client, request):
    return (await (await client.post("/move", json=request)).json())["move"]


@pytest.mark.parametrize(
    ("damage", "health", "expected"), [(100, 90, "down"), (14, 15, "down"), (14, 16, "right")]
)
async def test_greedy_keeps_off_hazards_that_would_kill_it(damage, health, expected):
    request = request_json(ME | {"health": health}, food=[(8, 3)], hazards=[(4, 3), (3, 4)], damage=damage)
    async with serving(greedy) as client:
        assert await move(client, request) == expected


async def test_snakes_past_the_fourth_still_block():
    near = [snake_json(f"n{x}", (x, 0), (x, 0)) for x in (2, 3, 4)]
    far = snake_json("far", (4, 8), (4, 7), (4, 6), (4, 5), (4, 4), (4, 3), (5, 3))
    async with serving(greedy) as client:
        assert await move(client, request_json(ME, *near, far, food=[(8, 4)])) == "up"


async def test_bad_requests_get_4xx_and_the_server_goes_on():
    good = request_json(ME, food=[(8, 3)])
    bad = [
        b"",
        b"{",
        b"\xff",
        b"[]",
        b'{"x":' + b"[" * 100_000,
        good | {"turn": "x"},
        request_json(ME, food=[(99, 0)]),
    ]
    async with serving(greedy) as client:
        for body in bad:
            content = body if isinstance(body, bytes) else json.dumps(body)
            assert (await client.post("/move", data=content)).status == 400
        assert (await client.post("/move", data=b" " * (server.MAX_REQUEST_BYTES + 1))).status == 413
        assert await move(client, good) == "right"


async def test_games_run_side_by_side_each_to_its_own_timeout():
    players = []
    async with endless_thinkers(players) as client:
        slow = asyncio.create_task(move(client, request_json(ME, game="slow", timeout=PATIENT_MS)))
        while not players:
            await asyncio.sleep(0.001)
        assert await move(client, request_json(ME, game="quick", timeout=60)) == "up"
        assert not slow.done()
        assert players[0].view.seconds > 15 and players[1].view.seconds < 0.06
        players[0].busy = False
        await slow
        await client.post("/end", json=request_json(ME, game="slow"))
        assert [player.closed for player in players] == [True, False]


async def test_games_that_never_end_are_dropped(monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.02)
    players = []
    async with endless_thinkers(players) as client, asyncio.timeout(30):
        await client.post("/start", json=request_json(ME))
        while not players[0].closed:
            await asyncio.sleep(0.01)


def test_a_served_bot_plays_as_it_does_at_home(cli):
    with launch("serve", "classic", "--port", 0) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            options = "--map", "lab", "--seed", 3, "--max-ticks", 60, "--timeout-ms", PATIENT_MS, "--json"
            away, home = (json.loads(cli("match", bot, "greedy", *options)[1]) for bot in (url, "classic"))
        finally:
            process.terminate()
        assert process.communicate()[1] == ""
    assert away["games"] == home["games"] and away["players"][0]["faults"] == 0


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = cli("serve", "greedy", "--port", taken.getsockname()[1])
    assert status == 1 and "--port" in error


class InstantPlayer(EndlessThinker):
    """Answers at once, and not without trouble."""

    def poll_thinking(self):
        return False

    def answer(self, wait=True):
        return Reply(Decision(Direction.UP, reason="because"), 0, "stumbled", "one\ntwo")


def serving_instant_players(players, report=print):
    app = server.Server(lambda view: players.append(InstantPlayer(view)) or players[-1], report).app
    return TestClient(TestServer(app))


async def test_the_reason_is_shouted_and_faults_and_printing_are_reported():
    lines = []
    async with serving_instant_players([], lines.append) as client:
        assert (await (await client.get("/")).json())["apiversion"] == "1"
        assert await (await client.post("/move", json=request_json(ME))).json() == {
            "move": "up",
            "shout": "because",
        }
    assert lines == [f"game g turn 5: {text}" for text in ("one", "two", "stumbled")]


async def test_a_bot_sees_itself_first_then_its_three_nearest_rivals_and_the_foods_age():
    players, rivals = [], [snake_json(f"at{x}", (x, 3)) for x in (10, 5, 6, 7)]
    async with serving_instant_players(players) as client:
        await move(client, request_json(ME, food=[(0, 0)]))
        await move(client, request_json(*rivals, ME, food=[(0, 0), (1, 0)], turn=6) | {"you": ME})
    [view] = [player.view for player in players]
    assert [snake.head[0] for snake in view.state.snakes] == [3, 5, 6, 7]
    assert (view.board.walls, view.state.food_since) == ({(10, 7)}, (0, 6))


async def test_a_null_counts_as_a_missing_field():
    request = request_json(ME | {"name": None, "latency": None, "customizations": None}, food=[(8, 3)])
    request["game"] |= {
        "timeout": None,
        "source": None,
        "ruleset": {"name": None, "settings": {"royale": None}},
    }
    request["board"]["hazards"] = None
    async with serving(greedy) as client:
        assert await move(client, request) == "right"
        assert (await client.post("/move", json=request | {"you": None})).status == 400
    assert advance(request, {"me": "up"})["you"]["head"] == {"x": 3, "y": 4}


async def test_a_full_server_turns_the_newcomer_away():
    players = []
    async with serving_instant_players(players) as client:

        async def status(action, game):
            return (await client.post(f"/{action}", json=request_json(ME, game=str(game)))).status

        assert [await status("start", game) for game in range(65)] == [200] * 64 + [503]
        assert (await status("move", 64), await status("move", 0)) == (503, 200)
        assert len(players) == 64 and not any(player.closed for player in players)
        assert (await status("end", 0), await status("start", 64)) == (200, 200)
    assert all(player.closed for player in players)


async def test_two_snakes_of_one_game_have_a_bot_each():
    players, other = [], snake_json("other", (7, 7), (7, 8))
    async with serving_instant_players(players) as client:
        for snakes in ((ME, other), (other, ME), (ME, other)):
            await move(client, request_json(*snakes))
    assert [player.view.head for player in players] == [(3, 7), (7, 3)]


async def test_time_is_kept_back_for_the_network(monkeypatch):
    monkeypatch.setattr(server, "perf_counter", lambda: 0.0)
    players, budgets = [], []
    turns = [
        (500, "200"),
        (500, "0"),
        (500, "100"),
        (500, "450"),
        (500, "?"),
        (100, "0"),
        (10**6, "0"),
        (0, "0"),
        (500, "-90"),
        (500, "9" * 400),
    ]
    async with serving_instant_players(players) as client:
        for timeout, latency in turns:
            await move(client, request_json(ME | {"latency": latency}, timeout=timeout))
            budgets.append(round(1000 * players[0].view.seconds / 0.93))
    assert budgets == [425, 425, 325, 200, 425, 75, 29_900, 425, 425, 425]


async def test_a_game_in_progress_is_not_dropped(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.02)
    monkeypatch.setattr(server, "perf_counter", lambda: clock[0])
    players = []
    async with serving_instant_players(players) as client:
        start = 1e9  # ahead of the real clock, which stamps a new game
        for clock[0] in (start, start + 0.015, start + 0.03):
            await move(client, request_json(ME))
            await asyncio.sleep(0.02)
        assert [player.closed for player in players] == [False]


async def test_the_bots_own_time_is_not_taken_for_the_networks(monkeypatch):
    players = []
    monkeypatch.setattr(server, "perf_counter", lambda: 0.3 if players else 0.0)
    async with serving_instant_players(players) as client:
        await move(client, request_json(ME))  # which takes 300 ms
        await move(client, request_json(ME | {"latency": "340"}) | {"you": ME})
    assert players[0].view.seconds == pytest.approx(0.93 * (0.425 - 0.04))


async def test_a_bot_is_shown_its_last_position_at_the_end_and_an_unknown_end_is_harmless():
    players, lines = [], []
    request = request_json(ME, game="\x1b[2Jlong-identifier")
    async with serving_instant_players(players, lines.append) as client:
        await move(client, request)
        assert [(await client.post("/end", json=request)).status for _ in range(2)] == [200, 200]
    assert [player.last.head for player in players] == [(3, 7)]
    assert lines[0] == "game [2Jlong… turn 5: one"
