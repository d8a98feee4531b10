"""The bare board, and the first position on it."""

import pickle

import pytest

from snakebattle import Board, Direction, Rules, SnakeBattleError, load_map, new_game
from snakebattle.core.opening import drawn_position
from snakebattle.mapping.formats.reader import parse_map
from tests.positions import DOWN, LEFT, RIGHT, UP


def test_a_battle_ignores_the_drawn_body():
    board = parse_map("**********\n*XXXXH   *\n*        *\n*      2 *\n**********", "yard")
    assert [len(snake.body) for snake in new_game(board, 2).snakes] == [3, 3]


def test_first_food_in_a_sealed_room_is_placed_elsewhere():
    board = parse_map("********\n*  1 *$*\n*    ***\n********", "sealed")
    assert new_game(board, 1).food[0][0] < 5


@pytest.mark.parametrize(
    ("snakes", "rules", "words"),
    [
        (0, "battle", "1 to 4"),
        (5, "battle", "1 to 4"),
        (2, "solo", "for one snake"),
        (2, "chess", "Choose from battle"),
    ],
)
def test_impossible_games_are_refused(snakes, rules, words):
    with pytest.raises(SnakeBattleError, match=words):
        new_game(load_map("crossroads"), snakes, Rules.named(rules))


def test_directions_are_spelled_freely():
    assert [Direction(text) for text in ("a", "D", "Up", " down")] == [LEFT, RIGHT, UP, DOWN]
    assert [each.opposite for each in Direction] == [RIGHT, LEFT, DOWN, UP]
    for nonsense in ("", "u", "leftish", 0, None):
        with pytest.raises(ValueError, match="not a valid"):
            Direction(nonsense)


def test_a_game_starts_with_the_food_and_heading_that_the_map_draws():
    state = new_game(parse_map("heading: up\n" + "......\n" * 4 + ".1..$.\n......", "yard"), 1)
    assert (state.food, state.snakes[0].heading) == (((4, 4),), UP)


def test_rotation_moves_each_snake_on_by_a_start():
    first, turned = (new_game(load_map("crossroads"), 3, rotation=rotation).snakes for rotation in (0, 1))
    assert turned == (*first[1:], first[0])


def test_drawn_food_under_a_snake_is_left_out():
    board = Board(6, 4, starts=((2, 0),), heading=RIGHT, food=((2, 0), (5, 3)))
    assert new_game(board, 1).food == ((5, 3),)


def test_territory_leaves_out_ties_and_goes_round_what_blocks():
    corridor = Board(5, 1)
    assert corridor.territory([(0, 0), (4, 0)]) == {(0, 0): 0, (1, 0): 0, (3, 0): 1, (4, 0): 1}
    assert corridor.territory([(0, 0), (4, 0)], blocked=[(1, 0)]) == {
        (0, 0): 0,
        (2, 0): 1,
        (3, 0): 1,
        (4, 0): 1,
    }


def test_every_edge_of_a_wrapping_map_leads_to_the_opposite_one():
    board = Board(5, 4, wrap=True)
    assert board.around((0, 0)) == ((4, 0), (1, 0), (0, 3), (0, 1))
    assert board.around((4, 3)) == ((3, 3), (0, 3), (4, 2), (4, 0))


def test_the_usual_rules_follow_the_number_of_snakes():
    assert [new_game(Board(9, 9), snakes).rules.name for snakes in (1, 2, 3)] == ["solo", "battle", "battle"]


def test_a_lone_head_is_one_cell_in_a_position_and_three_in_a_game():
    board = parse_map("......\n..H.$.\n......\n......", "yard")
    drawn = drawn_position(board)
    assert (drawn.snakes[0].body, drawn.food, drawn.rules.name) == (((2, 1),), ((4, 1),), "solo")
    assert len(new_game(board, 1).snakes[0].body) == 3


def test_a_drawn_positions_rivals_lie_clear_of_each_other_and_of_the_body():
    state = drawn_position(parse_map("H.......\nX2......\nX3......\n........", "yard"))
    assert (len(state.occupied()), state.rules.name) == (9, "battle")


def test_no_snake_is_laid_on_anothers_head_or_in_its_way():
    snakes = new_game(board := Board(12, 12, starts=((3, 3), (2, 3), (4, 4))), 3).snakes
    cells = [cell for snake in snakes for cell in snake.body]
    assert len(set(cells)) == 9
    assert not {board.neighbour(snake.head, snake.heading) for snake in snakes} & set(cells)


def test_a_start_that_is_left_open_is_in_the_largest_room():
    board = Board(12, 8, frozenset((4, y) for y in range(8)))
    assert all(snake.head[0] > 4 for snake in new_game(board, 2).snakes)


def test_the_maps_heading_is_only_the_first_snakes():
    first, second = new_game(Board(12, 8, starts=((2, 4), (9, 4)), heading=UP), 2).snakes
    assert (first.heading, second.heading) == (UP, LEFT)


def test_a_board_goes_to_another_process_with_its_name_and_without_its_caches():
    board = Board(40, 40, name="Yard", author="Ada")
    assert len(board.floor) > len(packed := pickle.dumps(board))
    assert vars(pickle.loads(packed)) == vars(Board(40, 40, name="Yard", author="Ada"))
