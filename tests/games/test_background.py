"""A long job in a child process."""

from functools import partial

import pytest

from snakebattle import SnakeBattleError, load_map
from snakebattle.games.background import run_in_background


async def test_every_item_comes_back_in_order_whatever_it_is():
    items = ["text", None, 0, b""]
    assert [item async for item in run_in_background(partial(iter, items))] == items


async def test_the_jobs_error_is_raised_after_the_items_before_it():
    boards = run_in_background(partial(map, load_map, ["lab", "nowhere"]))
    assert await anext(boards) == load_map("lab")
    with pytest.raises(SnakeBattleError, match="no map or file called 'nowhere'"):
        await anext(boards)


async def test_a_child_that_dies_is_an_error_and_no_early_end():
    with pytest.raises(SnakeBattleError, match="was killed"):
        await anext(run_in_background(partial(int, "not a number")))
