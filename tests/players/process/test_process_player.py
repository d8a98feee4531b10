"""Bots beside the screen, and the end of their processes."""

import os
import time
from contextlib import closing

import pytest

from snakebattle import Decision, Rules, SnakeBattleError, load_map
from snakebattle.games.game import Game
from snakebattle.games.setup import Setup
from snakebattle.players.process.host import _answer
from snakebattle.players.process.protocol import Question
from snakebattle.players.roster import check_entrant, open_player
from tests.outside import PATIENT_MS, WINDOWS, opening, replies, until, write


def on_screen(bot, timeout_ms=PATIENT_MS):
    return closing(open_player(bot, opening().board, seed="1", timeout_ms=timeout_ms, on_screen=True))


@pytest.mark.parametrize("bot", ["planner", "hunter"])
def test_a_bot_plays_the_same_game_in_its_own_process(bot):
    setup = Setup(load_map("lab"), Rules(name="battle", rounds=True, max_ticks=8), (bot, "greedy"), seed=2)
    with Game(setup) as inline, Game(setup, on_screen=True) as beside:
        assert [turn.state for turn in beside.play()] == [turn.state for turn in inline.play()]


def test_the_best_so_far_counts_and_before_that_a_safe_move():
    view = opening()._replace(seconds=60)
    with on_screen("hunter") as player:
        player.ask(view)
        hasty = player.answer(wait=False)
        assert view.is_free(view.beside(hasty.decision.move)) and not hasty.fault
        until(player.intention)
        assert "greedy" not in player.answer(wait=False).decision.reason


def test_a_late_answer_is_not_used_for_the_next_position(tmp_path):
    source = """
        import os, time
        def where_go_next(view):
            open(f"asked {view.state.tick}", "w")
            while not os.path.exists(f"go {view.state.tick}"):
                time.sleep(0.002)
            return "aw"[view.state.tick]"""
    first = opening()
    with on_screen(write(tmp_path, "my.py", source)) as player:
        player.ask(first)
        until((tmp_path / "asked 0").exists)
        assert player.poll_thinking() and player.answer(wait=False).fault
        player.ask(first._replace(state=first.state._replace(tick=1)))
        (tmp_path / "go 0").touch()
        until((tmp_path / "asked 1").exists)  # so the late answer has been sent
        assert player.poll_thinking() and player.intention() is None
        (tmp_path / "go 1").touch()
        assert player.answer().decision.move == "w"


def test_a_pause_is_no_timeout_and_gives_no_extra_thought(tmp_path, monkeypatch):
    source = "import time\ndef where_go_next(view):\n    time.sleep(0.2 * bool(view.seconds))\n    return 'w'"
    with on_screen(write(tmp_path, "my.py", source)) as player:
        until(lambda: not player.poll_thinking())
        player.ask(opening()._replace(seconds=0.02))
        time.sleep(0.3)
        assert player.answer().fault.startswith("took more than 18 ms")

    done = tmp_path / "done"
    with on_screen(
        write(tmp_path, "my.py", f"def where_go_next(_): open({str(done)!r}, 'w'); return 'w'")
    ) as player:
        until(lambda: not player.poll_thinking())
        player.ask(opening())
        until(done.exists)
        time.sleep(0.3)
        monkeypatch.setattr(
            "snakebattle.players.process.player.perf_counter", lambda: time.perf_counter() + 600
        )
        assert not player.answer(wait=False).fault


@pytest.mark.skipif(WINDOWS, reason="no niceness or sessions")
def test_a_bot_yields_to_the_screen_and_is_out_of_reach_of_ctrl_c(tmp_path):
    path = write(tmp_path, "my.py", "import os\ndef where_go_next(view): print(os.nice(0), os.getsid(0))")
    with on_screen(path) as player:
        player.ask(opening())
        niceness, session = map(int, player.answer().printed.split())
    assert niceness == min(19, os.nice(0) + 5) and session != os.getsid(0)
    assert replies(path)[0].printed.split()[0] == str(os.nice(0))


class Listener(list):
    """The game, as a host sees it."""

    send = list.append
    moved_on = False

    def has_message(self):
        return self.moved_on


class Stumbler:
    def deepen(self, view):
        yield Decision("w", {"w": view.seconds})
        raise ValueError("oops")


@pytest.mark.parametrize(("waited", "left"), [(30, 70), (90, 25)])
def test_a_search_gives_back_the_time_that_its_question_took_and_reports_its_errors(waited, left):
    _answer(
        game := Listener(),
        Stumbler(),
        Question(7, time.perf_counter() - waited, opening()._replace(seconds=100)),
    )
    found, fault = game
    assert found.decision.scores["w"] == pytest.approx(left, abs=2) and not found.final
    assert (fault.question, fault.detail) == (7, "raised ValueError: oops")


def test_a_search_stops_when_the_game_has_moved_on():
    game = Listener()
    game.moved_on = True
    _answer(game, Stumbler(), Question(7, 0, opening()))
    assert len(game) == 1


def test_a_bot_that_is_still_loading_says_so_and_skips_the_positions_that_it_missed(tmp_path):
    source = f"""
        import os, time
        while not os.path.exists({str(tmp_path / "go")!r}):
            time.sleep(0.002)
        def where_go_next(view): print(view.state.tick); return 'w'"""
    first = opening()
    with on_screen(write(tmp_path, "my.py", source)) as player:
        for tick in range(3):
            player.ask(first._replace(state=first.state._replace(tick=tick)))
            assert player.answer(wait=False).fault == "was still loading"
        (tmp_path / "go").touch()
        assert player.answer().printed == "2"


def test_a_bot_that_dies_of_an_old_question_is_asked_the_new_one_again(tmp_path):
    source = """
        import time
        def where_go_next(view):
            while view.seconds:
                try: time.sleep(99)
                except BaseException: pass
            return 'w'"""
    with on_screen(write(tmp_path, "my.py", source)) as player:
        until(lambda: not player.poll_thinking())
        player.ask(opening()._replace(seconds=0.2))
        time.sleep(0.1)
        player.ask(opening())
        assert not player.answer().fault


def test_a_file_that_breaks_before_its_game_is_loaded_only_once(tmp_path):
    path = write(
        tmp_path, "my.py", f"open({str(tmp_path / 'loads')!r}, 'a').write('x')\nimport sys; sys.exit()"
    )
    assert [each.fault for each in replies(path, 3)] == ["ended its own process, at my.py line 2"] * 3
    assert (tmp_path / "loads").read_text() == "x"


def test_a_process_that_never_speaks_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("snakebattle.players.process.player._START_SECONDS", -10)
    with pytest.raises(SnakeBattleError, match="took more than 10 s to load"):
        check_entrant(write(tmp_path, "my.py", "import time; time.sleep(99)"), opening().board)
