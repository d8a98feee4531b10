"""Help: the keys, the rules, the overlays, and what else there is."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static, TabbedContent, TabPane, Tabs

from snakebattle.storage.keymap import ACTIONS, STEERING
from snakebattle.tui.keys import key_label
from snakebattle.tui.screens.dialogs import Notice
from snakebattle.tui.widgets.glossary import Glossary

_KEY_NOTE = (
    "With two people, letters steer one snake and arrows the other.\n"
    "In a replay, the arrows or a click on the timeline move in time."
)
_RULES = {
    "moving": "All snakes move at once. A wall or any body is a crash. Head-on, only the longer survives.",
    "battle": "Food is 1 point, and each crash gives the survivors 3. With one snake left a new round "
    "starts. First to 20, with a lead, wins. Uneaten food moves after 100 ticks.",
    "sudden-death": "One round. The last one alive wins.",
    "gold-rush": "battle, with golden food: worth 3, and gone when its number runs out.",
    "solo": "Grow until you crash or fill the board.",
    "battlesnake": "The official rules: you starve after 100 ticks without food.",
}
_OVERLAYS = {
    "scores": "The AI's score for each of its four moves, and the lit one is its move. On the board the "
    "lowest is best: hunter's show as costs, by how much each is worse than its best. !! is far worse, and "
    "×× is blocked. The table has the exact scores, where ≤ means at most.",
    "distance": "The floor glows towards the food: as the crow flies for whereGoNext, and round the walls "
    "for the bots that plan.",
    "path": "The route that the AI plans, the line of play that hunter expects, or filler's cycle.",
    "territory": "Each cell shows the colour of the snake that can get there first. Blank cells are ties.",
    "inspect": "Show the overlays for the next AI. They all work in replays too.",
}
_PARTS_NOTE = (
    "hunter's scores are sums of these parts. A move's weak spot is the part on which it loses most against "
    "the best move."
)
_HUNTER_PARTS = {
    "food, gold": "meals that it expects, and being first to them",
    "next": "being well placed for the food after this one",
    "place": "how far it is from the middle of the board",
    "room": "the cells that it can reach first",
    "length": "being long enough to survive a head-on",
    "danger": "its lack of room or health, or a risky head-on",
    "attack": "the rival's lack of those, and pressing it",
    "crash, trap": "it expects to crash, or that the rival will",
    "win, loss, draw": "it sees the end of the game",
    "restart": "it expects both to crash",
    "hope": "every move loses, but the rival may go wrong",
}
_COMMANDS = {
    "play hunter": "you against a bot, a file or a URL",
    "campaign": "stages, with stars to earn",
    "play --daily": "today's challenge",
    "watch planner hunter": "AI against AI",
    "host": "play with friends on other machines",
    "join INVITATION": "join a game that a friend hosts",
    "learn [BOT]": "watch a snake teach itself",
    "bots new my.py": "start a bot of your own, or my.c",
    "bots check my.py": "find out why it dies",
    "match my.py greedy": "many games, without the screen",
    "explain FILE": "one bot's scores on one position",
    "grade FOLDER": "mark a class's solutions",
    "tournament FOLDER": "rank a class",
    "serve hunter": "be a Battlesnake server",
    "maps edit": "draw a map",
    "replay, review": "your last game, or a file",
    "stats": "your records",
    "--help": "every command and option",
}


class HelpScreen(Notice):
    """A dialog of five pages, which shows the keys as the user has set them."""

    BINDINGS = [
        Binding("right,tab", "turn_page(1)", "turn the page", key_display="←→"),
        Binding("left", "turn_page(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__("Help")

    def compose_body(self) -> ComposeResult:
        """Yield the five tabbed pages: keys, rules, overlays, score parts and commands."""
        keys = {}
        for direction in STEERING:
            arrows, letters = self._keys(f"{direction}_2"), self._keys(direction)
            keys[f"{arrows} {letters}"] = ACTIONS[direction].label
        for name, action in ACTIONS.items():
            if name.removesuffix("_2") not in STEERING:
                keys[self._keys(name)] = action.label
        overlays = {self._keys(name): text for name, text in _OVERLAYS.items()}
        commands = {f"snakebattle {command}": text for command, text in _COMMANDS.items()}
        with VerticalScroll(), TabbedContent():
            yield TabPane("Keys", Glossary(keys, columns=2), Static(_KEY_NOTE, classes="note"))
            yield TabPane("Rules", Glossary(_RULES, spaced=True))
            yield TabPane("Overlays", Glossary(overlays, spaced=True))
            yield TabPane("Score parts", Glossary(_HUNTER_PARTS), Static(_PARTS_NOTE, classes="note"))
            yield TabPane("Commands", Glossary(commands))

    def action_turn_page(self, step: int) -> None:
        """Show the next page for a positive `step`, and else the one before."""
        tabs = self.query_one(Tabs)
        if step > 0:
            tabs.action_next_tab()
        else:
            tabs.action_previous_tab()

    def _keys(self, action: str) -> str:
        """Return the labels of the action's first two keys."""
        return " ".join(map(key_label, self.app.settings.keymap.keys[action][:2]))
