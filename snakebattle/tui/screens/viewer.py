"""The replay viewer. Beside the board it shows the bots' thinking, the review, or hunter's advice."""

import asyncio
from collections.abc import Iterable
from contextlib import aclosing
from enum import StrEnum
from functools import partial
from pathlib import Path
from time import perf_counter

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.worker import Worker, get_current_worker

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import Cause, Crash
from snakebattle.games.background import run_in_background
from snakebattle.games.narration import just_crashed, verdict_line
from snakebattle.modes.second_try import second_try_setup
from snakebattle.review.mistake import crash_moment
from snakebattle.review.moment import Moment
from snakebattle.review.reviewer import review_in_steps
from snakebattle.storage.replay import Replay
from snakebattle.tui.current_settings import speed_text
from snakebattle.tui.keys import user_binding
from snakebattle.tui.messages import PausedGame
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.play.lines_of_play import (
    TICK_SECONDS,
    LineFrame,
    advice_frames,
    advice_ghosts,
    answer_frames,
    moment_frames,
    moment_ghosts,
)
from snakebattle.tui.play.playhead import Playhead
from snakebattle.tui.screens.dialogs import show_error
from snakebattle.tui.screens.playback import PlaybackScreen
from snakebattle.tui.screens.second_try import AfterTry, SecondTryScreen
from snakebattle.tui.widgets.advice_panel import AdvicePanel
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.panel import Panel
from snakebattle.tui.widgets.review_panel import ReviewPanel
from snakebattle.tui.widgets.section import Section
from snakebattle.tui.widgets.timeline import Timeline
from snakebattle.tui.widgets.top_line import TopLine


class Page(StrEnum):
    """What the panel beside the board shows. The arena has the value as a CSS class."""

    REPLAY = "-replay"
    REVIEW = "-review"
    CRASH = "-crash"
    """One crash is explained, in a game that a person has yet to finish."""
    ADVICE = "-advice"


_MOMENTS, _MOVES = Binding.Group("moments"), Binding.Group("moves")
# An action that is not listed here works on every page.
_PAGES_OF_ACTION = {
    "next_moment": {Page.REVIEW},
    "first_moment": {Page.REVIEW},
    "next_move": {Page.ADVICE},
    "next_snake": {Page.REVIEW, Page.ADVICE},
    "play_advice": {Page.ADVICE},
    "review": {Page.REPLAY, Page.ADVICE},
    "show_replay": {Page.REVIEW, Page.CRASH, Page.ADVICE},
    "advice": {Page.REPLAY, Page.REVIEW, Page.CRASH},
}

# These work on every page, but the footer has room for them only on the replay's.
_REPLAY_HINTS = {
    "step_back",
    "step",
    "previous_crash",
    "next_crash",
    "take_over",
    "save",
    "review",
    "explain_crash",
    "advice",
}


