"""The screen on which a player tries a moment of a review again."""

from collections.abc import Callable
from enum import StrEnum

from textual.binding import Binding
from textual.content import Content

from snakebattle.games.clock import WRECK_SECONDS, Phase
from snakebattle.games.game import PlayedTick
from snakebattle.games.narration import crash_phrase, just_crashed
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import STAND_IN
from snakebattle.modes.second_try import SecondTry
from snakebattle.review.goals import Eat, GoalStatus
from snakebattle.tui.current_settings import speed_text
from snakebattle.tui.keys import user_binding
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play.cards import join_rows, key_for, offer
from snakebattle.tui.play.live import LiveGame
from snakebattle.tui.play.prompts import name_tags, prompt
from snakebattle.tui.play.thinking import is_round_over
from snakebattle.tui.screens.live import LIVE_BINDINGS, LiveScreen
from snakebattle.tui.widgets.arena import Arena


class AfterTry(StrEnum):
    """What the player wants to see back in the review."""

    ANSWER = "answer"
    NEXT_MOMENT = "next"


class GameWithGoal(LiveGame):
    """A game that ends as soon as its goal is met or missed. It leaves no replay file."""

    def __init__(self, setup: Setup, mode: SecondTry, speed: int, on_change: Callable[[], object]) -> None:
        super().__init__(setup, mode.seats, speed, speed_up=False, on_change=on_change, recorded=False)
        self.goal = mode.goal
        self.status = GoalStatus.OPEN

    def record(self, played: PlayedTick) -> None:
        """Keep the tick, and judge the goal again into `status`."""
        super().record(played)
        self.status = self.goal.status(played.state, self.replay.events)

    def ends_with(self, played: PlayedTick) -> bool:
        """Return whether the goal is decided, or the rules have ended the game."""
        return self.status is not GoalStatus.OPEN or super().ends_with(played)


