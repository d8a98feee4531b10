"""The editor's help, and its questions about saving and about unsaved work."""

from enum import Enum, auto
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.mapping.editing.backup import Backup, UnsavedWork, abandoned_backups
from snakebattle.mapping.editing.document import FileChange, path_for
from snakebattle.mapping.formats.header import LONGEST_MAP_NAME
from snakebattle.mapping.library import is_reserved
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.dialogs import Choose
from snakebattle.tui.shell import AppShell

EDITOR_KEYS = {
    "mouse": "Drag to draw. Drag with the right button to erase.",
    "arrows wasd": "Move. So do hjkl, home, end and the page keys.",
    "space": "Use the brush here, or take its mark away again.",
    "tab": "The next brush.",
    "p": "Pen down or up. With it down, moving draws.",
    "* x f": "Put a wall, floor or the first food here.",
    "1 2 3 4": "Start this snake here. Faint ones are placed for you.",
    "o": "Turn snake 1. Unturned, a start faces its longest free run.",
    "m": "Mirror all that you draw, starts included.",
    "r": "Resize.",
    "e": "Make the edges wrap round, or solid.",
    "g": "Replace the drawing with a generated one.",
    "n": "Go to the next problem.",
    "u y": "Undo and redo.",
    "t": "Try the map against an AI. Esc comes back.",
    "ctrl+s c": "Save, and save a copy under another name.",
    "esc q": "Go back, and quit. Both ask about unsaved work.",
}


class Resolution(Enum):
    """What to do when a map's file is no longer as the editor left it."""

    COPY = auto()
    WRITE = auto()
    LOAD = auto()
    CANCEL = auto()


_ANOTHER_VERSION = {
    "Save my drawing under another name": Resolution.COPY,
    "Replace the file with my drawing": Resolution.WRITE,
    "Load the file (undo brings my drawing back)": Resolution.LOAD,
    "Keep editing": Resolution.CANCEL,
}
_NO_FILE = {
    "Save it there again": Resolution.WRITE,
    "Save it under another name": Resolution.COPY,
    "Keep editing": Resolution.CANCEL,
}
_FILE_QUESTIONS = {
    FileChange.CHANGED: ("The file has changed", "was changed outside this editor", _ANOTHER_VERSION),
    FileChange.CREATED: ("The file exists now", "was created outside this editor", _ANOTHER_VERSION),
    FileChange.DELETED: ("The file is gone", "was deleted or moved while you were editing", _NO_FILE),
}


async def ask_about_file_change(app: AppShell, path: Path, change: FileChange) -> Resolution:
    title, what_happened, answers = _FILE_QUESTIONS[change]
    index = await app.push_screen_wait(Choose(title, list(answers), f"{path.name} {what_happened}."))
    return Resolution.CANCEL if index is None else list(answers.values())[index]


async def offer_unsaved_work(app: AppShell) -> tuple[Backup, UnsavedWork] | None:
    """Offer what earlier editors have left, one map at a time, until the user takes one."""
    for backup, work in abandoned_backups():
        text = f"{work.board.name} has changes from {work.changed:%d %b %H:%M} that were never saved."
        if work.document.path:
            text += f"\nIts file is {work.document.path}"
        question = Choose("Unsaved work", ["Open them", "Ask me next time", "Throw them away"], text)
        match await app.push_screen_wait(question):
            case 0:
                return backup, work
            case 2:
                backup.delete()
            case _:
                backup.unlock()
    return None


async def ask_where_to_save(app: AppShell, name: str) -> tuple[Path, str] | None:
    """A file among the user's maps and the map's name, unless the user backs out."""
    name = f"My {name.lower()}" if is_reserved(name) else name
    text = "A name for the map. It goes among your own maps, and shows up in the menu."
    while (typed := await app.push_screen_wait(Ask("Save as", text, name, LONGEST_MAP_NAME))) is not None:
        name = typed
        try:
            path = path_for(name)
        except SnakeBattleError as error:
            text = str(error)
            continue
        taken = f"You already have a map called {path.stem}."
        question = Choose("Replace it?", ["Choose another name", "Replace it"], taken)
        match await app.push_screen_wait(question) if path.exists() else 1:
            case 0:
                text = "Another name for the map."
            case 1:
                return path, name
            case _:
                break
    return None
