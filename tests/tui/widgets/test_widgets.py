"""Each panel by itself, in an app that has nothing else and so opens quickly."""

import re
from contextlib import asynccontextmanager

from snakebattle import Board, Decision
from snakebattle.core.state import Cause, Crash, End, Meal, NewRound, Outcome
from snakebattle.games.game import Fault, Printed
from snakebattle.games.options import GameOptions
from snakebattle.games.scoring import Gain
from snakebattle.storage.replay import Replay
from snakebattle.storage.settings import StoredSettings
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.painting.picture import Viewpoint
from snakebattle.tui.painting.tiles import TileKind
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.board import BoardView
from snakebattle.tui.widgets.event_log import EventLog
from snakebattle.tui.widgets.legend import Legend
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.scoreboard import Scoreboard
from snakebattle.tui.widgets.thought_panel import ThoughtPanel
from snakebattle.tui.widgets.timeline import Timeline
from snakebattle.tui.widgets.top_line import TopLine
from tests.driving import click, text, until
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row
from tests.scenes import LETTERS, START, USUAL, cells_of

NAMES = ["Ann", "Bob", "Cat"]
BODIES = row(0, 2, 1, 0), row(4, 2, 1, 0), row(8, 2, 1, 0)


@asynccontextmanager
async def alone(widget, *size, **how):
    app = AppShell(CurrentSettings.of(StoredSettings()), GameOptions())
    async with app.run_test(size=size, **how) as pilot:
        widget.styles.width, widget.styles.height = size
        await app.mount(widget)
        await until(pilot, lambda: widget.size)
        yield pilot


def lines(widget):
    return [widget.render_line(y).text.rstrip() for y in range(widget.size.height)]


async def test_the_bar_is_the_share_of_the_target_the_board_or_the_best_score():
    for snakes, how, lit in (
        (2, {"rules": "battle", "scores": (5, 23)}, [5, 20]),
        (2, {"scores": (5, 1)}, [10, 2]),
        (2, {"scores": (40, 10)}, [20, 5]),
        (1, {"rules": "solo", "scores": (39,)}, [10]),
    ):
        async with alone(board := Scoreboard(NAMES[:snakes]), 27, snakes):
            board.show(position(*BODIES[:snakes], **how), [(0, 0)], USUAL)
            assert [line.count("━") for line in lines(board)] == lit


async def test_the_chart_is_the_lead_over_the_best_rival_and_always_ends_with_the_present():
    state = position(*BODIES)
    async with alone(board := Scoreboard(NAMES), 13, 5):
        for history, above, below in (
            ([(0, 0, 0), (1, 0, 0), (5, 0, 1), (5, 0, 9)], "▁▁▂▂██▁▁", "      ##"),
            ([(0, 0, 0), (8, 0, 0), (8, 4, 2), (8, 9, 2), (9, 9, 9)], "▁█▄▁▁▁▁▁", "   '"),
            ([(0, 0, 0)] * 50 + [(2, 0, 0)] * 49 + [(4, 0, 0)], "▁▁▁▄▄▄▄█", ""),
        ):
            board.show(state, history, LETTERS)
            assert [line[5:] for line in lines(board)[3:]] == [above, below]
        assert [line[:5] for line in lines(board)[:3]] == ["H Ann", "A Bob", "B Cat"]


async def test_a_tall_scoreboard_has_a_chart_for_a_crowd_and_large_figures_that_keep_up_with_health():
    async with alone(board := Scoreboard(NAMES), 30, 8):
        heights = [board.fit(rows, True) or board.styles.height.value for rows in (22, 27, 32)]
        assert heights == [4, 9, 11]
        shown = []
        for health in (100, 50):
            state = position(*BODIES, rules="battlesnake")
            snakes = tuple(snake._replace(health=health) for snake in state.snakes)
            board.show(state._replace(snakes=snakes), [(0, 0, 0)], USUAL)
            shown.append([line.count("━") for line in lines(board) if "Ann" in line])
        assert (shown, lines(board)[3][:3]) == ([[23], [12]], "Ann")


async def test_the_table_says_what_there_is_to_say_of_each_move():
    state = position(*BODIES, food=[(3, 0)])
    scores = {LEFT: 9999, RIGHT: 1, UP: 9999, DOWN: 2}
    async with alone(panel := ThoughtPanel(NAMES), 28, 6):
        for decision, words in (
            (Decision(DOWN), ["no scores", "– own body", "– food", "– edge", "– chosen"]),
            (Decision(RIGHT, scores, parts={UP: {"blocked": 9999}}), ["low wins", "1 food", "9999 edge"]),
            (Decision(RIGHT, scores, parts={DOWN: {"trap": -99}}), ["2 trap"]),
            (Decision(RIGHT, scores, parts={RIGHT: {"far": 2}, DOWN: {"far": 4}}), ["far " + "━" * 13]),
            (Decision(RIGHT, scores, parts={RIGHT: {"a": 0.001, "b": -5}}), ["1 ╸       " + "╍" * 7]),
            (None, ["…"]),
        ):
            panel.show(state, Viewpoint(0, "Ann", decision, True))
            for each in words:
                assert any(line.endswith(each) for line in lines(panel)), lines(panel)
        panel.show(state._replace(outcome=Outcome(End.TARGET)), Viewpoint(0, "Ann", None, True))
        assert lines(panel)[0] == "no move to make"


