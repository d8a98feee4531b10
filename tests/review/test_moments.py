"""Each kind of moment, in a small game whose moves are written out."""

import pytest

from snakebattle import Board
from snakebattle.bots.hunter import win_chances
from snakebattle.games.seats import Seat
from snakebattle.review.reviewer import review_game
from tests.positions import position, row
from tests.review.games import BOT, YOU, scripted

WIDE = Board(16, 9)


def duel(*bodies, food=(), rules="battle", **changes):
    return position(*bodies, food=food, rules=rules, board=WIDE, **changes)


def texts(replay, seat=0):
    return [(moment.tick, moment.kind, moment.text) for moment in review_game(replay).players[seat].moments]


def lost_race(player=BOT, steps_before_the_slip=0):
    """The first snake leads by 2 steps, and turns away after so many steps."""
    start = duel(row(4, 2, 1, 0), row(5, 13, 14, 15), food=[(7, 4)])
    mine = ("d" * steps_before_the_slip + "wwwdddd")[:7]
    return scripted(start, mine, "aaaaaaw", player=player)


def test_a_race_thrown_away_shows_the_route_that_wins_it():
    [moment] = review_game(lost_race()).players[0].moments
    assert moment.text == "Up lost the food to greedy, from 2 steps ahead. Right kept the lead."
    assert (moment.tick, moment.kind, moment.played, moment.better) == (0, "race-lost", "w", "d")
    assert moment.better_line.path(0) == row(4, 3, 4, 5, 6, 7)
    assert moment.played_line.path(1)[-1] == (7, 4)
    assert 0 < moment.cost < 0.5


def test_a_persons_slow_start_is_counted_and_is_no_moment():
    you = review_game(lost_race(YOU, steps_before_the_slip=2)).players[0]
    assert (you.moments, you.statistics.reaction.races_lost) == ((), 1)
    assert "Slow starts lost 1 race" in you.facts


def test_a_persons_wrong_turn_after_three_ticks_is_a_moment():
    you = review_game(lost_race(YOU, steps_before_the_slip=3)).players[0]
    assert ([moment.tick for moment in you.moments], you.statistics.reaction.races_lost) == ([3], 0)


def test_a_race_that_the_rival_led_is_luck():
    replay = scripted(duel(row(4, 2, 1, 0), row(4, 13, 14, 15), food=[(10, 4)]), "www", "aaa")
    mine, its = review_game(replay).players
    assert (mine.moments, mine.statistics.accuracy) == ((), 1)
    assert (mine.statistics.food, its.statistics.food) == ((0, 0, 1, 0), (1, 1, 0, 0))


def test_food_in_a_dead_end_is_not_offered_as_the_better_line():
    walls = frozenset((x, y) for x in range(9, 12) for y in (3, 5)) | {(12, 4)}
    start = position(row(4, 2, 1, 0), food=[(11, 4)], rules="solo", board=Board(16, 9, walls), food_life=10)
    assert texts(scripted(start, "wwdddddddd")) == []
    assert texts(scripted(start._replace(board=WIDE), "wwdddddddd")) == [
        (0, "food-missed", "Up let the food vanish, from 9 steps away. Right got there in time.")
    ]


def test_gold_left_to_vanish():
    start = duel(row(4, 2, 1, 0), row(8, 13, 14, 15), food=[(6, 4)], rules="gold-rush", gold_life=5)
    assert texts(scripted(start._replace(gold=(6, 4)), "wwddd", "aaaaa")) == [
        (0, "gold-missed", "Up let the gold vanish, from 4 steps away. Right got there in time.")
    ]


def test_a_move_after_which_the_gold_was_still_in_reach_did_not_let_it_vanish():
    start = duel(row(4, 3, 2, 1), row(4, 13, 14, 15), food=[(7, 4)], rules="gold-rush", gold_life=9)
    assert texts(scripted(start._replace(gold=(7, 4)), "wwwwaaass", "aaassssdd")) == [
        (0, "gold-missed", "Up led away from gold that was never eaten. Right got there in 4 steps.")
    ]


def test_a_lost_race_gives_the_lead_over_the_rival_that_ate():
    start = duel(row(4, 4, 3, 2), row(5, 13, 14, 15), row(8, 6, 5, 4), food=[(7, 4)])
    [moment] = review_game(scripted(start, "wwwwddd", "aaaaaaw", "ddddddd")).players[0].moments
    assert moment.text == "Up lost the food to greedy, from 4 steps ahead. Right kept the lead."


@pytest.mark.parametrize(
    ("rivals_moves", "text"),
    [
        ("aaaaa", "Beat greedy to the food, starting 2 steps ahead."),
        ("wwwww", "From here, took the shortest way to the food: 5 steps."),
    ],
)
def test_a_race_is_won_only_against_a_rival_that_ran(rivals_moves, text):
    start = duel(row(4, 2, 1, 0), row(5, 13, 14, 15), food=[(7, 4)])
    assert review_game(scripted(start, "ddddd", rivals_moves)).players[0].best.text == text


def test_gold_that_was_reached_by_a_detour_is_not_the_best_moment_too():
    start = duel(row(4, 2, 1, 0), row(8, 13, 14, 15), food=[(6, 4)], rules="gold-rush")
    mine = review_game(scripted(start._replace(gold=(6, 4)), "wwddddss", "wwwwwwww")).players[0]
    assert ([moment.kind for moment in mine.moments], mine.best) == (["detour"], None)


