"""When every line loses, hunter takes the one that the rival is likeliest to get wrong."""

from random import Random

import pytest

from snakebattle import View
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.sealed import crash_if_sealed_in
from tests.bots.hunter.test_reasons import drawn
from tests.positions import DOWN, RIGHT, UP

EVERY_RULE_SET = pytest.mark.parametrize("rules", ["battle", "gold-rush", "sudden-death", "battlesnake"])
# Up may meet the rival's head. Down is safe for five ticks, and then certain death.
DEAD_END = """
    ...........
    ...........
    .AOOOOOOOO{}
    HXXXXXXXX..
    .*.........
    .*.........
    .*.........
    .*.........
    .*........$
"""
LONGER, LEVEL = DEAD_END.format("O"), DEAD_END.format(".")


def decide(state, **more):
    return Hunter(Random(0), **more).where_go_next(View(state))


@EVERY_RULE_SET
@pytest.mark.parametrize("depth", [1, 40])
def test_it_risks_a_head_on_rather_than_enter_a_dead_end(rules, depth):
    decision = decide(drawn(LONGER, rules), depth=depth)
    assert (decision.move, decision.reason) == (UP, "last chance: hoping the rival misses the head-on")
    assert decision.parts[UP]["hope"] > 0 and "hope" not in decision.parts[DOWN]
    assert sum(decision.parts[UP].values()) == pytest.approx(decision.scores[UP])


@EVERY_RULE_SET
def test_it_takes_a_draw_over_a_loss_that_lies_beyond_its_depth(rules):
    decision = decide(drawn(LEVEL, rules), depth=1)
    assert decision.move == UP and decision.parts[DOWN].keys() < {"loss", "crash"}


@EVERY_RULE_SET
@pytest.mark.parametrize(("flip", "move"), [(1, UP), (-1, DOWN)])
def test_of_two_head_ons_it_risks_the_one_with_a_way_on(rules, flip, move):
    """The rival can reach both cells, and past one of them lies only a dead end."""
    rows = ["......***..", ".......**..", "*****..**..", "OOOOOA.**..", "*****.HXX..", "*****.*****"]
    decision = decide(drawn(" ".join(rows[::flip]), rules))
    assert decision.move == move and decision.reason.startswith("last chance")


@pytest.mark.parametrize(
    ("picture", "more", "ticks"),
    [
        ("XXXXXH..*AOO. *********....", {}, 3),
        ("XXXXXH..*AOO. *********....", {"max_ticks": 2}, None),
        # The rival's tail opens the way just in time, or a tick too late.
        ("XXXXXH..OOOA.. ********O****. ********O****. **********....", {}, None),
        ("XXXXXH..OOOA.. ********O****. ********O****. ********O*....", {}, 3),
        # The rival is sealed in too, and crashes first.
        ("XXXXXH..*.AOOOO", {}, None),
    ],
)
def test_when_a_sealed_snake_crashes(picture, more, ticks):
    duel = Duel(View(drawn(picture, **more)))
    end = crash_if_sealed_in(duel, duel.start)
    assert (end and end.ply) == ticks


@pytest.mark.parametrize("rules", ["battle", "gold-rush"])
@pytest.mark.parametrize(
    "picture",
    [
        pytest.param(".......... XXHOOOOA$. ..........", id="a tail that stays if the rival eats"),
        pytest.param("....*** XXH$AOO ...***O", id="a longer head"),
    ],
)
def test_it_does_not_crash_for_nothing_as_the_rival_takes_the_winning_food(rules, picture):
    state = drawn(picture, rules, scores=(7, 19))
    assert RIGHT not in {Hunter(Random(seed)).where_go_next(View(state)).move for seed in range(8)}
