"""The lobby, as far as it is the same for the host and for a guest."""

from textual.app import ComposeResult
from textual.containers import Center, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from snakebattle.core.text import plain
from snakebattle.network.protocol import Lobby, LobbySeat, Occupant
from snakebattle.tui.play.cards import join_rows
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.top_line import TopLine

_NAME_COLUMNS = 20
_REMARKS = {
    Occupant.HOST: ("host", "$muted"),
    Occupant.GUEST: ("has joined", "$muted"),
    Occupant.READY_GUEST: ("ready", "bold $primary"),
    Occupant.BOT: ("bot", "$muted"),
}


class LobbyScreen(BaseScreen):
    """Shows who has each seat of the next game and who watches, beneath a message."""

    def __init__(self) -> None:
        super().__init__()
        self._top_line = TopLine("snakebattle")
        self._message, self._seats = Static(id="message"), Static(id="seats")

    def compose(self) -> ComposeResult:
        yield self._top_line
        yield Center(VerticalScroll(self._message, self._seats, can_focus=False), id="lobby")
        yield KeyHints()

    def show(self, message: Content, lobby: Lobby | None = None, prompt: str = "") -> None:
        """Show a message, the lobby if it is known yet, and a prompt in the top line."""
        self._top_line.show("lobby", prompt, "")
        self._message.update(message)
        self._seats.display = bool(lobby)
        if lobby:
            self._seats.border_title = Content(f" {plain(lobby.map, 60)} ")
            self._seats.update(_describe(lobby))


def _describe(lobby: Lobby) -> Content:
    """Return the lobby as text: a row for each seat, then those who watch, and then the rules."""
    rows = [_seat_row(number, seat, number == lobby.your_seat) for number, seat in enumerate(lobby.seats)]
    if lobby.watchers:
        names = plain(", ".join(lobby.watchers), 110)
        rows += [Content(" "), Content.assemble((f"{len(lobby.watchers)} watching: ", "$muted"), names)]
    return join_rows(*rows, " ", Content.styled(plain(lobby.rules), "$muted"))


def _seat_row(number: int, seat: LobbySeat, is_own: bool) -> Content:
    """Return a seat's colour, name and state, or for an open seat the bot that plays if nobody comes."""
    swatch, name = ("██ ", f"$snake-{number}"), plain(seat.name, _NAME_COLUMNS - 2)
    if seat.occupant == Occupant.NOBODY:
        return Content.assemble(swatch, (f"{'open':{_NAME_COLUMNS}}{name} plays if nobody comes", "$muted"))
    padded = Content.styled(name, f"bold $snake-{number}").truncate(_NAME_COLUMNS, pad=True)
    return Content.assemble(swatch, padded, _REMARKS[seat.occupant], (" · you" if is_own else "", "$muted"))
