import itertools
import json
import sys

import pytest

from snakebattle import Decision, Direction
from snakebattle.players.answers import checked_decision
from tests.outside import PATIENT_MS, WINDOWS, launch, opening, replies, write


def bot(folder, body):
    """The body is line 3."""
    head = "import ctypes, os, random, sys, time; from snakebattle import *\ndef where_go_next(view):\n"
    return write(folder, "my.py", f"{head}    {body}\n")


def counting(folder, body):
    """The body can read `call`, which counts from 0."""
    return bot(folder, f"call = globals()['calls'] = globals().get('calls', -1) + 1\n    {body}")


def test_every_spelling_of_a_move(tmp_path):
    answers = "['a', ' A\\n', 'Left', Direction.LEFT, Decision('left')]"
    made = replies(counting(tmp_path, f"return {answers}[call]"), 5)
    assert [(reply.decision.move, reply.fault) for reply in made] == [(Direction.LEFT, "")] * 5


def test_a_decision_is_made_fit_to_show(tmp_path):
    scores = "{'a': 1, 'RIGHT': 2.5, 'w': float('nan'), 's': 10**999, 'q': 1, 7: None}"
    path = "[[1, 1], (1, 2), (99, 1), (1, 3)]"
    [reply] = replies(bot(tmp_path, f"return Decision('d', {scores}, {path}, 'a\\x1b\\nb', 1, None)"))
    assert reply.decision == Decision("d", {"a": 1, "d": 2.5}, [(1, 1), (1, 2)], "a  b", True, [], None, [])


@pytest.mark.parametrize(
    ("field", "given", "kept"),
    [
        ("parts", {"Left": {"f\x1bd": 1, 7: -0.5, "x": None}, "d": 3}, {"a": {"f d": 1, "7": -0.5}}),
        ("parts", {"a": dict.fromkeys(range(99), 1)}, {"a": {str(n): 1 for n in range(12)}}),
        ("parts", {"a": {"x" * 30: 1, "x" * 31: 2}}, {"a": {"x" * 23 + "…": 3}}),
        ("parts", {"q": {"y": 1}}, None),
        ("parts", [1], None),
        ("bounds", {"s", "LEFT", "q", 3}, ("a", "s")),
        ("bounds", "down", ("s",)),
        ("bounds", None, ()),
        ("parts", {"a": {"x": 0}}, {"a": {"x": 0}}),
        ("scores", {"a": 0, "d": -1.5}, {"a": 0, "d": -1.5}),
        ("higher_is_better", 0, False),
        ("depth", 4, 4),
        ("nodes", 7, 7),
        ("depth", -1, 0),
        ("nodes", 10**99, 0),
        ("nodes", "many", 0),
        ("scores", {"a": float("inf")}, None),
        ("path", [(0, 11), (11, 0), (0, 12)], ((0, 11), (11, 0))),
        ("path", [(12, 0)], ()),
        ("path", [(1, 1), (-1, 1)], ((1, 1),)),
        ("path", [(1, -1), (1, 1)], ()),
        ("rival_path", [(1, 1), (1.5, 1)], ((1, 1),)),
        pytest.param("path", itertools.repeat((1, 1)), ((1, 1),) * 4096, id="endless"),
        ("reason", None, ""),
    ],
)
def test_each_field_is_cut_to_its_limits(field, given, kept):
    assert getattr(checked_decision(Decision("d", **{field: given}), opening().board), field) == kept


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero, at my.py line 3"),
        ("return 'N'", "returned 'N', which is not a move (a, d, w or s), at my.py line 2"),
        ("pass", "returned None"),
        ("input()", "standard input), at my.py line 3"),
        ("sys.stdin.read(); return 'a'", "standard input), at my.py line 3"),
        ("while True: print('x' * 999)", "100,000 characters at once, at my.py line 3"),
        ("sys.exit()", "ended its own process, at my.py line 3"),
        ("os._exit(0)", "ended its own process"),
        ("ctypes.string_at(0)", f"{'0' * 8 if WINDOWS else 'endless recursion'}, at my.py line 3"),
        ("sys.stdout.buffer.write(bytes(100_001))", "100,000 characters at once, at my.py line 3"),
        pytest.param(
            "bytearray(2**31)",
            "1024 MB of memory, at my.py line 3",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="macOS and Wine do not enforce it"),
        ),
    ],
)
def test_a_fault_is_named_and_the_bot_is_asked_again(tmp_path, body, cause):
    for reply in replies(bot(tmp_path, body), 2):
        assert cause in reply.fault and reply.decision.move == opening().me.heading
        assert len(reply.printed) < 2100


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "time.sleep(99)",
        "sum(range(10**12))",
        "exec('while True:\\n try: time.sleep(99)\\n except BaseException: pass')",
    ],
)
def test_a_hang_is_a_timeout_with_its_line(tmp_path, body):
    [reply] = replies(bot(tmp_path / "蛇", body), timeout_ms=150)
    assert reply.fault == "took more than 150 ms, at my.py line 3" and reply.seconds >= 0.15


def test_timeouts_in_a_row_shorten_the_deadline_but_for_ever_rarer_chances(tmp_path):
    faults = [reply.fault for reply in replies(bot(tmp_path, "time.sleep(99)"), 10, timeout_ms=40)]
    assert [int(fault.split()[3]) for fault in faults] == [40, 40, 40, 25, 40, 25, 25, 25, 40, 25]
    assert all(("deadline is short" in fault) == ("25 ms" in fault) for fault in faults)


