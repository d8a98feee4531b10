"""The game loop, its options and its results, through `run_match` and `match`."""

import json
from dataclasses import replace

import pytest

from snakebattle import Board, Decision, Direction, Rules, SnakeBattleError, run_match, step
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions
from snakebattle.games.scoring import gains, scores_by_tick
from snakebattle.modes.practice import FromPosition
from snakebattle.players.player import InlinePlayer, Reply
from tests.outside import PATIENT_MS, write
from tests.positions import position, row

STRAIGHT = "def where_go_next(view): return view.me.heading"
NOISY = "def where_go_next(view):\n    print('hello')\n    raise ValueError('oops')"


class Spy:
    """Goes straight on, and keeps what it was shown."""

    def __init__(self):
        self.views = []

    def where_go_next(self, view):
        self.views.append(view)
        return Decision(view.me.heading)


@pytest.fixture
def recorded(cli, tmp_path):
    """The header of the replay of one game under these options."""

    def header(*options):
        cli("match", "greedy", "greedy", "--seed", 1, "--record", tmp_path / "games", *options)
        [path] = (tmp_path / "games").iterdir()
        return json.loads(path.read_text().splitlines()[0])

    return header


@pytest.mark.parametrize(("options", "end"), [([], "all-crashed"), (["--wrap"], "tick-limit")])
def test_wrap_lets_a_snake_through_the_edge(cli, tmp_path, options, end):
    bot = write(tmp_path, "straight.py", STRAIGHT)
    limits = "--map", "9x9", "--seed", 1, "--max-ticks", 12, "--timeout-ms", PATIENT_MS
    assert json.loads(cli("match", bot, *limits, *options, "--json")[1])["games"][0]["end"] == end


def test_options_vary_the_rules(recorded):
    rules = recorded("--target", 2, "--food", 3, "--food-life", 7, "--max-ticks", 9)["rules"]
    assert [rules[key] for key in ("target", "food", "food_life", "max_ticks")] == [2, 3, 7, 9]


def test_zero_lifts_a_limit(recorded):
    rules = recorded("--target", 1, "--food-life", 0, "--max-ticks", 0, "--print")["rules"]
    assert (rules["food_life"], rules["max_ticks"]) == (None, None)


@pytest.mark.parametrize(("rules", "name"), [("battle", "Crossroads"), ("battlesnake", "11x11")])
def test_the_rules_choose_the_usual_map(recorded, rules, name):
    assert recorded("--rules", rules, "--max-ticks", 1)["map"]["name"] == name


def test_the_games_seed_fixes_a_random_map(recorded, cli):
    assert (
        f"name: {recorded('--map', 'random', '--max-ticks', 1)['map']['name']}\n"
        in cli("maps", "show", "random", "--seed", 1)[1]
    )


def test_without_a_seed_games_differ():
    assert GameOptions(seed=0).next_seed() == 0
    assert len({GameOptions().next_seed() for _ in range(5)}) > 1


def test_run_match_takes_its_board_rules_seed_and_time():
    spy, board, rules = Spy(), Board(9, 9), replace(Rules.named("solo"), max_ticks=2)
    [game] = run_match([spy], board=board, rules=rules, seed=8, think_ms=30).games
    assert (game.seed, game.ticks) == (8, 2)
    assert [(view.board, view.state.rules, view.seconds) for view in spy.views] == [(board, rules, 0.03)] * 2
    assert {view.state.seed for view in spy.views} == {0}  # it would tell where food will fall


def test_three_snakes_play_a_seed_from_every_start_before_the_next():
    spy = Spy()
    result = run_match([spy, "greedy", "greedy"], rules=Rules(name="battle", max_ticks=1), games=4, seed=5)
    heads = [view.head for view in spy.views]
    assert [game.seed for game in result.games] == [5, 5, 5, 6]
    assert len(set(heads)) == 3 and heads[3] == heads[0]


def test_run_match_refuses_a_person():
    with pytest.raises(SnakeBattleError, match="without the screen"):
        run_match(["human", "greedy"])


@pytest.mark.parametrize(
    ("think_ms", "tick_seconds", "seconds"),
    [(None, None, None), (None, 1, 0.7), (50, 1, 0.05), (900, 1, 0.7)],
)
def test_a_bot_thinks_for_most_of_a_tick_that_will_not_wait(think_ms, tick_seconds, seconds):
    spy = Spy()
    with Game(GameOptions(think_ms=think_ms).setup([spy])) as game:
        game.ask(tick_seconds)
        game.advance()
    assert spy.views[0].seconds == seconds


def test_the_dead_are_not_asked():
    spy = Spy()
    rules = replace(Rules.named("sudden-death"), max_ticks=30)
    [game] = run_match([spy, "planner", "planner"], board=Board(12, 12), rules=rules).games
    assert len(spy.views) == game.crashes[0].tick < game.ticks


def test_results_count_each_seats_wins_draws_and_losses():
    board, rules = Board(9, 9), Rules.named("sudden-death")
    won = run_match([Spy(), "planner"], board=board, rules=rules, games=2)
    drawn = run_match(["greedy", "greedy"], rules=replace(rules, max_ticks=1), games=3)
    tallies = [(each.wins, each.draws, each.losses) for each in (*won.players, *drawn.players)]
    assert tallies == [(0, 0, 2), (2, 0, 0), (0, 3, 0), (0, 3, 0)]
    assert all(0 < each.mean_think_ms <= each.max_think_ms for each in won.players)


def test_a_games_json_tells_the_scores_lengths_and_crashes():
    board = Board(6, 6, starts=((3, 2),), heading=Direction.RIGHT, food=((4, 2), (0, 0)))
    assert run_match([Spy()], board=board).to_json()["games"] == [
        {
            "seed": 0,
            "ticks": 3,
            "winner": None,
            "end": "all-crashed",
            "scores": [1],
            "lengths": [4],
            "crashes": [{"player": 0, "tick": 3, "cell": [6, 2], "cause": "wall"}],
        }
    ]


