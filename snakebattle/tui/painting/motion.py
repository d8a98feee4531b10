"""Animation between two positions. Each frame follows from the clock, so a late one is simply dropped."""

from typing import NamedTuple

from snakebattle.core.state import State
from snakebattle.tui.painting.effects import EFFECT_FRAMES, add_crash_burst, add_victory
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_glide, glide_steps

_MAX_FRAMES_A_SECOND = 40


class Motion(NamedTuple):
    """One animation: the glide of a tick, the burst of a crash, or the confetti of a win."""

    began: float
    """The time on `perf_counter` at which it began."""
    seconds: float
    before: State | None = None
    """The snakes glide from this position. It is None while a crash or a win is being shown."""
    shows_victory: bool = False

    def frame(self, scene: Scene, state: State, now: float) -> tuple[Scene, float | None]:
        """Return the scene to show now, and when the next is due. The last is `scene` itself, with None."""
        steps = glide_steps(scene.appearance) if self.before else EFFECT_FRAMES
        frames = max(1, min(steps, int(self.seconds * _MAX_FRAMES_A_SECOND)))
        frame = int((now - self.began) / self.seconds * frames)
        if frame >= frames - 1:
            return scene, None
        scene = scene.copy()
        if self.before:
            add_glide(scene, self.before, state, round(steps * (frames - 1 - frame) / frames))
        else:
            add_crash_burst(scene, state, frame * EFFECT_FRAMES // frames)
            if self.shows_victory and state.outcome and state.outcome.winner is not None:
                add_victory(scene, state, state.outcome.winner, frame)
        return scene, self.began + (frame + 1) * self.seconds / frames