def test_a_bot_on_probation_recovers(tmp_path):
    path = counting(tmp_path, "time.sleep(99 if call in (0, 1, 2, 6) else 0.03); return 'w'")
    faults = [bool(reply.fault) for reply in replies(path, 8, timeout_ms=300)]
    assert faults == [True, True, True, True, False, False, True, False]


def test_other_faults_bring_no_probation(tmp_path):
    path = counting(tmp_path, "time.sleep(0.04 * (call == 3)); return 'NNNw'[call]")
    assert not replies(path, 4)[-1].fault


def test_a_bot_is_told_to_use_less_than_its_tick(tmp_path):
    view = opening()._replace(seconds=10)
    assert replies(bot(tmp_path, "print(view.seconds)"), view=view)[0].printed == "8.0"


def test_the_log_gets_the_start_of_long_output(tmp_path):
    path = counting(tmp_path, r"print(['x\n' * 31, ('y' * 99 + '\n') * 21, 'z'][call], end='')")
    assert [reply.printed for reply in replies(path, 3)] == [
        "x\n" * 30 + "…",
        ("y" * 99 + "\n") * 20 + "…",
        "z",
    ]


def test_a_process_that_died_starts_afresh(tmp_path):
    path = counting(tmp_path, "print(call); return os._exit(0) if call else 'w'")
    assert [(each.printed, bool(each.fault)) for each in replies(path, 3)] == [("0", 0), ("", 1), ("0", 0)]


@pytest.mark.parametrize(
    ("harm", "cause"), [("sendall(b'?\\n')", "wrote over its link"), ("close(); time.sleep(99)", "")]
)
def test_harm_to_the_link_is_a_fault(tmp_path, harm, cause):
    channel = "sys._getframe(1).f_locals['self']._game._channel"
    [reply] = replies(bot(tmp_path, f"{channel}.{harm}"))
    assert reply.fault_kind not in (None, "late") and cause in reply.fault


def test_sets_have_the_same_order_in_every_process(tmp_path):
    first, second = (replies(bot(tmp_path / name, "print(hash('snake'))"))[0].printed for name in "ab")
    assert first == second != ""


def test_chinese_paths_and_output_through_a_pipe(tmp_path):
    write(tmp_path, "一班/张三.py", "def where_go_next(view): print('蛇'); return '上'")
    options = "--max-ticks", 1, "--timeout-ms", PATIENT_MS, "--print"
    with launch("match", "一班/张三.py", "greedy", *options, cwd=tmp_path) as process:
        error = process.communicate()[1]
    with launch("bots", "new", "一班/李四.py", cwd=tmp_path) as process:
        assert "李四.py" in process.communicate()[0]
    assert "张三 printed: 蛇" in error and "'上'" in error and "张三.py line 1" in error


def test_printing_reaches_the_log_and_never_the_json(tmp_path, cli):
    path = bot(tmp_path, "print('蛇\\x1b'); print(2, file=sys.stderr); os.write(1, b'raw'); return 'w'")
    assert replies(path)[0].printed == "蛇\n2"
    _, out, _ = cli("match", path, "greedy", "--json", "--max-ticks", 5, "--timeout-ms", PATIENT_MS)
    assert json.loads(out)["players"][0]["faults"] == 0


def test_the_seed_fixes_random_and_each_game_reloads(tmp_path):
    path = bot(tmp_path, "return random.choice('adws')")
    first, again, other = ([each.decision for each in replies(path, 20, seed=seed)] for seed in "112")
    assert first == again != other
    assert replies(bot(tmp_path, "print('edited')"))[0].printed == "edited"


def test_a_file_as_people_save_it_with_a_helper_beside_it(tmp_path):
    write(tmp_path, "helper.py", "MOVE = 's'")
    text = "\ufeff# 蛇\r\nfrom helper import MOVE\r\ndef where_go_next(view):\r\n\treturn MOVE\r\n"
    text += "if __name__ == '__main__':\r\n\tinput()\r\n"
    assert replies(write(tmp_path, "random.PY", text.encode()))[0].decision.move == "s"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ndef where_go_next(view)\n", "syntax error: expected ':', at my.py line 2"),
        ("\n\nimport no_such_thing", "No module named 'no_such_thing', at my.py line 3"),
        ("def whereGoNext(view): pass", "no function where_go_next(view)"),
        ("x = 1".encode("utf-16"), "Save it as UTF-8"),
        pytest.param("#" * (2**22 + 1), "can have 4 MB", id="huge"),
    ],
)
def test_a_file_that_cannot_load_is_refused(tmp_path, cli, text, cause):
    status, _, error = cli("match", write(tmp_path, "my.py", text), "greedy")
    assert status == 1 and cause in error


def test_a_fault_names_the_innermost_of_the_users_own_lines(tmp_path):
    write(tmp_path, "helper.py", "import json\ndef read(): json.loads('')")
    assert replies(bot(tmp_path, "import helper; helper.read()"))[0].fault.endswith("at helper.py line 2")


def test_a_bot_that_restarts_gets_new_dice(tmp_path):
    path = counting(tmp_path, "print(random.random()); return os._exit(0) if call else 'w'")
    first, _, third = replies(path, 3)
    assert first.printed != third.printed
