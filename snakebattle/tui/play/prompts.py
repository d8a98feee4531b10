"""The short words that point things out during a game: the top line's prompt, and the tags on snakes."""

from collections.abc import Sequence

from snakebattle.games.clock import Phase
from snakebattle.storage.keymap import Keymap
from snakebattle.tui.play.cards import key_for
from snakebattle.tui.play.live import LiveGame

TAG_TICKS = 6
TAG_LENGTH = 12


def prompt(live: LiveGame, keymap: Keymap) -> str:
    """Return what the top line says is happening or is wanted, or "" while the game simply plays."""
    mistake = f"{key_for('mistake', keymap)} shows the mistake"
    if live.slow_position:
        return "slow motion · any key skips it"
    if live.phase == Phase.WAITING:
        is_first_round = live.state is live.replay.first
        if len(live.people) > 1:
            return "both steer to start" if is_first_round else f"both steer to start · {mistake}"
        return "press a direction key to start" if is_first_round else f"steer to start · {mistake}"
    if live.paused and live.phase != Phase.OVER:
        return f"paused · {key_for('pause', keymap)} goes on" if live.people else "paused"
    if live.phase == Phase.WRECK:
        return f"crash! {mistake}"
    if live.is_skipping:
        return "skipping ahead"
    if live.can_skip:
        return "you crashed · enter skips ahead"
    crashed = [seat for seat in live.people if not live.state.snakes[seat].alive]
    if crashed and live.phase == Phase.RUNNING:
        return f"{live.replay.seats[crashed[0]].name} has crashed"
    return ""


def name_tags(live: LiveGame, names: Sequence[str]) -> dict[int, str]:
    """Return, by seat, the tags that say who is who as a round starts."""
    if live.state.tick - live.round_began >= TAG_TICKS or live.phase in (Phase.WRECK, Phase.OVER):
        return {}
    is_waiting = live.phase == Phase.WAITING
    tags = {}
    for number, seat in enumerate(live.people, 1):
        if len(live.people) == 1:
            tags[seat] = "YOU"
        else:
            tags[seat] = f"P{number} ready" if is_waiting and seat in live.ready else f"P{number}"
    if is_waiting or not live.people:
        tags |= {seat: name[:TAG_LENGTH] for seat, name in enumerate(names) if seat not in live.people}
    return tags
