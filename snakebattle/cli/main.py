"""The `snakebattle` command."""

import errno
import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, NoReturn, TextIO

import typer

from snakebattle import __version__
from snakebattle.cli.options import GameFlags, ScreenFlags, with_option_groups
from snakebattle.cli.output import warn
from snakebattle.core.errors import SnakeBattleError
from snakebattle.system import command_line

# Each is a module here, with a function of the same name, or a Typer called `app` for a group.
COMMANDS = (
    "play",
    "campaign",
    "watch",
    "host",
    "join",
    "learn",
    "match",
    "explain",
    "replay",
    "review",
    "stats",
    "grade",
    "tournament",
    "serve",
    "maps",
    "bots",
)
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def _print_version(wanted: bool) -> None:
    """Print the version and exit, if `--version` was given."""
    if wanted:
        print(f"snakebattle {__version__}")
        raise typer.Exit


def _root(
    context: typer.Context,
    options: GameFlags,
    screen: ScreenFlags,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The snake game where you can see the AI think. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        from snakebattle.cli.launch import launch_menu

        launch_menu(options, screen)
    elif (options, screen) != (GameFlags(), ScreenFlags()):
        raise SnakeBattleError(f"Options go after the command: snakebattle {context.invoked_subcommand} --…")


def build_app(arguments: list[str]) -> typer.Typer:
    """Return the Typer app. It imports only the commands that the arguments name, to start quickly.

    If there are arguments and none names a command, as with `--help`, it imports them all.
    """
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(with_option_groups(_root))
    needed = [name for name in COMMANDS if name in arguments]
    if arguments and not needed:  # as for --help or a misspelt command, which need to know them all
        needed = list(COMMANDS)
    for name in needed:
        module = import_module(f"snakebattle.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(with_option_groups(getattr(module, name)))
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run the command line, by default the program's own. A SnakeBattleError ends it with one message.

    If the reader of its output has gone, as `head` does, it returns quietly.
    """
    # Importing Textual makes many objects and little garbage. Collecting less often starts a tenth sooner.
    gc.set_threshold(100_000)
    arguments = command_line.arguments() if arguments is None else arguments
    try:
        _prepare_streams()
        try:
            build_app(arguments)(arguments, prog_name="snakebattle")
        finally:
            sys.stdout.flush()
    except SnakeBattleError as error:
        _exit_with_error(str(error))
    except (OSError, SystemExit) as stop:
        # typer and rich turn a broken pipe into a failure, but the reader, such as `head`, has seen enough.
        if command_line.is_broken_pipe(stop) or command_line.is_broken_pipe(stop.__context__):
            _discard_output(sys.stdout)
        elif isinstance(stop, OSError) and stop.errno in _CANNOT_WRITE and not stop.filename:
            _discard_output(sys.stdout)
            _exit_with_error(f"Cannot write the output: {stop.strerror}.")
        else:
            raise


def _prepare_streams() -> None:
    """Make sure that the three standard streams are open, and that any text can be written."""
    # A closed stream's number would go to the next file or socket that is opened.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if not sys.stdout:
        raise SnakeBattleError("Cannot write the output: it is closed.")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A name that the locale cannot spell is no reason to stop.
            stream.reconfigure(encoding=command_line.output_encoding(), errors="replace")


def _discard_output(stream: TextIO) -> None:
    """Send a broken stream to the null device, or Python would complain of it on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _exit_with_error(message: str) -> NoReturn:
    """Print the message on stderr, and exit with status 1."""
    try:
        warn(message)
    except OSError:
        _discard_output(sys.stderr)
    sys.exit(1)
