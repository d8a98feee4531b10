"""What the menu offers, and the game that its choices come to."""

from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.board import MAX_SNAKES
from snakebattle.core.rules import RULE_SETS, SOLO, Rules
from snakebattle.core.text import counted, plain
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.mapping.library import RANDOM_MAP, map_names
from snakebattle.modes.campaign import stages
from snakebattle.modes.daily import daily, today
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.players.roster import BOT_SUFFIXES, HUMAN, is_url, player_name
from snakebattle.storage.records import DailyRecord, Records
from snakebattle.storage.settings import LastMenuChoices
from snakebattle.tui.current_settings import SPEEDS, CurrentSettings, speed_text
from snakebattle.tui.widgets.pick_list import Field

NOBODY = "nobody"
NOT_BOTS = {NOBODY: "nobody (solo)", HUMAN: "a friend"}
"""The opponents that are not bots, and what the menu calls them."""
_STORED_MODES = {"solo": NOBODY, "two": HUMAN}
"""The settings file stores the Play tab with one of these opponents as a mode of its own."""
_BOT_FIELDS = ("opponent", "first_bot", "second_bot")
_TARGETS = (5, 10, 15, 20, 30, 50, 100)
_OPPONENT_NOTES = {
    NOBODY: "Just you. The records keep your best score for each map and speed.",
    HUMAN: "Two of you share this keyboard. One steers with the letters, and the other with the arrows.",
}
_CAMPAIGN_NOTE = (
    "{stages} stages against every opponent, from your first bite to the hunt. Each teaches one thing: "
    "reading an AI's mind, wrapped edges, golden food, three rivals at once, a single life.\n\n"
    "You have {earned} of {possible} stars."
)
_LAB_NOTE = (
    "One snake, a 12×12 matrix of characters, and one step a second.\n\n"
    "whereGoNext scores the four cells beside the head by their distance to the food, and takes the "
    "lowest. Press o to see the scores, and wait for it to trap itself."
)
_HOST_NOTE = "You get an invitation, with which friends on your network join from a terminal or a browser."
_LEARN_NOTE = (
    "It starts knowing nothing, not even that walls hurt, and learns only from how its games end. "
    "In a minute or so you can play against it, or save it as a bot's file."
)


class MenuTab(NamedTuple):
    """One tab of the menu. `fields` are the keys of the rows that it offers, in order."""

    title: str
    summary: str
    fields: tuple[str, ...] = ()


_GAME_FIELDS = ("map", "speed", "snakes", "rules", "target")
_HOST_FIELDS = ("people", "bots", "first_bot", "map", "speed", "rules", "target")
TABS = {
    "play": MenuTab(
        "Play", "Race an AI or a friend for the food, or play solo.", ("opponent", *_GAME_FIELDS)
    ),
    "campaign": MenuTab("Campaign", "Learn the game, one stage at a time."),
    "daily": MenuTab("Daily", "One game a day, the same for everybody."),
    "watch": MenuTab(
        "Watch", "Watch AI against AI, and see them think.", ("first_bot", "second_bot", *_GAME_FIELDS)
    ),
    "host": MenuTab("Host", "Play with friends on other machines.", _HOST_FIELDS),
    "learn": MenuTab("Learn", "Watch a snake teach itself.", ("second_bot", "map")),
    "lab": MenuTab("The original lab", "The university exercise that this game grew from."),
}


