"""The ghosts that show a moment."""

from snakebattle import Board
from snakebattle.review.reviewer import review_game
from snakebattle.tui.painting.ghosts import GhostKind
from snakebattle.tui.play.lines_of_play import moment_ghosts
from tests.positions import position, row
from tests.review.games import scripted


def ghosts_by_kind(replay):
    [moment] = review_game(replay).players[0].moments
    return {ghost.kind: ghost for ghost in moment_ghosts(moment)}


def test_the_trail_is_that_of_the_rival_in_the_sentence_though_another_comes_nearer():
    bodies = row(4, 4, 3, 2), row(5, 13, 14, 15), row(1, 2, 1, 0)
    start = position(*bodies, food=[(7, 4)], rules="battle", board=Board(16, 9))
    assert ghosts_by_kind(scripted(start, "wwddwdd", "aaaaaaw", "wdddddd"))[GhostKind.TRAIL].seat == 1


def test_a_way_out_that_follows_a_tail_is_drawn_on_to_the_open_floor():
    start = position([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], board=Board(16, 9))
    cells = ghosts_by_kind(scripted(start, "w"))[GhostKind.GOOD].cells
    assert cells[:3] == ((0, 0), (1, 0), (2, 0))
    assert cells[-1] not in start.occupied()
