"""A Battlesnake server as one of our players."""

import json
import socket
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from snakebattle import Board, Rules, SnakeBattleError, View, new_game, run_match
from snakebattle.players.roster import check_entrant, open_player, player_name
from tests.outside import PATIENT_MS, opening, replies, until


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.greeted.append(self.path)
        self.reply(200, self.server.greeting)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, body))
        self.reply(*self.server.move() if "/move" in self.path else (200, b""))

    def reply(self, status, content):
        with suppress(OSError):
            location = self.server.redirects.get(self.path)
            self.send_response(307 if location else status)
            if location:
                self.send_header("Location", location)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.calls, server.greeting = [], b'{"apiversion": "1"}'
        server.greeted, server.redirects = [], {}
        server.move = lambda: (200, b'{"move": "up", "shout": "hi\\u001b[2J"}')
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


def test_the_outer_wall_is_the_edge_and_inner_walls_are_hazards(mock):
    rim = {(x, y) for x in range(12) for y in range(10) if x in (0, 11) or y in (0, 9)}
    board = Board(12, 10, frozenset({*rim, (5, 1)}), starts=((3, 2),))
    [reply] = replies(mock.url, view=View(new_game(board)))
    assert (reply.decision.move, reply.decision.reason) == ("w", "hi [2J")
    assert [path for path, _ in mock.calls] == ["/start", "/move", "/end"]
    body = mock.calls[1][1]
    assert (body["board"]["width"], body["board"]["height"]) == (10, 8)
    assert (body["board"]["hazards"], body["you"]["head"]) == ([{"x": 4, "y": 7}], {"x": 2, "y": 6})
    assert body["game"]["ruleset"]["settings"]["hazardDamagePerTurn"] == 100


def test_the_dead_are_not_asked_and_each_round_is_a_game(mock):
    rules = Rules(name="battle", rounds=True, max_ticks=12)
    run_match([mock.url, "greedy"], board=Board(8, 8), rules=rules, timeout_ms=PATIENT_MS)
    starts, ends = ([body for path, body in mock.calls if path == kind] for kind in ("/start", "/end"))
    ids = [body["game"]["id"] for body in starts]
    assert len(set(ids)) > 1 and ids == [body["game"]["id"] for body in ends]
    assert {(body["turn"], body["you"]["latency"]) for body in starts} == {(0, "0")}
    assert [body["turn"] for _, body in mock.calls[:3]] == [0, 0, 1]

    mock.calls.clear()
    rules = Rules(name="sudden-death", max_ticks=30)
    [game] = run_match([mock.url, "planner", "planner"], rules=rules, timeout_ms=PATIENT_MS).games
    death = next(crash.tick for crash in game.crashes if crash.player == 0)
    assert death < game.ticks
    assert [path for path, _ in mock.calls] == ["/start", *["/move"] * death, "/end"]
    assert mock.calls[-1][1]["turn"] == game.ticks


def test_two_servers_think_side_by_side(mock):
    both = threading.Barrier(2, timeout=10)
    mock.move = lambda: (both.wait(), (200, b'{"move": "up"}'))[1]
    result = run_match([mock.url] * 2, rules=Rules(name="battle", max_ticks=2), timeout_ms=PATIENT_MS)
    assert [player.faults for player in result.players] == [0, 0]


@pytest.mark.parametrize(
    ("status", "content", "cause"),
    [
        (500, b"", "status 500"),
        (302, b"", "status 302"),
        (200, b"<html>", "bad JSON"),
        (200, b'{"move": "north"}', "'north', which is not a move"),
        pytest.param(200, b" " * 100_000, "more than 64 kB", id="huge"),
    ],
)
def test_a_bad_reply_goes_straight_on(mock, status, content, cause):
    mock.move = lambda: (status, content)
    [reply] = replies(mock.url)
    assert cause in reply.fault and reply.decision.move == opening().me.heading


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"Move": "left", "SHOUT": "hi"}', "hi"),
        (b'{"move": "left", "Move": null}', ""),
        (rb'{"move": "left", "shout": "hi \ud83d"}', "hi"),
        (rb'{"move": "left", "shout": "\ud83d\udc0d", "\ud83d": 1}', "🐍"),
        (b'{"move": "left", "shout": "hi \xf0\x9f"}', "hi \ufffd"),
    ],
)
def test_keys_may_be_in_any_case_and_a_shout_may_hold_half_an_emoji(mock, content, reason):
    mock.move = lambda: (200, content)
    [reply] = replies(mock.url)
    assert (reply.fault, reply.decision.move.word, reply.decision.reason) == ("", "left", reason)


