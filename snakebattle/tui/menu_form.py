"""What the menu offers, and the game that its choices come to."""

from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.rules import RULE_SETS, SOLO, Rules
from snakebattle.core.text import counted, plain
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.mapping.library import RANDOM_MAP, map_names
from snakebattle.modes.campaign import stages
from snakebattle.modes.daily import daily, today
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.players.roster import BOT_SUFFIXES, HUMAN, is_url, player_name
from snakebattle.storage.records import Records
from snakebattle.storage.settings import LastMenuChoices
from snakebattle.tui.current_settings import SPEEDS, CurrentSettings, speed_text
from snakebattle.tui.widgets.pick_list import Field

NOBODY = "nobody"
_TERMS = ("rules", "target")
_TARGETS = (5, 10, 15, 20, 30, 50, 100)
_CAMPAIGN_STORY = (
    "against all ten opponents, from your first bite to the hunt. Each teaches one thing: reading an AI's "
    "mind, wrapped edges, golden food, three rivals at once, a single life."
)
_LAB_STORY = (
    "One snake, a 12×12 matrix of characters, and one step a second.\n\n"
    "whereGoNext scores the four cells beside the head by their distance to the food, and takes the "
    "lowest. Press o to see the scores, and wait for it to trap itself."
)
_LEARN_STORY = (
    "It starts knowing nothing, not even that walls hurt, and learns only from how its games end. "
    "In a minute or so you can play against it, or keep it as a bot's file."
)


class Mode(NamedTuple):
    title: str
    summary: str
    fields: tuple[str, ...]


MODES = {
    "play": Mode("Play", "Race an AI for the same food.", ("opponent", "map", "speed", "snakes", *_TERMS)),
    "campaign": Mode(
        "Campaign", "Learn the game a stage at a time. c opens it from anywhere in this menu.", ()
    ),
    "daily": Mode("Daily", "One game a day, the same for everybody.", ()),
    "two": Mode("Two players", "The letters against the arrows, on one keyboard.", ("map", "speed", *_TERMS)),
    "watch": Mode(
        "Watch",
        "AI against AI. Press o in the game to see them think.",
        ("first_bot", "second_bot", "map", "speed", "snakes", *_TERMS),
    ),
    "solo": Mode("Solo", "Just you. How long can you grow?", ("map", "speed")),
    "learn": Mode("Learn", "Watch a snake teach itself.", ("second_bot", "map")),
    "lab": Mode("The original lab", "Where it all began.", ()),
}


