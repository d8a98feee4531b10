"""What holds in every tick of every game."""

from dataclasses import replace
from itertools import permutations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from snakebattle import Board, Direction, Rules, View, load_map, new_game, step
from snakebattle.bots.where_go_next import Greedy
from snakebattle.core.state import Meal, NewRound

SPLIT = Board(12, 8, frozenset((8, y) for y in range(8)))
BOARDS = [Board(7, 7), Board(7, 6, wrap=True), SPLIT, load_map("lab"), load_map("rooms")]


@st.composite
def games(draw):
    """Every tick of a game between careless greedy snakes: before, moves, after, events."""
    snakes = draw(st.integers(1, 4))
    rules = Rules.named(draw(st.sampled_from(["battle", "sudden-death"] + ["solo"] * (snakes == 1))))
    seed = draw(st.integers(0, 10_000))
    state = new_game(
        draw(st.sampled_from(BOARDS)), snakes, replace(rules, food=draw(st.integers(1, 4))), seed=seed
    )
    random, ticks = Random(seed), []
    while not state.outcome and state.tick < 80:
        moves = [
            random.choice(list(Direction))
            if random.random() < 0.04
            else Greedy(random).where_go_next(View(state, seat)).move
            for seat in range(snakes)
        ]
        ticks.append((state, moves, *step(state, moves)))
        state = ticks[-1][2]
    return ticks


@given(games())
def test_the_living_never_overlap_each_other_a_wall_or_food(ticks):
    for _, _, state, _ in ticks:
        cells = [cell for snake in state.snakes if snake.alive for cell in snake.body] + list(state.food)
        assert len(cells) == len(set(cells))
        assert state.board.floor.issuperset(cells)


@given(games())
def test_length_and_the_last_meal_follow_food(ticks):
    meals = []
    for before, _, state, events in ticks:
        fed = any(isinstance(event, Meal) for event in events)
        assert state.last_meal == (state.tick if fed else before.last_meal)
        meals += (event.player for event in events if isinstance(event, Meal))
        if any(isinstance(event, NewRound) for event in events):
            meals = []
        assert [len(snake.body) for snake in state.snakes] == [
            3 + meals.count(n) for n in range(len(state.snakes))
        ]


@given(games())
def test_food_is_topped_up_where_a_snake_can_reach_it(ticks):
    first = ticks[0][0]
    reach = first.board.distances(snake.head for snake in first.snakes)
    for _, _, state, _ in ticks:
        assert all(cell in reach for cell in state.food)
        assert state.outcome or len(state.food) == state.rules.food


@given(games(), st.integers(0, 23))
def test_seat_order_never_changes_a_result(ticks, which):
    orders = list(permutations(range(len(ticks[0][1]))))
    order = orders[which % len(orders)]

    def reseated(items):
        return tuple(items[seat] for seat in order)

    def facts(snakes):
        return [(*snake[:4], snake.crash and snake.crash.cause) for snake in snakes]

    for before, moves, after, _ in ticks:
        other, _ = step(
            before._replace(snakes=reseated(before.snakes), starts=reseated(before.starts)), reseated(moves)
        )
        assert facts(other.snakes) == facts(reseated(after.snakes))
        assert other.food == after.food
        assert bool(other.outcome) == bool(after.outcome)
        if after.outcome:
            winner = other.outcome.winner
            assert (other.outcome.end, None if winner is None else order[winner]) == (
                after.outcome.end,
                after.outcome.winner,
            )
