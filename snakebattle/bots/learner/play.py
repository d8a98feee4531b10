"""How the learner plays. All that follows the imports is copied into the bot files that it writes."""

from functools import lru_cache

from snakebattle.bots.interface import Decision, View
from snakebattle.core.board import Board
from snakebattle.core.geometry import Direction

Cell = tuple[int, int]


def decide(view: View, weights: dict[str, float]) -> Decision:
    """Return the move with the highest score, which is the sum of its features, each times its weight."""
    # My tail's cell is free, since the tail moves away as my head arrives.
    taken = set(view.me.body[:-1]).union(*(rival.body for rival in view.rivals))
    parts = {}
    for move in Direction:
        facts = features(view, move, taken)
        parts[move] = {name: weight * facts[name] for name, weight in weights.items() if facts.get(name)}
    scores = {move: round(sum(terms.values()), 9) for move, terms in parts.items()}
    best, second, *_ = sorted(scores, key=lambda move: -scores[move])
    deciding_feature = max(weights, key=lambda name: parts[best].get(name, 0) - parts[second].get(name, 0))
    reason = f'"{deciding_feature}" decides' if scores[best] > scores[second] else "a tie: the first wins"
    return Decision(best, scores, reason=reason, higher_is_better=True, parts=parts)


def features(view: View, move: Direction, taken: set[Cell]) -> dict[str, float]:
    """Return this move's features by name, as small numbers.

    A move that crashes has only "a crash". `taken` holds the cells of the bodies.
    """
    board, head, body, cell = view.board, view.head, view.me.body, view.beside(move)
    if cell not in board.floor or cell in taken:
        return {"a crash": 1}
    steps, around = steps_to(board, view.food), floor_neighbours(board)[cell]
    nearer = steps.get(head, 0) - steps.get(cell, 0)
    hunger = min((view.state.tick - view.state.last_meal) / len(board.floor), 4)
    enough = min(2 * len(body), len(board.floor) - len(taken))
    room = reachable_cells(board, cell, taken, enough)
    is_rival_nearer = any(steps.get(rival.head, 0) < steps.get(head, 0) for rival in view.rivals)
    return {
        "nearer the food": nearer,
        "nearer if hungry": nearer * hunger,
        "eats": cell in view.food,
        "room after it": min(len(room) / enough, 1),
        "a way out": len(room) >= enough or body[-1] in room,
        "straight on": move == view.me.heading,
        "beside a wall": (4 - len(around)) / 3,
        "beside a body": (len(taken.intersection(around)) - 1) / 3,
        "a head-on risk": any(rival.head in around and len(rival.body) >= len(body) for rival in view.rivals),
        "a lost race": nearer if is_rival_nearer else 0,
    }


def reachable_cells(board: Board, start: Cell, taken: set[Cell], enough: int) -> list[Cell]:
    """Return the start and the free cells that can be reached from it. It stops once it has `enough`."""
    around, seen, room = floor_neighbours(board), {start, *taken}, [start]
    for cell in room:
        if len(room) >= enough:
            break
        for near in around[cell]:
            if near not in seen:
                seen.add(near)
                room.append(near)
    return room


@lru_cache(maxsize=2)
def floor_neighbours(board: Board) -> dict[Cell, list[Cell]]:
    """Return the floor cells that touch each floor cell."""
    return {cell: [near for near in board.around(cell) if near in board.floor] for cell in board.floor}


@lru_cache(maxsize=4)
def steps_to(board: Board, cells: tuple[Cell, ...]) -> dict[Cell, int]:
    """Return the steps round the walls from each cell to the nearest of these cells."""
    return board.distances(cells)
