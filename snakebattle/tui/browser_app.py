"""The app that a browser is shown: a guest's screens, and nothing else.

It runs on the host's machine, so it has no menu and no way to name a file.
"""

import os
import sys

from textual.app import App
from textual.content import Content
from textual.driver import Driver
from textual.events import AppBlur

from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.options import GameOptions
from snakebattle.network.browser import INVITATION_VARIABLE
from snakebattle.network.guest import NoSeatError
from snakebattle.network.invitation import Invitation
from snakebattle.storage.settings import StoredSettings
from snakebattle.tui.app import SnakeBattleApp
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.messages import OpenReplay
from snakebattle.tui.screens.help import HelpScreen
from snakebattle.tui.screens.joining import GuestLobbyScreen
from snakebattle.tui.screens.viewer import ViewerScreen
from snakebattle.tui.shell import AppShell

_LAST_MESSAGE_SECONDS = 10


class BrowserLobbyScreen(GuestLobbyScreen):
    """A guest's lobby for someone who cannot add a flag, or read a message that is left in a shell."""

    async def _stay_connected(self) -> None:
        """Follow the host until that fails, and close the app ten seconds later."""
        await super()._stay_connected()
        # If the host's process was killed, nothing else would end this one.
        self.set_timer(_LAST_MESSAGE_SECONDS, self.app.exit)

    async def _follow_host(self, wants_seat: bool) -> None:
        """Join and follow the host as a guest does, but watch if no seat is free."""
        try:
            await super()._follow_host(wants_seat)
        except NoSeatError:
            self.notify("The game is full, so you are watching.")
            await super()._follow_host(wants_seat=False)

    def _give_up(self, error: SnakeBattleError) -> None:
        """Show the error on the screen, since a browser has no shell to print it in."""
        self.show(Content.styled(str(error), "bold $primary"))


class BrowserViewerScreen(ViewerScreen):
    """The replay and the review, without the keys that would write a file or run one on the host."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse saving and taking over, and leave every other action to the viewer."""
        return action not in ("save", "take_over") and super().check_action(action, parameters)


class BrowserApp(AppShell, inherit_bindings=False):
    """Unlike `SnakeBattleApp`, it answers no request for any screen but the help and the game's replay."""

    CSS_PATH = SnakeBattleApp.CSS_PATH
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    SCREENS = {"help": HelpScreen}

    def __init__(self, invitation: Invitation, wants_seat: bool) -> None:
        super().__init__(CurrentSettings.of(StoredSettings()), GameOptions())
        self._invitation, self._wants_seat = invitation, wants_seat

    def get_driver_class(self) -> type[Driver]:
        """Return Textual's driver as it is, since the shell's patches are for a terminal."""
        return App.get_driver_class(self)

    def on_mount(self) -> None:
        """Apply the default keys, and open the lobby."""
        self.use_keymap(self.settings.keymap)
        self.push_screen(BrowserLobbyScreen(self._invitation, wants_seat=self._wants_seat))

    def on_app_blur(self, event: AppBlur) -> None:
        """Keep the app's focus. The driver starts it without, and then the footer would not change."""
        event.prevent_default()
        self.app_focus = True

    def on_open_replay(self, message: OpenReplay) -> None:
        """Open the restricted viewer above the game, unless the user has left that since asking."""
        if message.origin is self.screen:
            self.push_screen(BrowserViewerScreen(message.replay, None, message.live))


if __name__ == "__main__":
    BrowserApp(Invitation.parse(os.environ[INVITATION_VARIABLE]), wants_seat="--watch" not in sys.argv).run()
