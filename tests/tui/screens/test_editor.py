"""The map editor's screen, driven by keys and the mouse."""

import threading

import pytest
from textual import events

from snakebattle import load_map, new_game
from snakebattle.core.geometry import border
from snakebattle.mapping.checks import BoardReport
from snakebattle.mapping.generator import generate
from snakebattle.mapping.library import built_in_maps, user_maps_folder
from snakebattle.tui.screens.editor_dialogs import EDITOR_KEYS
from snakebattle.tui.screens.menu import MenuScreen
from snakebattle.tui.widgets.editor_canvas import EditorCanvas
from tests.driving import click, press, running, send, send_mouse, settle, step, text, until
from tests.tui.screens.editing import GRID, HEADER, MIDDLE, editing, inner_walls

LEFT_BUTTON, RIGHT_BUTTON = 1, 3


async def drag(pilot, button, first, last):
    canvas = pilot.app.screen.query_one(EditorCanvas)
    for kind, cell in ((events.MouseDown, first), (events.MouseMove, last), (events.MouseUp, last)):
        send_mouse(pilot, kind, *(canvas.region.offset + canvas.scene.grid.region(cell).offset), button)
    await settle(pilot)


async def test_keys_draw_mirror_undo_and_redo(yard):
    async with editing(yard) as (pilot, editor):
        await press(pilot, "up up p right right p m m left left left left down space")
        assert inner_walls(editor.draft.board) == {(6, 3), (7, 3), (8, 3), (4, 4), (7, 4)}
        await press(pilot, "u u")
        assert not inner_walls(editor.draft.board)
        assert "unsaved" not in text(pilot)
        await press(pilot, "y down down 1")
        assert inner_walls(editor.draft.board) == {(6, 3), (7, 3), (8, 3)}
        assert editor.draft.board.starts == ((4, 6), (7, 6))
        assert "unsaved" in text(pilot)
        await press(pilot, "x up f up tab tab space")
        assert (editor.draft.board.starts, editor.draft.board.food) == ((), ((4, 4), (7, 4), (4, 5), (7, 5)))
        await press(pilot, "p escape")
        assert (pilot.app.screen, editor.pen.is_down) == (editor, False)
        await press(pilot, "ctrl+c")
        await until(pilot, "Unsaved changes")
        send(pilot, "ctrl+c")
        await until(pilot, lambda: pilot.app.return_code == 0)


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_mouse_draws_and_erases(yard, size):
    async with editing(yard, size=size) as (pilot, editor):
        await drag(pilot, LEFT_BUTTON, (2, 3), (6, 3))
        await until(pilot, lambda: inner_walls(editor.draft.board) == {(x, 3) for x in range(2, 7)})
        await drag(pilot, RIGHT_BUTTON, (3, 3), (5, 3))
        await until(pilot, lambda: editor.pen.cell == (5, 3))
        await drag(pilot, 0, (8, 7), (8, 7))
        await until(pilot, lambda: editor.pen.cell == (8, 7))
        assert inner_walls(editor.draft.board) == {(2, 3), (6, 3)}
        await press(pilot, "p")
        await drag(pilot, 0, (1, 1), (1, 1))
        assert editor.pen.cell == (8, 7)


async def test_a_problem_shows_at_once_and_goes_when_fixed(yard):
    async with editing(yard, flags={"ascii": True}) as (pilot, editor):
        await press(pilot, "home pageup right down down * right * down")
        await until(pilot, "Dead end 1,1")
        assert "* ~ " in text(pilot)
        assert text(pilot).isascii()
        await press(pilot, "n")
        assert editor.pen.cell == (1, 1)
        await until(pilot, "A dead end of 2 cells")
        await press(pilot, "end left left * down *")
        await until(pilot, lambda: len(editor.report.problems) == 2)
        for cell in ((1, 1), (10, 1), (1, 1)):
            await press(pilot, "n")
            assert editor.pen.cell == cell
        await press(pilot, "u u u u")
        await until(pilot, "No problems found")


async def test_resizing_asks_again_after_a_bad_size_and_a_large_map_scrolls(yard):
    async with editing(yard) as (pilot, editor):
        await press(pilot, "r")
        await until(pilot, "Resize")
        await press(pilot, "3 enter")
        await until(pilot, "'3' is not a size")
        await press(pilot, "4 0 x 9 enter")
        await until(pilot, "size    40x9")
        assert editor.draft.board.walls == border(40, 9)
        await press(pilot, "end")
        await until(pilot, "x 39")
        await until(pilot, "[]")


async def test_saving_changes_only_the_grid(yard):
    async with editing(yard) as (pilot, _):
        await press(pilot, "space ctrl+s")
        await until(pilot, "Saved yard.txt")
        assert "unsaved" not in text(pilot)
    assert yard.read_text() == HEADER + "\n".join([*GRID[:5], "*     *    *", *GRID[6:]]) + "\n"
    assert [path.name for path in yard.parent.iterdir() if path.is_file()] == ["yard.txt"]


