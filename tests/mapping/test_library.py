"""The shipped maps, problem maps, fair starts, the generator, and their commands."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import Direction, border, box
from snakebattle.core.rules import Rules
from snakebattle.core.starts import FAIR_RATIO, clear_steps_ahead, place_snakes
from snakebattle.mapping.checks import check_board, floor_shares
from snakebattle.mapping.formats.reader import parse_map
from snakebattle.mapping.formats.writer import map_text
from snakebattle.mapping.generator import generate
from snakebattle.mapping.library import built_in_maps, default_map, load_map, map_description, map_names
from snakebattle.mapping.styles import STYLES
from snakebattle.mapping.symmetry import Mirror

FLAWED = """\
name: Flawed
**************
*  1  2      *
*            *
*       ** ***
****    ** ***
*  *    ******
**************
"""


def is_symmetric(board, mirror):
    return mirror.reflect_all(board.walls, board.width, board.height) == board.walls


@pytest.mark.parametrize("name", built_in_maps())
def test_a_shipped_map_is_sound_and_fair(name):
    board = load_map(name)
    assert board.width <= 26 and board.height <= 20
    assert check_board(board) == []
    assert is_symmetric(board, Mirror.HALF_TURN)
    assert list(board.starts[:2]) == Mirror.HALF_TURN.reflect(board.starts[0], board.width, board.height)
    for count in (1, 2, 3, 4):
        for snake in place_snakes(board, count):
            assert clear_steps_ahead(board, snake.head, snake.heading) >= 4
    shares = floor_shares(board, place_snakes(board, 4))
    assert min(shares) >= FAIR_RATIO * max(shares)


def test_the_maps_that_other_code_relies_on_keep_their_shape():
    assert map_names()[0] == "crossroads"
    assert load_map("LAB").walls == border(12, 12)
    assert load_map("portals").wrap
    floor = load_map("blocks").floor
    assert floor == {cell for x, y in floor if x % 2 and y % 2 for cell in box(x, y, 2, 2)}


def test_the_users_maps_have_names_and_hide_no_built_in_one(home):
    (home / "maps").mkdir(parents=True)
    for file in ("Mine.TXT", "lab.txt", "notes.md"):
        (home / "maps" / file).write_text(FLAWED)
    assert map_names()[len(built_in_maps()) :] == ["Mine", "lab.txt"]
    assert [load_map(name).name for name in ("mine", "lab.txt", "lab")] == ["Flawed", "Flawed", "Lab"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        *((size, "4x4 to 256x256") for size in ("3x9", "9*3", "257X9", "9x257", "-9x9")),
        ("LABB", "mean lab"),
        pytest.param("z" * 5000, "one of", id="unknown"),
        ("", "one of"),
    ],
)
def test_a_map_that_cannot_be_had_gets_advice(source, cause):
    with pytest.raises(MapError, match=cause):
        load_map(source)


def test_a_missing_start_shares_a_lopsided_floor_evenly():
    walls = border(40, 15) | box(8, 1, 2, 9) | box(25, 6, 9, 5)
    board = Board(40, 15, walls, starts=((4, 12),), heading=Direction.RIGHT)
    first, second = snakes = place_snakes(board, 2)
    assert (first.body, first.heading) == (((4, 12), (3, 12), (2, 12)), Direction.RIGHT)
    assert clear_steps_ahead(board, second.head, second.heading) >= 4
    shares = floor_shares(board, snakes)
    assert min(shares) >= 0.9 * max(shares)


@pytest.mark.parametrize("size", ["5x5", "8x8", "11x11", "14x14", "30x9"])
def test_an_open_floor_gets_mirrored_starts(size):
    board = load_map(size)
    first, second = place_snakes(board, 2)
    assert second.body == tuple((board.width - 1 - x, board.height - 1 - y) for x, y in first.body)


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=15)
@given(width=st.integers(8, 32), height=st.integers(8, 24), seed=st.integers(0, 10**6))
def test_a_generated_map_is_connected_symmetric_and_free_of_dead_ends(style, width, height, seed):
    board = generate(style, (width, height), seed)
    assert (board.width, board.height) == (width, height)
    assert border(width, height) <= board.walls
    assert len(board.regions()) == 1
    assert all(sum(near in board.floor for near in board.around(cell)) > 1 for cell in board.floor)
    assert is_symmetric(board, Mirror.FOUR_WAYS)
    assert len(set(floor_shares(board, place_snakes(board, len(board.starts))))) == 1
    assert check_board(board) == []
    assert parse_map(map_text(board), "") == board


def test_the_seed_fixes_a_random_map(cli):
    board = load_map("random", seed=7)
    assert board != load_map("random", seed=8)
    assert board == load_map("Random", seed=7) == generate(board.name.removesuffix(" 7"), seed=7)
    assert cli("maps", "generate", "--seed", 7) == cli("maps", "show", "random", "--seed", 7)
    assert cli("maps", "generate", "--seed", 7) == (0, map_text(board), "")


def test_generate_never_overwrites(cli, tmp_path):
    file = tmp_path / "new.txt"
    assert cli("maps", "generate", "--style", "maze", "--size", "19x13", "--seed", 1, "-o", file)[0] == 0
    status, _, error = cli("maps", "generate", "-o", file)
    assert (status, "exists already" in error) == (1, True)
    assert load_map(file) == generate("maze", (19, 13), 1)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [("--style", "moon", "pillars"), ("--size", "big", "26x20"), ("--size", "20x7", "at least 8x8")],
)
def test_generate_explains_a_bad_option(cli, option, value, cause):
    status, out, error = cli("maps", "generate", option, value)
    assert (status, out, cause in error) == (1, "", True)


def test_list_survives_a_broken_map(cli, home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "[broken].txt").write_text("nothing")
    status, out, _ = cli("maps")
    assert status == 0
    assert all(name in out for name in map_names())
    assert "It has errors" in out


def test_a_users_map_hides_no_size_and_a_hidden_file_is_no_map(home):
    (home / "maps").mkdir(parents=True)
    for file in ("9x9.txt", "random.txt", ".backup.txt"):
        (home / "maps" / file).write_text(FLAWED)
    assert map_names()[len(built_in_maps()) :] == ["9x9.txt", "random.txt"]


def test_a_maps_name_wins_over_a_file_called_just_that(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in ("lab", "lab.txt"):
        (tmp_path / file).write_text(FLAWED)
    assert [load_map(name).name for name in ("lab", "lab.txt", "maze.txt")] == ["Lab", "Flawed", "Maze"]


def test_the_smallest_and_the_largest_size_are_allowed():
    assert load_map(" 4 × 256 ") == Board(4, 256)


def test_list_gives_each_maps_size_and_first_comment(cli):
    assert cli("maps") == cli("maps", "list")
    assert "lab 12x12 The bare box" in " ".join(cli("maps")[1].split())


def test_an_open_edge_is_written_with_dots():
    for door in ((0, 1), (4, 1), (1, 0), (1, 3)):
        assert " " not in map_text(Board(5, 4, border(5, 4) - {door}))
    assert "." not in map_text(Board(5, 4, border(5, 4)))


def test_starts_are_found_among_food_without_searching_it_for_each_cell():
    class Food(tuple):
        def __contains__(self, cell):
            raise AssertionError("time would grow with the square of the cells")

    board = Board(12, 12, food=Food(box(0, 0, 12, 8)))
    assert all(y > 7 for snake in place_snakes(board, 2) for _, y in snake.body)


def test_a_users_map_may_be_an_nsnake_level_and_hides_no_built_in_one_in_any_case(home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "Lab.txt").write_text(FLAWED)
    (level := home / "maps" / "pit.nsnake").write_text(
        "comment = Deep\n; second\nstart\n" + "#    #\n" * 4 + "end"
    )
    assert map_names()[len(built_in_maps()) :] == ["Lab.txt", "pit"]
    assert (load_map("lab").name, load_map("pit").width, map_description(level)) == ("Lab", 6, "Deep")


def test_a_file_wins_over_a_users_map_of_its_name_and_may_be_given_from_home(home, tmp_path, monkeypatch):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "lab.txt").write_text(FLAWED)
    (tmp_path / "lab.txt").write_text(FLAWED.replace("Flawed", "Here"))
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert [load_map(name).name for name in ("lab.txt", "~/lab.txt")] == ["Here", "Here"]


def test_battlesnakes_rules_have_a_usual_map_of_their_own():
    assert [default_map(Rules.named(name)) for name in ("battlesnake", "solo")] == ["11x11", "crossroads"]