def test_a_crash_that_loses_the_game_costs_the_chance_that_the_graph_shows():
    review = review_game(scripted(duel(row(0, 4, 3, 2), row(8, 13, 14, 15), rules="sudden-death"), "w", "a"))
    assert review.players[0].moments[0].cost == review.chances[0][0] > 0.3


def test_a_moment_costs_no_more_than_the_chance_that_was_left():
    start = duel(BESIDE_IT, ALONG_THE_WALL, scores=(15, 19), food=[(9, 0)])
    [moment] = review_game(scripted(start, "sssss", "ddddd")).players[0].moments
    assert moment.cost == win_chances(start)[0] < moment.better_line.chance(0) - moment.played_line.chance(0)


def test_leaving_food_for_gold_is_no_mistake():
    start = duel(row(4, 2, 1, 0), row(5, 13, 14, 15), food=[(7, 4), (2, 0)], rules="gold-rush")
    mine = review_game(scripted(start._replace(gold=(2, 0)), "wwwwddd", "aaaaaaw")).players[0]
    assert (mine.moments, mine.statistics.accuracy) == ((), 1)
    assert mine.best.text == "Took the gold from 4 steps away, for 3 points."


def test_a_detour_alone_has_no_chances_and_lowers_the_accuracy():
    review = review_game(scripted(duel(row(4, 2, 1, 0), food=[(6, 4)], rules="solo"), "wwddddss"))
    [moment] = review.players[0].moments
    assert moment.text == "Up began a detour: 8 steps to the food. Right got there in 4."
    assert (review.chances, moment.cost, review.players[0].statistics.accuracy) == ((), None, 0.5)


def test_food_that_a_stuck_bot_never_eats():
    replay = scripted(duel(row(4, 2, 1, 0), food=[(9, 4)], rules="solo"), "wasd" * 16)
    assert texts(replay) == [
        (0, "food-missed", "Up led away from food that was never eaten. Right got there in 7 steps.")
    ]
    assert review_game(replay).players[0].statistics.accuracy == 0


ALONG_THE_WALL = row(0, 3, 2, 1)
BESIDE_IT = row(1, 5, 4, 3, 2, 1, 0) + row(2, 0, 1, 2)


def test_a_trap_that_was_sprung_is_the_best_moment():
    best = review_game(scripted(duel(BESIDE_IT, ALONG_THE_WALL), "wd", "dd")).players[0].best
    assert (best.tick, best.kind, best.text) == (0, "trap-sprung", "Up shut greedy in, with no way out.")
    assert best.cost < 0


def test_a_trap_that_was_missed():
    replay = scripted(duel(BESIDE_IT, ALONG_THE_WALL), "sssss", "ddddd")
    [moment] = review_game(replay).players[0].moments
    assert moment.kind == "trap-missed"
    assert moment.text == "Down let greedy get away. Up would have closed the only way out."
    assert (moment.better_line.survives(0), moment.better_line.survives(1)) == (True, False)


def test_stolen_food_names_the_user_as_you():
    start = duel(row(4, 4, 3, 2), row(4, 12, 13, 14), food=[(7, 4)])
    best = review_game(scripted(start, "wwdss", "aaaaa", player=YOU)).players[1].best
    assert best.text == "Stole the food from you, starting 2 steps behind."


@pytest.mark.parametrize(("name", "shown"), [("Ada Lovelace", "Ada Lovelace"), ("蛇" * 20, "a rival")])
def test_a_name_that_does_not_fit_is_left_out(name, shown):
    replay = lost_race()
    replay.seats = (BOT, Seat(name, "outside"))
    assert f"to {shown}, from" in texts(replay)[0][2]


def test_a_crash_that_wins_the_game_is_no_mistake():
    start = duel(row(4, 4, 3, 2), row(4, 6, 7, 8), rules="sudden-death", scores=(5, 0))
    winner, loser = review_game(scripted(start, "d", "a")).players
    assert (winner.moments, winner.statistics.accuracy) == ((), 1)
    assert [moment.text[:23] for moment in loser.moments] == ["Left met mine head-on. "]


def test_a_snake_that_had_to_wait_for_a_tail_was_as_near_as_the_way_that_it_took():
    corner = Board(16, 9, frozenset({(0, 2), (1, 2), (2, 0)}))
    across_the_door = [*row(8, 0, 1), *((2, y) for y in range(8, 0, -1)), (3, 1), *row(0, 3, 4, 5)]
    start = position(row(1, 1, 0) + row(0, 0), across_the_door, food=[(3, 2)], rules="battle", board=corner)
    replay = scripted(start, "wasddds", "wwwwdss")
    food = review_game(replay).players[0].statistics.food
    assert (food.nearer_and_ate, food.farther_and_ate) == (1, 0)


def test_the_tip_does_not_deny_a_lead_that_the_accuracy_leaves_out():
    start = duel(row(4, 2, 1, 0), row(5, 13, 14, 15), food=[(7, 4)], rules="battlesnake")
    start = start._replace(snakes=tuple(snake._replace(health=100) for snake in start.snakes))
    mine = review_game(scripted(start, "wwwdddd", "aaaaaaw")).players[0]
    assert [moment.kind for moment in mine.moments] == ["race-lost"]
    assert mine.statistics.tip == "To gain more, look for chances to shut a rival in."
