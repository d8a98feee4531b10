"""A guest's screens: the lobby, which holds the connection, and each game above it."""

from collections.abc import Callable

from textual.binding import Binding
from textual.content import Content

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.network.guest import BadMessageError, Connection, connect
from snakebattle.network.invitation import Invitation
from snakebattle.network.protocol import (
    MAX_NAME_LENGTH,
    GuestMessage,
    HostMessage,
    Lobby,
    Occupant,
    QueuedTurns,
    Ready,
    Rename,
    Start,
    Stopped,
    Update,
)
from snakebattle.tui.keys import PLAIN_QUIT
from snakebattle.tui.play.cards import join_rows, key_for, offer
from snakebattle.tui.play.guest_game import GuestGame, guest_setup
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.lobby import LobbyScreen
from snakebattle.tui.screens.network_game import NetworkGameScreen


class GuestLobbyScreen(LobbyScreen):
    """Joins a host, and opens each game that the host starts. If joining fails, the app closes."""

    BINDINGS = [Binding("enter", "ready", "ready"), Binding("n", "rename", "your name"), PLAIN_QUIT]

    def __init__(self, invitation: Invitation, name: str | None = None, wants_seat: bool = True) -> None:
        """With no `name`, the settings give it."""
        super().__init__()
        self._invitation, self._wants_seat = invitation, wants_seat
        self._own_name = name or self.app.settings.name
        self._connection: Connection | None = None
        self._lobby: Lobby | None = None
        self._game_screen: GuestGameScreen | None = None

    def on_mount(self) -> None:
        """Begin to join the host."""
        self.show(Content.styled("Joining…", "$muted"))
        self.run_worker(self._stay_connected())

    async def _stay_connected(self) -> None:
        """Follow the host until that fails. Then tell the latest game's screen why or, with none, give up."""
        try:
            await self._follow_host(self._wants_seat)
        except SnakeBattleError as error:
            self._connection = None
            if self._game_screen:
                self._game_screen.lose_host(str(error))
            else:
                self._give_up(error)

    def _give_up(self, error: SnakeBattleError) -> None:
        """Close the app, and leave the error to be printed in the shell."""
        self.app.exit_with_error(error)

    async def _follow_host(self, wants_seat: bool) -> None:
        """Join, and act on the host's messages until an error says why there are no more."""
        async with connect(self._invitation, self._own_name, wants_seat) as self._connection:
            self._show_lobby(self._connection.lobby)
            while True:
                message = await self._connection.receive()
                try:
                    await self._act_on(message)
                except (ValueError, RecursionError) as error:
                    raise BadMessageError(error) from None

    async def _act_on(self, message: HostMessage) -> None:
        """Show a lobby, open a new game in place of all above this screen, or pass news on to the game."""
        match message:
            case Lobby():
                self._show_lobby(message)
            case Start():
                self._game_screen = GuestGameScreen(message, self._send)
                while self.app.screen is not self:
                    await self.app.pop_screen()
                await self.app.push_screen(self._game_screen)
            case Update() | QueuedTurns() if self._game_screen:
                self._game_screen.live.receive(message)
            case Stopped() if self._game_screen:
                self._game_screen.live.interrupt("The host stopped this game, and may start another.")

    def _send(self, message: GuestMessage) -> None:
        """Send the message to the host, or drop it if there is no connection."""
        if self._connection:
            self._connection.send(message)

    def _show_lobby(self, lobby: Lobby) -> None:
        """Keep and show this lobby, with whether the user has a seat or watches."""
        self._lobby = lobby
        role = "You are watching." if lobby.your_seat is None else "You have a seat."
        message = Content.assemble((role, "bold"), " The game begins when the host starts it.")
        self.show(message, lobby, "enter says that you are ready" if self._may_say_ready else "")
        self.refresh_bindings()

    @property
    def _may_say_ready(self) -> bool:
        """Whether the user has a seat, and has not said yet that they are ready."""
        lobby = self._lobby
        if not lobby or lobby.your_seat is None:
            return False
        return lobby.seats[lobby.your_seat].occupant == Occupant.GUEST

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow "ready" only to a seated guest who has not said it, and "rename" once joined."""
        return {"ready": self._may_say_ready, "rename": bool(self._lobby)}.get(action, True)

    def action_ready(self) -> None:
        """Tell the host that the user is ready to play."""
        self._send(Ready())

    def action_rename(self) -> None:
        """Ask for a name, and send it to the host. The settings do not change."""

        def rename(name: str | None) -> None:
            if name:
                self._send(Rename(name))

        self.app.push_screen(
            Ask("Your name", "What should the others call you?", "", MAX_NAME_LENGTH), rename
        )


class GuestGameScreen(NetworkGameScreen):
    """Shows the host's game. A guest steers and chooses overlays, and sees the replay afterwards."""

    BINDINGS = [Binding("enter", "ready", "ready")]

    live: GuestGame

    def __init__(self, start: Start, send: Callable[[GuestMessage], object]) -> None:
        """Raise ValueError if the game that `start` describes cannot be played."""
        self._start_message, self._send = start, send
        self._parting_line = ""
        self._has_said_ready = False
        self._is_drawing_scheduled = False
        super().__init__(guest_setup(start))

    def _make_game(self, speed: int, speed_up: bool) -> GuestGame:
        """Return a copy of the host's game. The host sets the speed, so both arguments are ignored."""
        return GuestGame(self._start_message, self._send, self._schedule_drawing)

    def lose_host(self, reason: str) -> None:
        """Say that the connection has ended, and why."""
        self._parting_line = reason
        self.live.interrupt(reason)
        self.call_later(self._show_ending if self._ending else self._draw)

    def _pause_prompt(self) -> str:
        return "the host has paused"

    def _schedule_drawing(self) -> None:
        """Draw once for all the messages that arrive together, or a fast game would leave us behind."""
        if self._delayed_drawing or not self._is_drawing_scheduled:
            self._is_drawing_scheduled = True
            super()._schedule_drawing()

    def _draw(self) -> None:
        """Draw the game and, if it was broken off, a card that says why."""
        self._is_drawing_scheduled = False
        super()._draw()
        if self.live.interruption:
            self.arena.show_card(self._interruption_card(), alone=True)
            self.refresh_bindings()

    def _interruption_card(self) -> Content:
        """Return the card that says why the game was broken off, with the keys for its replay and to quit."""
        keymap, has_replay = self.app.settings.keymap, self._has_past
        return join_rows(
            Content.styled(self._parting_line or self.live.interruption, "bold $primary"),
            "Your replay is kept." if self.live.recorder.path and not self.live.recorder.error else None,
            " ",
            offer(key_for("replay", keymap), "watch the replay", "replay") if has_replay else None,
            offer(key_for("quit", keymap), "quit", "leave('Quit', 'app.quit')"),
        )

    def _show_ending(self) -> None:
        """Show the end card.

        Its rematch is "ready for another", a wait for the host, or why the host is gone.
        """
        assert self._ending
        if self._parting_line:
            self._ending.rematch_offer = Content.styled(self._parting_line, "bold $primary")
        elif self.check_action("ready", ()):
            self._ending.rematch_offer = offer("enter", "ready for another", "ready")
        else:
            self._ending.rematch_offer = Content.styled("Waiting for the host…", "$muted")
        super()._show_ending()
        self.refresh_bindings()

    @property
    def _has_past(self) -> bool:
        """Whether at least one tick has been played, so that there is a replay to watch."""
        return self.live.replay.last.tick > self.live.replay.first.tick

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a guest may take this action now. Nothing of theirs may start or stop the game.

        While it runs, they only steer or quit. A game that was broken off also allows its replay, and a
        finished one the end card's keys but for a rematch.
        """
        live = self.live
        if action == "leave":
            return parameters[0] == "Quit"
        if action == "ready":
            return bool(self._ending and live.own_seats) and not (self._has_said_ready or self._parting_line)
        if live.interruption:
            return action == "replay" and self._has_past
        is_allowed = action not in ("rematch", "step") if live.phase == Phase.OVER else action == "steer"
        return is_allowed and super().check_action(action, parameters)

    def action_steer(self, direction: str, second_keys: bool) -> None:
        """Send the turn to the host, and only then draw it."""
        self.live.press(second_keys, Direction(direction))
        self.call_later(self._draw)

    def action_ready(self) -> None:
        """Tell the host that the user is ready for another game, and update the end card."""
        self._has_said_ready = True
        self._send(Ready())
        self._show_ending()
