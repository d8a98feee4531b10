"""The `snakebattle` command."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from snakebattle import __version__
from snakebattle.cli.options import GameOptions, ScreenOptions, with_option_groups
from snakebattle.cli.output import warn
from snakebattle.core.errors import SnakeBattleError

# Each is a module here, with a function of the same name, or a Typer called `app` for a group.
COMMANDS = ("play", "watch", "match", "explain", "replay", "stats", "tournament", "serve", "maps", "bots")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"snakebattle {__version__}")
        raise typer.Exit


def _root(
    context: typer.Context,
    options: GameOptions,
    screen: ScreenOptions,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The snake game where you can see the AI think. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        from snakebattle.cli.launch import launch_menu

        launch_menu(options, screen)
    elif (options, screen) != (GameOptions(), ScreenOptions()):
        raise SnakeBattleError(f"Options go after the command: snakebattle {context.invoked_subcommand} --…")


def build_app(arguments: list[str]) -> typer.Typer:
    """Only the command that was named is imported, which keeps the start quick."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(with_option_groups(_root))
    named = [name for name in COMMANDS if name in arguments]
    for name in named or (COMMANDS if arguments else ()):
        module = import_module(f"snakebattle.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(with_option_groups(getattr(module, name)))
    return app


def main(arguments: list[str] | None = None) -> None:
    # Importing Textual makes many objects and little garbage. Collecting less often starts a tenth sooner.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the locale cannot spell is no reason to stop
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            build_app(arguments)(arguments, prog_name="snakebattle")
        finally:
            sys.stdout.flush()
    except SnakeBattleError as error:
        warn(str(error))
        sys.exit(1)
    except (BrokenPipeError, SystemExit) as stop:
        # typer and rich turn a broken pipe into a failure, but the reader, such as `head`, has seen enough.
        if not any(isinstance(error, BrokenPipeError) for error in (stop, stop.__context__)):
            raise
        # Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
