"""Play one turn of Battlesnake, taking and returning Battlesnake's own JSON."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import msgspec

from snakebattle.battlesnake.positions import read_state
from snakebattle.battlesnake.schema import FULL_HEALTH, MOVES, FormatError, Request, convert
from snakebattle.core.geometry import Cell
from snakebattle.core.step import move_snake, step


def advance(request: Mapping[str, Any], moves: Mapping[str, str]) -> dict[str, Any]:
    """Return the next turn's /move body, given this turn's and moves such as `{snake id: "up"}`.

    No new food appears. A snake whose move is missing or unknown goes straight on. Snakes that die leave
    `board.snakes`, and a dead `you` lies where its last move took it. Raise FormatError for a malformed body,
    or for the squad rules.
    """
    try:
        parsed = convert(request, Request)
    except msgspec.ValidationError as error:
        raise FormatError(f"This is not the body of a Battlesnake /move request: {error}.") from None
    if parsed.game.ruleset.name == "squad":
        raise FormatError(
            "The squad rules are not supported. Use standard, wrapped, solo, royale or constrictor."
        )
    before = read_state(parsed)
    moves_by_seat = [MOVES.get(moves.get(snake.id, "")) for snake in parsed.board.snakes]
    after, _ = step(before, moves_by_seat, new_food=())

    def to_points(cells: tuple[Cell, ...]) -> list[dict[str, int]]:
        """Return our cells as JSON points, whose rows count from the bottom."""
        return [{"x": x, "y": before.board.height - 1 - y} for x, y in cells]

    # The request is copied and then changed, so that the keys which we do not read are kept.
    next_request = deepcopy(dict(request))
    survivors = []
    for seat, snake_json in enumerate(next_request["board"].get("snakes") or ()):
        snake = after.snakes[seat]
        # `step` leaves a dead snake where it lay, but the official engine shows it after its last move.
        moved = snake if snake.alive else move_snake(before, before.snakes[seat], moves_by_seat[seat])
        body = to_points(moved.body)
        health = min(moved.health, FULL_HEALTH)
        changes = {"health": health, "body": body, "head": dict(body[0]), "length": len(body)}
        if snake.alive:
            survivors.append(snake_json | changes)
        if snake_json["id"] == parsed.you.id:
            next_request["you"] = next_request["you"] | deepcopy(changes)
    next_request["board"] |= {"snakes": survivors, "food": to_points(after.food)}
    next_request["turn"] = after.tick
    return next_request
