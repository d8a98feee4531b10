"""Choosing who plays on from a position of a replay."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.state import State
from snakebattle.games.narration import distinct
from snakebattle.games.setup import Setup
from snakebattle.players.roster import HUMAN, Entrant, player_name
from snakebattle.storage.replay_format import Seat
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.screens.dialogs import Dialog
from snakebattle.tui.screens.own_bot import ask_for_own_bot
from snakebattle.tui.widgets.form import Field, Form
from snakebattle.tui.widgets.hints import Hint
from snakebattle.tui.widgets.panels import wrapped

_STAND_IN = "planner"
_MOST_PEOPLE = 2


class TakeOver(Dialog[Setup]):
    def __init__(
        self, state: State, seats: Sequence[Seat], live: Setup | None, suggested: int | None
    ) -> None:
        """Outside bots are offered only from a game that this process began, never from a file."""
        super().__init__(f"Take over from tick {state.tick}")
        self._state = state
        known = [seat.kind if seat.kind == HUMAN or seat.kind in BUILT_IN else _STAND_IN for seat in seats]
        entrants: list[Entrant] = list(live.entrants if live else known)
        choices = list(dict.fromkeys([HUMAN, *BUILT_IN, *entrants]))
        if HUMAN not in entrants:
            living = [seat for seat, snake in enumerate(state.snakes) if snake.alive]
            entrants[living[0] if suggested is None else suggested] = HUMAN
        names = distinct([seat.name for seat in seats])
        self._form = Form(
            [
                Field(str(seat), name[:18], entrant, choices, _entrant_text)
                for seat, (name, entrant) in enumerate(zip(names, entrants, strict=True))
            ],
            label_width=20,
        )

    def lines(self, width: int, height: int) -> Sequence[Text]:
        note = "Who plays each snake? This is a new game: the replay stays as it is, and no record is set."
        lines = [*wrapped(Text(note, style(self.palette.muted)), width), Text()]
        for field, colour in zip(self._form.fields, self.palette.snakes, strict=False):
            lines.append(Text.assemble(("██ ", style(colour)), self._form.line(field, self.palette)))
        return lines

    def hints(self) -> Sequence[Hint]:
        return [("enter", "start"), ("right left", "change"), ("b", "own bot"), ("escape", "cancel")]

    def pressed(self, key: str) -> None:
        if key == "enter":
            self._start()
        elif key == "b":
            ask_for_own_bot(self.app, self._use_own_bot)
        elif self._form.press(key):
            self.redraw()
        else:
            super().pressed(key)

    def clicked(self, target: object) -> None:
        self._form.click(target)
        self.redraw()

    def _use_own_bot(self, bot: str) -> None:
        self._form.current.value = bot
        self.redraw()

    def _start(self) -> None:
        entrants = tuple(field.value for field in self._form.fields)
        if entrants.count(HUMAN) > _MOST_PEOPLE:
            self.app.notify("Two people fit at one keyboard. Give the other snakes to bots.")
            return
        state, choices = self._state, self.app.choices
        setup = Setup(state.board, state.rules, entrants, choices.next_seed(), resume=state)
        self.dismiss(replace(setup, think_ms=choices.think_ms, timeout_ms=choices.timeout_ms))


def _entrant_text(entrant: Entrant) -> str:
    return "you, at the keyboard" if entrant == HUMAN else player_name(entrant)
