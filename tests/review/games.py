"""Games for the tests of reviews, played from letters or by bots."""

from functools import cache

from snakebattle import Direction, step
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat, seats_of
from snakebattle.storage.replay import Replay

YOU = Seat("You", "human")
BOT = Seat("mine", "outside")
RIVALS = (Seat("greedy", "greedy"), Seat("cub", "cub"))


def scripted(state, *letters_by_seat, player=BOT, new_food=None):
    """Return the replay of these moves. `new_food` maps a tick to the only cell on which food appears."""
    replay = Replay(state, [player, *RIVALS][: len(state.snakes)])
    for letters in zip(*letters_by_seat, strict=True):
        food = (new_food or {}).get(state.tick + 1)
        state, events = step(state, [Direction(each) for each in letters], new_food=[food] if food else [])
        replay.append(state, events)
    return replay


@cache
def played_by(*bots, **options):
    """Return the replay of a game between built-in bots."""
    with Game(GameOptions(**options).setup(bots)) as game:
        replay = Replay(game.state, seats_of(bots))
        for played in game.play():
            replay.append(played.state, played.events)
    return replay
