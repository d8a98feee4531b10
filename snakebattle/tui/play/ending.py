"""A finished game: what it earned, and what to play next."""

from textual.content import Content

from snakebattle.core.state import Crash
from snakebattle.games.setup import Setup
from snakebattle.tui.play.cards import goals, lines, offer, result_card
from snakebattle.tui.play.live import LiveGame


class Ending:
    """The end card of one game. It can be shown at once, and says more after `record` has run."""

    def __init__(self, setup: Setup, live: LiveGame) -> None:
        self._setup, self._live = setup, live
        self._new_best = ""
        self._days_in_a_row = 0
        self.next_game = setup.mode.next_game(setup, live.state, {})
        """The game that the card offers besides a rematch, if there is one."""

    def record(self) -> None:
        """Add the game to the records. This may wait for another copy of the game, so call it in a thread."""
        from snakebattle.storage.records import add_game, read_records

        live = self._live
        if live.people:
            self._new_best = add_game(self._setup, live.state, live.replay.events, live.slowest_speed)
            records = read_records()
            self._days_in_a_row = records.daily.streak
            losses_in_a_row = {each.name: each.losing_streak for each in records.opponents}
            self.next_game = self._setup.mode.next_game(self._setup, live.state, losses_in_a_row)

    @property
    def text_to_share(self) -> str:
        """The result for the player to copy, or "" if this kind of game has none."""
        return self._setup.mode.text_to_share(self._setup, self._live.state, self._days_in_a_row)

    def card(self, mistake_key: str, restart_key: str) -> Content:
        """The result, the stars and any new best, followed by the keys for going on."""
        live, mode = self._live, self._setup.mode
        met = mode.goals_met(live.state, live.replay.events)
        return lines(
            result_card(live.state, live.replay.seats, live.tally, brief=bool(met or self.text_to_share)),
            goals(mode, met),
            Content.styled(self._new_best, "bold $gold"),
            Content.styled(self.text_to_share, "$muted"),
            " ",
            *self._offers(mistake_key, restart_key),
        )

    def _offers(self, mistake_key: str, restart_key: str) -> list[Content]:
        next_game = self.next_game
        if next_game is None:
            offers = [offer("enter", "play again", "rematch")]
        elif next_game.is_default:
            offers = [offer("enter", next_game.label, "go_on"), offer(restart_key, "play again", "restart")]
        else:
            offers = [offer("enter", "play again", "rematch"), offer("n", next_game.label, "next_game")]
        if self.text_to_share:
            offers.append(offer("c", "copy the result", "copy"))
        if any(kind is Crash for kind, _ in self._live.tally):
            offers.append(offer(mistake_key, "the mistake", "mistake"))
        return offers