def test_the_table_agrees_with_the_json(cli):
    arguments = "match", "greedy", "rookie", "--map", "lab", "--games", 4, "--seed", 1
    result, lines = json.loads(cli(*arguments, "--json")[1]), cli(*arguments)[1].splitlines()
    assert lines[0] == "4 games of battle on Lab, from seed 1"
    for seat, (player, line) in enumerate(zip(result["players"], lines[3:5], strict=True)):
        points = sum(game["scores"][seat] for game in result["games"]) / 4
        crashes = sum(crash["player"] == seat for game in result["games"] for crash in game["crashes"])
        figures = (
            player["name"],
            player["wins"],
            player["draws"],
            player["losses"],
            f"{points:.1f}",
            crashes,
            0,
        )
        assert line.split()[:-1] == [str(each) for each in figures]
    ticks = round(sum(game["ticks"] for game in result["games"]) / 4)
    assert lines[-1] == f"{ticks} ticks a game. 4 ended at the target score."


def test_faults_and_printing_are_laid_at_the_right_door(cli, tmp_path):
    arguments = (
        "match",
        "greedy",
        write(tmp_path, "noisy.py", NOISY),
        "--max-ticks",
        2,
        "--timeout-ms",
        PATIENT_MS,
    )
    _, out, error = cli(*arguments, "--json")
    assert [player["faults"] for player in json.loads(out)["players"]] == [0, 2]
    [line] = error.splitlines()
    assert line.startswith("snakebattle: noisy ") and "oops" in line and line.endswith("(2 times)")
    assert cli(*arguments, "--print")[2].count("noisy printed: hello") == 2


def test_print_shows_each_tick_each_wreck_and_the_verdict(cli):
    arguments = "match", "greedy", "rookie", "--map", "lab", "--seed", 1
    [game] = json.loads(cli(*arguments, "--json")[1])["games"]
    *boards, ending = cli(*arguments, "--print")[1].split("\n\n")
    wrecks = {crash["tick"] for crash in game["crashes"]} - {game["ticks"]}
    assert wrecks and len(boards) == 1 + game["ticks"] + len(wrecks)
    assert all("H" in board and "A" in board for board in boards)
    assert ending.startswith(f"{('greedy', 'rookie')[game['winner']]} wins. First to 20")


def test_an_outside_bot_has_the_timeout_to_answer_in(cli, tmp_path):
    bot = write(
        tmp_path, "slow.py", "import time\ndef where_go_next(view): time.sleep(0.2); return view.me.heading"
    )
    rules = replace(Rules.named("solo"), max_ticks=1)
    assert run_match([bot], rules=rules, timeout_ms=20).players[0].faults == 1


def test_an_outside_bot_may_think_for_more_of_the_tick_than_a_built_in_one(tmp_path):
    bot = write(tmp_path, "my.py", "def where_go_next(view): print(view.seconds); return 'w'")
    with Game(GameOptions(timeout_ms=PATIENT_MS).setup([bot])) as game:
        game.ask(15.0)
        assert 0.7 * 15 < float(game.advance().events[0].text) <= 15


def test_thinking_time_is_summed_and_its_worst_kept(monkeypatch):
    seconds = iter([0.001, 0.005, 0.003, 0.003])
    monkeypatch.setattr(InlinePlayer, "answer", lambda *_: Reply(Decision(Direction.RIGHT), next(seconds)))
    result = run_match(["greedy"], board=Board(20, 20), rules=Rules(name="solo", max_ticks=2), games=2)
    assert result.to_json()["players"][0]["think_ms"] == {"mean": 3, "max": 5}


def test_intentions_show_between_asking_and_the_tick():
    with Game(GameOptions(seed=1).setup(["greedy", "classic"])) as game:
        game.ask()
        meant = game.intentions()
        assert None not in meant and game.advance().decisions == meant
        assert game.intentions() == [None, None]


def test_a_game_taken_over_goes_on_from_its_position_under_the_new_seed():
    setup = GameOptions(seed=1).setup(["greedy"])
    state = setup.opening()._replace(tick=40)
    assert replace(setup, seed=2, mode=FromPosition(state)).opening() == state._replace(seed=2)


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        ("gold-rush", [(1, 5, 5, 5), (1, 5, 11, 8)]),
        ("sudden-death", [(1, 2, 2, 2), (1, 2, 5, 2)]),
    ],
)
def test_the_points_history_goes_on_from_a_position_in_which_one_has_crashed(rules, history):
    bodies = [row(y, 3, 2, 1) for y in (0, 8, 2, 4)]
    state = position(*bodies, food=[(5, 2)], rules=rules, scores=(1, 2, 2, 2))._replace(gold=(5, 2))
    first, _ = step(state, [Direction.UP, None, None, None], new_food=())
    _, events = step(first, [None, Direction.DOWN, None, None], new_food=())
    assert [*scores_by_tick(first, gains(first, events)).values()] == history


def test_a_match_alone_has_no_wins_and_names_only_the_three_commonest_faults(cli, monkeypatch):
    replies = (Reply(Decision(Direction.RIGHT), fault=fault) for fault in "abbcccdddd")
    monkeypatch.setattr(InlinePlayer, "answer", lambda *_: next(replies))
    _, out, error = cli("match", "greedy", "--map", "9x9", "--wrap", "--seed", 1, "--max-ticks", 10)
    assert "wins" not in out and out.splitlines()[3].split()[-2] == "10"
    assert [line.split()[2:4] for line in error.splitlines()] == [["d", "(4"], ["c", "(3"], ["b", "(2"]]
