"""Each panel by itself, in an app that has nothing else and so opens quickly."""

import re
from contextlib import asynccontextmanager

from snakebattle import Board, Decision, View
from snakebattle.core.state import Cause, Crash, Meal
from snakebattle.games.game import Fault, Printed
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.storage.replay import Replay
from snakebattle.storage.settings import StoredSettings
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint
from snakebattle.tui.painting.tiles import TileKind
from snakebattle.tui.play.highlights import Highlights
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.board import BoardView
from snakebattle.tui.widgets.event_log import EventLog
from snakebattle.tui.widgets.intent_panel import IntentPanel
from snakebattle.tui.widgets.legend import Legend
from snakebattle.tui.widgets.panel import Panel, wrap_to_rows
from snakebattle.tui.widgets.preview import Preview
from snakebattle.tui.widgets.race_panel import RacePanel
from snakebattle.tui.widgets.scoreboard import Scoreboard
from snakebattle.tui.widgets.thought_panel import ThoughtPanel
from snakebattle.tui.widgets.timeline import Seek, Timeline
from snakebattle.tui.widgets.top_line import TopLine
from tests.driving import click, settle, text, until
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


def words(widget):
    """Return the widget's lines that have anything on them, with single spaces."""
    return [" ".join(line.split()) for line in lines(widget) if line]


def viewpoint(state, decision, seat=0):
    return Viewpoint(View(state, seat), NAMES[seat], decision, True)


async def test_the_scoreboard_gives_the_points_once_and_a_bar_for_the_chance():
    async with alone(board := Scoreboard(NAMES[:2]), 28, 3):
        board.show(position(*BODIES[:2], scores=(12, 7)), (0.75, 0.25), USUAL)
        assert words(board) == [
            "points chance to win",
            "Ann 12 ━━━━━━━━━━──── 75%",
            "Bob 7 ━━━━────────── 25%",
        ]
        board.show(position(*BODIES[:2]), (0.999, 0.001), LETTERS)
        assert [(line[:5], line.split()[-1]) for line in lines(board)[1:]] == [
            ("H Ann", "99%"),
            ("A Bob", "1%"),
        ]


async def test_where_snakes_starve_the_scoreboard_gives_length_and_health():
    state = position(*BODIES[:2], rules="battlesnake")
    state = state._replace(snakes=tuple(snake._replace(health=64) for snake in state.snakes))
    async with alone(board := Scoreboard(NAMES[:2]), 28, 3):
        board.show(state, (0.5, 0.5), USUAL)
        assert [line.split()[:3] for line in lines(board)[:2]] == [
            ["length", "health", "chance"],
            ["Ann", "3", "64"],
        ]


async def test_alone_the_bar_is_the_share_of_the_floor_that_is_filled():
    async with alone(board := Scoreboard(NAMES[:1]), 28, 2):
        board.show(position(row(0, *range(9)), rules="solo"), None, USUAL)
        assert (words(board)[0], words(board)[1][-3:]) == ("points floor filled", "11%")


async def test_the_race_is_told_as_fully_as_the_width_allows():
    for width, snakes, food, told in (
        (44, 2, (5, 3), "Bob: 4 steps against 6 for Ann"),
        (28, 3, (2, 9 - 2), "Cat: 1 step against 3"),
        (20, 2, (5, 3), "Bob: 4 against 6"),
        (28, 2, (4, 2), "Tied: 4 steps each"),
        (28, 1, (4, 2), "4 steps"),
    ):
        async with alone(panel := RacePanel(NAMES), width, 1):
            panel.show(position(*BODIES[:snakes], food=[food]))
            assert lines(panel) == [told]


async def test_every_bot_has_its_intent_and_one_that_has_crashed_says_how():
    seats = [Seat("Ann", "human"), Seat("Bob", "outside"), Seat("Cat", "outside")]
    state = position(*BODIES)
    crashed = state.snakes[2]._replace(crash=Crash(3, 2, (2, 9), Cause.WALL))
    state = state._replace(tick=9, snakes=(*state.snakes[:2], crashed))
    long_winded = Decision(RIGHT, reason="going " + "on and " * 20)
    viewpoints = {1: viewpoint(state, long_winded, 1), 2: viewpoint(state, None, 2)}
    async with alone(panel := IntentPanel(seats, NAMES), 20, 7):
        for rows, shown in (
            (7, ["Bob", "Going on and on and", "on and on and on…", "Cat crashed", "Hit a wall"]),
            (6, ["Bob: Going on and on", "and on and on and…", "Cat: Hit a wall"]),
        ):
            panel.fit(rows)
            panel.show(ShownPosition(state, []), viewpoints)
            assert words(panel) == shown


