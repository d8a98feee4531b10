"""A game as it is played or watched."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.clock import Phase
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import AFTER_ADVICE, Practice
from snakebattle.review.traps import Trap
from snakebattle.tui.current_settings import speed_text
from snakebattle.tui.keys import user_binding
from snakebattle.tui.messages import OpenReplay, PausedGame, StartGame
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play.cards import crashed_card, opening_card, trap_card
from snakebattle.tui.play.ending import Ending
from snakebattle.tui.play.live import LiveGame
from snakebattle.tui.play.prompts import name_tags, prompt
from snakebattle.tui.screens.dialogs import AskForAdvice, AskToLeave
from snakebattle.tui.screens.live import LIVE_BINDINGS, LiveScreen
from snakebattle.tui.widgets.arena import Arena

_STEPS = Binding.Group("step")


class Situation(NamedTuple):
    """All that decides which keys the footer offers, and which card shows."""

    phase: Phase
    is_paused: bool
    can_step_back: bool
    can_show_mistake: bool
    can_skip: bool
    has_panel: bool
    trap: Trap | None


class GameScreen(LiveScreen):
    """A whole game: its cards and prompts, its ending and records, and the ways to its replay and review."""

    AUTO_FOCUS = "Arena"
    BINDINGS = [
        *LIVE_BINDINGS,
        # Of two bindings with one key, the first that `check_action` allows is the one that acts.
        Binding("enter", "skip", "skip ahead"),
        Binding("enter", "go_on", "go on"),
        Binding("enter", "rematch", "play again"),
        Binding("n", "next_game"),
        Binding("c", "copy"),
        user_binding("step_back", "back", "step_back", _STEPS),
        user_binding("step_back", action="open_viewer('step_back')"),
        user_binding("step_back", action="pause"),
        user_binding("step", "step", "step_on", _STEPS),
        user_binding("step"),
        user_binding("mistake", "review", "review"),
        user_binding("mistake", "mistake"),
        user_binding("mistake", action="open_viewer('mistake')"),
        user_binding("advice", "advice"),
        user_binding("replay", "replay"),
        user_binding("replay", action="open_viewer('rewind')"),
        user_binding("take_over", action="open_viewer('take_over')"),
        user_binding("save", action="open_viewer('save')"),
        user_binding("restart", "restart", "leave('Restart', 'restart')"),
        user_binding("help", "help", "app.push_screen('help')"),
        user_binding("menu", "menu", "leave('Leave', 'app.back')"),
        user_binding("quit", "quit", "leave('Quit', 'app.quit')"),
    ]

    situation: var[Situation | None] = var(None, init=False)

    def __init__(self, setup: Setup, speed: int | None = None, letters: bool = False) -> None:
        """With no `speed`, the mode or the settings give it. `letters` draws with the lab's characters."""
        super().__init__("snakebattle")
        settings, mode = self.app.settings, setup.mode
        speed = speed or mode.speed or settings.speed
        speed_up = settings.speed_up and mode.speed is None
        # The mode's overlays are for this game alone, and the player's own outlast it.
        overlays = {*mode.overlays, *settings.overlays} if mode.overlays else settings.overlays
        self.setup = setup
        self._played_as = setup
        """The game as it counts, which after advice is as practice. Playing again goes by `setup`."""
        self.live = self._make_game(speed, speed_up)
        opening = ShownPosition(self.live.state, self.live.decisions)
        self.arena = Arena(self.live.replay, opening, letters, overlays)
        self.arena.event_log.seed = setup.seed
        if self.live.phase == Phase.WAITING:  # once mounted, the arena would be styled twice for it
            self.arena.show_card(self._opening_card())
        self._ending: Ending | None = None

    def _make_game(self, speed: int, speed_up: bool) -> LiveGame:
        """Return the game to run, with its players started. A game over a network overrides this."""
        seats = seats_of(self.setup.entrants, self.app.settings.name)
        live = LiveGame(self.setup, seats, speed, speed_up, self._schedule_drawing)
        live.repeats_traps = self.app.is_animated
        return live

    def _after_last_tick(self) -> None:
        """Show the end card, and begin to add the game to the records."""
        self._ending = Ending(self._played_as, self.live, self.arena.is_lab)
        self.app.run_worker(self._record(self._ending))
        self.call_later(self._show_ending)

    async def _record(self, ending: Ending) -> None:
        """Add the game to the records. The app runs this, so that it goes on after the screen has closed."""
        app = self.app
        try:
            await asyncio.to_thread(ending.record)
            self.call_later(self._show_ending)
            await ending.record_accuracy()
        except SnakeBattleError as error:
            app.warn_once(error)

    def _show_ending(self) -> None:
        """Draw the finished game, with the end card in place of the panels."""
        assert self._ending
        self._draw()
        self.arena.show_card(self._ending.card(self.app.settings.keymap), alone=True)

    def _show_game(self) -> None:
        """Show the present position or the slow motion, and warn once if the recording has failed."""
        live = self.live
        position = live.slow_position or self._present_position()
        self.arena.show(position, live.motion)
        status = f"tick {position.state.tick} · {speed_text(live.pace)}"
        if live.slow_position:
            status = f"tick {position.state.tick} "
        self._top_line.show(self._place_text(), self._prompt(), status)
        self.situation = self._present_situation()
        if error := live.recorder.error:
            self.app.warn_once(error)

    def _prompt(self) -> str:
        """Return the top line's lit words, which say what is happening or is wanted, or ""."""
        return prompt(self.live, self.app.settings.keymap)

    def _name_tags(self) -> dict[int, str]:
        """Return, by seat, the words that point out each snake as a round starts."""
        return name_tags(self.live, self.arena.names)

    def _opening_card(self) -> Content:
        """Return the card with the goals, or the rules and keys, that shows before the first move."""
        return opening_card(self.setup, self.app.settings.keymap, len(self.live.own_seats))

    def _present_position(self) -> ShownPosition:
        """Return the game's position with its decisions, pending turns, name tags and any winner's banner."""
        live = self.live
        return ShownPosition(
            live.state,
            live.decisions,
            turns=self._pending_turns(),
            tags=self._name_tags(),
            is_live=live.phase == Phase.RUNNING and not live.paused,
            winner_banner=self._ending.banner if self._ending and self.arena.fits_end_card else "",
        )

    def _place_text(self) -> str:
        """Return the game's name and round for the top line, or the points if no panel shows them."""
        state = self.live.state
        if self.arena.arrangement and not self.arena.has_panel:
            return "  ".join(
                f"{self.arena.names[seat]} {snake.score}" for seat, snake in enumerate(state.snakes)
            )
        title = self._played_as.mode.title(self.setup)
        return f"{title} · round {state.round}" if state.rules.rounds else title

    @property
    def _is_passing_wreck(self) -> bool:
        """Whether a wreck between bots is on screen, which passes too soon to build the footer anew for."""
        return self.live.phase == Phase.WRECK and not self.live.people and not self.live.paused

    def _present_situation(self) -> Situation:
        """Return what decides the footer and the card now. A wreck between bots counts as running."""
        live = self.live
        return Situation(
            Phase.RUNNING if self._is_passing_wreck else live.phase,
            live.paused,
            can_step_back=self.check_action("step_back", ()),
            can_show_mistake=live.paused and self.check_action("mistake", ()),
            can_skip=self.check_action("skip", ()),
            has_panel=self.arena.has_panel,
            trap=live.slow_position.trap if live.slow_position else None,
        )

    def watch_situation(self, situation: Situation) -> None:
        """Update the footer and, until the game has ended, the card."""
        self.refresh_bindings()
        if not self._ending:
            # With no panel a card would lie over the board, so the top line has to do.
            self.arena.show_card(self._card(situation) if situation.has_panel else None)

    def _card(self, situation: Situation) -> Content | None:
        """Return the card for a trap, for people who wait after a crash, or for the opening, or else None."""
        if situation.trap:
            return trap_card(situation.trap, self.arena.names)
        if self.live.can_skip:
            return crashed_card(self.setup)
        if situation.phase == Phase.WAITING and self.live.state is self.live.replay.first:
            return self._opening_card()
        return None

    def on_key(self, event: events.Key) -> None:
        """End any slow motion, and then swallow the key unless it is quit or menu.

        With no slow motion, the lab echoes the key.
        """
        if self.live.slow_position:
            self.live.skip_slow_motion()
            binding = self.active_bindings.get(event.key)
            if not binding or binding.binding.id not in ("quit", "menu"):
                event.stop()
        elif self.arena.is_lab:
            self.arena.legend.echo(event.key)
            self.arena.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether this action is allowed now, which also decides whether the footer offers it."""
        live, phase, ending = self.live, self.live.phase, self._ending
        next_game = ending.next_game if ending else None
        has_past = live.state.tick > live.replay.first.tick
        # Nothing may start the clock while the board cannot be seen.
        is_visible = bool(self.arena.arrangement)
        # Mid-game, a slip of the finger from the steering keys must not leave the board.
        is_at_rest = phase != Phase.RUNNING or live.paused
        is_paused_in_round = phase == Phase.RUNNING and live.paused
        if action == "open_viewer" and parameters == ("step_back",):
            return is_at_rest and has_past
        return {
            "skip": is_visible and live.can_skip,
            "step": is_visible,
            "step_on": self._is_under_way and live.paused and is_visible,
            "step_back": self._is_under_way and live.paused and has_past,
            "open_viewer": is_at_rest or not live.people,
            "replay": phase == Phase.OVER,
            "mistake": is_at_rest and bool(live.crashes) and not self._is_passing_wreck,
            "review": phase == Phase.OVER or (is_paused_in_round and not live.people),
            "advice": is_paused_in_round,
            "go_on": bool(next_game and next_game.is_default),
            "rematch": bool(ending),
            "next_game": bool(next_game and not next_game.is_default),
            "copy": bool(ending and ending.text_to_share),
        }.get(action, super().check_action(action, parameters))

    def action_skip(self) -> None:
        """Let the bots play the rest of the round at full speed, once every person has crashed."""
        self.live.skip_to_round_end()
        self._draw()

    def action_step(self) -> None:
        """Pause a running game or, if it is paused or has not begun, play one tick."""
        self.live.step()
        self._draw()

    async def action_leave(self, verb: str, action: str) -> None:
        """Pause, and run an action that gives the game up. If a person's game is at stake, ask first.

        `verb` words the question. A mode may let the player go back unasked.
        """
        self.action_pause()

        async def run_if_confirmed(is_confirmed: int | None) -> None:
            if is_confirmed:
                await self.run_action(action)

        if self.live.is_at_stake and (self.setup.mode.asks_before_leaving or action != "app.back"):
            self.app.push_screen(AskToLeave(verb), run_if_confirmed)
        else:
            await self.run_action(action)

    def action_restart(self) -> None:
        """Replace this screen with a rematch at the present speed.

        The mode decides whether the seed is new.
        """
        self._start(self.setup, self.live.speed)

    async def action_next_game(self) -> None:
        """Start the game that the end card offers, or go back if that offer is not a game."""
        assert self._ending and self._ending.next_game
        if setup := self._ending.next_game.setup:
            self._start(setup, setup.mode.speed or self.live.speed)
        else:
            await self.run_action("app.back")

    # The footer and `check_action` tell these apart by their names.
    action_step_on, action_rematch, action_go_on = action_step, action_restart, action_next_game

    def _start(self, setup: Setup, speed: int) -> None:
        """Ask the app to put the mode's rematch of this setup in place of this screen."""
        setup = setup.mode.rematch(setup, self.app.options.next_seed())
        self.post_message(StartGame(self, setup, speed, self.arena.letters, replace=True))

    def action_copy(self) -> None:
        """Copy the finished game's result to the clipboard."""
        assert self._ending
        self.app.copy_to_clipboard(self._ending.text_to_share)
        self.notify("Copied, if your terminal allows it. Or select it with Shift held.")

    def action_step_back(self) -> None:
        """Open the replay viewer, one place before the present."""
        self.action_open_viewer("step_back")

    def action_mistake(self) -> None:
        """Open the replay viewer on the mistake behind a crash, or else on the review."""
        self.action_open_viewer("mistake")

    def action_review(self) -> None:
        """Open the replay viewer on the review."""
        self.action_open_viewer("review")

    def action_advice(self) -> None:
        """Open the replay viewer on hunter's advice, after asking if that would cost the game its record."""
        self._before_advice(lambda: self.action_open_viewer("advice"))

    def _before_advice(self, show_advice: Callable[[], object]) -> None:
        """Call `show_advice`. If this game could still set a record, the player must first give that up."""

        def give_up_record(is_confirmed: int | None) -> None:
            """If the player agreed, count this game as practice, and show the advice."""
            if is_confirmed:
                self._played_as = replace(self.setup, mode=AFTER_ADVICE)
                self._draw()
                show_advice()

        counts = len(self.live.people) == 1 and not isinstance(self._played_as.mode, Practice)
        if counts and self.live.phase != Phase.OVER:
            self.app.push_screen(AskForAdvice(), give_up_record)
        else:
            show_advice()

    def action_replay(self) -> None:
        """Open the replay viewer at the start of the game."""
        self.action_open_viewer("rewind")

    def action_open_viewer(self, first_action: str) -> None:
        """Pause, and open this game's replay above it. The viewer runs `first_action` as it opens."""
        live, arena = self.live, self.arena
        self.action_pause()
        paused_game = PausedGame(
            setup=self.setup,
            first_action=first_action,
            inspected=arena.inspected,
            own_seats=list(live.own_seats),
            at_wreck=live.phase == Phase.WRECK,
            speed=live.speed,
            letters=arena.letters,
            overlays=arena.overlays,
            is_at_stake=live.is_at_stake,
            recording_error=live.recorder.error,
            before_advice=self._before_advice,
        )
        self.post_message(OpenReplay(self, live.replay, live.recorder.path, paused_game))
