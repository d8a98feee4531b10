"""What the host's and a guest's screens for a game have in common."""

from collections.abc import Callable

from textual.content import Content
from textual.reactive import var

from snakebattle.games.clock import Phase
from snakebattle.games.setup import Setup
from snakebattle.network.shared_game import STAND_IN
from snakebattle.tui.play.cards import join_rows, offer
from snakebattle.tui.play.network_games import NetworkGame
from snakebattle.tui.play.prompts import TAG_LENGTH, TAG_TICKS
from snakebattle.tui.screens.game import GameScreen, Situation


class NetworkGameScreen(GameScreen):
    """A game's screen that names the people on other machines, and says who has dropped out."""

    live: NetworkGame
    absent: var[frozenset[int]] = var(frozenset(), init=False)

    def __init__(self, setup: Setup, speed: int | None = None) -> None:
        super().__init__(setup, speed)
        self.arena.pauses_when_hidden = False
        self.arena.event_log.seed = None  # the seed foretells the food

    def _draw(self) -> None:
        """Draw the game, and note who is absent, so that a change is announced."""
        super()._draw()
        self.absent = frozenset(self.live.absent)

    def watch_absent(self, before: frozenset[int], now: frozenset[int]) -> None:
        """Announce each other person who has just dropped out or come back."""
        for seat in (before ^ now).difference(self.live.own_seats):
            news = f"dropped out. {STAND_IN} keeps the seat." if seat in now else "is back."
            self.notify(f"{self.arena.names[seat]} {news}", markup=False)

    def _prompt(self) -> str:
        """Return the top line's lit words, such as who is awaited or whom a bot plays for, or ""."""
        live, names = self.live, self.arena.names
        if live.phase == Phase.OVER or live.interruption:
            return ""
        if any(seat in live.absent for seat in live.own_seats):
            return f"{STAND_IN} has your seat · steer to take it back"
        if live.phase == Phase.WAITING:
            awaited = [
                seat
                for seat, player in enumerate(live.replay.seats)
                if player.is_person and seat not in live.ready and seat not in live.absent
            ]
            if any(seat in awaited for seat in live.own_seats):
                return "press a direction key to start"
            return f"waiting for {', '.join(names[seat] for seat in awaited)}"
        if live.paused:
            return self._pause_prompt()
        if live.phase == Phase.WRECK:
            return "crash!"
        if live.is_skipping or live.can_skip:
            return super()._prompt()
        if any(not live.state.snakes[seat].alive for seat in live.own_seats):
            return "you crashed"
        if live.absent:
            return f"{STAND_IN} plays for {', '.join(names[seat] for seat in sorted(live.absent))}"
        return ""

    def _before_advice(self, show_advice: Callable[[], object]) -> None:
        """Call `show_advice`, but refuse a player until the game is over, as it would be unfair to others."""
        if self.live.own_seats and not self.live.state.outcome:
            self.notify("In a game over a network, advice waits until the game is over.")
        else:
            show_advice()

    def _pause_prompt(self) -> str:
        """Return the top line's words for a paused game. A guest's screen overrides this."""
        return super()._prompt()

    def _name_tags(self) -> dict[int, str]:
        """Return a round's opening tags: "YOU", and the others' names for a watcher or until it starts."""
        live = self.live
        if live.state.tick - live.round_began >= TAG_TICKS or live.phase in (Phase.WRECK, Phase.OVER):
            return {}
        names = {seat: name[:TAG_LENGTH] for seat, name in enumerate(self.arena.names)}
        own = dict.fromkeys(live.own_seats, "YOU")
        return names | own if live.phase == Phase.WAITING or not own else own

    def _card(self, situation: Situation) -> Content | None:
        """Return the offer to skip ahead when only bots are left, or else the usual card."""
        if situation.can_skip:
            return join_rows(
                Content.styled("Only bots are left", "bold $error"), offer("enter", "skip ahead", "skip")
            )
        return super()._card(situation)
