"""`snakebattle maps`."""

import secrets
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from snakebattle.cli.options import Json, ScreenFlags, with_option_groups
from snakebattle.cli.output import print_json, print_table
from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.text import counted, plain
from snakebattle.mapping import generator
from snakebattle.mapping.checks import MapReport, check_file
from snakebattle.mapping.fit import terminal_size
from snakebattle.mapping.formats.reader import read_map
from snakebattle.mapping.formats.writer import map_text
from snakebattle.mapping.library import (
    find_map,
    load_map,
    map_description,
    map_files,
    parse_size,
    user_maps_folder,
)
from snakebattle.mapping.styles import STYLES
from snakebattle.system.files import write_new_file

app = Typer(help="List, show, check, edit and generate maps.")

_DEFAULT_SIZE = "{}x{}".format(*generator.DEFAULT_SIZE)

Seed = Annotated[
    int | None,
    Option(min=0, metavar="N", help="The same seed gives the same random map.", show_default=False),
]


@app.callback(invoke_without_command=True)
def _list_by_default(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_maps()


@app.command("list")
def list_maps() -> None:
    """List the built-in maps and your own."""
    rows = []
    for name, path in map_files().items():
        try:
            board = read_map(path)
            rows.append((plain(name), _size_text((board.width, board.height)), map_description(path)))
        except MapError:
            rows.append((plain(name), "", "It has errors, which `maps check` lists."))
    print_table(["map", ">size", "about"], rows)
    print(f"\nPlay one with --map NAME. Your own go in {user_maps_folder()}")


@app.command()
def show(
    source: Annotated[str, Argument(metavar="MAP", help="A name, a file, a size such as 20x20, or random.")],
    seed: Seed = None,
) -> None:
    """Print a map as clean map text."""
    print(map_text(load_map(source, seed=_seed_or_random(seed))), end="")


@app.command()
def check(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Map files, or maps' names.")],
    json: Json = False,
) -> None:
    """Find errors, sealed rooms, dead ends and unfair starts. Only errors make it fail."""
    failed = False
    for file in files:
        report = check_file(find_map(file) or Path(file))
        failed |= bool(report.errors)
        if json:
            print_json(_to_json(file, report))
        else:
            _print_report(plain(file, 1000), report)
    raise Exit(1 if failed else 0)


@app.command()
def generate(
    style: Annotated[
        str | None, Option("--style", metavar="STYLE", help=f"{', '.join(STYLES)}. By default, any.")
    ] = None,
    size: Annotated[str, Option(metavar="WxH", help="Cells across and down.")] = _DEFAULT_SIZE,
    seed: Seed = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write a new file instead of printing.")
    ] = None,
) -> None:
    """Make a new map: connected, free of dead ends, and symmetric."""
    board = generator.generate(style, parse_size(size), _seed_or_random(seed))
    if output is None:
        print(map_text(board), end="")
        return
    write_new_file(output, map_text(board).encode())
    print(f"Wrote {board.name} to {plain(str(output), 1000)}")


@app.command()
@with_option_groups
def edit(
    screen: ScreenFlags,
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="A file, new or not, or a map's name.", show_default=False),
    ] = None,
) -> None:
    """Draw a map with the keys or the mouse. A built-in map is saved as a copy."""
    from snakebattle.cli.launch import launch
    from snakebattle.mapping.editing.document import Document

    document = Document.open(file, seed=_seed_or_random(None))
    from snakebattle.tui.screens.editor import EditorScreen

    launch(lambda: EditorScreen(document), screen)


def _seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def _size_text(size: tuple[int, int]) -> str:
    """Return a size as text such as "26x20"."""
    return f"{size[0]}x{size[1]}"


def _to_json(file: str, report: MapReport) -> dict[str, object]:
    """Return one file's object for `maps check --json`. Its sizes are None if it holds no board."""
    board = report.board
    return {
        "file": file,
        "ok": not report.errors,
        "width": board and board.width,
        "height": board and board.height,
        "walls": board and len(board.walls),
        "terminal": board
        and dict(zip(("columns", "rows"), terminal_size(board, half_blocks=True), strict=True)),
        "errors": [problem._asdict() for problem in report.errors],
        "warnings": [problem._asdict() for problem in report.warnings],
    }


def _print_report(file: str, report: MapReport) -> None:
    """Print the file's verdict, each error and warning, and the size of its board."""
    verdict = counted(len(report.errors), "error") if report.errors else "ok"
    if report.warnings:
        verdict += f", {counted(len(report.warnings), 'warning')}"
    print(f"{file}: {verdict}")
    for kind, problems in (("error", report.errors), ("warning", report.warnings)):
        for problem in problems:
            print(f"  {problem.describe(kind)}")
    if report.board:
        print(f"  {_describe_size(report.board)}")


def _describe_size(board: Board) -> str:
    """Return two sentences on how large the board is, and how large a terminal it needs."""
    usual = _size_text(terminal_size(board, half_blocks=False))
    smallest = _size_text(terminal_size(board, half_blocks=True))
    smaller = "" if smallest == usual else f", or {smallest} in half-blocks"
    cells = f"{_size_text((board.width, board.height))} cells, {counted(len(board.walls), 'wall')}"
    return f"{cells}. It needs a terminal of {usual}{smaller}."