class SecondTryScreen(LiveScreen):
    """Says the goal, plays until it is decided, and offers another try, the answer and the next moment."""

    AUTO_FOCUS = None
    BINDINGS = [
        *LIVE_BINDINGS,
        Binding("enter", "again", "try again"),
        Binding("enter", "go_on", "go on"),
        # Once the goal is met, this key still goes on, but the footer names only Enter.
        user_binding("pause", "go on", "skip"),
        user_binding("pause", action="go_on"),
        user_binding("mistake", "the answer", "finish('answer')"),
        user_binding("restart", "restart"),
        user_binding("help", action="app.push_screen('help')"),
        user_binding("menu", "back", "app.back"),
        # This key lies beside the steering keys, and an unfinished game may wait beneath.
        user_binding("quit", action="app.back"),
    ]

    live: GameWithGoal

    def __init__(
        self,
        setup: Setup,
        letters: bool,
        next_label: str,
        on_finish: Callable[[AfterTry], object],
        speed: int = 0,
    ) -> None:
        """`next_label` says where going on leads. `on_finish` is called if the player takes an offer."""
        super().__init__(setup.mode.title(setup))
        assert isinstance(setup.mode, SecondTry) and setup.mode.speed
        self._setup, self._mode = setup, setup.mode
        self._next_label, self._on_finish = next_label, on_finish
        self.live = GameWithGoal(setup, setup.mode, speed or setup.mode.speed, self._schedule_drawing)
        self.arena = Arena(
            self.live.replay, ShownPosition(self.live.state, self.live.decisions), letters, set()
        )
        self.arena.can_focus = False

    @property
    def _is_over(self) -> bool:
        return self.live.phase == Phase.OVER

    def _show_game(self) -> None:
        """Show the position with the card for the goal or, once it is decided, for the result."""
        live, goal = self.live, self._mode.goal
        state, motion = live.replay.wreck_at(live.state.tick) or live.state, live.motion
        if self._is_over and live.changed_at and just_crashed(state):
            motion = Motion(live.changed_at, WRECK_SECONDS)
        position = ShownPosition(
            state,
            live.decisions,
            turns=self._pending_turns(),
            tags=name_tags(live, self.arena.names) if live.phase == Phase.WAITING else {},
            wanted_food=goal.food if isinstance(goal, Eat) and len(state.food) > 1 else None,
        )
        self.arena.show(position, motion)
        if self._is_over:
            self.arena.show_card(self._result_card(), alone=True)
        else:
            # With no panel the card would lie over the board, and the top line has the goal too.
            self.arena.show_card(self._goal_card() if self.arena.has_panel else None)
        status = "" if live.phase == Phase.WAITING else f"tick {state.tick} · {speed_text(live.pace)}"
        self._top_line.show(goal.text, prompt(live, self.app.settings.keymap), status)
        self.refresh_bindings()

    def _goal_card(self) -> Content:
        """Return the card that states the goal, and names any rival that a built-in bot stands in for."""
        stand_in = None
        if self._mode.replaced:
            rivals = " and ".join(self._mode.replaced)
            stand_in = Content.styled(f"{STAND_IN} stands in for {rivals}.", "$muted")
        return join_rows(
            Content.styled("Your goal", "$primary"),
            Content.styled(self._mode.goal.text, "bold"),
            Content.styled("This sets no record.", "$muted"),
            stand_in,
        )

    def _result_card(self) -> Content:
        """Return the card that says whether the goal was met, with the keys for going on."""
        keymap, goal = self.app.settings.keymap, self._mode.goal
        answer = offer(key_for("mistake", keymap), "see the answer", "finish('answer')")
        if self.live.status is GoalStatus.MET:
            return join_rows(
                Content.styled(" ★ Goal met ★ ", f"bold $background on $snake-{goal.seat}"),
                Content.styled(goal.text, "$muted"),
                " ",
                offer("enter", self._next_label, "go_on"),
                offer(key_for("restart", keymap), "try again", "restart"),
                answer,
            )
        return join_rows(
            Content.styled("Not this time", "bold $error"),
            Content.styled(goal.text, "$muted"),
            self._why_it_failed(),
            " ",
            offer("enter", "try again", "again"),
            answer,
            offer(key_for("pause", keymap), self._next_label, "finish('next')"),
        )

    def _why_it_failed(self) -> str:
        """Return a sentence on why the goal was missed: a crash, an early end, a lost food, or the time."""
        goal, state, names = self._mode.goal, self.arena.position.state, self.arena.names
        if crash := state.snakes[goal.seat].crash:
            return f"{names[goal.seat]} {crash_phrase(crash, names)}."
        if is_round_over(state):
            return "The game ended first." if state.outcome else "A rival's crash ended the round first."
        if isinstance(goal, Eat) and goal.food not in state.food:
            eaters = [
                seat for seat, snake in enumerate(state.snakes) if snake.alive and snake.head == goal.food
            ]
            return f"{names[eaters[0]]} got there first." if eaters else "The food has vanished."
        return "Time ran out."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether this action is allowed now. The answer can be asked for at any time."""
        is_met = self.live.status is GoalStatus.MET
        return {
            "again": self._is_over and not is_met,
            "skip": self._is_over and not is_met,
            "go_on": self._is_over and is_met,
            "finish": self._is_over or parameters == (AfterTry.ANSWER,),
        }.get(action, super().check_action(action, parameters))

    def action_restart(self) -> None:
        """Replace this screen with a fresh try at the same moment, at the present speed."""
        if self.app.screen is self:
            self.app.switch_screen(
                SecondTryScreen(
                    self._setup, self.arena.letters, self._next_label, self._on_finish, self.live.speed
                )
            )

    # The footer and `check_action` tell this one apart by its name.
    action_again = action_restart

    def action_go_on(self) -> None:
        """Close the try, and ask the review for its next moment."""
        self.action_finish(AfterTry.NEXT_MOMENT)

    action_skip = action_go_on

    def action_finish(self, choice: str) -> None:
        """Close the try, and call `on_finish` with the `AfterTry` of this value."""
        if self.app.screen is self:
            self.app.pop_screen()
            self._on_finish(AfterTry(choice))
