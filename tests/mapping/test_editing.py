"""The editor's model, without its screen."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakebattle.core.board import Board
from snakebattle.core.geometry import Direction, border
from snakebattle.core.starts import place_snakes
from snakebattle.mapping.checks import board_report
from snakebattle.mapping.editing import draft as drafts
from snakebattle.mapping.editing.document import Document
from snakebattle.mapping.editing.draft import Draft, Material
from snakebattle.mapping.editing.pen import Pen
from snakebattle.mapping.formats.reader import try_parse_map
from snakebattle.mapping.formats.writer import grid_lines
from snakebattle.mapping.library import load_map
from snakebattle.mapping.symmetry import Mirror

BOX = Board(10, 8, border(10, 8))
GRID = "########\n#XXH   #\n#    $ #\n#      #\n########\n"


def test_a_stroke_is_mirrored_and_undone_as_one():
    draft = Draft(BOX)
    draft.mirror = Mirror.LEFT_RIGHT
    draft.paint([(2, 2)], Material.WALL)
    draft.paint([(2, 3), (-1, 3), (10, 3), (2, -1), (2, 8)], Material.WALL, continue_stroke=True)
    drawn = draft.board
    assert drawn.walls - BOX.walls == {(2, 2), (2, 3), (7, 2), (7, 3)}
    assert (draft.undo(), draft.board, draft.undo()) == (True, BOX, False)
    assert (draft.redo(), draft.board, draft.redo()) == (True, drawn, False)
    assert (draft.undo(), draft.board) == (True, BOX)


def test_a_stroke_that_begins_on_a_wall_is_not_merged_with_the_last():
    draft = Draft(BOX)
    draft.paint([(2, 2)], Material.WALL)
    draft.paint([(0, 4)], Material.WALL)
    draft.paint([(1, 4)], Material.WALL, continue_stroke=True)
    draft.undo()
    assert draft.board.walls - BOX.walls == {(2, 2)}


def test_starts_are_mirrored_moved_and_taken_away():
    draft = Draft(BOX)
    draft.mirror = Mirror.FOUR_WAYS
    draft.place_start(0, (3, 2))
    assert draft.board.starts == ((3, 2), (6, 5), (6, 2), (3, 5))
    draft.mirror = Mirror.OFF
    draft.place_start(1, (3, 2))
    draft.place_start(3, (3, 5))
    assert draft.board.starts == (None, (3, 2), (6, 2))


def test_resizing_moves_the_frame_and_drops_what_falls_outside():
    draft = Draft(replace(BOX, walls=BOX.walls | {(2, 2)}, starts=((3, 3), (7, 5))))
    draft.resize(8, 12)
    assert draft.board == Board(8, 12, border(8, 12) | {(2, 2)}, starts=((3, 3),))
    draft.mirror = Mirror.HALF_TURN
    draft.resize(12, 14)
    assert draft.board == Board(12, 14, border(12, 14) | {(4, 3)}, starts=((5, 4),))


cells = st.tuples(st.integers(0, 8), st.integers(0, 5))
edits = st.one_of(
    st.tuples(st.just("paint"), st.lists(cells, max_size=4), st.sampled_from(Material)),
    st.tuples(st.just("place_start"), st.integers(0, 3), st.tuples(st.integers(0, 3), st.integers(0, 3))),
    st.tuples(st.just("resize"), st.integers(4, 12), st.integers(4, 9)),
    st.tuples(st.sampled_from(["toggle_wrap", "undo", "redo"])),
)


@given(st.lists(st.tuples(st.sampled_from(Mirror), edits), max_size=12))
def test_whatever_is_drawn_is_what_the_file_holds_and_can_be_undone(steps):
    text = f"# Yard 1\n{GRID}"
    document = Document(try_parse_map(text, "yard").board, text)
    draft = Draft(document.board)
    for draft.mirror, (action, *arguments) in steps:
        getattr(draft, action)(*arguments)
    assert try_parse_map(document.text_for(draft.board), "yard").board == draft.board
    while draft.undo():
        pass
    assert draft.board == document.board


def test_the_pen_draws_only_while_it_is_down_and_never_leaves_the_map():
    draft = Draft(Board(6, 4))
    pen = Pen(draft)
    pen.move_by(-1, 0)
    pen.lift_or_lower()
    pen.move_by(9, 0)
    pen.lift_or_lower()
    pen.move_by(0, -9)
    assert (pen.cell, draft.board.walls) == ((5, 0), {(2, 2), (3, 2), (4, 2), (5, 2)})
    draft.undo()
    assert not draft.board.walls


def test_the_pen_toggles_its_own_mark_and_replaces_any_other():
    draft = Draft(Board(6, 4))
    pen, marks = Pen(draft), []
    for step in (0, 0, 0, 2, 0, 1, 0):
        pen.next_brush(step)
        pen.draw_or_erase()
        marks.append(grid_lines(draft.board)[2][3])
    assert "".join(marks) == "*.*$.1."


def test_a_new_change_ends_what_could_be_redone():
    draft = Draft(BOX)
    draft.toggle_wrap()
    draft.undo()
    draft.paint([(2, 2)], Material.FOOD)
    assert not draft.redo()


def test_the_mirror_setting_cycles_through_every_symmetry():
    draft, images = Draft(BOX), []
    for _ in range(5):
        draft.next_mirror()
        images.append(draft.mirrored_cells((1, 2))[1:])
    assert images == [[(8, 5), (8, 2), (1, 5)], [(8, 2)], [(1, 5)], [(8, 5)], []]


def test_a_drawn_body_ends_where_it_is_painted_over_or_the_edges_part():
    draft = Draft(Board(6, 4, wrap=True, starts=((1, 0),), body=((1, 0), (0, 0), (5, 0), (4, 0), (3, 0))))
    draft.paint([(4, 0)], Material.FLOOR)
    assert len(draft.board.body) == 3
    draft.toggle_wrap()
    assert draft.board.body == ((1, 0), (0, 0))


def test_starting_afresh_keeps_the_name_and_the_author():
    draft = Draft(replace(BOX, name="Mine", author="Ada"))
    draft.replace_drawing(load_map("lab"))
    assert (draft.board, draft.board.name, draft.board.author) == (load_map("lab"), "Mine", "Ada")


@pytest.mark.parametrize(
    ("mirror", "seat", "cell", "starts"),
    [
        (Mirror.HALF_TURN, 1, (1, 2), ((7, 4), (1, 2))),
        (Mirror.LEFT_RIGHT, 2, (1, 2), (None, None, (1, 2), (7, 2))),
        (Mirror.LEFT_RIGHT, 0, (4, 2), ((4, 2),)),
    ],
)
def test_the_mirror_pairs_the_starts_but_not_on_its_own_line(mirror, seat, cell, starts):
    draft = Draft(Board(9, 7, frozenset({cell})))
    draft.mirror = mirror
    draft.place_start(seat, cell)
    assert draft.board == Board(9, 7, starts=starts)


def test_the_heading_and_the_body_go_when_the_first_start_moves_and_only_then():
    draft = Draft(try_parse_map(GRID, "").board)
    draft.place_start(1, (5, 3))
    assert (draft.board.heading, len(draft.board.body)) == (Direction.RIGHT, 3)
    draft.place_start(0, (2, 3))
    assert (draft.board.heading, draft.board.body) == (None, ())


def test_the_first_start_turns_clockwise_past_the_ways_that_have_no_room():
    draft, headings = Draft(replace(try_parse_map(GRID, "").board, starts=((3, 1), (5, 3)))), []
    for _ in range(3):
        draft.turn_first_start()
        headings.append(draft.board.heading.word)
    assert headings == ["down", "left", "right"]
    assert (draft.board.starts, draft.board.body) == (((3, 1), (5, 3)), ((3, 1),))


def test_turning_fixes_a_start_that_was_left_open_and_does_nothing_in_solid_rock():
    draft, rock = Draft(BOX), Draft(Board(4, 4, Board(4, 4).floor))
    draft.turn_first_start()
    rock.turn_first_start()
    assert (draft.board.starts, rock.undo()) == ((place_snakes(BOX, 2)[0].head,), False)


def test_resizing_adds_no_frame_where_there_was_none_and_takes_the_drawing_along():
    draft = Draft(Board(6, 4, frozenset({(0, 0)}), True, ((5, 1),), body=((5, 1), (0, 1)), food=((2, 2),)))
    draft.mirror = Mirror.LEFT_RIGHT
    draft.resize(8, 8)
    assert draft.board == Board(8, 8, frozenset({(1, 2)}), True, ((6, 3),), body=((6, 3),), food=((3, 4),))


def test_what_changes_nothing_is_no_step_and_the_oldest_steps_go_first(monkeypatch):
    monkeypatch.setattr(drafts, "_MAX_CELLS_IN_UNDO_STACK", 2 * 10 * 8)
    draft = Draft(BOX)
    for x in (1, 2, 3, 3):
        draft.paint([(x, 1)], Material.FOOD)
    assert [draft.undo() for _ in range(3)] == [True, True, False]
    assert draft.board.food == ((1, 1),)


@pytest.mark.parametrize("between", ["undo", "toggle_wrap"])
def test_anything_else_ends_a_stroke(between):
    draft = Draft(BOX)
    draft.paint([(2, 2)], Material.WALL)
    getattr(draft, between)()
    before = draft.board
    draft.paint([(3, 2)], Material.WALL, continue_stroke=True)
    assert (draft.undo(), draft.board) == (True, before)


def test_a_stroke_goes_on_over_cells_that_it_does_not_change():
    draft = Draft(BOX)
    for x in (1, 0, 2):
        draft.paint([(x, 2)], Material.WALL, continue_stroke=True)
    assert (draft.undo(), draft.board) == (True, BOX)


def test_a_drag_draws_the_whole_way_but_never_a_start():
    draft = Draft(Board(6, 4))
    pen = Pen(draft)
    pen.press_at((0, 0), Material.WALL)
    pen.drag_to((1, 3), Material.WALL)
    pen.drag_to((0, 3), 0)
    assert draft.board == Board(6, 4, frozenset({(0, 0), (0, 1), (1, 2), (1, 3)}))


def test_the_pen_stays_on_a_map_that_shrinks_and_its_brushes_go_round():
    draft = Draft(Board(20, 20))
    pen = Pen(draft)
    draft.resize(6, 4)
    pen.move_by(-1, 0)
    pen.next_brush(-1)
    assert (pen.cell, pen.brush) == ((4, 3), 3)
    pen.move_by(-9, 0)
    pen.next_brush()
    assert (pen.cell, pen.brush) == ((0, 3), Material.WALL)


@pytest.mark.parametrize("starts", [(), (None, (6, 10))], ids=["none drawn", "a rival where it starts alone"])
def test_turning_the_first_start_leaves_it_where_the_editor_showed_it(starts):
    draft = Draft(Board(26, 20, starts=starts))
    shown = board_report(draft.board).snakes[0].head
    draft.turn_first_start()
    assert draft.board.starts == (shown, *starts[1:])
