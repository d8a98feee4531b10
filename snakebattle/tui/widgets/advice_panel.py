"""Hunter's advice on the position on screen: each move's chance of winning, and what it leads to."""

from collections.abc import Sequence
from functools import partial

from textual import getters
from textual.content import Content
from textual.message import Message

from snakebattle.core.state import State
from snakebattle.games.narration import distinct
from snakebattle.games.seats import Seat
from snakebattle.review.advice import MoveAdvice, advise
from snakebattle.tui.painting.overlays import ARROWS
from snakebattle.tui.play.cards import join_rows
from snakebattle.tui.play.thinking import is_round_over
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.scoreboard import percent
from snakebattle.tui.widgets.section import Section, list_row

_NOTE = "Chances to win are at each line's end, after the best replies."


class AdvicePanel(Section):
    """Works the advice out in a thread, one position at a time, and lists it."""

    class Answered(Message):
        """Says that advice has come, so the screen should be drawn again."""

    app = getters.app(AppShell)

    def __init__(self, seats: Sequence[Seat]) -> None:
        super().__init__()
        self.seat = 0
        """The seat that is advised."""
        self.moves: Sequence[MoveAdvice] = []
        """The advice for the position last asked about, with hunter's choice first. It is empty at first."""
        self.chosen_index = 0
        """The place in `moves` of the move whose line is on the board."""
        self._seats = seats
        self._names = distinct([seat.name for seat in seats])
        self._question: tuple[State, int] | None = None
        self._is_thinking = False

    @property
    def chosen(self) -> MoveAdvice | None:
        """The move whose line is on the board, or None while there is no advice."""
        return self.moves[self.chosen_index % len(self.moves)] if self.moves else None

    @property
    def title(self) -> str:
        """The panel's title, such as "Advice for you" or "Advice for planner"."""
        return f"Advice for {'you' if self._seats[self.seat].is_you else self._names[self.seat]}"

    def advise_on(self, state: State, is_playing: bool) -> None:
        """Show the advice for this position. If it is new, `Answered` is posted when the advice is ready.

        While the replay plays, or if the snake has no move to make, it shows why there is no advice.
        """
        if is_playing:
            obstacle = "Pause to get advice."
        elif not state.snakes[self.seat].alive:
            obstacle = "This snake has crashed."
        else:
            obstacle = "There is no move left to make." if is_round_over(state) else ""
        question = None if obstacle else (state, self.seat)
        if question != self._question:
            self._question, self.moves, self.chosen_index = question, [], 0
            self._think()
        # While hunter thinks, the last list stays up, or it would blink at every step.
        if obstacle or self.moves:
            self.show(self.title, Content.styled(obstacle, "$muted") if obstacle else self._rows())

    def card(self) -> Content:
        """Return the advice on the chosen move, for a terminal that has no room for the panel."""
        move = self.chosen
        words = f"{ARROWS[move.move]} {move.text} {_chance(move)}" if move else None
        return join_rows(Content.styled(self.title, "bold $primary"), words)

    def _think(self) -> None:
        """Start a thread on the latest question, unless there is none or one is already running."""
        if self._question and not self._is_thinking:
            self._is_thinking = True
            self.app.run_in_thread(
                self, partial(advise, *self._question), partial(self._take_advice, self._question)
            )

    def _take_advice(self, question: tuple[State, int], moves: Sequence[MoveAdvice]) -> None:
        """Keep the advice and post `Answered` or, if the question has changed since, start on the new one."""
        self._is_thinking = False
        if question == self._question:
            self.moves = moves
            self.post_message(self.Answered())
        else:
            self._think()

    def _rows(self) -> Content:
        """Return two rows for each move: its name and its chance, and then what it leads to."""
        rows = []
        for index, move in enumerate(self.moves):
            is_chosen, width, action = move is self.chosen, self.size.width, f"choose_move({index})"
            name = Content.assemble(
                ("▸ " if is_chosen else "  ", "$primary"),
                f"{ARROWS[move.move]} {move.move.word.capitalize():5}",
                (" hunter's pick" if index == 0 else "", "not bold $primary"),
            )
            chance = Content.styled(_chance(move), f"bold $snake-{self.seat}")
            outcome = Content.styled(f"    {move.text}", "not bold $muted")
            rows.append(list_row(name, chance, width, is_chosen, action))
            rows.append(list_row(outcome, Content(), width, is_chosen, action))
        return (
            join_rows(*rows, " ", Content.styled(_NOTE, "$muted"))
            if len(self._seats) > 1
            else join_rows(*rows)
        )


def _chance(move: MoveAdvice) -> str:
    """Return the chance of winning after this move as a percentage, or "" if it has none."""
    return "" if move.chance is None else percent(move.chance)
