"""What all commands share, such as errors and pipes, and the output of `match` and `explain`."""

import json
import subprocess
import sys

import pytest

import snakebattle
from tests.outside import PATIENT_MS
from tests.terminal import SNAKEBATTLE

POSITION = "********\n*XXH   *\n*   * $*\n********\n"


def games(cli, *arguments):
    status, out, _ = cli("match", *arguments, "--json")
    assert status == 0
    return json.loads(out)["games"]


def test_version(cli):
    assert cli("--version")[:2] == (0, f"snakebattle {snakebattle.__version__}\n")


def test_help_lists_every_command(cli):
    out = cli("--help")[1]
    assert all(
        name in out for name in ("play", "watch", "match", "explain", "maps", "replay", "stats", "serve")
    )


def test_match_json_has_the_promised_keys(cli):
    result = json.loads(cli("match", "greedy", "rookie", "--games", 4, "--seed", 5, "--json")[1])
    greedy, rookie = result["players"]
    assert set(greedy) == {"name", "wins", "draws", "losses", "faults", "think_ms"}
    assert (greedy["name"], set(greedy["think_ms"])) == ("greedy", {"mean", "max"})
    assert greedy["wins"] == rookie["losses"] == sum(game["winner"] == 0 for game in result["games"])
    assert [game["seed"] for game in result["games"]] == [5, 5, 6, 6]
    assert set(result["games"][0]) == {"seed", "ticks", "winner", "end", "scores", "lengths", "crashes"}
    crashes = [crash for game in result["games"] for crash in game["crashes"]]
    assert set(crashes[0]) == {"player", "tick", "cell", "cause"}


def test_a_seed_fixes_the_games_on_any_number_of_cores(cli):
    arguments = ("greedy", "greedy", "--map", "lab", "--games", 4)
    assert games(cli, *arguments, "--seed", 1) == games(cli, *arguments, "--seed", 1, "--jobs", 2)
    assert games(cli, *arguments, "--seed", 1) != games(cli, *arguments, "--seed", 7)


def test_rotation_swaps_the_starts_and_keeps_the_order_of_the_lists(cli):
    first, second = games(cli, "classic", "classic", "--games", 2, "--seed", 3)
    assert first["scores"] == second["scores"][::-1] != second["scores"]


def test_limits_can_be_set(cli):
    [game] = games(cli, "greedy", "greedy", "--seed", 1, "--max-ticks", 5)
    assert (game["ticks"], game["end"]) == (5, "tick-limit")


def test_the_table_numbers_namesakes(cli):
    out = cli("match", "greedy", "greedy", "--seed", 1)[1]
    assert "greedy 1" in out
    assert "greedy 2" in out


def test_print_is_the_labs_loop(cli):
    lines = cli("match", "classic", "--map", "lab", "--seed", 1, "--print")[1].splitlines()
    assert lines[0] == lines[11] == "*" * 12
    assert sorted("".join(lines[:12]).replace("*", "").replace(" ", "")) == ["$", "H", "X", "X"]
    assert lines[-1] == "Game Over!!!"


