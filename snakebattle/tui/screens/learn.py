"""A snake teaches itself: a game with its newest weights, its curve, and the weights."""

import asyncio
import os
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from snakebattle.bots.learner.bot import FEATURES, Learner
from snakebattle.bots.learner.search import GENERATION_SIZE
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.background import run_in_background
from snakebattle.games.clock import WRECK_SECONDS, Phase
from snakebattle.games.seats import seats_of
from snakebattle.games.setup import Setup
from snakebattle.modes.learning import DEFAULT_GAMES, Learning, keep_learning
from snakebattle.players.roster import HUMAN
from snakebattle.storage.bot_file import BotFile
from snakebattle.system.processes import cores
from snakebattle.tui.current_settings import next_speed, speed_text
from snakebattle.tui.keys import user_binding
from snakebattle.tui.messages import StartGame
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play.cards import key_for
from snakebattle.tui.play.live import LiveGame
from snakebattle.tui.screens.ask import Ask
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import Notice, show_error
from snakebattle.tui.widgets.arena import Arena
from snakebattle.tui.widgets.curve import Curve
from snakebattle.tui.widgets.glossary import Glossary
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.top_line import TopLine
from snakebattle.tui.widgets.weight_bars import WeightBars

# The first generations crash so soon that they would be gone before anyone had seen them.
GENERATION_SECONDS = 1.2
_DEFAULT_SPEED = 15
_SPEED = Binding.Group("speed")
_HELP = (
    f"A move scores the sum of its features times their weights. Each generation tries {GENERATION_SIZE} "
    "variations out of sight, and the curve is their points. The mean of the best plays on the board."
)
_KEYS = {
    "pause": "pause",
    "take_over": "play against it",
    "save": "save",
    "scores": "scores",
    "restart": "restart",
}


