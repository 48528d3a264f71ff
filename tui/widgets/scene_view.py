"""A widget that draws a scene."""

from labworks.engine.scene import Scene
from labworks.tui.canvas.drawing import Area, aspect_of, draw
from labworks.tui.canvas.look import Look
from labworks.tui.widgets.lines import Lines


class SceneView(Lines):
    area: Area | None = None

    @property
    def aspect(self) -> float:
        return aspect_of(*self.size)

    def draw(self, scene: Scene | None, look: Look) -> None:
        drawing = draw(scene, *self.size, look) if scene else None
        self.area = drawing.area if drawing else None
        self.show(drawing.lines if drawing else [], self.size.width)