class MenuForm:
    def __init__(self, settings: CurrentSettings, flags: GameOptions) -> None:
        self._settings = settings
        self._flags = flags
        self._seed = flags.next_seed()
        self._saved_speed = settings.speed
        bots = list(BUILT_IN)
        fields = [
            Field("mode", "", "", list(MODES)),
            Field("opponent", "Opponent", "", bots, player_name),
            Field("first_bot", "AI", "", bots, player_name),
            Field("second_bot", "Against", "", [*bots, NOBODY], player_name),
            Field("map", "Map", "", [*map_names(), RANDOM_MAP], plain),
            Field("snakes", "Snakes", 2, (2, 3, 4)),
            Field("rules", "Rules", "", [name for name in RULE_SETS if name != SOLO.name]),
            Field("target", "Target", 0, _TARGETS, "{} points".format),
        ]
        for field in fields:
            last = getattr(settings.menu, field.key)
            if field.show is player_name and (is_url(last) or last.lower().endswith(BOT_SUFFIXES)):
                field.offer(last)
            field.value = last if last in field.choices else getattr(LastMenuChoices(), field.key)
        self._fields = {field.key: field for field in (*fields, Field("speed", "Speed", 0, show=speed_text))}
        self["map"].value = flags.map or self["map"].value
        if flags.target:
            self["target"].offer(flags.target)
        if (flags.rules or "").lower() == SOLO.name:
            self["mode"].value = "solo"
        elif flags.rules:
            self["rules"].value = flags.rules.lower()
        self.refresh()

    def __getitem__(self, key: str) -> Field:
        return self._fields[key]

    @property
    def mode(self) -> str:
        return str(self["mode"].value)

    def refresh(self) -> None:
        """A map that has just been saved in the editor becomes the choice."""
        maps, names = self["map"], map_names()
        maps.value = next((name for name in names if name not in maps.choices), maps.value)
        maps.choices = list(dict.fromkeys([*names, RANDOM_MAP, *filter(None, [self._flags.map])]))
        self["speed"].value = speed = self._settings.speed
        self["speed"].choices = sorted({*SPEEDS, speed})

    def reseed(self) -> None:
        self._seed = self._flags.next_seed()

    def fields(self) -> list[Field]:
        hidden = {"snakes", *_TERMS} if self.mode == "watch" and self["second_bot"].value == NOBODY else set()
        if not (self._flags.target or Rules.named(self["rules"].value).target):
            hidden.add("target")
        return [self[key] for key in MODES[self.mode].fields if key not in hidden]

    def note(self, setup: Setup, records: Records) -> str:
        """What there is to know about this game, besides its rules."""
        if self.mode == "lab":
            return _LAB_STORY
        if self.mode == "learn":
            return _LEARN_STORY
        if self.mode == "campaign":
            earned = sum(records.stars.get(stage.name, 0) for stage in stages())
            count = len(stages())
            return f"{count} stages {_CAMPAIGN_STORY}\n\nYou have {earned} of {3 * count} stars."
        bots = [name for name in dict.fromkeys(setup.entrants) if isinstance(name, str) and name in BUILT_IN]
        notes = [f"{name} {BUILT_IN[name].summary}." for name in bots]
        if self.mode != "watch":
            notes = [f"{note} {BUILT_IN[name].advice}" for note, name in zip(notes, bots, strict=True)]
        if self.mode == "daily":
            so_far = "not played yet" if records.daily.today is None else f"{records.daily.today:+} points"
            best = "" if records.daily.best is None else f"\nBest ever: {records.daily.best:+} points"
            notes.append(f"\nToday: {so_far}{best}\nStreak: {counted(records.daily.streak, 'day')}")
        return "\n".join(notes)

    def bot_field(self, current: Field | None) -> Field | None:
        """The field that a user's own bot would go into."""
        bots = [field for field in self.fields() if field.show is player_name]
        return current if current in bots else next(iter(bots), None)

    def setup(self) -> Setup:
        if self.mode == "lab":
            return GameOptions(map="lab", seed=self._seed).setup(["classic"])
        if self.mode == "daily":
            return daily(today())
        if self.mode == "campaign":
            return stages()[0].setup(self._seed)
        rivals = self["snakes"].value - 1
        second = self["second_bot"].value
        if self.mode == "learn":
            # classic only keeps the learner's seat.
            entrants = ["classic", *[second] * (second != NOBODY)]
            return replace(self._flags, map=self["map"].value, seed=self._seed).setup(entrants)
        entrants = {
            "play": [HUMAN, *[self["opponent"].value] * rivals],
            "two": [HUMAN, HUMAN],
            "watch": [self["first_bot"].value, *[second] * (rivals * (second != NOBODY))],
            "solo": [HUMAN],
        }[self.mode]
        rules = self["rules"].value if len(entrants) > 1 else None
        target = self["target"].value if self["target"] in self.fields() else self._flags.target
        choices = replace(self._flags, map=self["map"].value, rules=rules, target=target, seed=self._seed)
        return on_the_ladder(choices.setup(entrants))

    def changes(self) -> dict[str, Any]:
        """What the settings file should learn. What a flag chose is not the user's standing choice."""
        settings, flags = self._settings, self._flags
        rules = (flags.rules or "").lower()  # `--rules solo` chooses the mode of that name
        by_flag = {("map", flags.map), ("rules", rules), ("mode", rules), ("target", flags.target)}
        menu = {
            key: self[key].value
            for key, last in structs.asdict(settings.menu).items()
            if self[key].value != last and (key, self[key].value) not in by_flag
        }
        settings.menu = structs.replace(settings.menu, **menu)
        changes: dict[str, Any] = {"menu": menu} if menu else {}
        if settings.speed != self._saved_speed:
            changes["speed"] = self._saved_speed = settings.speed
        return changes