class LearnScreen(BaseScreen):
    """Runs the learning in the background, while the board shows games played with the latest weights."""

    AUTO_FOCUS = "Arena"
    BINDINGS = [
        Binding("enter", "stop", "stop learning"),
        Binding("enter", "keep_learning", "keep learning"),
        user_binding("pause", "pause"),
        user_binding("pause", "resume", "resume"),
        user_binding("step"),
        user_binding("take_over", "play against it", "play_against"),
        user_binding("save", "save"),
        user_binding("faster", "faster", "speed(True)", _SPEED),
        user_binding("slower", "slower", "speed(False)", _SPEED),
        user_binding("restart", "restart"),
        user_binding("help", "help"),
        user_binding("menu", "menu", "app.back"),
        user_binding("quit", "quit", "app.quit"),
    ]

    def __init__(
        self,
        setup: Setup,
        games: int = DEFAULT_GAMES,
        file: BotFile | None = None,
        jobs: int | None = None,
        speed: int | None = None,
    ) -> None:
        """The bot is saved to `file` when it has learnt from `games` games, or when the user leaves."""
        super().__init__()
        self.learning, self.is_learning = Learning.begin(setup, games), False
        self._setup, self._games, self._file, self._jobs = setup, games, file, jobs or cores()
        self._learner, self._shown_games = Learner(self.learning.weights), 0
        self.live = self._next_game(speed or _DEFAULT_SPEED)
        self._curve, self._bars = Curve(self.learning), WeightBars(self.learning.weights)
        position, overlays = ShownPosition(self.live.state, self.live.decisions), self.app.settings.overlays
        self.arena = Arena(self.live.replay, position, False, overlays, self._curve, self._bars)
        self._top = TopLine("Learning")

    def compose(self) -> ComposeResult:
        yield from (self._top, self.arena, KeyHints())

    def on_mount(self) -> None:
        """Start the games on the board, and the learning."""
        self._play_games()
        self.action_keep_learning()

    def on_panel_resized(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        """End the game on the board, and save the bot if a file was given."""
        self.live.close()
        self._save(self._file)

    def _next_game(self, speed: int) -> LiveGame:
        """Return a new, unrecorded game for the learner, and count it so that each has another seed."""
        # From the screen's own setup, whose board has its caches filled.
        setup = Learning.begin(self._setup).setup_for(self._learner)
        setup = replace(setup, seed=setup.seed + self._shown_games)
        self._shown_games += 1
        seats = seats_of(setup.entrants)
        return LiveGame(setup, seats, speed, False, lambda: self.call_later(self._show), recorded=False)

    @work(exclusive=True, group="board")
    async def _play_games(self) -> None:
        """Play one game after another on the board, until the screen closes."""
        try:
            while True:
                if self.live.phase != Phase.OVER:
                    await self.live.run()
                self.call_later(self._show)
                await asyncio.sleep(WRECK_SECONDS)
                ended, self.live = self.live, self._next_game(self.live.speed)
                self.live.pause(ended.paused)
                self.call_later(self._show)
        except SnakeBattleError as error:  # a rival's file has gone or broken
            self.app.warn_once(error)

    @work(exclusive=True, group="learning")
    async def _learn(self) -> None:
        """Learn from the wanted games, show each generation, and then save the bot if a file was given."""
        try:
            job = partial(keep_learning, self.learning, self._jobs)
            async with aclosing(run_in_background(job)) as progress:
                due = perf_counter() + GENERATION_SECONDS
                async for learning in progress:
                    await asyncio.sleep(due - perf_counter())
                    due = perf_counter() + GENERATION_SECONDS
                    self.learning = learning
                    self.call_later(self._show_learning)
            self._save(self._file)
        except SnakeBattleError as error:
            self.call_later(show_error, error)
        self.is_learning = False
        self.call_later(self._show_learning)

    def _show_learning(self) -> None:
        """Give the snake on the board the latest weights, draw everything, and warn of a rival's fault."""
        learning = self.learning
        self._learner.weights = learning.weights
        self._curve.show(learning)
        self._bars.show(learning.weights)
        for fault, _ in learning.faults.most_common(1):
            self.app.warn_once(SnakeBattleError(f"{learning.rival} {fault}"))
        self.refresh_bindings()
        self._show()

    def _show(self) -> None:
        """Draw the game on the board, and the top line."""
        live, learning = self.live, self.learning
        self.arena.replay = live.replay
        self.arena.show(
            ShownPosition(live.state, live.decisions, is_live=live.phase == Phase.RUNNING), live.motion
        )
        place = f"generation {len(learning.generations)} · {plain(live.state.board.name)}"
        if learning.generations and self.arena.arrangement and not self.arena.has_panel:
            place = f"{learning.generations[-1].mean:.1f} points a game · {place}"
        self._top.show(place, self._prompt(), f"{learning.games} games · {speed_text(live.speed)}")

    def _prompt(self) -> str:
        """Return the top line's lit words: "paused", that learning is done or stopped, or else ""."""
        if self.live.paused:
            return "paused"
        if self.is_learning:
            return ""
        status = "done" if self.learning.is_done else "stopped"
        return (
            f"{status} · {key_for('save', self.app.settings.keymap)} saves it"
            if self.learning.games
            else status
        )

    def _save(self, file: BotFile | None) -> None:
        """Write the bot to this file, and say how that went.

        With no file or no game learnt from, do nothing.
        """
        if file and self.learning.games:
            try:
                self.notify(plain(f"Saved as {file.save(self.learning.to_python())}", 400), markup=False)
            except SnakeBattleError as error:
                self.notify(plain(str(error), 400), severity="error", timeout=8, markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether this action is allowed now.

        Saving needs at least one game to have been learnt from.
        """
        is_board_visible = bool(self.arena.arrangement)
        return {
            "stop": self.is_learning,
            "keep_learning": not self.is_learning,
            "pause": not self.live.paused,
            "resume": self.live.paused and is_board_visible,
            "step": is_board_visible,
            "save": bool(self.learning.games),
        }.get(action, True)

    def action_stop(self) -> None:
        """Stop the learning. The games on the board go on."""
        self.workers.cancel_group(self, "learning")
        self.is_learning = False
        self._show_learning()

    def action_keep_learning(self) -> None:
        """Start or resume the learning. If it was done, ask for as many games again as at first."""
        if self.learning.is_done:
            self.learning = replace(self.learning, games_wanted=self.learning.games_wanted + self._games)
        if self.live.phase == Phase.OVER:  # a rival's fault may have stopped the board too
            self._play_games()
        self.is_learning = True
        self._learn()
        self._show_learning()

    def action_restart(self) -> None:
        """Forget all that was learnt, and begin again with the next seed."""
        self.learning = Learning.begin(replace(self._setup, seed=self.app.options.next_seed()), self._games)
        self.action_keep_learning()

    def action_play_against(self) -> None:
        """Stop the learning, and open a game of the user against the present weights."""
        self.action_stop()
        choices = replace(self.app.options, rules=self._setup.rules.name if self.learning.rival else None)
        entrants = HUMAN, Learner(self.learning.weights)
        self.post_message(StartGame(self, choices.setup(entrants, board=self._setup.board)))

    @work(exclusive=True, group="saving")
    async def action_save(self) -> None:
        """Ask for a file's name, and save the bot there as Python."""
        ask = Ask("Save it as a bot", "A new .py file, which you can read and change.", "learnt.py")
        if name := await self.app.push_screen_wait(ask):
            try:
                self._save(BotFile(Path(os.path.expanduser(name))))  # noqa: PTH111 (never raises)
            except SnakeBattleError as error:
                show_error(error)

    @on(Arena.OutOfSight)
    @on(events.ScreenSuspend)
    def action_pause(self) -> None:
        """Pause the game on the board. The learning goes on."""
        self._pause(True)

    def action_resume(self) -> None:
        self._pause(False)

    def _pause(self, paused: bool) -> None:
        """Pause or resume the game on the board. The learning is not affected."""
        self.live.pause(paused)
        self.refresh_bindings()
        self._show()

    def action_step(self) -> None:
        """Pause the game on the board or, if it is paused, play one tick."""
        self.live.step()
        self._pause(True)

    def action_speed(self, faster: bool) -> None:
        """Make the game on the board one step faster or slower."""
        self.live.set_speed(next_speed(self.live.speed, faster))
        self._show()

    def action_help(self) -> None:
        """Open a dialog that explains the learning, its keys and the learner's features."""
        keys = {"enter": "stop or keep learning"} | {
            key_for(name, self.app.settings.keymap): text for name, text in _KEYS.items()
        }
        features = {name: FEATURES[name] for name in self.learning.weights}
        parts = Glossary(keys, columns=3), Static(), Glossary(features)
        self.app.push_screen(Notice("How it learns", _HELP, *parts))
