"""A finished game: what it earned, and what to play next."""

from collections.abc import Sequence

from textual.content import Content

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.state import Crash
from snakebattle.games.setup import Setup
from snakebattle.modes.daily import share_text
from snakebattle.modes.next_game import next_rung, rung_of, stage_after, stage_of
from snakebattle.tui.play.cards import goals, lines, offer, result_card
from snakebattle.tui.play.live import LiveGame


class Ending:
    def __init__(self, setup: Setup, live: LiveGame, names: Sequence[str]) -> None:
        self._setup, self._live, self._names = setup, live, names
        self._stage = stage = stage_of(setup)
        self._met = stage.met(live.state, live.replay.events) if stage else (False, False, False)
        self._won = bool(live.state.outcome and live.state.outcome.winner == 0)
        self._cheer, self._losses, self._days = "", 0, 0
        self.stars = sum(self._met)
        self.next_stage = stage_after(stage) if stage and self.stars else None

    def record(self) -> None:
        """It may have to wait for another copy of the game, so the card does not wait for it."""
        from snakebattle.storage.records import add_game, read_records

        self._cheer = add_game(self._setup, self._live.state, self._live.slowest_speed, self.stars)
        if (rung := rung_of(self._setup)) or self._setup.day:
            records = read_records()
            self._days = records.daily.streak
            self._losses = sum(each.losing_streak for each in records.opponents if each.name == rung)

    @property
    def next_level(self) -> Setup | None:
        return next_rung(self._setup, self._won, self._losses)

    @property
    def shared(self) -> str:
        return share_text(self._setup, self._live.state, self._days)

    def card(self, mistake_key: str, restart_key: str) -> Content:
        live, stage, day = self._live, self._stage, self._setup.day
        if not self.stars:
            offers = [offer("enter", "play again", "rematch")]
        else:
            onward = self.next_stage.name if self.next_stage else "campaign complete!"
            offers = [offer("enter", onward, "go_on"), offer(restart_key, "play again", "restart")]
        if level := self.next_level:
            rival = level.names[1]
            way = f"level {BUILT_IN[rival].level}" if self._won else "easier"
            offers.append(offer("n", f"{way}: {rival}", "next_level"))
        if day:
            offers.append(offer("c", "copy the result", "copy"))
        if any(kind is Crash for kind, _ in live.tally):
            offers.append(offer(mistake_key, "the mistake", "mistake"))
        return lines(
            result_card(live.state, self._names, live.tally, brief=bool(day or stage)),
            goals(stage, self._met) if stage else None,
            Content.styled(self._cheer, "bold $gold"),
            Content.styled(self.shared, "$muted") if day else None,
            " ",
            *offers,
        )