class ViewerScreen(PlaybackScreen):
    """Shows a replay on one of its pages. Esc goes back to the page before, and from the first it leaves."""

    AUTO_FOCUS = "Arena"
    # Of two bindings with one key, the first that `check_action` allows is the one that acts.
    BINDINGS = [
        Binding("enter", "try_again", "try it again"),
        Binding("enter", "first_moment", "first moment"),
        Binding("enter", "play_advice", "play the line"),
        user_binding("up_2", "previous", "next_moment(-1)", _MOMENTS),
        user_binding("down_2", "next", "next_moment(1)", _MOMENTS),
        user_binding("up", action="next_moment(-1)"),
        user_binding("down", action="next_moment(1)"),
        user_binding("up_2", "previous", "next_move(-1)", _MOVES),
        user_binding("down_2", "next", "next_move(1)", _MOVES),
        user_binding("up", action="next_move(-1)"),
        user_binding("down", action="next_move(1)"),
        user_binding("pause", "watch", "play_moment"),
        user_binding("inspect", "next snake", "next_snake"),
        user_binding("mistake", "mistake", "explain_crash"),
        user_binding("mistake", "review", "review"),
        user_binding("mistake", action="show_replay"),
        user_binding("replay", action="show_replay"),
        user_binding("advice", "advice"),
        user_binding("advice", action="close_advice"),
        user_binding("menu", "back", "back"),
        *PlaybackScreen.BINDINGS,
    ]

    def __init__(
        self, replay: Replay, path: Path | None, game: PausedGame | None = None, first_action: str = ""
    ) -> None:
        """`first_action` runs as the viewer opens, and the page that it opens counts as the first."""
        super().__init__(replay, path, game)
        self.review, self.advice = (
            ReviewPanel(replay, game.own_seats if game else ()),
            AdvicePanel(replay.seats),
        )
        self._overlays = game.overlays if game else self.app.settings.overlays
        letters = game is not None and game.letters
        self.arena = Arena(replay, self.playhead.position, letters, self._overlays, self.review, self.advice)
        self.arena.preferred_seat = game.inspected if game else 0
        self._timeline, self._top_line = Timeline(replay), TopLine("Review")
        self._first_action = game.first_action if game else first_action
        self._pages = [Page.REPLAY]
        self._has_begun_review = False
        self._line_frame: LineFrame | None = None

    def compose(self) -> ComposeResult:
        yield from (self._timeline, self._top_line, self.arena, KeyHints())

    async def on_mount(self) -> None:
        """Show the replay, and run the first action, whose page Esc will then leave from."""
        self._open(Page.REPLAY)
        if self._first_action:
            await self.run_action(self._first_action)
            self._pages = [self.page]

    @property
    def page(self) -> Page:
        """The page that is showing, which is the latest of those opened."""
        return self._pages[-1]

    @property
    def _is_person_playing(self) -> bool:
        """Whether a person has yet to finish this game, so that nothing may help them unasked."""
        has_person = any(seat.is_person for seat in self.replay.seats)
        return self.game is not None and has_person and not self.replay.last.outcome

    @property
    def _moment(self) -> Moment | None:
        """The moment that is being explained, if one is."""
        return self.review.moment if self.page in (Page.REVIEW, Page.CRASH) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether this action is allowed on this page, at this place in the replay."""
        if self.page not in _PAGES_OF_ACTION.get(action, Page):
            return False
        match action:
            case "try_again" | "play_moment":
                return self._moment is not None and not self.is_playing
            case "first_moment":
                return bool(self.review.moments)
            case "explain_crash":
                return self._would_explain_crash
            case "review":
                return not self._is_person_playing
        return super().check_action(action, parameters)

    def shows_hint(self, binding: Binding) -> bool:
        """Return whether the footer names this key. The replay's keys show only on the replay's page."""
        return binding.show and (self.page is Page.REPLAY or binding.action not in _REPLAY_HINTS)

    def seat_to_take_over(self) -> int | None:
        """Return the seat that is being reviewed or advised if its snake is alive, or else None."""
        if self.page is Page.REPLAY:
            return None
        seat = self.advice.seat if self.page is Page.ADVICE else self.review.seat
        return seat if self.playhead.position.state.snakes[seat].alive else None

    # Drawing

    @on(AdvicePanel.Answered)
    @on(Panel.Resized)
    @on(Section.Resized)
    def draw(self) -> None:
        """Bring the board, this page's panel, the top line and the footer up to date with the playhead."""
        position, frame = self.playhead.position._replace(is_live=self.is_playing), self._line_frame
        card = None
        if self.page is Page.ADVICE:
            self.advice.advise_on(position.state, self.is_playing)
            if self.advice.chosen:
                ghosts = advice_ghosts(self.advice.moves, self.advice.chosen, self.advice.seat)
                position = position._replace(ghosts=ghosts)
            card = None if self.arena.has_panel else self.advice.card()
        elif self.page is not Page.REPLAY:
            self._follow_playhead()
            if self._moment and self._is_at(self._moment):
                position = position._replace(ghosts=moment_ghosts(self._moment))
            self.review.show(self.playhead.tick)
            card = None if self.arena.has_panel or frame else self.review.card()
        elif position.state.outcome:
            card = Content.styled(verdict_line(position.state, self.replay.seats), "bold $primary")
        if not frame:
            self.arena.show(position)
        self.arena.show_card(card)
        self._draw_top_line()
        self.refresh_bindings()

    def _draw_top_line(self) -> None:
        """Show the timeline in the top row, or text while the review's graph or a line of play is showing."""
        frame, tick = self._line_frame, self.arena.position.state.tick
        has_graph = self.page is Page.REVIEW and self.arena.has_panel
        self._top_line.display = has_graph or frame is not None
        self._timeline.display = not self._top_line.display
        self._timeline.show(tick, speed_text(self.speed), self.is_playing)
        headline = self.review.headline if self.page is Page.REVIEW else ""
        self._top_line.show(headline, frame.caption if frame else "", f"tick {tick}/{self.replay.last.tick}")

    def seek(self, playhead: Playhead) -> None:
        """Pause at this place, stop any line that is being played out, and clear the review's notice."""
        self.workers.cancel_group(self, "line")
        self._line_frame, self.review.notice = None, ""
        super().seek(playhead)

    @work(exclusive=True, group="line")
    async def _play_line(self, frames: Iterable[LineFrame]) -> None:
        """Show these frames in place of the replay, until they end or the playhead is moved."""
        for frame in frames:
            self.call_later(self._show_frame, get_current_worker(), frame)
            await asyncio.sleep(frame.seconds)
        self.call_later(self._show_frame, get_current_worker(), None)

    def _show_frame(self, worker: Worker[None], frame: LineFrame | None) -> None:
        """Show a frame of a line of play, or the replay again for None, unless its worker was cancelled."""
        if worker.is_cancelled:
            return
        self._line_frame = frame
        if frame:
            glide = Motion(perf_counter(), TICK_SECONDS, frame.glides_from) if frame.glides_from else None
            self.arena.show(frame.position, glide)
        self.draw()

    # Pages

    def _open(self, page: Page) -> None:
        """Show a page, and pause.

        If it was open before, those that came after it are forgotten. Only the replay's page has overlays.
        """
        if page in self._pages:
            del self._pages[self._pages.index(page) :]
        self._pages.append(page)
        self.arena.update_classes({each.value: each is page for each in Page})
        # The overlays and their keys belong to the replay's page. Elsewhere the board is for the ghosts.
        is_replay = page is Page.REPLAY
        self.arena.overlays = self._overlays if is_replay else set()
        self.arena.can_focus = is_replay
        self.set_focus(self.arena if is_replay else None)
        self.arena.needs_panel = not is_replay
        self.seek(self.playhead)

    def action_show_replay(self) -> None:
        self._open(Page.REPLAY)

    async def action_back(self) -> None:
        """Go back to the page before or, from the first, leave the viewer."""
        if len(self._pages) > 1:
            self._open(self._pages[-2])
        else:
            await self.run_action("app.back")

    def action_next_snake(self) -> None:
        """Turn the advice or the review to the next seat."""
        panel = self.advice if self.page is Page.ADVICE else self.review
        panel.seat = (panel.seat + 1) % len(self.replay.seats)
        if self.page is Page.REVIEW:
            self.review.moment = None
        self.seek(self.playhead)

    # The review

    def action_mistake(self) -> None:
        """Explain the crash that is on screen or, if there is none, open the review.

        While a person still plays, it is always about a crash, since the review must wait.
        """
        if self._would_explain_crash:
            self.action_explain_crash()
        else:
            self.action_review()

    def action_review(self) -> None:
        """Open the review's page. The first time, also begin the review and go to its summary."""
        self._open(Page.REVIEW)
        if not self._has_begun_review:
            self._has_begun_review = True
            self._make_review()
            self._go_to_moment(None)

    @work(group="review")
    async def _make_review(self) -> None:
        """Work out the review in a child process, and draw each part as it arrives."""
        job = partial(review_in_steps, self.replay, self.review.seat)
        try:
            async with aclosing(run_in_background(job)) as steps:
                async for progress in steps:
                    self.review.add_progress(progress)
                    self.call_later(self.draw)
        except SnakeBattleError as error:
            self.call_later(self._give_up_review, error)

    def _give_up_review(self, error: SnakeBattleError) -> None:
        """Go back to the replay's page and show the error. The review can be asked for again."""
        self._has_begun_review, self._pages = False, []
        self._open(Page.REPLAY)
        show_error(error)

    def _is_at(self, moment: Moment) -> bool:
        """Return whether the playhead is at the moment's tick, and not on the wreck of the round before."""
        return moment.tick == self.playhead.tick and not self.playhead.at_wreck

    def _follow_playhead(self) -> None:
        """Explain a moment that the playhead has stopped on, and drop one that it has left behind."""
        moment = self.review.moment
        if self.page is Page.CRASH or (moment and self._is_at(moment)):
            return
        if moment and not moment.goal.start.tick <= self.playhead.tick <= moment.played_line.end.tick:
            moment = None
        if not self.is_playing:
            moment = next(filter(self._is_at, self.review.moments), moment)
        self.review.moment = moment

    def _go_to_moment(self, moment: Moment | None) -> None:
        """Go to a moment or, with None, to the summary at the end of the game."""
        self.review.moment = moment
        self.seek(self.playhead.at(moment.tick if moment else self.replay.last.tick, wreck=False))

    def action_next_moment(self, offset: int) -> None:
        """Go this many places down the list of moments, with the summary beyond either end."""
        self._go_to_moment(self.review.moment_after(offset))

    def action_first_moment(self) -> None:
        self.action_choose_moment(0)

    def action_choose_moment(self, index: int) -> None:
        """Go to the moment at this index of the list, if there is one."""
        if index < len(self.review.moments):
            self._go_to_moment(self.review.moments[index])

    def action_play_moment(self) -> None:
        """Play the moment out, as it went and then as it could have gone. If it is playing, stop it."""
        moment, was_playing = self._moment, self._line_frame is not None
        self._go_to_moment(moment)
        if moment and not was_playing:
            self._play_line(moment_frames(moment))

    def action_try_again(self) -> None:
        """Open a second try at the moment that is being explained."""
        if not self._moment or self.app.screen is not self:
            return
        self._go_to_moment(self._moment)
        setup = second_try_setup(self.replay, self._moment, self.app.settings.name, self.speed)
        has_next = self.page is Page.REVIEW and self.review.moment_after(1) is not None
        next_label = "next moment" if has_next else "go back"
        self.app.push_screen(SecondTryScreen(setup, self.arena.letters, next_label, self._after_try))

    def _after_try(self, choice: AfterTry) -> None:
        """Play out the answer or go to the next moment, as the player chose at the end of a try."""
        if choice is AfterTry.ANSWER and self._moment:
            self._play_line(answer_frames(self._moment))
        elif self.page is Page.REVIEW:
            self.call_later(self.action_next_moment, 1)

    # One crash

    @property
    def _would_explain_crash(self) -> bool:
        """Whether the review's key is for one crash: that on screen, or any while a person still plays."""
        if self._is_person_playing:
            return self.page is not Page.CRASH
        state = self.playhead.position.state
        return bool(just_crashed(state)) and not state.outcome

    def action_explain_crash(self) -> None:
        """Look in a thread for the mistake behind the crash in question, and show it.

        While a person still plays, a bot's crash in the present round is not explained.
        """
        crash, playhead = self.playhead.crash_in_question(), self.playhead
        if self._is_person_playing and not (crash and self._gives_nothing_away(crash)):
            self._open(Page.CRASH)
            self._show_notice("The review opens when this game is over.")
            return
        assert crash
        self.review.seat = crash.player
        if self._is_person_playing:
            self._open(Page.CRASH)
        else:
            self.action_review()
        self.seek(playhead)
        if crash.cause == Cause.UNKNOWN:
            self._show_notice(f"The log does not show what eliminated {self.arena.names[crash.player]}.")
        else:
            self._show_notice("Looking for the mistake…")
            search = partial(crash_moment, self.replay, crash)
            self.app.run_in_thread(self, search, partial(self._show_crash, crash))

    def _gives_nothing_away(self, crash: Crash) -> bool:
        """Return whether this crash may be explained in mid-game: it is a person's, or its round is over."""
        is_round_over = self.replay.state_at(crash.tick - 1).round < self.replay.last.round
        return is_round_over or self.replay.seats[crash.player].is_person

    def _show_notice(self, notice: str) -> None:
        """Show this sentence in the review's panel, in place of any moment."""
        self.review.moment, self.review.notice = None, notice
        self.draw()

    def _show_crash(self, crash: Crash, moment: Moment | None) -> None:
        """Go to the moment behind the crash, or say that none was found, unless the user has moved on."""
        if not self.review.notice or self.review.seat != crash.player:
            return  # the user has moved on
        if moment:
            self._go_to_moment(moment)
        else:
            self._show_notice(f"No move was found that would have saved {self.arena.names[crash.player]}.")

    # Advice

    def action_advice(self) -> None:
        """Open the advice, once any game that waits beneath has allowed it."""
        if self.game:
            self.game.before_advice(self._open_advice)
        else:
            self._open_advice()

    def _open_advice(self) -> None:
        """Open the advice for the reviewed seat or, from the replay of a game of bots, the inspected one."""
        has_person = any(seat.is_person for seat in self.replay.seats)
        is_watching_a_bot = self.page is Page.REPLAY and not has_person
        self.advice.seat = self.arena.inspected if is_watching_a_bot else self.review.seat
        self._open(Page.ADVICE)

    # The footer and `check_action` tell this one apart by its name.
    action_close_advice = action_back

    def action_next_move(self, offset: int) -> None:
        """Choose the advised move that is this many places down the list, going round at the ends."""
        self.action_choose_move(self.advice.chosen_index + offset)

    def action_choose_move(self, index: int) -> None:
        """Choose the advised move at this index, and draw its line on the board."""
        self.advice.chosen_index = index
        self.seek(self.playhead)

    def action_play_advice(self) -> None:
        """Play out the line that hunter expects after the chosen move."""
        if self.advice.chosen:
            self._play_line(advice_frames(self.advice.chosen, self.advice.seat))
