"""The program that a bot's process runs: `host built-in NAME`, or `host file PATH`."""

import os
import sys
from pathlib import Path
from random import Random
from time import perf_counter

from snakebattle.bots.catalogue import make_bot
from snakebattle.bots.interface import Bot, Searcher
from snakebattle.players.answers import checked_decision
from snakebattle.players.player import FaultKind
from snakebattle.players.process.protocol import Answer, FaultReport, GameLine, Loaded, Question
from snakebattle.players.process.python_host import PythonHost, raised
from snakebattle.system.processes import connect_to_parent


def host_built_in(game: GameLine, name: str) -> None:
    while True:
        bot = make_bot(name, Random(game.next_seed()))
        game.report(Loaded())
        for question in game.questions():
            _think(game, bot, question)


def _think(game: GameLine, bot: Bot, question: Question) -> None:
    """Report each better move as it is found."""
    (number, asked, view), began = question, perf_counter()
    if view.seconds:
        # Time that the question spent on the way is gone from the tick.
        view = view._replace(seconds=max(view.seconds - (began - asked), view.seconds / 4))
    try:
        for found in bot.deepen(view) if isinstance(bot, Searcher) else [bot.where_go_next(view)]:
            decision = checked_decision(found, view.board)
            game.report(Answer(number, decision, perf_counter() - began, final=False))
            if game.has_news():
                return
        game.report(Answer(number, decision, perf_counter() - began))
    except Exception as error:
        game.report(
            FaultReport(FaultKind.OTHER, raised(error), question=number, seconds=perf_counter() - began)
        )


def main(origin: str, source: str) -> None:
    game = GameLine(connect_to_parent())
    try:
        if origin == "file":
            PythonHost(game, Path(source)).run()
        else:
            host_built_in(game, source)
    finally:
        os._exit(1)  # without waiting for a bot's threads


if __name__ == "__main__":
    main(*sys.argv[1:])
