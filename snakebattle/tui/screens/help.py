"""Help: the keys, the rules, the overlays, and what else there is."""

from collections.abc import Sequence

from rich.text import Text

from snakebattle.storage.keymap import ACTIONS
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.screens.dialogs import Reader
from snakebattle.tui.widgets.form import Field, Form
from snakebattle.tui.widgets.hints import Hint, key_name
from snakebattle.tui.widgets.panels import wrapped

_ROWS = 16
_KEY_NOTE = (
    "With two people, letters steer one snake and arrows the other.\n"
    "In a replay, the arrows or a click on the timeline move in time."
)
_RULES = {
    "moving": "All snakes move at once. A wall or any body is a crash. Head-on, only the longer survives.",
    "battle": "Food is 1 point, and each crash gives the survivors 3. With one snake left a new round "
    "starts. First to 20, with a lead, wins. Uneaten food moves after 100 ticks.",
    "sudden-death": "One round. The last one alive wins.",
    "solo": "Grow until you crash or fill the board.",
    "battlesnake": "The official rules: you starve after 100 ticks without food. The bar shows health.",
}
_OVERLAYS = {
    "scores": "The AI's score for each of its four moves, on the board and in a table. The lit one is the "
    "move that it is about to make. ×× or 9999 is blocked.",
    "distance": "The floor glows towards the food: as the crow flies for whereGoNext, and round the walls "
    "for the bots that plan.",
    "path": "The route that the AI plans, the line of play that hunter expects, or filler's cycle.",
    "territory": "Each cell takes the colour of the snake that can get there first.",
    "inspect": "Look into the next AI. All of these work live, paused and in replays.",
}
_COMMANDS = {
    "play hunter": "you against a bot, a file or a URL",
    "watch planner hunter": "AI against AI",
    "bots new my.py": "start a bot of your own, or my.c",
    "bots check my.py": "find out why it dies",
    "match my.py greedy": "many games, without the screen",
    "explain FILE": "one bot's scores on one position",
    "tournament FOLDER": "rank a class",
    "serve hunter": "be a Battlesnake server",
    "maps edit": "draw a map; also list, check, generate",
    "replay": "your last game, or a file",
    "stats": "your records",
    "--help": "every command and option",
}


class HelpScreen(Reader):
    def __init__(self) -> None:
        super().__init__("Help")
        pages = ("Keys", "Rules", "Overlays", "Commands")
        self._form = Form([Field("page", "", pages[0], pages)])

    def hints(self) -> Sequence[Hint]:
        return [("right left", "turn the page"), *super().hints()]

    def pressed(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._form.press("left" if key == "left" else "right")
        super().pressed(key)

    def clicked(self, target: object) -> None:
        self._form.click(target)
        self.redraw()

    def whole_text(self, width: int) -> Sequence[Text]:
        match self._form.current.value:
            case "Keys":
                lines = self._key_lines(width)
            case "Rules":
                lines = self.glossary(_RULES, width)
            case "Overlays":
                lines = self.glossary({self._keys(action): text for action, text in _OVERLAYS.items()}, width)
            case _:
                commands = {f"snakebattle {command}": text for command, text in _COMMANDS.items()}
                lines = self.glossary(commands, width, spaced=False)
        return [
            self._form.tabs(self._form.current, self.palette),
            Text(),
            *lines,
            *[Text()] * (_ROWS - len(lines)),
        ]

    def _keys(self, action: str) -> str:
        return " ".join(map(key_name, self.app.preferences.keymap.keys[action][:2]))

    def _key_lines(self, width: int) -> list[Text]:
        steering = ("up", "left", "down", "right")
        keys = {f"{self._keys(f'{way}_2')} {self._keys(way)}": ACTIONS[way].label for way in steering}
        keys |= {
            self._keys(action): label
            for action, (label, _) in ACTIONS.items()
            if action.removesuffix("_2") not in steering
        }
        entries = self.glossary(keys, max(34, width // 2), spaced=False)
        if width >= 68:
            half = (len(entries) + 1) // 2
            for entry in entries[:half]:
                entry.truncate(width // 2, pad=True)
            entries = [
                Text.assemble(left, *entries[half + row : half + row + 1])
                for row, left in enumerate(entries[:half])
            ]
        return [*entries, Text(), *wrapped(Text(_KEY_NOTE, style(self.palette.muted)), width)]
