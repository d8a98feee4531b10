"""A bot's thinking, drawn on the board."""

from collections.abc import Sequence
from itertools import product

from snakebattle.bots.interface import Decision
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, OFFSETS, Cell, Direction, manhattan
from snakebattle.core.state import State
from snakebattle.tui.painting.palette import blend
from snakebattle.tui.painting.scene import Scene, links_along
from snakebattle.tui.painting.tiles import Label, TileKind

ARROWS = dict(zip(DIRECTIONS, "←→↑↓", strict=True))
_CAPTION_REACH = 8
_SOLID = (TileKind.WALL, TileKind.SNAKE, TileKind.CRASH)


def score_text(decision: Decision, move: Direction) -> str:
    """At most six characters, with a sign in front if the score is only a bound."""
    if (score := (decision.scores or {}).get(move)) is None:
        return ""
    bound = "≥≤"[decision.higher_is_better] * (move in decision.bounds)
    for text in (f"{score:g}", f"{score:.2f}", f"{score:.1f}", f"{score:.0f}", f"{score / 1000:.0f}k"):
        if len(text) <= 4 + (score < 0):
            return bound + text
    return "huge" if score > 0 else "-huge"


def add_paths(scene: Scene, state: State, seat: int, decision: Decision) -> None:
    """The line that the bot expects to walk, and the one that it expects of a rival."""
    board, head = scene.board, state.snakes[seat].head
    for rival, snake in enumerate(state.snakes):
        if rival != seat and decision.rival_path and decision.rival_path[0] in board.around(snake.head):
            _add_trail(scene, [snake.head, *decision.rival_path], rival)
            break
    _add_trail(scene, [head, *(decision.path or [board.neighbour(head, decision.move)])], seat)


def _add_trail(scene: Scene, cells: Sequence[Cell], seat: int) -> None:
    colour = scene.appearance.palette.snakes[seat]
    for cell, links in links_along(cells).items():
        if cell in scene.board.floor:
            scene.put(cell, TileKind.TRAIL, colour, links)


def add_scores(scene: Scene, state: State, seat: int, decision: Decision) -> None:
    """Each move's score, on the cell that it leads to or beside it with an arrow. The chosen one is lit."""
    palette, snake, room = scene.appearance.palette, state.snakes[seat], scene.appearance.cell_size
    beside = dict(zip(DIRECTIONS, scene.board.around(snake.head), strict=True))
    scores = {move: score_text(decision, move) for move in DIRECTIONS}
    plain = Label("", palette.text, blend(palette.floor, palette.snakes[seat], 0.25 * palette.has_shades))
    lit = Label("", palette.background, palette.text)
    is_blocked = {move: (decision.scores or {}).get(move) == BLOCKED for move in DIRECTIONS}
    # A tail moves on, unless the bot counts it as taken.
    tails = {each.body[-1] for each in state.snakes if each.alive and each.body[-1] not in each.body[:-1]}
    is_open = {
        move: scene.is_inside_frame(cell)
        and (scene.tile(cell).kind not in _SOLID or (cell in tails and not is_blocked[move]))
        for move, cell in beside.items()
    }
    all_fit = all(len(scores[move]) <= room for move in DIRECTIONS if is_open[move])
    for move in sorted(DIRECTIONS, key=lambda move: move != decision.move):
        cell, text, label = beside[move], scores[move], lit if move == decision.move else plain
        if cell in snake.body[1:2] or not (text or move == decision.move):
            continue
        if not is_open[move]:
            scene.highlight_frame(cell, palette.muted)
            if scene.is_inside_frame(cell) and room > 1:
                fits = is_blocked[move] and len(text) <= room
                foreground = (
                    palette.text
                    if scene.tile(cell).kind == TileKind.WALL or scene.appearance.letters
                    else palette.floor
                )
                scene.set_label(cell, Label(text if fits else "××", foreground))
        elif room == 1:
            if move == decision.move and scene.is_blank(cell):
                scene.set_label(cell, label._replace(text=ARROWS[move]))
        elif all_fit and scene.is_blank(cell):
            scene.set_label(cell, label._replace(text=text or ARROWS[move]))
        else:
            # On another move's cell, or nearer a rival's head, a number would seem to be theirs.
            others = (heads_reach(state) | _rivals_side(state, seat)) - {cell}
            written = scene.place_caption(
                label._replace(text=ARROWS[move] + text), snake.head, OFFSETS[move], others
            )
            if not written and (scene.is_blank(cell) or (move == decision.move and cell not in state.food)):
                scene.set_label(cell, label._replace(text=text if 0 < len(text) <= room else ARROWS[move]))


def _rivals_side(state: State, seat: int) -> set[Cell]:
    """The cells around this seat's head that are nearer another head."""
    x, y = head = state.snakes[seat].head
    around = product(range(x - _CAPTION_REACH, x + _CAPTION_REACH + 1), range(y - 3, y + 4))
    heads = [snake.head for snake in state.snakes if snake.alive]
    return {cell for cell in around if any(manhattan(cell, each) < manhattan(cell, head) for each in heads)}


def heads_reach(state: State) -> set[Cell]:
    """The cells that a head could enter next."""
    return {cell for snake in state.snakes if snake.alive for cell in state.board.around(snake.head)}


def add_mistake(scene: Scene, head: Cell, played: Direction, safe: Direction) -> None:
    palette = scene.appearance.palette
    for move, text, background in ((safe, "ok", palette.text), (played, "××", palette.danger)):
        cell = scene.board.neighbour(head, move)
        scene.highlight_frame(cell, background)
        if scene.is_inside_frame(cell):
            scene.set_label(cell, Label(text, palette.background, background))
        else:
            scene.set_label(head, Label(f"{ARROWS[move]}×", palette.background, background))
