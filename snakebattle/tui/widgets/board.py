"""The widget that shows a board."""

from textual.strip import Strip
from textual.widget import Widget

from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.scene import Scene


class BoardView(Widget):
    """Shows a scene, and takes its size."""

    scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        """Show this scene, repainting only the cells in which it differs from the last one."""
        old, self.scene = self.scene, scene
        if old is None or old.grid != scene.grid or old.board != scene.board:
            self.styles.width, self.styles.height = scene.grid.size
            self.refresh()
        elif changes := scene.changes_since(old):
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        """Return this row of the scene, or a blank row if there is no scene or it ends above."""
        if self.scene and y < self.scene.grid.size[1]:
            return paint_row(self.scene, y)
        return Strip.blank(self.size.width, self.rich_style)
