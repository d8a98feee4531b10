"""`snakebattle campaign`."""

from snakebattle.cli.options import Json, ScreenFlags
from snakebattle.cli.output import print_json
from snakebattle.core.errors import SnakeBattleError


def campaign(screen: ScreenFlags, json: Json = False) -> None:
    """Play the campaign: stages that teach the game, with stars to earn."""
    if json:
        _print_stages_as_json()
        return
    if screen.speed:
        raise SnakeBattleError("Each stage has a speed of its own. Leave out --speed.")
    from snakebattle.cli.launch import launch
    from snakebattle.tui.screens.campaign import CampaignScreen

    launch(CampaignScreen, screen)


def _print_stages_as_json() -> None:
    """Print every stage, with the stars that the player has earned on it and whether it is open."""
    from snakebattle.modes.campaign import is_open, stages
    from snakebattle.storage.records import read_records

    stars = read_records().stars
    rows = [
        {
            "name": stage.name,
            "map": stage.map,
            "rules": stage.rules,
            "speed": stage.speed,
            "opponents": stage.opponents,
            "goals": [goal.text for goal in stage.goals],
            "stars": stars.get(stage.name, 0),
            "open": is_open(stage, stars),
        }
        for stage in stages()
    ]
    print_json({"stages": rows})
