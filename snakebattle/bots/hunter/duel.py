"""The game as the search sees it: me against the nearest rival, on bitboards."""

from collections import Counter

from snakebattle.bots.hunter.bitboard import cached_grid
from snakebattle.bots.hunter.bystanders import Bystanders
from snakebattle.bots.hunter.position import NO_RIVAL, BitSnake, Position
from snakebattle.bots.hunter.stakes import Stakes
from snakebattle.bots.interface import View
from snakebattle.core.state import Snake

MAX_DEPTH = 40
_LARGE_BOARD_CELLS = 1600
"""On a board with more cells than this, flood fills are cut short so that a move stays quick."""
_MAX_FLOOD_STEPS = 64
_MAX_FLOOD_STEPS_ON_LARGE_BOARD = 12
_HORIZON = MAX_DEPTH + _MAX_FLOOD_STEPS + 1
"""Neither the search nor a flood fill at its end looks this many plies ahead."""


class Duel:
    """Holds what stays the same throughout one search, and plays a tick by the game's rules.

    Only the nearest rival chooses its moves in the search. Any others walk as `bystanders` expects.
    """

    def __init__(self, view: View) -> None:
        state, board = view.state, view.board
        self.view = view
        self.rules = rules = state.rules
        self.grid = grid = cached_grid(board.width, board.height, board.walls, board.wrap)
        self.is_large = board.width * board.height > _LARGE_BOARD_CELLS
        self.share_of_nodes = min(1, _LARGE_BOARD_CELLS / (board.width * board.height))
        """A node takes longer on a large board, so a search there gets only this share of its budget."""
        self.max_flood_steps = _MAX_FLOOD_STEPS_ON_LARGE_BOARD if self.is_large else _MAX_FLOOD_STEPS
        self.new_food_range = min(self.max_flood_steps, rules.food_life or self.max_flood_steps)
        """The most steps from which a snake can reach a new food before it moves."""
        self.last_ply = rules.max_ticks - state.tick if rules.max_ticks else 0
        """The ply at which the game's time runs out, or 0 if it never does."""

        rivals = sorted(view.rivals, key=lambda snake: grid.manhattan_distance(view.head, snake.head))
        self.rival = rivals[0] if rivals else None
        self.rival_seat = state.snakes.index(self.rival) if self.rival else -1
        self.is_crowded = len(rivals) > 1
        self.stakes = Stakes(view, self.rival_seat)
        # A snake that has crashed can still win where a new round brings it back.
        contenders = state.snakes if rules.rounds else rivals
        self.best_bystander_score = max(
            (snake.score for snake in contenders if snake not in (view.me, self.rival)), default=0
        )

        # A constrictor grows and stays healthy without eating, so food is nothing to it.
        self.food = 0 if rules.constrictor else grid.bits(state.food)
        self.gold = self.food & grid.bit(state.gold) if state.gold else 0
        self.ordinary_food = self.food & ~self.gold
        self.food_at_ply = self._food_at_each_ply()
        """For each ply, the food that has not moved or vanished by then."""

        damage = {cell: count * rules.hazard_damage for cell, count in Counter(state.hazards).items()}
        self._damage = {grid.bit(cell).bit_length(): cost for cell, cost in damage.items()}
        self.hazards = grid.bits(cell for cell, cost in damage.items() if cost)
        deadly = grid.bits(cell for cell, cost in damage.items() if rules.health and cost + 1 >= rules.health)
        self.floor = grid.floor & (~deadly | self.food)
        """The floor, without the hazards that would kill even a snake in full health."""

        free = self.floor & ~grid.bits(state.occupied())
        others = {state.snakes.index(snake): self._to_bit_snake(snake) for snake in rivals[1:]}
        self.bystanders = Bystanders(grid, others, free, self.food, self.max_flood_steps, _HORIZON)
        rival = self._to_bit_snake(self.rival) if self.rival else NO_RIVAL
        self.start = Position(
            self._to_bit_snake(view.me), rival, free | self.bystanders.freed_at[1], self.food
        )

    def tick(self, position: Position, move: int, reply: int) -> Position:
        """Return the position after my head goes to `move` and the rival's to `reply` (0 for no rival)."""
        ply, food, rival = position.ply + 1, position.food, position.rival
        me, freed = self._advance(position.me, move, food, ply)
        free = position.free | freed
        rival_alive = True
        if reply:
            rival, freed = self._advance(rival, reply, food, ply)
            free |= freed
            rival_alive = (reply & free) != 0 and rival.health > 0
        me_alive = (move & free) != 0 and me.health > 0
        if move == reply and me_alive and rival_alive:
            me_alive = len(me.trail) > len(rival.trail)
            rival_alive = len(rival.trail) > len(me.trail)
        heads = move | reply
        eaten = food & heads
        food = (food ^ eaten) & self.food_at_ply[ply + 1]
        free ^= heads
        if self.is_crowded:
            bystander_heads = self.bystanders.heads_at[ply]
            free = (free | self.bystanders.freed_at[ply + 1]) & ~bystander_heads
            food &= ~bystander_heads
        return Position(me, rival, free, food, ply, me_alive, rival_alive, position.next_food_value, position)

    def _advance(self, snake: BitSnake, head: int, food: int, ply: int) -> tuple[BitSnake, int]:
        """Return the snake after a move to `head`, and the cell that its tail has left, or 0."""
        trail, health, meal_plies, gold_ply = snake.trail, snake.health, snake.meal_plies, snake.gold_ply
        if head & food:
            health = self.rules.health or 1
            if head == self.gold:
                gold_ply = ply
            else:
                meal_plies = (*meal_plies, ply)
            if self.rules.battlesnake:
                # There the tail moves on now, and stays put on the next tick.
                return BitSnake(head, (0, *trail[1:], head), health, meal_plies, gold_ply), trail[0]
            return BitSnake(head, (*trail, head), health, meal_plies, gold_ply), 0
        if self.rules.health:
            health -= 1 + self._damage.get(head.bit_length(), 0)
            if self.rules.constrictor and health > 0:
                return BitSnake(head, (0,) * (len(trail) + 1), self.rules.health, meal_plies), trail[0]
        moved_trail = trail[1:] + (head,)  # noqa: RUF005 (unpacking is slower, and this runs at every node)
        return BitSnake(head, moved_trail, health, meal_plies, gold_ply), trail[0]

    def _to_bit_snake(self, snake: Snake) -> BitSnake:
        """Return a snake of the real game in the form that the search uses."""
        # Segments that leave their cells beyond the horizon need no bitboards, which are costly to make.
        tail_first = snake.body[-(_HORIZON + 1) :][::-1]
        trail = []
        for cell, next_cell in zip(tail_first, (*tail_first[1:], None), strict=True):
            # Where segments are stacked on one cell, only the last to leave frees it.
            trail.append(0 if cell == next_cell else self.grid.bit(cell))
        if self.rules.constrictor:  # whose tail moves once more at most
            del trail[1:]
        trail += [0] * (len(snake.body) - len(trail))
        health = snake.health if self.rules.health else 1
        return BitSnake(self.grid.bit(snake.head), tuple(trail), health, meal_plies=())

    def _food_at_each_ply(self) -> list[int]:
        """Return, for each ply, a bitboard of the food that has not moved or vanished by then."""
        gone_at: dict[int, int] = {}
        for cell in self.view.food:
            ticks_left = self.view.time_left(cell)
            if ticks_left is not None and ticks_left < _HORIZON:
                ply = max(1, ticks_left) + 1
                gone_at[ply] = gone_at.get(ply, 0) | self.grid.bit(cell)
        food, food_at_ply = self.food, []
        for ply in range(_HORIZON + 1):
            if ply in gone_at:
                food &= ~gone_at[ply]
            food_at_ply.append(food)
        return food_at_ply
