"""A small map, and the editor running on it."""

from contextlib import asynccontextmanager

from snakebattle.core.geometry import border
from snakebattle.mapping.editing.document import Document
from snakebattle.tui.screens.editor import EditorScreen
from tests.driving import running

HEADER = "name: Yard\n; Mind the step.\n"
GRID = ["*" * 12, *["*" + " " * 10 + "*"] * 8, "*" * 12]
MIDDLE = (6, 5)


@asynccontextmanager
async def editing(source, **how):
    async with running(screen=lambda: EditorScreen(Document.open(str(source))), **how) as pilot:
        yield pilot, pilot.app.screen_stack[1]


def inner_walls(board):
    return board.walls - border(board.width, board.height)
