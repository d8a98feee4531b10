"""The race for the food, in one line."""

from collections.abc import Sequence

from snakebattle.core.state import State
from snakebattle.core.text import counted, plain
from snakebattle.games.race import Race, race_for_food
from snakebattle.tui.play.thinking import is_round_over
from snakebattle.tui.widgets.panel import Panel, TextLine, first_that_fits, title_that_fits


class RacePanel(Panel):
    """Says which snake is nearest to the food, in steps, and how far the next one is."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def show(self, state: State) -> None:
        """Show the race in this position."""
        subject = "Race for" if len(state.snakes) > 1 else "Way to"
        is_over = is_round_over(state)
        race = None if is_over else race_for_food(state)
        if not race:
            stage = "game" if state.outcome else "round"
            why_not = f"The {stage} is over" if is_over else "There is no food now"
            self.write([[(why_not, "$muted")]], self._title_for(subject, "food"))
            return
        prize = "food" if len(state.food) == 1 else "next food"
        if race.food == state.gold:
            prize = "gold"
        wordings = self._wordings(race, is_alone=len(state.snakes) == 1)
        self.write([first_that_fits(self.size.width, *wordings)], self._title_for(subject, prize))

    def _title_for(self, subject: str, prize: str) -> str:
        """Return a title such as "Race for the food", or a shorter one if that does not fit."""
        return title_that_fits(self.size.width, f"{subject} the {prize}", f"Steps to {prize}", "Steps")

    def _wordings(self, race: Race, is_alone: bool) -> list[TextLine]:
        """Return ways to say how the race stands, from the fullest to the shortest."""
        if not race.steps:
            return [[("No direct way to it now", "$muted")]]
        (leader, steps), *others = race.steps.items()
        name, colour = self._names[leader], f"$snake-{leader}"
        distance = (counted(steps, "step"), f"bold {colour}")
        if is_alone:
            return [[distance]]
        if not others:
            return [
                [(name, colour), (": ", ""), distance, (", with no rival in the race", "")],
                [(name, colour), (": ", ""), distance, (", unopposed", "")],
                [(name, colour), (": ", ""), distance],
            ]
        rival, rival_steps = others[0]
        rival_name, rival_colour = self._names[rival], f"$snake-{rival}"
        if rival_steps == steps:
            each = (counted(steps, "step"), "bold"), (" each", "")
            pair = (name, colour), (" and ", ""), (rival_name, rival_colour)
            return [[*pair, (" are tied: ", ""), *each], [("Tied: ", ""), *each]]
        against = (" against ", ""), (str(rival_steps), f"bold {rival_colour}")
        spare_columns = self.size.width - len(f": {distance[0]} against {rival_steps}")
        return [
            [(name, colour), (": ", ""), distance, *against, (" for ", ""), (rival_name, rival_colour)],
            [(name, colour), (": ", ""), distance, *against],
            [(name, colour), (": ", ""), (str(steps), f"bold {colour}"), *against],
            [(plain(name, max(3, spare_columns + len(" steps"))), colour), (f": {steps}", colour), *against],
        ]
