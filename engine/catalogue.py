"""The list of labs. It loads none of them, nor NumPy, until one is asked for."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from labworks.engine.errors import unknown
from labworks.engine.text import Message, translator

if TYPE_CHECKING:
    from labworks.engine.lab import AnyLab
    from labworks.engine.programs.declaration import Program

_ = translator(__name__)

_LABS = Path(__file__).parent / "labs"


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"labworks.engine.labs.{name}")


@dataclass(frozen=True, eq=False)
class Entry:
    id: str
    module: str
    """Its file in `labs/`, which names the lab's class `LAB`."""
    title: Message
    teaches: Message

    def load(self) -> type[AnyLab]:
        return _module(self.module).LAB

    @cached_property
    def has_program(self) -> bool:
        return (_LABS / "programs" / f"{self.module}.py").exists()

    def load_program(self) -> Program:
        return _module(f"programs.{self.module}").PROGRAM

    def theory_path(self, language: str) -> Path:
        return _LABS / "theory" / f"{self.module}.{language}.md"

    def matches(self, query: str) -> bool:
        text = " ".join([self.id, *self.title.spellings(), *self.teaches.spellings()]).casefold()
        return all(word in text for word in query.casefold().split())


@dataclass(frozen=True, eq=False)
class Chapter:
    title: Message
    entries: list[Entry]


CHAPTERS = [
    Chapter(
        _("Foundations"),
        [
            Entry(
                "1.3",
                "bayes_rule",
                _("The Bayes rule"),
                _("Shape the classes, and try to beat the best possible rule."),
            ),
            Entry(
                "2.1",
                "sample_length",
                _("How long a sample is enough"),
                _("When error frequencies can be trusted for all rules at once."),
            ),
            Entry(
                "2.2", "stop_rule", _("The stop rule"), _("A long streak of right answers is a promise. Is it kept?")
            ),
            Entry(
                "2.3",
                "modelling",
                _("Modelling on a computer"),
                _("From uniform numbers to any law, and to an integral."),
            ),
            Entry(
                "A.1",
                "robbins_monro",
                _("Robbins–Monro"),
                _("Find a root through noise, with steps that fade just right."),
            ),
        ],
    ),
    Chapter(
        _("III. Exactly separable classes"),
        [
            Entry(
                "3.1",
                "perceptron",
                _("Rosenblatt's perceptron"),
                _("Teach a machine to read letters, and then draw your own."),
            ),
            Entry(
                "3.2",
                "finite_convergence",
                _("Finitely convergent algorithms"),
                _("A line that moves only when it is wrong, and stops."),
            ),
            Entry(
                "3.3",
                "several_classes",
                _("Several classes"),
                _("A line for each pair of classes, and where they disagree."),
            ),
            Entry(
                "3.4",
                "committees",
                _("Committees: a piecewise-linear surface"),
                _("Lines that vote can part what one line cannot."),
            ),
        ],
    ),
    Chapter(
        _("IV. Probabilistic rules"),
        [
            Entry(
                "4.1",
                "maximum_likelihood",
                _("Maximum likelihood"),
                _("Estimate normal laws and put them into the Bayes rule."),
            ),
            Entry("4.2", "parzen", _("Parzen estimates"), _("A bump on every point adds up to a density.")),
            Entry(
                "4.3",
                "basis_expansion",
                _("Expansion in basis functions"),
                _("A density as a series whose coefficients are running means."),
            ),
            Entry(
                "4.4",
                "direct_approximation",
                _("Approximating the Bayes rule directly"),
                _("Learn a class's probability without any density."),
            ),
        ],
    ),
    Chapter(
        _("V. Learning without a teacher"),
        [
            Entry(
                "5.1",
                "pearson_moments",
                _("Pearson's method of moments"),
                _("Five moments and a ninth-degree equation part a mixture."),
            ),
            Entry(
                "5.2",
                "local_optimisation",
                _("Local optimisation"),
                _("Move one point at a time while the criterion improves."),
            ),
            Entry(
                "5.3",
                "normal_mixture",
                _("Recurrent separation of a normal mixture"),
                _("Ellipses share each point according to their claims on it."),
            ),
            Entry(
                "5.4",
                "class_centres",
                _("Recurrent search for class centres"),
                _("Each point pulls the nearest centre towards itself."),
            ),
            Entry(
                "5.5",
                "elongated_sets",
                _("Elongated parallel sets"),
                _("Lines in place of centres find long thin groups."),
            ),
            Entry("5.6", "isodata", _("ISODATA"), _("Assign, average, repeat; then drop, merge or split groups.")),
            Entry(
                "5.7",
                "heuristic_grouping",
                _("Heuristic grouping"),
                _("Project, look at the histogram, and cut at a valley."),
            ),
        ],
    ),
    Chapter(
        _("VI. Features and display"),
        [
            Entry(
                "6.1",
                "principal_components",
                _("Principal components"),
                _("The directions that keep the most variance."),
            ),
            Entry(
                "6.2",
                "separating_features",
                _("Features that keep classes apart"),
                _("Climb Bhattacharyya's distance to a telling projection."),
            ),
            Entry(
                "6.3", "feature_grouping", _("Grouping features"), _("Features that go together are replaced by one.")
            ),
            Entry(
                "6.4",
                "plane_mapping",
                _("Mapping onto the plane"),
                _("A flat map that keeps the distances of many dimensions."),
            ),
        ],
    ),
    Chapter(
        _("Supplements"),
        [
            Entry("S.1", "small_samples", _("Small samples"), _("With few rows, a simpler rule beats the right one.")),
            Entry(
                "S.2",
                "collective_regression",
                _("Regression by a collective"),
                _("Classifiers vote on which interval a value falls in."),
            ),
        ],
    ),
]

ENTRIES = {entry.id: entry for chapter in CHAPTERS for entry in chapter.entries}


def find(lab: str | float) -> Entry:
    if lab in ENTRIES:
        return ENTRIES[lab]
    name = str(lab).strip().upper().replace(",", ".").translate(str.maketrans("АС", "AS"))
    if name not in ENTRIES:
        raise unknown(_("There is no lab “{name}”.", name=lab), name, ENTRIES)
    return ENTRIES[name]