async def test_a_trial_plays_the_drawing_and_loses_none_of_it(yard):
    async with editing(yard) as (pilot, editor):
        await press(pilot, "space t")
        await until(pilot, "greedy")
        assert inner_walls(pilot.app.screen.live.state.board) == {MIDDLE}
        await press(pilot, "q")
        await until(pilot, "Unsaved changes")
        await press(pilot, "end enter")
        await until(pilot, "greedy")
        await step(pilot)
        await press(pilot, "escape")
        await until(pilot, lambda: pilot.app.screen is editor)
        assert editor.has_unsaved_changes


@pytest.mark.parametrize(("answer", "walls"), [("enter", {MIDDLE}), ("down enter", set())])
async def test_quitting_asks_whether_to_save(yard, answer, walls):
    async with editing(yard) as (pilot, _):
        await press(pilot, "space q")
        await until(pilot, "Unsaved changes")
        await press(pilot, answer)
        await until(pilot, lambda: pilot.app.return_code == 0)
    assert inner_walls(load_map(yard)) == walls


async def test_from_the_menu_a_built_in_map_is_saved_as_a_copy_that_the_menu_offers():
    original = built_in_maps()["crossroads"].read_bytes()
    async with running() as pilot:
        for keys, shown in [
            ("e", "Edit crossroads"),
            ("enter", "Brush"),
            ("space escape", "Unsaved changes"),
            ("enter", "My crossroads"),
            ("escape", "Brush"),
            ("escape", "Unsaved changes"),
            ("enter", "My crossroads"),
        ]:
            await press(pilot, keys)
            await until(pilot, shown)
        await press(pilot, "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, MenuScreen))
        assert pilot.app.screen.form["map"].value == "my-crossroads"
    assert load_map("my-crossroads").walls - load_map("crossroads").walls == {(13, 10)}
    assert (user_maps_folder() / "my-crossroads.txt").exists()
    assert built_in_maps()["crossroads"].read_bytes() == original


async def test_a_click_on_the_panel_does_what_its_key_does(yard):
    async with editing(yard) as (pilot, editor):
        await click(pilot, "food")
        await click(pilot, "solid")
        await press(pilot, "space")
        assert (editor.draft.board.food, editor.draft.board.wrap) == ((MIDDLE,), True)
        for row, result in [
            ("not turned", "snake 1 faces"),
            ("mirror", "four ways"),
            ("pen ", "pen     down"),
        ]:
            await click(pilot, row)
            await until(pilot, result)


async def test_the_help_shows_every_key_without_scrolling(yard):
    async with editing(yard, size=(80, 24)) as (pilot, _):
        await press(pilot, "?")
        await until(pilot, "Drag to draw")
        assert [line for line in EDITOR_KEYS.values() if line not in text(pilot)] == []


async def test_the_editor_can_be_left_while_it_checks(yard, monkeypatch):
    left = threading.Event()
    monkeypatch.setattr(
        "snakebattle.tui.screens.editor.board_report", lambda board: left.wait(20) and BoardReport()
    )
    async with editing(yard) as (pilot, _):
        await press(pilot, "escape")
        left.set()
        await pilot.app.workers.wait_for_complete()
        await until(pilot, "The original lab")


async def test_the_first_start_can_be_turned_and_the_file_keeps_it(yard):
    async with editing(yard) as (pilot, editor):
        await press(pilot, "1")
        was = new_game(editor.draft.board).snakes[0].heading
        await press(pilot, "o o ctrl+s")
        await until(pilot, "Saved")
        await press(pilot, "?")
        await until(pilot, "Turn snake 1")
    snake = new_game(load_map(yard)).snakes[0]
    assert (snake.head, snake.heading) == (MIDDLE, was.opposite)


async def test_a_generated_map_keeps_the_size_and_a_copy_replaces_no_file_unasked(yard):
    original, generated = yard.read_text(), generate("rooms", (12, 10), seed=1)
    async with editing(yard) as (pilot, editor):
        await press(pilot, "g")
        await until(pilot, "Pillars")
        await press(pilot, "down enter")
        await until(pilot, lambda: editor.draft.board == generated)
        await press(pilot, "c")
        await until(pilot, lambda: pilot.app.screen is not editor)
        await press(pilot, "t w o enter")
        await until(pilot, "Saved two.txt")
        await press(pilot, "e c")
        await until(pilot, "Save as")
        await press(pilot, "enter")
        await until(pilot, "already have a map called two")
        await press(pilot, "escape")
    assert (yard.read_text(), load_map("two")) == (original, generated)