def test_print_is_safe_to_pipe_into_head():
    command = [*SNAKEBATTLE, "match", "greedy", "greedy", "--games", "50", "--print"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_explain_prints_a_line_a_file_and_goes_on_after_a_bad_one(cli, tmp_path):
    good = tmp_path / "good.txt"
    good.write_text(POSITION)
    status, out, error = cli("explain", good, tmp_path / "missing.txt", good, "--json")
    first, second = map(json.loads, out.splitlines())
    assert first == second
    assert (first["move"], first["scores"]) == ("d", {"a": 9999, "d": 3, "w": 9999, "s": 3})
    assert status == 1
    assert "missing.txt" in error


def test_explain_in_words(cli, tmp_path):
    (path := tmp_path / "position.txt").write_text(POSITION)
    out = cli("explain", path)[1]
    assert all(words in out for words in ("own body", "wall", "classic goes right"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("match nobody", "no bot called 'nobody'"),
        ("match greedy --map nowhere", "no map or file"),
        ("match greedy --rules chess", "no rules called"),
        ("match greedy greedy greedy greedy greedy", "1 to 4 snakes"),
        ("match human greedy", "snakebattle play"),
        ("match greedy --print --json", "Choose one"),
        ("play --solo greedy", "plays alone"),
        ("play human human", "Two people"),
        ("play nobody", "no bot called"),
        ("watch human greedy", "is for bots"),
        ("--map nowhere", "no map or file"),
        ("serve nobody", "no bot called"),
        ("bots new my.txt", "ends in .py or .c"),
        ("play --theme neon", "no theme called"),
        ("play --overlay x-ray", "no overlay called"),
        ("--seed 1 play", "after the command"),
        ("--speed 5 play", "after the command"),
        ("--rules chess", "no rules called"),
        ("campaign --speed 5", "Leave out --speed"),
        ("learn human --json", "without the screen"),
        ("play", "needs a terminal"),
        ("", "needs a terminal"),
        ("replay", "no game to replay"),
        ("replay .", "is a folder"),
    ],
)
def test_a_mistake_gets_one_plain_message(cli, arguments, words):
    status, out, error = cli(*arguments.split())
    assert (status, out, len(error.splitlines())) == (1, "", 1)
    assert words in error


@pytest.mark.parametrize(
    "arguments",
    [
        *(
            f"match greedy --{name} 0"
            for name in ("games", "jobs", "target", "food", "think-ms", "timeout-ms")
        ),
        *(f"match greedy --{name} -1" for name in ("seed", "max-ticks", "food-life")),
        "match greedy --food 1001",
        "play --speed 0",
        "play --speed 61",
        "grade class --games 0",
        "tournament greedy rookie --games 0",
        "tournament greedy rookie --jobs 0",
        "learn --games 0",
    ],
)
def test_a_number_out_of_range_is_refused(cli, monkeypatch, arguments):
    monkeypatch.setattr("typer.rich_utils.rich_format_error", lambda error: print(error))  # boxes are slow
    status, out, _ = cli(*arguments.split())
    assert status == 2 and "not in the range" in out


@pytest.mark.parametrize(
    ("piped", "term"), [("stdin", "xterm"), ("stdout", "xterm"), ("stderr", "xterm"), ("", "dumb")]
)
def test_the_screen_needs_a_real_terminal_on_all_three_streams(cli, monkeypatch, piped, term):
    monkeypatch.setenv("TERM", term)
    monkeypatch.delattr("snakebattle.tui.app.SnakeBattleApp")
    for name in {"stdin", "stdout", "stderr"} - {piped}:
        monkeypatch.setattr(getattr(sys, name), "isatty", lambda: True)
    assert "needs a terminal" in cli("play")[2]


def test_a_saved_replays_name_gives_way_to_a_file_or_a_path(cli, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, ticks in ((home / "replays", 1), (tmp_path / "here", 2)):
        cli("match", "greedy", "--max-ticks", ticks, "--record", folder)
        next(folder.iterdir()).rename(folder / "best.jsonl")
    assert json.loads(cli("replay", "best.jsonl", "--json")[1])["ticks"] == 1
    assert "Cannot open" in cli("replay", "elsewhere/best.jsonl", "--json")[2]
    monkeypatch.chdir("here")
    assert json.loads(cli("replay", "best.jsonl", "--json")[1])["ticks"] == 2


def test_a_table_reads_no_markup(cli, tmp_path):
    (tmp_path / "class" / "[bold]ann").mkdir(parents=True)
    assert "[bold]ann" in cli("grade", tmp_path / "class", "--map", "4x4", "--games", 1, "--jobs", 1)[1]


def test_a_name_that_the_locale_cannot_spell(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    path = tmp_path / "yard.txt"
    path.write_text("name: 院子\n" + "......\n" * 6, encoding="utf-8")
    assert b"solo on ??" in subprocess.check_output([*SNAKEBATTLE, "match", "greedy", "--map", path])


@pytest.mark.parametrize(
    ("arguments", "entrants"),
    [
        ("play", ["human", "greedy"]),
        ("play --solo", ["human"]),
        ("play --rules Solo", ["human"]),
        ("play --rules solo rookie", ["human", "rookie"]),
        ("play human rookie", ["human", "human", "rookie"]),
        ("watch rookie greedy", ["rookie", "greedy"]),
    ],
)
def test_who_takes_part(cli, monkeypatch, arguments, entrants):
    launched = []
    monkeypatch.setattr("snakebattle.cli.launch.launch_game", lambda *given: launched.append(given[0]))
    cli(*arguments.split())
    assert launched == [entrants]


def test_explain_marks_the_move_and_names_what_is_on_each_cell(cli, tmp_path):
    (path := tmp_path / "position.txt").write_text("......\nXXH$..\n..2...\n......\n")
    out = cli("explain", path)[1]
    rows = [" ".join(line.split()) for line in out.splitlines() if line[1:3] in ("a ", "d ", "w ", "s ")]
    assert rows == ["a left 9999 own body", "d right 0 food <- chosen", "w up 2", "s down 9999 body: rival"]
    assert "XXH$" in out and "low is better" in out and "goes right: nearest to the food" in out


def test_explain_takes_wrap_and_the_seed(cli, tmp_path):
    (path := tmp_path / "position.txt").write_text("XXH...\n......\n......\n....$.\n")
    scores = [
        json.loads(cli("explain", path, "--json", *wrap)[1])["scores"]["w"] for wrap in ([], ["--wrap"])
    ]
    assert scores == [9999, 2]
    moves = {
        json.loads(cli("explain", path, "--json", "--bot", "greedy", "--seed", n)[1])["move"]
        for n in range(8)
    }
    assert moves == {"d", "s"}


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (POSITION.replace("$", " "), [], "has no food"),
        (POSITION.replace("XXH", "   "), [], "has no snake"),
        (POSITION, ["--map", "lab"], "Leave out --map"),
        (POSITION, ["--bot", "nobody"], "no bot called"),
    ],
)
def test_explain_refuses_what_is_no_position(cli, tmp_path, text, options, words):
    (path := tmp_path / "position.txt").write_text(text)
    status, out, error = cli("explain", path, *options)
    assert (status, out, words in error) == (1, "", True)
    assert error.count("position.txt") == (not options)


def test_explain_passes_on_what_a_bot_prints_and_fails_with_its_fault(cli, tmp_path):
    (path := tmp_path / "position.txt").write_text(POSITION)
    (bot := tmp_path / "my.py").write_text("def where_go_next(view):\n    print('hm')\n    return 1 / 0")
    status, _, error = cli("explain", path, "--bot", bot, "--timeout-ms", PATIENT_MS)
    assert status == 1 and "my printed: hm" in error and "ZeroDivisionError" in error


def test_a_message_holds_nothing_that_a_terminal_would_obey(cli):
    assert "\x1b" not in cli("replay", "\x1b[2J.jsonl")[2]
