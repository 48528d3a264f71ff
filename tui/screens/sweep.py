"""Setting up the student's own experiment."""

from textual.app import ComposeResult
from textual.widgets import Input, Select

from labworks.engine.errors import InputError
from labworks.engine.experiments.design import STEP
from labworks.engine.experiments.plan import Plan, plan, sweep, sweepable, usual_values
from labworks.engine.run import Run
from labworks.engine.text import translator
from labworks.engine.typed import read_number, read_values
from labworks.tui.screens.dialog import Dialog, labelled, plain, text_field

_ = translator(__name__)


class SweepDialog(Dialog[Plan]):
    accept_label = _("Run the experiment")

    def __init__(self, run: Run, repeats: int | None) -> None:
        super().__init__(_("Your own experiment"))
        self._run, self._repeats = run, repeats or 50
        self._specs = {spec.name: spec for spec in sweepable(run.recipe)}

    def fields(self) -> ComposeResult:
        run = self._run
        parameters = [
            *((plain(spec.about.label), name) for name, spec in self._specs.items()),
            (plain(_("step")), STEP),
        ]
        declared = run.recipe.lab_type.metrics
        names = [name for name in declared if run.measure(name) is not None] or list(declared)
        yield labelled(_("vary"), Select(parameters, allow_blank=False, compact=True, id="parameter"))
        yield labelled(_("values"), text_field(id="values", placeholder=_("auto")))
        metrics = [(plain(declared[name].label), name) for name in names]
        yield labelled(_("measure"), Select(metrics, allow_blank=False, compact=True, id="metric"))
        yield labelled(_("repeats"), text_field(str(self._repeats), "repeats"))

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "parameter":
            spec = self._specs.get(str(event.value))
            values = "; ".join(map(spec.show, usual_values(spec, self._run.recipe))) if spec else ""
            self.query_one("#values", Input).value = values

    def result(self) -> Plan:
        parameter, metric = (str(self.query_one(id, Select).value) for id in ("#parameter", "#metric"))
        values, repeats = (self.query_one(id, Input).value for id in ("#values", "#repeats"))
        if not isinstance(count := read_number(repeats), int):
            raise InputError(_("The repeats must be a whole number."))
        return plan(self._run.recipe, sweep(self._run.recipe, parameter, metric, read_values(values)), count)
