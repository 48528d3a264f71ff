"""Lab 3.1's parameters, presets and experiments."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from numpy.random import RandomState
from pydantic import Field, model_validator

from labworks.engine.declaration import Preset
from labworks.engine.errors import InputError
from labworks.engine.experiments.design import Experiment, Series
from labworks.engine.kinds.classifier import Positive
from labworks.engine.kinds.corrections import BOTH_ERRORS, FIRST_PASS
from labworks.engine.kinds.mistake_driven import Beta, TrainingParameters
from labworks.engine.parameters import About, Role, Rows
from labworks.engine.samples.letters import ALPHABET, Handwriting
from labworks.engine.text import translator

_ = translator(__name__)

_MOST_LETTERS = 5000


class PerceptronParameters(TrainingParameters):
    usual_passes: ClassVar[int] = 30

    beta: Annotated[
        Beta,
        About(
            _("step β"),
            _("0 only nudges the weights, 1 also undoes the mistake, 2 also mirrors it."),
            Role.LIVE,
            only=("rule", "theorem"),
        ),
    ] = 1.0
    passes: Annotated[
        int | None,
        Field(ge=1, le=1000),
        About(_("passes"), _("Give up after this many passes. Auto is 30, and fewer past 10,000 rows.")),
    ] = None
    rule: Annotated[
        Literal["simple", "theorem"],
        About(
            _("rule"),
            _("On a mistake add σx to the weights, or take the step of Theorem 1.1."),
            choices={"simple": _("simple"), "theorem": _("by the theorem")},
        ),
    ] = "simple"
    probes: Annotated[
        int, Field(ge=1, le=500), About(_("probes"), _("How many random segments lie over the retina."))
    ] = 64
    threshold: Annotated[
        bool,
        About(
            _("threshold"),
            _("Add a feature that is always 1, so that its weight, gamma, can shift the answer."),
            on_own_data=True,
            advanced=True,
        ),
    ] = False
    retina: Annotated[
        bool,
        About(_("retina"), _("Read a table of 8², 9², … features as square pictures, line by line."), Role.DATA),
    ] = True
    positive: Positive = None
    n: Rows = 200
    letters: Annotated[
        str, About(_("letters"), _("Two capital letters, Cyrillic or Latin, such as АБ or EF."), Role.SAMPLE)
    ] = "АБ"
    height: Annotated[
        float,
        Field(ge=5, le=20),
        About(_("height"), _("A letter's usual height, of the retina's 22."), Role.SAMPLE, advanced=True),
    ] = 15.0
    shift: Annotated[
        float,
        Field(ge=0, le=10),
        About(_("shift"), _("How many receptors a letter may stray from the middle."), Role.SAMPLE),
    ] = 2.0
    slant: Annotated[
        float,
        Field(ge=0, le=0.7),
        About(_("slant"), _("The tangent of a letter's greatest lean."), Role.SAMPLE, advanced=True),
    ] = 0.25
    size: Annotated[
        float,
        Field(ge=0, le=0.5),
        About(_("size range"), _("The share by which a letter's width and height vary."), Role.SAMPLE, advanced=True),
    ] = 0.25
    noise: Annotated[
        float,
        Field(ge=0, le=0.5),
        About(_("noise"), _("The share of the receptors that a speck turns on or off."), Role.SAMPLE),
    ] = 0.004

    @property
    def pair(self) -> tuple[str, ...]:
        return tuple(letter for letter in self.letters.upper() if letter not in " ,")

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        if len(self.pair) != 2 or len(ALPHABET.keys() & self.pair) != 2:
            message = _("letters must be two different ones out of {alphabet}.", alphabet="".join(sorted(ALPHABET)))
            raise InputError(message, "letters")
        if self.n > _MOST_LETTERS:
            raise InputError(_("At most {most} letters can be written.", most=_MOST_LETTERS), "n")
        return self

    def law(self, random: RandomState) -> Handwriting:
        return Handwriting(self.pair, self.height, self.shift, self.slant, self.size, self.noise)


PRESETS = (
    Preset(
        "default",
        _("А and Б"),
        _("Space shows the machine learning, and End trains it at once. Then press l and draw a letter for it."),
    ),
    Preset(
        "latin",
        _("A and B, by the theorem"),
        _("Latin letters, and the step of Theorem 1.1: it undoes each mistake, and adds a nudge that fades."),
        {"letters": "AB", "rule": "theorem"},
    ),
    Preset(
        "alike",
        _("Letters that look alike"),
        _("O and Q differ by one short stroke, which few probes meet. The gap is thin, and the corrections are many."),
        {"letters": "OQ", "probes": 128},
    ),
    Preset(
        "few-probes",
        _("Too few probes"),
        _("Six counts say too little about a letter. No weights are right on every one, so no pass is ever clean."),
        {"probes": 6, "passes": 10},
    ),
    Preset(
        "wandering",
        _("Letters all over the retina"),
        _(
            "A shifted letter meets other probes, so to the machine it is a new figure. "
            "It has no notion of shape, and must learn every place anew."
        ),
        {"height": 10, "shift": 6, "passes": 10},
    ),
    Preset(
        "rote",
        _("Learning by rote"),
        _("With more weights than letters a clean pass comes at once, and proves little: watch the exam error."),
        {"n": 10},
    ),
    Preset(
        "stop-rule",
        _("Stopping by a streak"),
        _("Every step writes a new letter. A long enough streak of right answers vouches for letters not yet seen."),
        {"stop": "streak"},
    ),
)

EXPERIMENTS = (
    replace(FIRST_PASS, repeats=50),
    Experiment(
        "probes",
        _("Errors against the number of probes"),
        BOTH_ERRORS,
        "probes",
        [4, 8, 16, 32, 64, 128, 256],
        {"passes": 10},
        repeats=30,
        log_x=True,
        lesson=_("With few probes the letters cannot be parted at all. With many, more of them help less and less."),
    ),
    Experiment(
        "length",
        _("Exam error against n"),
        [Series("exam_error", {"rule": rule}) for rule in ("simple", "theorem")],
        "n",
        [5, 10, 20, 50, 100, 200, 500],
        repeats=30,
        log_x=True,
        lesson=_("A clean pass is easy on a short sample. It takes a long one to make the rule good on new letters."),
    ),
    Experiment(
        "shift",
        _("Errors against the shift"),
        BOTH_ERRORS,
        "shift",
        [0, 1, 2, 3, 4, 5, 6],
        {"height": 10, "passes": 10},
        repeats=30,
        lesson=_("The probes are fixed to the retina, so the further the letters stray, the worse they are read."),
    ),
)
