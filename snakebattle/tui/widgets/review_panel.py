"""What a review says beside the board: the graph, the figures, the moments and the tip."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import ProgressBar

from snakebattle.core.state import End, Meal
from snakebattle.core.text import counted
from snakebattle.games.narration import distinct, who_won
from snakebattle.games.seats import OUTSIDE
from snakebattle.review.moment import Moment
from snakebattle.review.report import PlayerReview, Review, ReviewProgress
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.ghosts import GhostKind, ghost_sign
from snakebattle.tui.play.cards import join_rows, offer
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.game_graph import GameGraph, Mark, Series
from snakebattle.tui.widgets.panel import title_that_fits
from snakebattle.tui.widgets.scoreboard import percent
from snakebattle.tui.widgets.section import Section, list_row

# Every part fits at once beside the default map at 80×24. A lower panel has no room for the list of moments.
_FULL_COLUMNS, _FULL_ROWS, _ROWS_WITH_LIST = 28, 22, 17
_WORKING = "Reviewing the game…"


class ReviewPanel(Container):
    """Holds a review as it grows, and shows the part about one seat. Call `show` after any change."""

    app = getters.app(AppShell)

    def __init__(self, replay: Replay, own_seats: Sequence[int]) -> None:
        """It begins with one of `own_seats`, which are those played at this keyboard, if any are known."""
        super().__init__()
        self.seat = _most_interesting_seat(replay, own_seats or range(len(replay.seats)))
        """The seat whose game is being reviewed."""
        self.moment: Moment | None = None
        """The moment to explain. It may be a crash that is not among `moments`."""
        self.notice = ""
        """A sentence to show in place of the tip, such as why a crash has no moment."""
        self._replay = replay
        self._names = distinct([seat.name for seat in replay.seats])
        self._review: Review | None = None
        self._series: Series | None = None
        self._points: list[int] = []
        self._graph = GameGraph()
        self._bar = ProgressBar(total=1, show_eta=False)
        self._figures, self._list = Section(id="figures"), Section(id="moments")
        self._detail, self._tip = Section(id="detail"), Section(id="tip")

    def compose(self) -> ComposeResult:
        yield from (self._graph, self._figures, self._list, self._bar, self._detail, self._tip)

    def add_progress(self, progress: ReviewProgress) -> None:
        """Keep the review as far as it has got, and move the progress bar."""
        self._review = progress.review or self._review
        self._bar.progress = progress.done

    @property
    def moments(self) -> list[Moment]:
        """The seat's mistakes, costliest first, and then the best thing that it did."""
        if not self._player:
            return []
        return [*self._player.moments, *filter(None, [self._player.best])]

    def moment_after(self, offset: int) -> Moment | None:
        """Return the moment this many places down the list. None, the summary, lies beyond both its ends."""
        ring = [None, *self.moments]
        index = ring.index(self.moment) if self.moment in ring else 0
        return ring[(index + offset) % len(ring)]

    @property
    def headline(self) -> str:
        """How the game ended for the seat, such as "You lost, 14 to 20", and any part that is left out."""
        first_tick = self._replay.first.tick
        return f"{self._result()} · from tick {first_tick}" if first_tick else self._result()

    def _result(self) -> str:
        """Return how the game ended for the seat, with the score if it was played to a target."""
        last = self._replay.last
        if not last.outcome or last.outcome.end == End.UNFINISHED:
            return f"{self._names[self.seat]}, in an unfinished game"
        if len(last.snakes) == 1:
            return who_won(last, self._replay.seats)
        verb = {self.seat: "won", None: "drew"}.get(last.outcome.winner, "lost")
        result = f"{self._names[self.seat]} {verb}"
        if last.outcome.end != End.TARGET:
            return result
        best_rival = max(snake.score for seat, snake in enumerate(last.snakes) if seat != self.seat)
        return f"{result}, {last.snakes[self.seat].score} to {best_rival}"

    def show(self, tick: int) -> None:
        """Bring every part up to date, with this tick lit in the graph."""
        player = self._player
        is_working = not (player and player.is_complete)
        self.update_classes({"-working": is_working, "-explaining": bool(self.moment or self.notice)})
        self.set_class(self.size.width < _FULL_COLUMNS or self.size.height < _FULL_ROWS, "-small")
        self.set_class(self.size.height < _ROWS_WITH_LIST, "-low")
        self._detail.show(*self._explanation())
        self._list.show("Moments", Content.styled(_WORKING, "$muted") if is_working else self._rows())
        self._figures.show(_accuracy_title(player), join_rows(*player.facts) if player else Content())
        first_moment = offer("enter", "see the first moment", "first_moment") if self.moments else None
        self._tip.show("Tip", join_rows(player.statistics.tip if player else None, first_moment))
        if self._review:
            self._show_graph(self._review, tick)

    def card(self) -> Content:
        """Return the gist, for a terminal that has no room for the panel."""
        player = self._player
        if self.moment or self.notice:
            title, text = self._explanation()
        elif player:
            title, text = _accuracy_title(player), join_rows(*player.facts, player.statistics.tip)
        else:
            title, text = _WORKING, Content()
        return join_rows(Content.styled(title, "bold $primary"), text)

    @property
    def _player(self) -> PlayerReview | None:
        """The review of the chosen seat, or None until the first part of the review has come."""
        return self._review.players[self.seat] if self._review else None

    def _whose(self, seat: int) -> str:
        """Return "Your" for the user's seat, and else the name with "'s"."""
        return "Your" if self._replay.seats[seat].is_you else f"{self._names[seat]}'s"

    def _show_graph(self, review: Review, tick: int) -> None:
        """Show the chance of winning or, for a snake that played alone, its points."""
        if not self._series or self._series.seat != self.seat:
            self._series = self._chance_series(review) if review.chances else self._points_series()
        index = min(tick - review.first_tick, len(self._series.heights) - 1)
        if review.chances:
            chance = percent(self._series.heights[index])
            title = title_that_fits(
                self._graph.size.width,
                f"{self._whose(self.seat)} chance to win: {chance}",
                f"Chance to win: {chance}",
                f"Chance: {chance}",
            )
        else:
            title = counted(self._points[index], "point")
        marks = {moment.tick: self._mark(moment) for moment in reversed(self.moments)}
        self._graph.show(self._series, marks, review.first_tick + index, title)

    def _chance_series(self, review: Review) -> Series:
        """Return the graph's data for the seat's chance of winning at each tick."""
        chances = [by_seat[self.seat] for by_seat in review.chances]
        rival = 1 - self.seat if len(review.players) == 2 else None
        return Series(review.first_tick, chances, self.seat, rival, has_midline=True)

    def _points_series(self) -> Series:
        """Return a lone snake's points at each tick as shares of its last, and keep them in `_points`."""
        first, last = self._replay.first, self._replay.last
        gained = Counter(
            {event.tick: event.worth for event in self._replay.events if isinstance(event, Meal)}
        )
        later_ticks = range(first.tick + 1, last.tick + 1)
        self._points = list(accumulate((gained[tick] for tick in later_ticks), initial=first.snakes[0].score))
        return Series(first.tick, [points / max(1, self._points[-1]) for points in self._points], self.seat)

    def _mark(self, moment: Moment) -> Mark:
        """Return the moment's sign in the list and under the graph: a mistake's rank, or else a star."""
        if moment.better_line is None:
            return Mark("★", "$primary")
        return Mark(str(self.moments.index(moment) + 1), "$error")

    def _rows(self) -> Content:
        """Return a row for each moment, with the chance that it cost or gained."""
        rows, width = [], self._list.size.width
        for index, moment in enumerate(self.moments):
            mark, is_chosen = self._mark(moment), moment == self.moment
            pointer = Mark("▸", "$primary") if is_chosen else mark
            left = Content.assemble((f"{pointer.text} ", f"bold {pointer.colour}"), moment.kind.heading)
            with_tick = left + Content.styled(f", tick {moment.tick}", "$muted")
            right = Content.styled(_chance_change(moment), mark.colour)
            if with_tick.cell_length + right.cell_length <= width:
                left = with_tick
            rows.append(list_row(left, right, width, is_chosen, f"choose_moment({index})"))
        if self._player and not self._player.moments:
            rows.insert(0, Content.styled("No mistake was found.", "$muted"))
        return join_rows(*rows)

    def _explanation(self) -> tuple[str, Content]:
        """Return the title and the text that explain the moment, or else the notice."""
        moment = self.moment
        if not moment:
            return "Review", Content(self.notice)
        if moment.better:
            played = self._legend(GhostKind.BAD, "played")
            legend = Content.assemble(played, "   ", self._legend(GhostKind.GOOD, "better"))
        else:
            legend = self._legend(GhostKind.GOOD, "played")
        title = f"{self._whose(moment.seat)} {'mistake' if moment.better else 'best moment'}"
        return title, join_rows(moment.text, legend, offer("enter", "try it again", "try_again"))

    def _legend(self, kind: GhostKind, words: str) -> Content:
        """Return a sample of this kind of ghost, followed by the words."""
        colour = "$error" if kind is GhostKind.BAD else "$foreground"
        if sign := ghost_sign(kind, self.app.appearance):
            return Content.assemble((sign, f"bold {colour}"), (f" {words}", "$muted"))
        return Content.assemble(("━━", f"{colour} on {colour} 42%"), (f" {words}", "$muted"))


def _most_interesting_seat(replay: Replay, seats: Sequence[int]) -> int:
    """Return a person's seat, or else that of a user's own bot, and of several one that did not win."""
    winner = replay.last.outcome.winner if replay.last.outcome else None

    def interest(seat: int) -> tuple[bool, bool, bool]:
        """Return a key that is highest for a person, then for a user's bot, and then for a loser."""
        return replay.seats[seat].is_person, replay.seats[seat].kind == OUTSIDE, seat != winner

    return max(seats, key=interest)


def _accuracy_title(player: PlayerReview | None) -> str:
    """Return a title such as "Accuracy 83%", without the figure until it is known."""
    return f"Accuracy {player.statistics.accuracy:.0%}" if player else "Accuracy"


def _chance_change(moment: Moment) -> str:
    """Return what the moment did to the chance of winning, such as " -21%", or "" if that is under 1%."""
    change = round(-100 * (moment.cost or 0))
    return f" {change:+}%" if change else ""
