"""The host's screens: the lobby, which keeps the port open, and each game above it."""

from textual.binding import Binding
from textual.content import Content

from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.setup import Setup
from snakebattle.network.invitation import DEFAULT_PORT, Invitation
from snakebattle.network.room import Room
from snakebattle.network.server import Server
from snakebattle.tui.keys import PLAIN_QUIT, user_binding
from snakebattle.tui.play.cards import join_rows
from snakebattle.tui.play.network_games import HostedGame
from snakebattle.tui.screens.dialogs import show_error
from snakebattle.tui.screens.lobby import LobbyScreen
from snakebattle.tui.screens.network_game import NetworkGameScreen


class HostLobbyScreen(LobbyScreen):
    """Shows the invitation and who has joined. Guests can connect for as long as this screen exists."""

    BINDINGS = [
        Binding("enter", "start", "start"),
        Binding("c", "copy('command')", "copy the command"),
        Binding("l", "copy('link')", "copy the link"),
        Binding("escape", "app.back", "menu"),
        PLAIN_QUIT,
    ]

    def __init__(self, plan: Setup, address: str | None = None, port: int = DEFAULT_PORT) -> None:
        """Each "human" in `plan` is a seat for a person. With no `address`, the machine's own is used."""
        super().__init__()
        self.room = Room(plan, self.app.settings.name, self.app.options.seed)
        self.invitation: Invitation | None = None
        self._server, self._address, self._port = Server(self.room), address, port

    async def on_mount(self) -> None:
        """Start the server and show the invitation, or leave with the error if it cannot start."""
        try:
            self.invitation = await self._server.start(self._address, self._port)
        except SnakeBattleError as error:
            self.call_later(self._give_up, error)
            return
        self.room.on_change = lambda: self.call_later(self._show_room)
        self._show_room()

    async def on_unmount(self) -> None:
        """Stop the server, which disconnects every guest."""
        await self._server.stop()

    def _give_up(self, error: SnakeBattleError) -> None:
        """Go back to the menu with the error, or to the shell if the lobby was opened from there."""
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
            show_error(error)
        else:
            self.app.exit_with_error(error)

    def _show_room(self) -> None:
        """Show the invitation, as a command and as a link, above the seats as they are now."""
        assert self.invitation
        message = join_rows(
            Content.styled("Friends join from a terminal", "$muted"),
            Content.styled(f"  {self.invitation.command}", "bold"),
            Content.styled("or from a browser", "$muted"),
            Content.styled(f"  {self.invitation.link}", "bold"),
            Content.styled("Only this machine can reach that address.", "$muted")
            if self.invitation.is_loopback
            else None,
        )
        self.show(message, self.room.lobby(), "enter starts the game")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow starting and copying only once the server runs, and while no game lies above."""
        return action not in ("start", "copy") or (bool(self.invitation) and self.is_active)

    def action_copy(self, form: str) -> None:
        """Copy the invitation to the clipboard, in the form "command" or "link"."""
        self.app.copy_to_clipboard(getattr(self.invitation, form))
        self.notify("Copied, if your terminal allows it. Or select it with Shift held.")

    def action_start(self) -> None:
        """Open the room's next game above the lobby, or show why it cannot start."""
        try:
            self.app.push_screen(HostGameScreen(self.room))
        except SnakeBattleError as error:
            show_error(error)


class HostGameScreen(NetworkGameScreen):
    """Runs the room's next game. Leaving it goes back to the lobby."""

    BINDINGS = [user_binding("menu", "lobby", "leave('Leave', 'app.back')")]

    live: HostedGame

    def __init__(self, room: Room, speed: int | None = None) -> None:
        self._room = room
        setup, self._seats = room.next_game()
        super().__init__(setup, speed)

    def _make_game(self, speed: int, speed_up: bool) -> HostedGame:
        """Return the real game, which is shared with the room's members from now on."""
        return HostedGame(self._room, self.setup, self._seats, speed, speed_up, self._schedule_drawing)

    def on_unmount(self) -> None:
        """Stop sharing the game with the room."""
        self._room.stop_sharing(self.live.shared)

    def _draw(self) -> None:
        """Send the guests what has changed, and then draw the game."""
        # Every key that changes the game, such as a pause, ends by drawing it.
        self.live.shared.send_changes()
        super()._draw()

    def _prompt(self) -> str:
        """Return who is ready for another game if anyone is, or else the usual prompt."""
        ready = [member.name for member in self._room.members if member.is_ready]
        return f"ready for another: {', '.join(ready)}" if ready else super()._prompt()

    def _start(self, setup: Setup, speed: int) -> None:
        """Replace this screen with a game for whoever is here now. The room decides it, not `setup`.

        If it cannot start, the error is shown.
        """
        if self.is_active:
            try:
                self.app.switch_screen(HostGameScreen(self._room, speed))
            except SnakeBattleError as error:
                show_error(error)
