"""The `snakebattle bots` commands, which list the built-in bots, start a bot and check one."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.cli.options import LONGEST_MS, Json
from snakebattle.cli.output import print_json, print_table
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.games.options import GameOptions
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Origin, origin, player_name
from snakebattle.system import command_line
from snakebattle.system.files import write_new_file

app = Typer(help="List the built-in bots, start your own, and check it.")

# This is most of a tick at the default speed.
_SECONDS_AGAINST_A_PERSON = 0.1
_SECONDS_FOR_GAMES = 3.0


@app.callback(invoke_without_command=True)
def _list_by_default(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_bots()


@app.command("list")
def list_bots(json: Json = False) -> None:
    """List the built-in bots."""
    if json:
        print_json(
            [
                {"name": name, "level": bot.level, "summary": bot.summary, "habit": bot.advice}
                for name, bot in BUILT_IN.items()
            ]
        )
        return
    rows = [(name, bot.level or "", bot.summary, bot.advice) for name, bot in BUILT_IN.items()]
    print_table(["bot", ">level", "how it plays", "how to beat it"], rows)
    print("\nA bot can also be a .py file, a .c file or a URL. Start one: snakebattle bots new my.py")


@app.command()
def new(file: Annotated[Path, Argument(metavar="FILE", help="A new .py or .c file.")]) -> None:
    """Write a short bot that works, for you to improve."""
    if file.suffix.lower() not in (".py", ".c"):
        raise BotError(f"A starter's file ends in .py or .c, and {file} does not. Try my.py.")
    starter = (files("snakebattle.players") / f"starter{file.suffix.lower()}.template").read_bytes()
    write_new_file(file, starter)
    quoted = plain(command_line.quote(f"./{file}" if str(file).startswith("-") else str(file)), 4096)
    print(f"Wrote {quoted}. Next:\n  snakebattle watch {quoted} greedy\n  snakebattle bots check {quoted}")


@app.command()
def check(
    bot: Annotated[str, Argument(metavar="BOT", help="A .py, .c or .cpp file, a URL, or a built-in name.")],
    timeout_ms: Annotated[
        int, Option(min=1, max=LONGEST_MS, metavar="MS", help="The deadline for a move.")
    ] = DEFAULT_TIMEOUT_MS,
    games: Annotated[int, Option(min=1, max=100_000, metavar="N", help="The most games to score.")] = 80,
) -> None:
    """Say what a bot gets wrong, how it scores beside classic, and what to do next."""
    from snakebattle.classroom import pages
    from snakebattle.classroom.marking import MarkingOptions, mark_bot
    from snakebattle.classroom.marks import Score, Status
    from snakebattle.classroom.students import Student
    from snakebattle.games.match import run_match

    setup = GameOptions(map="lab", seed=1, timeout_ms=timeout_ms).setup(["classic"])
    options = MarkingOptions(setup, games, for_any_game=True, game_seconds=_SECONDS_FOR_GAMES)
    mark = mark_bot(Student(player_name(bot)), bot, options)
    if mark.refusal and not mark.own_program:
        raise BotError("\n".join(pages.finding_paragraphs(mark)))

    references = {}
    if mark.score:
        classic = run_match(["classic"], board=setup.board, games=mark.score.games, seed=setup.seed)
        references["classic"] = Score.of([game.scores[0] for game in classic.games])
    paragraphs = [*pages.finding_paragraphs(mark)]
    if mark.unconfirmed:
        paragraphs += ["This is what it does as the game calls it:", *map(str, mark.unconfirmed)]
    paragraphs += pages.score_paragraphs(mark, references, setup)
    print(*paragraphs, pages.check_summary(mark), sep="\n\n")
    if mark.slowest_seconds > _SECONDS_AGAINST_A_PERSON and origin(bot) is not Origin.BUILT_IN:
        print("That is too slow to play a person at the default speed, where the tick is the deadline.")
    print(pages.next_step(mark))
    if mark.status is not Status.PLAYS:
        raise Exit(1)
