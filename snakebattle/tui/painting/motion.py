"""What moves between two positions. Each frame follows from the clock, so a late one is simply dropped."""

from typing import NamedTuple

from snakebattle.core.state import State
from snakebattle.tui.painting.effects import EFFECT_FRAMES, add_burst, add_victory
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_glide, glide_steps

_MOST_FRAMES_A_SECOND = 40


class Motion(NamedTuple):
    began: float
    seconds: float
    before: State | None = None
    """The position that the snakes glide from. With None, a crash or a win is being shown."""
    shows_victory: bool = False

    def frame(self, scene: Scene, state: State, now: float) -> tuple[Scene, float | None]:
        """The picture now, and when the next one is due. The last is the exact position."""
        steps = glide_steps(scene.appearance) if self.before else EFFECT_FRAMES
        frames = max(1, min(steps, int(self.seconds * _MOST_FRAMES_A_SECOND)))
        frame = int((now - self.began) / self.seconds * frames)
        if frame >= frames - 1:
            return scene, None
        scene = scene.copy()
        if self.before:
            add_glide(scene, self.before, state, round(steps * (frames - 1 - frame) / frames))
        else:
            add_burst(scene, state, frame * EFFECT_FRAMES // frames)
            if self.shows_victory and state.outcome and state.outcome.winner is not None:
                add_victory(scene, state, state.outcome.winner, frame)
        return scene, self.began + (frame + 1) * self.seconds / frames
