"""The program that a bot's process runs: `host built-in NAME`, or `host file PATH WORKING_FOLDER`."""

import os
import sys
from pathlib import Path
from random import Random
from time import perf_counter

from snakebattle.bots.catalogue import make_bot
from snakebattle.bots.interface import Bot, Searcher
from snakebattle.players.answers import checked_decision
from snakebattle.players.player import FaultKind
from snakebattle.players.process.protocol import Answer, FaultReport, GameConnection, Loaded, Question
from snakebattle.players.process.python_host import PythonHost, describe_exception
from snakebattle.system.processes import connect_to_parent


def host_built_in(game: GameConnection, name: str) -> None:
    """Play one game after another with the built-in bot of this name."""
    while True:
        bot = make_bot(name, Random(game.wait_for_seed()))
        game.send(Loaded())
        for question in game.questions():
            _answer(game, bot, question)


def _answer(game: GameConnection, bot: Bot, question: Question) -> None:
    """Send each better move as the bot finds it, until the bot is done or the game has moved on."""
    began = perf_counter()
    number, asked_at, view = question
    if view.seconds:
        # The time that the question spent on its way is gone from the tick.
        seconds_left = view.seconds - (began - asked_at)
        view = view._replace(seconds=max(seconds_left, view.seconds / 4))
    try:
        decisions = bot.deepen(view) if isinstance(bot, Searcher) else [bot.where_go_next(view)]
        for found in decisions:
            decision = checked_decision(found, view.board)
            game.send(Answer(number, decision, perf_counter() - began, final=False))
            if game.has_message():
                return
        game.send(Answer(number, decision, perf_counter() - began))
    except Exception as error:
        seconds = perf_counter() - began
        game.send(FaultReport(FaultKind.OTHER, describe_exception(error), question=number, seconds=seconds))


def main(arguments: list[str]) -> None:
    """Answer the game's questions with the bot that the arguments name. This never returns."""
    game = GameConnection(connect_to_parent())
    try:
        match arguments:
            case ["built-in", name]:
                host_built_in(game, name)
            case ["file", path, working_folder]:
                PythonHost(game, Path(path), Path(working_folder)).run()
    finally:
        os._exit(1)  # A normal exit would wait for the bot's threads.


if __name__ == "__main__":
    main(sys.argv[1:])
