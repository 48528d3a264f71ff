"""Everything that decides a run: the same recipe always gives the same run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from labworks.engine import catalogue
from labworks.engine.declaration import Needs, Preset
from labworks.engine.errors import InputError, unknown
from labworks.engine.lab import AnyLab
from labworks.engine.parameters import Parameters, Role
from labworks.engine.samples.edits import Clear, Edit
from labworks.engine.samples.source import Source
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import Words, translator

_ = translator(__name__)

MAX_SEED = 2**63 - 1


class _Timed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    step: int = Field(ge=0)
    """It takes effect once this many steps have been made."""
    name: str


class Change(_Timed):
    """A parameter changed in the middle of a run."""

    kind: Literal["change"] = "change"
    value: Any


class Act(_Timed):
    """One of the lab's actions."""

    kind: Literal["act"] = "act"
    arguments: tuple[float | str, ...] = ()


Intervention = Annotated[Change | Act, Field(discriminator="kind")]


class Driver(NamedTuple):
    """The lab as the student's own program runs it."""

    lab_type: type[AnyLab]
    file: str
    printed: Sequence[str]
    """The last lines that the program has printed."""


@dataclass(frozen=True, eq=False)
class Recipe:
    lab: str
    preset: str = "default"
    seed: int = 0
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The parameters that the student has set, over the preset's."""
    data: Dataset | None = None
    edits: tuple[Edit, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    driver: Driver | None = None
    """Never saved: opening a file runs no code."""
    perturbation: int = 0
    """If not 0, the seed of a change to the rows' last bits, which shows whether a result depends on rounding."""

    @property
    def entry(self) -> catalogue.Entry:
        return catalogue.find(self.lab)

    @property
    def lab_type(self) -> type[AnyLab]:
        return self.driver.lab_type if self.driver else self.entry.load()

    @property
    def chosen_preset(self) -> Preset:
        for preset in self.lab_type.presets:
            if preset.name == self.preset:
                return preset
        problem = _("Lab {lab} has no preset “{name}”.", lab=self.entry.id, name=self.preset)
        raise unknown(problem, self.preset, [preset.name for preset in self.lab_type.presets], "preset")

    @property
    def is_on_own_data(self) -> bool:
        """Whether the rows are a table's, or were drawn on the empty plane."""
        return self.data is not None or any(isinstance(edit, Clear) for edit in self.edits)

    @property
    def sample_title(self) -> Words:
        """The preset's title, for as long as it describes the run."""
        preset = self.chosen_preset
        fields = self.lab_type.Params.model_fields
        is_changed = any(
            name != "draw" and value != preset.settings.get(name, fields[name].default)
            for name, value in self.settings.items()
        )
        return _("own settings") if is_changed or self.edits or self.interventions else preset.title

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        return replace(self, settings={**self.settings, **settings})

    def parameters(self) -> Parameters:
        """The defaults, then the preset, then the student's settings."""
        model = self.lab_type.Params
        settings = {**self.chosen_preset.settings, **self.settings}
        if self.data:
            specs = model.specs().values()
            defaults = {spec.name: spec.about.on_own_data for spec in specs if spec.about.on_own_data is not None}
            settings = defaults | {
                name: value for name, value in settings.items() if model.spec(name).about.role is not Role.SAMPLE
            }
        params = model.read(settings)
        fitted = params.fit_defaults(len(self.data.features) if self.data else getattr(params, "dimension", 0))
        return model.read(fitted | settings) if fitted else params

    def source(self) -> Source:
        lab_type, params = self.lab_type, self.parameters()
        if not (isinstance(self.seed, int) and 0 <= self.seed <= MAX_SEED):
            raise InputError(_("The seed must be a whole number from 0 to {most}.", most=MAX_SEED), "seed")
        if self.data and lab_type.needs is Needs.NOTHING:
            raise InputError(_("Lab {lab} makes its own data and reads no table.", lab=self.entry.id))
        own = self.data.sample if self.data else None
        rows, features = own.x.shape if own else (getattr(params, "n", 0), getattr(params, "dimension", 0))
        if rows > lab_type.max_rows or features > lab_type.max_features:
            message = _(
                "Lab {lab} takes at most {most_rows} rows and {most_features} features, not {rows} × {features}.",
                lab=self.entry.id,
                most_rows=lab_type.max_rows,
                most_features=lab_type.max_features,
                rows=rows,
                features=features,
            )
            raise InputError(message, None if own else "n" if rows > lab_type.max_rows else "dimension")
        return Source(params, self.seed, own, self.edits, self.perturbation)
