"""Which of a run's pictures is looked at, and from where."""

from dataclasses import replace
from itertools import combinations

from labworks.engine.history import History
from labworks.engine.run import Run
from labworks.engine.scene import Curve, Gallery, Marks, Plot, Scene, Sheet, Tone, View, Window
from labworks.engine.text import Words, translator

_ = translator(__name__)

HISTORY = "history"


class Viewer:
    def __init__(self) -> None:
        self.picture: str | None = None
        """None for the lab's main one."""
        self.window: Window | None = None
        self.axes: tuple[int, int] | None = None
        self._views: dict[str, View] = {}

    def names(self, run: Run) -> list[str]:
        return [*run.lab.pictures, HISTORY]

    def title(self, run: Run, name: str) -> Words:
        return _("Main metric by step") if name == HISTORY else run.lab.pictures[name].title

    def current(self, run: Run) -> str:
        """The chosen picture; by default the first that applies."""
        if self.picture in self.names(run):
            return self.picture
        return run.lab.derived("main picture", None, lambda: next(filter(run.has_picture, run.lab.pictures), HISTORY))

    def show(self, name: str | None) -> None:
        self.picture, self.window = name, None

    def following(self, run: Run) -> list[str]:
        """The other pictures, in the order in which they come round."""
        names = self.names(run)
        place = names.index(self.current(run))
        return names[place + 1 :] + names[:place]

    def turn_axes(self, dimension: int) -> None:
        """Go on to the next pair of features; after the last, to the principal components."""
        choices = [None, *combinations(range(dimension), 2)]
        self.axes = choices[(choices.index(self.axes) + 1) % len(choices)] if self.axes in choices else None
        self.window = None

    def view(self, place: str, aspect: float, window: Window | None = None) -> View:
        """The same object for as long as nothing changes, since labs cache by it."""
        view = View(aspect, window, self.axes)
        if self._views.get(place) != view:
            self._views[place] = view
        return self._views[place]

    def scene(self, history: History, pinned: History | None, aspect: float) -> Scene | None:
        """The chosen picture, zoomed, with the pinned run's result over it."""
        run, name = history.run, self.current(history.run)
        view = self.view("main", aspect, self.window)
        scene = history.plot(pinned) if name == HISTORY else run.scene(name, view) or run.scene(view=view)
        if isinstance(scene, Gallery):
            return replace(scene, scenes=[self._zoomed(scene.scenes[0]), *scene.scenes[1:]])
        if (
            pinned
            and isinstance(scene, Plot)
            and name in pinned.run.lab.pictures
            and pinned.run.features == run.features
        ):
            label = _("reference") if run.recipe.driver else _("pinned")
            by_view: dict[tuple[str, View], list[Curve | Marks]] = pinned.run.lab.derived(
                "ghosts", pinned.run.frame, dict
            )
            if (name, view) not in by_view:
                by_view.clear()
                by_view[name, view] = _ghost(pinned.run.scene(name, view), label)
            ghost = by_view[name, view]
            scene = replace(scene, layers=[*ghost, *scene.layers])
        return scene and self._zoomed(scene)

    def _zoomed(self, scene: Plot | Sheet) -> Plot | Sheet:
        return replace(scene, window=self.window) if self.window and isinstance(scene, Plot) else scene


def _ghost(scene: Scene | None, label: Words) -> list[Curve | Marks]:
    """A picture's result, its bright curves and its centres, in the pinned run's ink."""
    ghost: list[Curve | Marks] = []
    for layer in scene.layers if isinstance(scene, Plot) else ():
        if isinstance(layer, Curve) and layer.ink is Tone.BRIGHT:
            ghost.append(Curve(layer.xy, Tone.PINNED, label, dashed=True))
        elif isinstance(layer, Marks) and layer.shape == "centre":
            ghost.append(Marks(layer.xy, "cross", Tone.PINNED))
    return ghost