def test_text_is_wrapped_by_columns_and_not_by_characters():
    assert wrap_to_rows("向食物前进不回头", 8, 2) == ("向食物前", "进不回头")
    assert wrap_to_rows("", 0, 2, indent=5) == ("", "")


async def test_the_table_says_what_there_is_to_say_of_each_move():
    state = position(BODIES[1], food=[(3, 4)])
    scores = {LEFT: 9999, RIGHT: 1, UP: 1, DOWN: 3002}
    parts = {RIGHT: {"steps": 1}, DOWN: {"dead end": 3000, "cells": 2}}
    async with alone(panel := ThoughtPanel(NAMES), 28, 7):
        for decision, rows in (
            (Decision(DOWN), ["left – own body", "right – food", "up –", "▸down – chosen"]),
            (
                Decision(RIGHT, scores, reason="why not", parts=parts),
                ["left 9999 own body", "▸right 1 best", "up 1 as good", "down 3002 dead end", "Why not"],
            ),
            (
                Decision(UP, {RIGHT: -0.2, UP: 0.58}, higher_is_better=True, bounds=[RIGHT]),
                ["left ×× – own body", "right .7 ≤-0.2 food", "▸up 0 0.58 best", "down –"],
            ),
        ):
            panel.show(viewpoint(state, decision), cell_columns=2)
            assert words(panel)[1:] == rows


async def test_a_wide_table_has_bars_for_the_parts_that_differ_most_and_a_help_is_not_coloured_as_a_harm():
    same = {"the same for both": 5}
    parts = {RIGHT: {**same, "food": 3, "room": -1}, DOWN: {**same, "food": -3, "room": 1}}
    async with alone(panel := ThoughtPanel(NAMES), 38, 6):
        colours = []
        for higher_is_better in (True, False):
            decision = Decision(RIGHT, {RIGHT: 7}, higher_is_better=higher_is_better, parts=parts)
            panel.show(viewpoint(position(*BODIES), decision), cell_columns=2)
            colours += [
                piece.style.color.name for piece in panel.render_line(2) if piece.text[:1] in ("━", "╍")
            ]
        assert lines(panel)[0].split()[1:] == ["food", "room"]
        helps = panel.app.get_css_variables()["success"].lower()
        assert [colour == helps for colour in colours] == [True, False, False, True]


async def test_the_legend_explains_only_the_overlays_that_are_on():
    state = position(*BODIES)
    bobs = viewpoint(state, Decision(RIGHT, rival_path=[(3, 0)]), 1)
    for width, reply, rows in ((50, ", and the reply it expects", 1), (24, " and reply", 2)):
        async with alone(legend := Legend(NAMES), width, 8):
            legend.show(state, bobs, set(), LETTERS)
            assert words(legend) == []
            legend.show(state, bobs, {"path", "territory"}, LETTERS)
            path, *territory = words(legend)
            assert (path, len(territory)) == (f"── path of Bob{reply}", rows)
            assert re.findall(r"(\S)(\w+) \d+", " ".join(territory)) == [*zip("/\\:", NAMES, strict=True)]


async def test_the_log_tells_each_event_once_and_keeps_a_bots_printing_short_and_harmless():
    events = [Printed(5, 2, "\x1b[2J" + "1\n" * 9), Fault(6, 2, "was late"), Fault(7, 0, "gave up")]
    highlights = Highlights(Replay(START, []), NAMES, with_cells=False)
    async with alone(log := EventLog(NAMES), 40, 20):
        log.show(events[:2], highlights)
        log.show(events, highlights)
        shown = [line.text.strip() for line in log.lines]
        assert "\x1b" not in shown[0]
        assert shown[6:] == ["6 Cat was late", "7 Ann gave up"]
        log.show(events[1:2], highlights)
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
        if isinstance(message, Seek):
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


async def test_a_panel_takes_the_colours_of_a_new_theme():
    async with alone(panel := Panel(), 9, 1) as pilot:
        panel.write([[("words", "$snake-0")]])
        for theme in ("midnight", "daylight"):
            pilot.app.use_theme(theme)
            await settle(pilot)
            [strip] = panel.render_lines(panel.size.region)
            assert next(iter(strip)).style.color.name == pilot.app.appearance.palette.snakes[0]