class MenuForm:
    """The menu's choices. They start as the stored ones, with the command line's flags on top.

    `form[key]` is the field with this key, and `form["mode"]` holds the key of the tab.
    """

    def __init__(self, settings: CurrentSettings, flags: GameOptions) -> None:
        self._settings = settings
        self._flags = flags
        self._seed = flags.next_seed()
        self._saved_speed = settings.speed
        bots = list(BUILT_IN)
        stored_fields = [
            Field("mode", "", "", list(TABS)),
            Field("opponent", "Opponent", "", bots, _opponent_text),
            Field("first_bot", "AI", "", bots, player_name),
            Field("second_bot", "Against", "", [*bots, NOBODY], player_name),
            Field("map", "Map", "", [*map_names(), RANDOM_MAP], plain),
            Field("snakes", "Snakes", 2, (2, 3, 4)),
            Field("rules", "Rules", "", [name for name in RULE_SETS if name != SOLO.name]),
            Field("target", "Target", 0, _TARGETS, "{} points".format),
        ]
        for field in stored_fields:
            _restore_choice(field, settings.menu)
        self._fields = {field.key: field for field in stored_fields}
        self._fields["speed"] = Field("speed", "Speed", 0, format_value=speed_text)
        self._fields["people"] = Field("people", "People", 2, range(MAX_SNAKES + 1))
        self._fields["bots"] = Field("bots", "Bots", 0)
        self["opponent"].choices = [*NOT_BOTS, *self["opponent"].choices]
        self._choose_stored_mode(settings.menu.mode)
        self._apply_flags()
        self.refresh()

    def _choose_stored_mode(self, mode: str) -> None:
        """Turn the stored mode "solo" or "two" into the Play tab with that opponent.

        Others change nothing.
        """
        if mode in _STORED_MODES:
            self["mode"].value, self["opponent"].value = "play", _STORED_MODES[mode]

    def _apply_flags(self) -> None:
        """Set the map, the target and the rules to those that the command line gave, if it gave any.

        The solo rules choose the Play tab with no opponent.
        """
        flags = self._flags
        if flags.map:
            self["map"].value = flags.map
        if flags.target:
            self["target"].choose(flags.target)
        if (flags.rules or "").lower() == SOLO.name:
            self._choose_stored_mode("solo")
        elif flags.rules:
            self["rules"].value = flags.rules.lower()

    def __getitem__(self, key: str) -> Field:
        return self._fields[key]

    @property
    def tab(self) -> str:
        """The key in TABS of the chosen tab."""
        return str(self["mode"].value)

    def refresh(self) -> None:
        """Read the maps and the speed again. A map that the editor has just saved becomes the choice."""
        maps, names = self["map"], map_names()
        maps.value = next((name for name in names if name not in maps.choices), maps.value)
        maps.choices = [*names, RANDOM_MAP]
        if self._flags.map and self._flags.map not in maps.choices:
            maps.choices = [*maps.choices, self._flags.map]
        self["speed"].value = speed = self._settings.speed
        self["speed"].choices = sorted({*SPEEDS, speed})

    def reseed(self) -> None:
        """Draw the seed for the next game. Until then, `setup` keeps giving the game that is previewed."""
        self._seed = self._flags.next_seed()

    def fields(self) -> list[Field]:
        """Return the rows of the chosen tab that have any effect on its game.

        On the Host tab, this first brings the number of bots into the range that the people leave.
        """
        hidden = set()
        if self.tab == "host":
            self._fit_bots_to_people()
            if not self["bots"].value:
                hidden.add("first_bot")
        if self._opponent == NOBODY:
            hidden |= {"snakes", "rules", "target"}
        if self._opponent == HUMAN:
            hidden.add("snakes")
        if not (self._flags.target or Rules.named(self["rules"].value).target):
            hidden.add("target")
        return [self[key] for key in TABS[self.tab].fields if key not in hidden]

    def _fit_bots_to_people(self) -> None:
        """Offer only the numbers of bots that make two to four snakes with the people."""
        bots, people = self["bots"], self["people"].value
        fewest, most = max(0, 2 - people), MAX_SNAKES - people
        bots.choices, bots.value = range(fewest, most + 1), min(max(bots.value, fewest), most)

    @property
    def _opponent(self) -> str:
        """The rival that is chosen on this tab: a bot's name, path or URL, or else HUMAN or NOBODY."""
        key = {"play": "opponent", "host": "first_bot"}.get(self.tab, "second_bot")
        return str(self[key].value)

    def note(self, setup: Setup, records: Records) -> str:
        """Return the paragraph under the menu's rows, which describes the tab or the game's bots."""
        if self.tab == "lab":
            return _LAB_NOTE
        if self.tab == "learn":
            return _LEARN_NOTE
        if self.tab == "host":
            return _HOST_NOTE
        if self.tab == "campaign":
            earned = sum(records.stars.get(stage.name, 0) for stage in stages())
            return _CAMPAIGN_NOTE.format(stages=len(stages()), earned=earned, possible=3 * len(stages()))
        if self.tab == "play" and self._opponent in NOT_BOTS:
            return _OPPONENT_NOTES[self._opponent]
        lines = []
        for name in dict.fromkeys(setup.entrants):
            if isinstance(name, str) and name in BUILT_IN:
                advice = "" if self.tab == "watch" else f" {BUILT_IN[name].advice}"
                lines.append(f"{name} {BUILT_IN[name].summary}.{advice}")
        if self.tab == "daily":
            lines += ["", *_daily_lines(records.daily)]
        return "\n".join(lines)

    def bot_field(self, current: Field | None) -> Field | None:
        """Return `current` if that row takes a bot, or else the tab's first row that does, or None."""
        bots = [field for field in self.fields() if field.key in _BOT_FIELDS]
        return current if current in bots else next(iter(bots), None)

    def setup(self) -> Setup:
        """Return the game that the choices describe. It raises SnakeBattleError for a map that won't load.

        The lab, the daily challenge and the campaign ignore the rows. The campaign gives its first stage.
        """
        if self.tab == "lab":
            return GameOptions(map="lab", seed=self._seed).setup(["classic"])
        if self.tab == "daily":
            return daily(today())
        if self.tab == "campaign":
            return stages()[0].setup(self._seed)
        options, shown = replace(self._flags, map=self["map"].value, seed=self._seed), self.fields()
        rivals = [] if self._opponent == NOBODY else [self._opponent]
        if self["snakes"] in shown:
            rivals *= self["snakes"].value - 1
        if self.tab == "learn":
            return options.setup(["classic", *rivals])  # classic only keeps the learner's seat
        options = replace(options, rules=self["rules"].value if rivals else None)
        if self["target"] in shown:
            options = replace(options, target=self["target"].value)
        if self.tab == "host":
            return options.setup([HUMAN] * self["people"].value + [self._opponent] * self["bots"].value)
        first = HUMAN if self.tab == "play" else self["first_bot"].value
        return on_the_ladder(options.setup([first, *rivals]))

    def take_changes(self) -> dict[str, Any]:
        """Return the settings to save, which are those changed since the last call and not by a flag.

        The menu's choices among them are also put into the settings in force.
        """
        settings, flags = self._settings, self._flags
        rules = (flags.rules or "").lower()  # `--rules solo` chooses the stored mode of that name
        by_flag = {("map", flags.map), ("rules", rules), ("mode", rules), ("target", flags.target)}
        menu = {
            key: value
            for key, value in self._as_stored().items()
            if value != getattr(settings.menu, key) and (key, value) not in by_flag
        }
        settings.menu = structs.replace(settings.menu, **menu)
        changes: dict[str, Any] = {"menu": menu} if menu else {}
        if settings.speed != self._saved_speed:
            changes["speed"] = self._saved_speed = settings.speed
        return changes

    def _as_stored(self) -> dict[str, Any]:
        """Return the choices as the settings file holds them, where the opponent is always the last bot."""
        values = {key: self[key].value for key in structs.asdict(self._settings.menu)}
        for mode, opponent in _STORED_MODES.items():
            if self["opponent"].value == opponent:
                del values["opponent"]
                if self.tab == "play":
                    values["mode"] = mode
        return values


def _restore_choice(field: Field, last: LastMenuChoices) -> None:
    """Give the field its stored value, or the default if that can no longer be chosen."""
    value = getattr(last, field.key)
    is_own_bot = field.key in _BOT_FIELDS and (is_url(value) or value.lower().endswith(BOT_SUFFIXES))
    field.choose(value if is_own_bot or value in field.choices else getattr(LastMenuChoices(), field.key))


def _opponent_text(opponent: str) -> str:
    """Return what the menu calls this opponent, such as "a friend" or a bot's short name."""
    return NOT_BOTS.get(opponent) or player_name(opponent)


def _daily_lines(record: DailyRecord) -> list[str]:
    """Return lines of text with today's margin in the daily challenge, the best ever, and the streak."""
    lines = ["Today: not played yet" if record.today is None else f"Today: {record.today:+} points"]
    if record.best is not None:
        lines.append(f"Best ever: {record.best:+} points")
    return [*lines, f"Streak: {counted(record.streak, 'day')}"]
