"""What a lab is: one declaration, from which the screen, the command line, experiments and reports all work."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from labworks.engine.arrays import Array
from labworks.engine.declaration import Action, Exercise, Metric, Needs, Picture, Preset, Status
from labworks.engine.equivalence import Freedom
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment
from labworks.engine.parameters import MAX_ROWS, Parameters
from labworks.engine.samples.sample import Sample
from labworks.engine.scene import Plane, View
from labworks.engine.scene.graph import Graph
from labworks.engine.scene.plane import Scatter
from labworks.engine.text import Words, translator

_ = translator(__name__)

P = TypeVar("P", bound=Parameters)
S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")


class Frame[S, R](NamedTuple):
    """One moment of a run."""

    step: int
    state: S
    before: S
    """The state that this step started from; at step 0, the start."""
    record: R | None
    """What happened in this step; None at step 0."""
    status: Status
    past: Sequence[S] = ()
    """For trails: earlier states, oldest first, ever more thinly spaced. Only pictures are given them."""


class Lab[P: Parameters, S, R]:
    """A method bound to its parameters P and a sample. It holds no progress: that is in the states S.

    States and step records R are immutable, and every method is a pure function of its arguments.
    """

    Params: ClassVar[type[Parameters]]
    presets: ClassVar[Sequence[Preset]]
    """The first is `default`."""
    experiments: ClassVar[Sequence[Experiment]] = ()
    main_metrics: ClassVar[Sequence[str]]
    """The first of these that applies is charted by step."""
    needs: ClassVar[Needs] = Needs.ROWS
    lockstep: ClassVar[bool] = False
    """Stepping and metrics also work on a stack of samples. States are then named tuples of arrays."""
    editable: ClassVar[bool] = True
    """Its picture `space` is the feature space, where the light pen can edit the rows."""
    first_tool: ClassVar[str] = "add"
    """The tool that the light pen starts with: this, or one of the lab's actions."""
    max_rows: ClassVar[int] = MAX_ROWS
    max_features: ClassVar[int] = 100
    model_labels: ClassVar[Mapping[str, Words]] = {}
    """How to call the model's entries on screen, where the name is neither a symbol nor a usual one."""
    model_freedom: ClassVar[Mapping[str, Freedom]] = {}
    """What is arbitrary in the model's entries, so that a student's equivalent answer counts."""
    pace: ClassVar[int] = 10
    """The steps per second at which the lab starts playing."""

    metrics: ClassVar[Mapping[str, Metric]]
    pictures: ClassVar[Mapping[str, Picture]]
    actions: ClassVar[Mapping[str, Action]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.metrics, cls.pictures, cls.actions = cls._marked(Metric), cls._marked(Picture), cls._marked(Action)

    @classmethod
    def _marked(cls, kind: type[T]) -> dict[str, T]:
        members = (member for owner in cls.__mro__ for member in vars(owner).items())
        found: dict[str, T] = {}
        for name, member in members:
            if isinstance(marker := getattr(member, "declared", None), kind):
                found.setdefault(name, marker)
        return found

    def __init__(self, params: P, sample: Sample) -> None:
        self.params = params
        self.sample = sample
        self._derived: dict[str, tuple[object, Any]] = {}

    @classmethod
    def adopt(cls, params: P, sample: Sample) -> Sample:
        """Fit one sample to the method, or raise `InputError` to say why the method cannot work on it."""
        return sample

    # The method

    @property
    def length(self) -> int:
        """The most steps that a run can make."""
        raise NotImplementedError

    @property
    def horizon(self) -> int:
        """How many steps an experiment on convergence follows."""
        return self.length

    @property
    def footprint(self) -> int:
        """About how many numbers one run holds, which bounds how many an experiment stacks."""
        return self.sample.x.size + len(self.sample.classes) * self.sample.dimension**2

    def start(self) -> S:
        raise NotImplementedError

    def step(self, state: S, t: int) -> tuple[S, R]:
        """Make the step that follows the first t."""
        raise NotImplementedError

    def leap(self, state: S, t: int, limit: int) -> tuple[S, int]:
        """Optionally skip ahead, in a few milliseconds, to the state at a later step ≤ limit, where the run goes on."""
        return state, t

    def status(self, state: S, t: int) -> Status | Array:
        """How things stand after t steps; for a stack, optionally a status for each run."""
        return Status.FINISHED if t >= self.length else Status.RUNNING

    def is_event(self, frame: Frame[S, R]) -> bool:
        """Whether "next event" stops at this step."""
        return True

    # What it says

    def introduce(self, state: S) -> Sequence[Words]:
        """Explain step 0."""
        raise NotImplementedError

    def explain(self, frame: Frame[S, R], record: R) -> Sequence[Words]:
        """A step's formula with its numbers, and what changed, in about three lines of 78 characters."""
        raise NotImplementedError

    def verdict(self, frame: Frame[S, R]) -> Words:
        """Why the run has ended."""
        return _("All the steps have been made.")

    def cause_of_overflow(self) -> Words:
        return _("The numbers grew past what the machine can hold. Rescale the data, or take a smaller step.")

    def respond(self, action: str, before: S, after: S) -> Sequence[Words]:
        """What the machine says to one of the student's actions. If nothing, the step is explained again."""
        return ()

    def exercise(self, frame: Frame[S, R], record: R) -> Exercise | None:
        """This step as a problem to be worked by hand, if it makes one."""
        return None

    @classmethod
    def has_exercises(cls) -> bool:
        return cls.exercise is not Lab.exercise

    def notes(self, state: S) -> Sequence[Words]:
        """What the user should know about this state: a matrix regularised, an empty group."""
        return ()

    def probe(self, state: S, x: Array) -> Sequence[Words]:
        """The rule's answer at one point (N,), with its numbers."""
        return ()

    # What it gives

    def model(self, state: S) -> Mapping[str, Any]:
        """What has been learned, in the data's own units."""
        raise NotImplementedError

    def labels(self, state: S) -> Array | None:
        """Each row's group, if the lab groups rows."""
        return None

    def embedding(self, state: S) -> Array | None:
        """The new features, if the lab makes any, in the source's order and with NaN for a row that was left out."""
        return None

    def predict(self, state: S, x: Array) -> Array:
        """A class's name, a group or a value for each new row."""
        raise InputError(_("This lab makes no predictions."))

    def details(self, state: S, x: Array) -> Mapping[str, Array]:
        """What `--predict` reports for each new row besides the prediction."""
        return {}

    # Tools for labs

    def plane(self, view: View) -> Plane:
        if self.sample.dimension == 1 and self.sample.y.dtype.kind == "f":
            return Plane(self.derived("graph", None, lambda: Graph(self.sample)), view)
        return Plane(self.derived("scatter", view.axes, lambda: Scatter(self.sample, view.axes)), view)

    def derived(self, name: str, source: object, make: Callable[[], T]) -> T:
        """What `make` gives, made anew only when its `source`, such as a state or a view, is another object."""
        kept = self._derived.get(name)  # read once, since a thread that takes a slow reading shares the lab
        if kept is None or kept[0] is not source:
            kept = self._derived[name] = source, make()
        return kept[1]


AnyLab = Lab[Any, Any, Any]
AnyFrame = Frame[Any, Any]
