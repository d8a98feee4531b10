"""The editor's help, and its questions about saving and about unsaved work."""

from enum import Enum, auto
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.mapping.editing.backup import Backup, UnsavedWork, abandoned_backups
from snakebattle.mapping.editing.document import FileChange, user_map_path
from snakebattle.mapping.formats.header import MAX_MAP_NAME_LENGTH
from snakebattle.mapping.library import is_reserved_name
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.dialogs import Choose
from snakebattle.tui.shell import AppShell

EDITOR_KEYS = {
    "mouse": "Drag to draw. Drag with the right button to erase.",
    "arrows wasd": "Move. So do hjkl, home, end and the page keys.",
    "space": "Draw here with the brush. Press it again to erase.",
    "tab": "Choose the next brush.",
    "p": "Lower or lift the pen. While down, moving draws.",
    "* x f": "Put a wall, floor or the game's first food here.",
    "1 2 3 4": "Start that snake here. Faint ones are placed for you.",
    "o": "Turn snake 1. The others face where they have room.",
    "m": "Mirror all that you draw, starts included.",
    "r": "Change the size of the map.",
    "e": "Make the edges wrap round, or solid.",
    "g": "Replace the drawing with a generated one.",
    "n": "Go to the next problem, and read what is wrong.",
    "u y": "Undo, or redo.",
    "t": "Try the map against an AI. Esc comes back.",
    "ctrl+s c": "Save, or save a copy under another name.",
    "esc q": "Go back, or quit. Both ask about unsaved work.",
}


class SaveChoice(Enum):
    """What to do when a map's file is no longer as the editor left it."""

    SAVE_AS = auto()
    OVERWRITE = auto()
    RELOAD = auto()
    CANCEL = auto()


_ANSWERS_IF_FILE_DIFFERS = {
    "Save my drawing under another name": SaveChoice.SAVE_AS,
    "Replace the file with my drawing": SaveChoice.OVERWRITE,
    "Load the file (undo brings my drawing back)": SaveChoice.RELOAD,
    "Keep editing": SaveChoice.CANCEL,
}
_ANSWERS_IF_FILE_IS_GONE = {
    "Save it there again": SaveChoice.OVERWRITE,
    "Save it under another name": SaveChoice.SAVE_AS,
    "Keep editing": SaveChoice.CANCEL,
}
_QUESTIONS_BY_FILE_CHANGE = {
    FileChange.CHANGED: ("The file has changed", "was changed outside this editor", _ANSWERS_IF_FILE_DIFFERS),
    FileChange.CREATED: ("The file exists now", "was created outside this editor", _ANSWERS_IF_FILE_DIFFERS),
    FileChange.DELETED: (
        "The file is gone",
        "was deleted or moved while you were editing",
        _ANSWERS_IF_FILE_IS_GONE,
    ),
}


async def ask_about_file_change(app: AppShell, path: Path, change: FileChange) -> SaveChoice:
    """Say what has happened to the file, and ask whether to save a copy, write, load it or cancel."""
    title, what_happened, answers = _QUESTIONS_BY_FILE_CHANGE[change]
    index = await app.push_screen_wait(Choose(title, list(answers), f"{path.name} {what_happened}."))
    return SaveChoice.CANCEL if index is None else list(answers.values())[index]


async def offer_unsaved_work(app: AppShell) -> tuple[Backup, UnsavedWork] | None:
    """Offer what earlier editors have left, one map at a time. Return the one that the user opens, if any.

    The backup of work that the user throws away is deleted.
    """
    for backup, work in abandoned_backups():
        text = f"{work.board.name} has changes from {work.last_changed:%d %b %H:%M} that were never saved."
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
    """Ask for the map's name. Return its path among the user's maps and the name, or None on cancel.

    It asks again after a bad name, and asks before it returns the path of an existing map.
    """
    if is_reserved_name(name):
        name = f"My {name.lower()}"
    text = "A name for the map. It goes among your own maps, and shows up in the menu."
    while (typed := await app.push_screen_wait(Ask("Save as", text, name, MAX_MAP_NAME_LENGTH))) is not None:
        name = typed
        try:
            path = user_map_path(name)
        except SnakeBattleError as error:
            text = str(error)
            continue
        if not path.exists():
            return path, name
        taken = f"You already have a map called {path.stem}."
        question = Choose("Replace it?", ["Choose another name", "Replace it"], taken)
        match await app.push_screen_wait(question):
            case 0:
                text = "Another name for the map."
            case 1:
                return path, name
            case _:
                break
    return None