async def test_the_parts_that_differ_most_keep_their_columns_and_a_help_is_not_coloured_as_a_harm():
    parts = {RIGHT: {"same": 5, "food": 3, "room": -1}, DOWN: {"same": 5, "food": -3, "room": 1}}
    async with alone(panel := ThoughtPanel(NAMES), 21, 6):
        inks = []
        for higher_is_better in (True, False):
            decision = Decision(RIGHT, {RIGHT: 7}, higher_is_better=higher_is_better, parts=parts)
            panel.show(position(*BODIES), Viewpoint(0, "Ann", decision, True))
            inks += [piece.style.color.name for piece in panel.render_line(2) if piece.text[0] in "━╍"]
        assert lines(panel)[0].split()[2:] == ["food", "room"]
        helps = panel.app.get_css_variables()["success"].lower()
        assert [ink == helps for ink in inks] == [True, False, False, True]


async def test_the_legend_fits_its_words_to_the_room_and_echoes_keys_only_with_the_scores():
    state = position(*BODIES)
    thinker = Viewpoint(1, "Bob", Decision(RIGHT, rival_path=[(3, 0)]), True)
    for width, reply, land in ((50, ", and the reply it expects", 1), (24, " + reply", 2)):
        async with alone(legend := Legend(NAMES), width, 8):
            for key in "0123456789":
                legend.echo(key)
            legend.show(state, thinker, {"path", "territory"}, LETTERS)
            shown = [*filter(None, lines(legend))]
            assert (shown[2], len(shown[3:])) == (f"2 ── path of Bob{reply}", land)
            assert re.findall(r"(\S)(\w+) +\d+", " ".join(shown[3:])) == [*zip("/\\:", NAMES, strict=True)]
            legend.show(state, thinker._replace(decision=Decision(RIGHT)), {"scores", "path"}, USUAL)
            assert lines(legend)[2:5:2] == ["2 ── path of Bob", "keys 2 3 4 5 6 7 8 9"]


async def test_the_log_tells_each_event_once_and_keeps_a_bots_printing_short_and_harmless():
    one, other = (Crash(7, seat, (0, 0), Cause.STARVED) for seat in (0, 1))
    events = [Printed(5, 2, "\x1b[2J" + "1\n" * 9), Fault(6, 2, "was late"), one, other, NewRound(7, START)]
    paid = [Gain(other, (2,), 3)]
    async with alone(log := EventLog(NAMES), 40, 20):
        log.show(events[:2], [])
        log.show(events, paid)
        shown = [line.text.strip() for line in log.lines]
        assert "\x1b" not in shown[0]
        assert shown[6:] == [
            "6 Cat was late",
            "7 Ann starved at (0,0)",
            "7 Bob starved at (0,0)",
            "+3 to Cat",
            "7 ── round 2 ──",
        ]
        log.show(events[1:2], [])
        assert [line.text.strip() for line in log.lines] == ["6 Cat was late"]


async def test_in_the_top_line_the_name_gives_way_then_the_place_and_then_the_status():
    async with alone(top := TopLine("name"), 30, 1):
        for length, left, status in (
            (0, "name · map · round", "tick"),
            (5, "map · round", "tick"),
            (12, "map", "tick"),
            (20, "", "tick"),
            (24, "map", ""),
        ):
            top.show("map · round", "!" * length, "tick")
            place, rest = top.children
            assert (lines(place)[0].rstrip(" !"), rest.styles.width.value) == (
                left,
                len(status) + bool(status),
            )


async def test_on_a_taken_over_games_timeline_a_crash_outranks_a_meal_and_clicks_stay_within_it():
    replay, sought = Replay(START._replace(tick=1000), []), []
    events = [Meal(1200, 0, (0, 0)), Crash(1503, 0, (0, 0), Cause.WALL), Meal(1504, 1, (0, 0))]
    replay.append(START._replace(tick=2000), events)

    def note(message):
        if isinstance(message, Timeline.Seek):
            sought.append(message.tick)

    async with alone(Timeline(replay), 44, 1, message_hook=note) as pilot:
        await until(pilot, "█─•──✕───── 1000/2000")
        for words in ("Replay", "•", "✕", "/2000"):
            await click(pilot, words)
        assert [*dict.fromkeys(sought)] == [1000, 1200, 1503, 2000]
        assert "▶" not in text(pilot)


async def test_a_map_that_is_too_large_to_preview_is_shrunk_with_its_food_and_snakes():
    state = position(row(40, 82, 81, 80), food=[(99, 79)], board=Board(100, 80, frozenset({(0, 79)})))
    async with alone(preview := Preview(), 30, 10):
        for appearance, last_row in ((USUAL, 19), (LETTERS, 9)):
            preview.show(state, appearance)
            scene = preview.query_one(BoardView).scene
            assert (scene.grid.size, scene.board.walls) == ((25, 10), {(0, last_row)})
            assert (cells_of(scene, TileKind.FOOD), len(cells_of(scene, TileKind.SNAKE))) == (
                {(24, last_row)},
                1,
            )
