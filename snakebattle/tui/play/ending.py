"""A finished game: who won, what it earned, and what to play next."""

import asyncio
from functools import partial

from rich.cells import set_cell_size
from textual.content import Content

from snakebattle.core.state import End
from snakebattle.games.background import run_in_background
from snakebattle.games.narration import GAME_OVER, distinct, who_won, why_it_ended
from snakebattle.games.setup import Setup
from snakebattle.players.roster import HUMAN
from snakebattle.storage.keymap import Keymap
from snakebattle.tui.painting.banner import YOU_WIN
from snakebattle.tui.play.cards import goals, join_rows, key_for, offer
from snakebattle.tui.play.live import LiveGame

_NAME_COLUMNS = 8


class Ending:
    """The end card of one game. It can be shown at once, and says more after `record` has run."""

    def __init__(self, setup: Setup, live: LiveGame, is_lab: bool = False) -> None:
        """In the original lab, every game ends with the lab's words, and a crash is given with its cell."""
        self._setup, self._live, self._is_lab = setup, live, is_lab
        self._game_id: int | None = None
        self._new_best = ""
        self._days_in_a_row = 0
        self.next_game = setup.mode.next_game(setup, live.state, {})
        """The game that the card offers besides a rematch, if there is one."""
        self.rematch_offer = offer("enter", "play again", "rematch")
        """The card's line for playing again with Enter."""

    def record(self) -> None:
        """Add a person's game to the records, and work out `next_game`. A game of bots is not recorded.

        This may wait for another copy of the game, so call it in a thread.
        """
        from snakebattle.storage.records import add_game, read_records

        live = self._live
        if live.people:
            if added := add_game(self._setup, live.state, live.replay.events, live.slowest_speed):
                self._game_id, self._new_best = added
            records = read_records()
            self._days_in_a_row = records.daily.streak
            losses_in_a_row = {each.name: each.losing_streak for each in records.opponents}
            self.next_game = self._setup.mode.next_game(self._setup, live.state, losses_in_a_row)

    async def record_accuracy(self) -> None:
        """Add the player's accuracy to the recorded game. A child process works it out, so nothing slows.

        It does nothing unless `record` has stored the game.
        """
        from snakebattle.review.reviewer import game_statistics
        from snakebattle.storage.records import set_accuracy

        if self._game_id is None:
            return
        seat = self._setup.entrants.index(HUMAN)
        by_seat = [each async for each in run_in_background(partial(game_statistics, self._live.replay))]
        await asyncio.to_thread(set_accuracy, self._game_id, by_seat[seat].accuracy)

    @property
    def text_to_share(self) -> str:
        """The result for the player to copy, or "" if this kind of game has none."""
        return self._setup.mode.text_to_share(self._setup, self._live.state, self._days_in_a_row)

    @property
    def _winner(self) -> int | None:
        """The seat that won. A snake alone wins by reaching the target or filling the board."""
        state = self._live.state
        assert state.outcome
        if len(state.snakes) == 1:
            return 0 if state.outcome.end in (End.TARGET, End.FILLED) else None
        return state.outcome.winner

    @property
    def _is_loss(self) -> bool:
        """Whether those at this keyboard were beaten, or a snake alone fell short."""
        live = self._live
        if self._winner is None:
            return len(live.state.snakes) == 1
        return bool(live.own_seats) and self._winner not in live.own_seats

    @property
    def banner(self) -> str:
        """The words to write across the board, or "" if there is no win to cheer. The lab never has any."""
        live = self._live
        if self._winner is None or self._is_loss or self._is_lab:
            return ""
        return YOU_WIN if len(live.own_seats) == 1 else who_won(live.state, live.replay.seats)

    def card(self, keymap: Keymap) -> Content:
        """Return the result, the stars and any new best, followed by the keys for going on."""
        live, mode = self._live, self._setup.mode
        met = mode.goals_met(live.state, live.replay.events)
        has_more_to_say = bool(met or self.text_to_share)
        return join_rows(
            self._headline(),
            None if has_more_to_say else why_it_ended(live.state, live.replay.seats, self._is_lab),
            " ",
            self._figures(),
            goals(mode, met),
            Content.styled(self._new_best, "bold $gold"),
            Content.styled(self.text_to_share, "$muted"),
            " ",
            *self._offers(keymap),
        )

    def _headline(self) -> Content:
        """Return who won: lit and between stars for a win to cheer, or after "Game Over!!!" for a loss."""
        winner, words = self._winner, who_won(self._live.state, self._live.replay.seats)
        if self.banner:
            return Content.styled(f" ★ {words} ★ ", f"bold $background on $snake-{winner}")
        game_over = Content.styled(GAME_OVER, "$primary") if self._is_loss or self._is_lab else None
        return join_rows(
            game_over, Content.styled(words, "bold" if winner is None else f"bold $snake-{winner}")
        )

    def _figures(self) -> Content:
        """Return a table of each snake's points, food and crashes."""
        live = self._live
        rows = [Content.styled(f"{'points':>{_NAME_COLUMNS + 3}} food crashes", "$muted")]
        for seat, name in enumerate(distinct([player.name for player in live.replay.seats])):
            points = str(live.state.snakes[seat].score).rjust(3)
            rows.append(
                Content.assemble(
                    (set_cell_size(name, _NAME_COLUMNS + 3 - len(points)), f"$snake-{seat}"),
                    (points, "bold"),
                    f"{live.meals[seat]:5}{live.crashes[seat]:8}",
                )
            )
        return join_rows(*rows)

    def _offers(self, keymap: Keymap) -> list[Content]:
        """Return the card's rows of keys: to play again or go on, to copy, to review and to replay."""
        next_game = self.next_game
        if next_game is None:
            offers = [self.rematch_offer]
        elif next_game.is_default:
            restart = offer(key_for("restart", keymap), "play again", "restart")
            offers = [offer("enter", next_game.label, "go_on"), restart]
        else:
            offers = [self.rematch_offer, offer("n", next_game.label, "next_game")]
        if self.text_to_share:
            offers.append(offer("c", "copy the result", "copy"))
        offers.append(offer(key_for("mistake", keymap), "review the game", "review"))
        offers.append(offer(key_for("replay", keymap), "watch the replay", "replay"))
        return offers
