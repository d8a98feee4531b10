"""Small positions for tests, built from cells."""

from dataclasses import replace

from snakebattle import Board, Direction, Rules, State
from snakebattle.core.state import Snake

LEFT, RIGHT, UP, DOWN = Direction


def position(*bodies, food=(), rules="sudden-death", board=None, scores=(0, 0, 0, 0), **changes):
    board = board or Board(9, 9)
    snakes = tuple(
        Snake(tuple(body), board.direction(body[1], body[0]), score)
        for body, score in zip(bodies, scores, strict=False)
    )
    starts = tuple(snake._replace(score=0) for snake in snakes)
    return State(board, replace(Rules.named(rules), **changes), snakes, tuple(food), (0,) * len(food), starts)


def row(y, *xs):
    return [(x, y) for x in xs]


def causes(state):
    return [snake.crash and snake.crash.cause for snake in state.snakes]
