"""Noticing when a user's Python bot has changed its process so that it must not play another game."""

import sys
import threading
from pathlib import Path

# The bot's module does not get its file's name, which might be that of a module in use, such as `random`.
BOT_MODULE = "snakebattle_bot"

_HARMLESS_PACKAGES = {*sys.stdlib_module_names, "snakebattle"} - {"multiprocessing"}
# The names of these audit events start so. Each starts a program, or makes a change that outlasts a game.
_LASTING_EVENTS = (
    "subprocess.",
    "os.fork",
    "os.system",
    "os.spawn",
    "os.posix_spawn",
    "os.startfile",
    "_winapi.CreateProcess",
    "ctypes.",
    "os.putenv",
    "sys.settrace",
    "sys.setprofile",
)


class SideEffectDetector:
    """Watches for anything that a bot does to its process which loading its file again would not undo."""

    def __init__(self, bot_folder: Path) -> None:
        self._bot_folder = bot_folder
        self._found = False
        self._known_modules = set(sys.modules)
        self._threads_at_start = threading.active_count()
        sys.addaudithook(self._on_audit_event)

    def found_any(self) -> bool:
        """Say whether the bot has had such a side effect, or has a thread running now."""
        if not self._found and len(sys.modules) != len(self._known_modules):
            new_modules = sys.modules.keys() - self._known_modules
            self._found = any(self._may_keep_state(name) for name in new_modules)
            self._known_modules = set(sys.modules)
        return self._found or threading.active_count() > self._threads_at_start

    def _on_audit_event(self, event: str, _arguments: object) -> None:
        """Note a side effect if this event starts a program or makes a lasting change."""
        if event.startswith(_LASTING_EVENTS):
            self._found = True

    def _may_keep_state(self, module_name: str) -> bool:
        """Say whether the module is a library or a file beside the bot, whose globals outlast a game."""
        if module_name == BOT_MODULE:
            return False
        package = module_name.partition(".")[0]
        if package not in _HARMLESS_PACKAGES:
            return True
        # A file beside the bot may have the name of a standard module.
        file = Path(getattr(sys.modules[module_name], "__file__", None) or "")
        return file in (self._bot_folder / f"{package}.py", self._bot_folder / package / "__init__.py")
