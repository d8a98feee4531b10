"""Every built-in bot's reason fits the two lines of 28 columns that the screen has for it."""

from itertools import islice
from textwrap import wrap

import pytest

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions


@pytest.mark.parametrize("bot", BUILT_IN)
def test_reasons_fit_in_two_lines(bot):
    with Game(GameOptions(rules="gold-rush", food=2, seed=1).setup([bot, "greedy"])) as game:
        reasons = {played.decisions[0].reason for played in islice(game.play(), 120)}
    assert [reason for reason in reasons if len(wrap(reason, 28)) > 2] == []
