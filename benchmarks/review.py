"""How quick the review of a game is, and whether it finds what it should.

python -m benchmarks.review speed
python -m benchmarks.review accuracy
python -m benchmarks.review blunders

The people here are the models in person.py.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Annotated

import typer

from benchmarks.person import SKILLS, with_first_player
from snakebattle import Decision
from snakebattle.cli.options import GameFlags, with_option_groups
from snakebattle.core.geometry import DIRECTIONS
from snakebattle.games.match import play_game
from snakebattle.games.seats import UNNAMED_PERSON, Seat
from snakebattle.players.roster import HUMAN
from snakebattle.review.escapes import open_moves
from snakebattle.review.reviewer import game_statistics, review_game, review_in_steps
from snakebattle.storage.recorder import record_into
from snakebattle.storage.replay_reader import read_replay

DEFAULT_TICKS = 400

app = typer.Typer()
Games = Annotated[int, typer.Option(min=1)]


class Blunderer:
    """Plays as another bot does, except that at one tick it moves into a wall or a body."""

    def __init__(self, bot, tick):
        self._bot, self._tick = bot, tick

    def where_go_next(self, view):
        decision = self._bot.where_go_next(view)
        if view.state.tick != self._tick:
            return decision
        fatal = [move for move in DIRECTIONS if move not in open_moves(view.state, view.seat)]
        # In the open, the only fatal move is into its own neck.
        return Decision(min(fatal, key=lambda move: move == view.me.heading.opposite))


def setups(options, opponent, games):
    """Return the games to play, each with a seed of its own. The first seat is for a model of a person."""
    first = options.setup([HUMAN, opponent])
    print(f"--seed {first.seed}")
    return [replace(first, seed=first.seed + game) for game in range(games)]


def record(setup):
    """Play a game, and return its replay with a person in the first seat."""
    with TemporaryDirectory() as folder:
        play_game(setup, [record_into(Path(folder))])
        [path] = Path(folder).iterdir()
        replay = read_replay(path)
    replay.seats = (Seat(UNNAMED_PERSON, HUMAN), *replay.seats[1:])
    return replay


def time_review(replay):
    """Return the review, and the CPU seconds until its graph, until its end, and of its longest step."""
    began = previous = process_time()
    until_graph, longest_step = None, 0
    for progress in review_in_steps(replay):
        now = process_time()
        longest_step, previous = max(longest_step, now - previous), now
        if progress.review and until_graph is None:
            until_graph = now - began
    return progress.review, (until_graph, now - began, longest_step)


@app.command()
@with_option_groups
def speed(options: GameFlags, opponent: str = "planner", games: Games = 5):
    """Time the review of a casual player's games of 400 and 4,000 ticks, and review each twice."""
    short_games = setups(options, opponent, games)
    for ticks in (DEFAULT_TICKS, 10 * DEFAULT_TICKS):
        timings, repeats = [], 0
        for setup in short_games:
            rules = replace(setup.rules, target=None, max_ticks=ticks)
            replay = record(with_first_player("casual", replace(setup, rules=rules)))
            review, seconds = time_review(replay)
            timings.append(seconds)
            repeats += review == review_game(replay)
        print(f"{ticks} ticks: the same review twice in {repeats} of {games} games")
        for name, seconds in zip(("graph", "whole", "longest step"), zip(*timings, strict=True), strict=True):
            print(f"  {name}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")


@app.command()
@with_option_groups
def accuracy(options: GameFlags, opponent: str = "planner", games: Games = 20):
    """Print the mean accuracy of each model of a person, and the reaction times that the review gives it."""
    all_setups = setups(options, opponent, games)
    for name, skill in SKILLS.items():
        figures = [game_statistics(record(with_first_player(name, setup)))[0] for setup in all_setups]
        right = Counter(each.reaction.ticks for each in figures)[skill.food_lag]
        print(f"{name}: mean accuracy {mean(each.accuracy for each in figures):.0%}", end="; ")
        print(f"its reaction time of {skill.food_lag} ticks is found in {right} of {games} games")


@app.command()
@with_option_groups
def blunders(options: GameFlags, opponent: str = "planner", games: Games = 100):
    """Plant a crash at a random tick of the good model's games, and count how often it is a moment."""
    found = 0
    for setup in setups(options, opponent, games):
        clean = record(with_first_player("good", setup))
        # A snake that is out of the round, or has no open move, cannot blunder.
        states = clean.states(clean.first.tick, clean.last.tick - 1)
        ticks = [state.tick for state in states if state.snakes[0].alive and open_moves(state, 0)]
        tick = Random(f"{setup.seed}/blunder").choice(ticks)
        person, rival = with_first_player("good", setup).entrants
        review = review_game(record(replace(setup, entrants=(Blunderer(person, tick), rival))))
        if any(moment.tick == tick for moment in review.players[0].moments):
            found += 1
        else:
            print(f"  missed: seed {setup.seed}, tick {tick}")
    print(f"The blunder is among the three moments in {found} of {games} games.")


if __name__ == "__main__":
    app()
