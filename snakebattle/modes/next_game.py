"""What to play after a game: the next stage, or the next rung of the ladder."""

from dataclasses import replace

from snakebattle.bots.catalogue import LADDER
from snakebattle.games.setup import Setup
from snakebattle.modes.campaign import Stage, stages
from snakebattle.players.roster import HUMAN

LOSSES_FOR_EASIER = 2


def stage_of(setup: Setup) -> Stage | None:
    return next((stage for stage in stages() if stage.name == setup.stage), None) if setup.stage else None


def stage_after(stage: Stage) -> Stage | None:
    return next(iter(stages()[stages().index(stage) + 1 :]), None)


def rung_of(setup: Setup) -> str | None:
    """The opponent on the ladder, if this is a person's free game against that one alone."""
    person, *rivals = setup.entrants
    if person != HUMAN or setup.stage or setup.day or setup.resume or setup.trial:
        return None
    return next((name for name in LADDER if rivals and rivals == [name] * len(rivals)), None)


def next_rung(setup: Setup, won: bool, losses_in_a_row: int) -> Setup | None:
    """The same game a level up after a win, or a level down after repeated losses."""
    step = 1 if won else -(losses_in_a_row >= LOSSES_FOR_EASIER)
    if (
        not (rung := rung_of(setup))
        or not step
        or not 0 <= (level := LADDER.index(rung) + step) < len(LADDER)
    ):
        return None
    return replace(setup, entrants=(HUMAN, *[LADDER[level]] * (len(setup.entrants) - 1)))
