"""The dialog that asks who plays on from a position of a replay."""

from collections.abc import Sequence
from dataclasses import replace

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.state import State
from snakebattle.games.narration import distinct
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import STAND_IN, FromPosition
from snakebattle.players.roster import HUMAN, Entrant, player_name
from snakebattle.tui.screens.dialogs import Dialog
from snakebattle.tui.widgets.pick_list import Field, PickList

_NOTE = (
    "Who plays each snake? ← and → change it.\nThis is a new game: the replay stays, and no record is set."
)
_MAX_PEOPLE = 2


class TakeOver(Dialog[Setup]):
    """Lets the user pick a player for each snake, and gives the new game that they make."""

    BINDINGS = [Binding("enter", "start", "start"), Binding("b", "own_bot", "own bot")]

    def __init__(
        self, state: State, seats: Sequence[Seat], original: Setup | None, own_seat: int | None
    ) -> None:
        """Offer the players of the `original` game, with the user in `own_seat` if only bots played it.

        A replay file has no `original`, and gets a stand-in for each outside bot, as a file must run nothing.
        """
        super().__init__(f"Take over from tick {state.tick}", _NOTE)
        self._state = state
        known = [seat.kind if seat.is_person or seat.kind in BUILT_IN else STAND_IN for seat in seats]
        entrants: list[Entrant] = list(original.entrants if original else known)
        choices = list(dict.fromkeys([HUMAN, *BUILT_IN, *entrants]))
        if HUMAN not in entrants:
            living = [seat for seat, snake in enumerate(state.snakes) if snake.alive]
            entrants[living[0] if own_seat is None else own_seat] = HUMAN
        names = distinct([seat.name for seat in seats])
        self._list = PickList(
            [
                Field(name, name[:18], each, choices, _entrant_text)
                for name, each in zip(names, entrants, strict=True)
            ]
        )

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._list

    @work(exclusive=True)
    async def action_own_bot(self) -> None:
        """Ask for a bot's file or URL, and give it the highlighted snake."""
        if (field := self._list.field) and (bot := await self.app.push_screen_wait("own_bot")):
            field.choose(bot)
            self._list.show()

    def action_start(self) -> None:
        """Close with the setup of the new game. With more than two people, say so and stay open."""
        entrants = tuple(field.value for field in self._list.fields)
        if entrants.count(HUMAN) > _MAX_PEOPLE:
            self.app.notify("Two people fit at one keyboard. Give the other snakes to bots.")
            return
        state, options = self._state, self.app.options
        setup = Setup(state.board, state.rules, entrants, options.next_seed(), mode=FromPosition(state))
        self.dismiss(replace(setup, think_ms=options.think_ms, timeout_ms=options.timeout_ms))


def _entrant_text(entrant: Entrant) -> str:
    """Return what the dialog calls this player: "you, at the keyboard", or a bot's short name."""
    return "you, at the keyboard" if entrant == HUMAN else player_name(entrant)