@pytest.mark.parametrize("path", ["/snake", "/snake/", "/snake?token=1"])
def test_the_url_is_asked_for_as_it_was_typed(mock, path):
    mock.greeting = b'{"apiVersion": "1"}'
    check_entrant(mock.url + path, opening().board)
    assert mock.greeted == [path]


def test_redirects_are_followed_but_not_for_ever(mock):
    mock.redirects = {"/": "/new/", "/move": "/new/move", "/loop/move": "/loop/move"}
    check_entrant(mock.url, opening().board)
    [reply] = replies(mock.url)
    assert (mock.greeted, reply.fault) == (["/", "/new/"], "")
    assert dict(mock.calls)["/new/move"] == dict(mock.calls)["/move"]
    assert replies(f"{mock.url}/loop")[0].fault == "answered /move with too many redirects"


def test_a_silent_server_times_out(mock):
    release = threading.Event()
    mock.move = lambda: (release.wait(), (200, b""))[1]
    [reply] = replies(mock.url, timeout_ms=30)
    release.set()
    assert (reply.fault, reply.fault_kind) == ("took more than 30 ms", "late")


def test_what_is_not_a_battlesnake_is_refused(mock):
    mock.greeting = b"<html>"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        for url, cause in (
            (mock.url, "apiversion"),
            (closed, "running"),
            ("http://[", "not a URL"),
            ("HTTP://", "not a URL"),
        ):
            with pytest.raises(SnakeBattleError, match=cause):
                check_entrant(url, opening().board)


def test_the_api_version_is_1_as_text_or_as_a_number(mock):
    mock.greeting = b'{"apiversion": 1}'
    check_entrant(mock.url, opening().board)
    mock.greeting = b'{"apiversion": "2"}'
    with pytest.raises(SnakeBattleError, match="apiversion"):
        check_entrant(mock.url, opening().board)


def test_a_name_is_short_and_holds_no_secret():
    assert [len(player_name(bot)) for bot in ("http://" + "x" * 99, "x" * 99 + ".py")] == [40, 40]
    assert player_name("https://me:secret@example.org/snake/?token=1") == "example.org/snake"


def test_a_request_has_what_the_official_engine_sends(mock):
    mock.move = lambda: (time.sleep(0.03), (200, b'{"move": "up", "shout": null}'))[1]
    view = View(new_game(Board(11, 11), rules=Rules.named("battlesnake"), seed=1), seat=1)
    hungry = tuple(snake._replace(health=42) for snake in view.state.snakes)
    view = view._replace(state=view.state._replace(snakes=hungry))
    assert not any(reply.fault for reply in replies(f"{mock.url}/snake/?token=1", 2, view))
    assert [path for path, _ in mock.calls][1:3] == ["/snake/move?token=1"] * 2
    first, second = (body for _, body in mock.calls[1:3])
    assert first["you"]["latency"] == "0" and 20 <= int(second["you"]["latency"]) < PATIENT_MS
    assert second["you"] == second["board"]["snakes"][1] and second["you"]["health"] == 42
    assert (second["you"]["length"], second["game"]["timeout"]) == (3, PATIENT_MS)
    settings = second["game"]["ruleset"]["settings"]
    assert (settings["hazardMap"], settings["hazardMapAuthor"]) == ("", "")
    assert (settings["foodSpawnChance"], settings["minimumFood"]) == (15, 1)
    assert {(food["x"], 10 - food["y"]) for food in second["board"]["food"]} == set(view.food)


def test_on_screen_the_tick_is_the_deadline(mock):
    release = threading.Event()
    mock.move = lambda: (release.wait(), (200, b'{"move": "up"}'))[1]
    view = opening()._replace(seconds=15)
    with closing(open_player(mock.url, view.board, seed="", on_screen=True)) as player:
        player.ask(view)
        assert player.poll_thinking() and not player.intention()
        assert player.answer(wait=False).fault == "took more than 15000 ms"
        release.set()
        assert until(player.intention).move == "w"


def test_a_fault_is_no_intention_and_no_latency_passes_the_deadline(mock):
    release = threading.Event()
    mock.move = lambda: (release.wait(), (200, b""))[1]
    view = opening()._replace(seconds=0.02)
    with closing(open_player(mock.url, view.board, seed="", timeout_ms=PATIENT_MS)) as player:
        player.ask(view)
        assert player.answer().fault and player.intention() is None
    release.set()
    [end] = until(lambda: [body for path, body in mock.calls if path == "/end"])
    assert int(end["you"]["latency"]) <= end["game"]["timeout"] == 20


def test_check_knows_a_bad_move_from_a_server(mock, cli):
    mock.move = lambda: (200, b'{"move": "north"}')
    output = cli("bots", "check", mock.url, "--timeout-ms", PATIENT_MS)[1]
    assert output.startswith("Does not always return a move")
