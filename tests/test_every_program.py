"""The checks that every lab's program must pass. `solutions/` holds a right one for each, and typical mistakes."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from labworks.engine.arrays import leaves
from labworks.engine.catalogue import ENTRIES
from labworks.engine.errors import InputError
from labworks.engine.programs.checking import examine, trials_of
from labworks.engine.programs.driving import with_program
from labworks.engine.programs.process import StudentProcess, launch_unconfined
from labworks.engine.programs.starter import starter
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.text import LANGUAGES, set_language

from looking import look_at

LABS = [lab for lab, entry in ENTRIES.items() if entry.has_program]
every_program = pytest.mark.parametrize("lab", LABS)


def solution_path(lab):
    return Path(__file__).parent / "solutions" / f"{ENTRIES[lab].module}.py"


def solution(lab):
    return solution_path(lab).read_text("utf-8").partition("\nMISTAKES = ")[0]


class InProcess:
    """Runs the tests' own trusted code without a child process, for speed."""

    printed = ()

    def __init__(self, source, spoil=lambda result: result):
        self.names, self.spoil = {}, spoil
        exec(source, self.names)

    def ask(self, function, call):
        arguments = [np.array(value) if np.ndim(value) else np.asarray(value).item() for value in call.arguments]
        with np.errstate(all="ignore"):
            results = self.names[function.name](*arguments)
        pairs = zip(results if len(function.results) > 1 else [results], call.expected, strict=True)
        kinds = ((value, float if np.asarray(wanted).dtype.kind == "f" else int) for value, wanted in pairs)
        return [np.asarray(self.spoil(np.asarray(value, kind)), kind) for value, kind in kinds]


def test_every_lab_of_chapters_three_to_six_has_a_program():
    assert [lab for lab in ENTRIES if lab[0] in "3456"] == LABS
    assert len(LABS) == 19


@every_program
def test_a_right_solution_passes(lab, cli):
    assert "labworks" not in solution(lab)
    assert cli("check", lab, solution_path(lab), "--json").json["ok"]
    for seed in (1234, 987_654_321):
        assert not any(examine(lab, InProcess(solution(lab)), seed))


@every_program
def test_the_blank_starter_fails_at_once_in_either_language(lab):
    for language in LANGUAGES:
        set_language(language)
        assert max(map(len, starter(ENTRIES[lab]).splitlines())) <= 88
        compile(starter(ENTRIES[lab]), "starter", "exec")
    student = StudentProcess(starter(ENTRIES[lab]), launch_unconfined)
    failures = list(examine(lab, student))
    student.close()
    assert [failure.case for failure in failures] == [cases[0] for _trial, cases in trials_of(lab, 0)]
    assert all("raise NotImplementedError" in str(failure.fault) for failure in failures)


@every_program
def test_has_several_trials_that_use_every_function(lab):
    trials, functions = trials_of(lab, 0), ENTRIES[lab].load_program().functions
    assert len(trials) >= 3
    assert len(functions) <= 2
    assert {case.function for _trial, cases in trials for case in cases} == set(functions)


@every_program
def test_typical_mistakes_fail_at_the_expected_step(lab):
    mistakes = runpy.run_path(solution_path(lab))["MISTAKES"]
    assert len(mistakes) >= 3
    for right, wrong, step, remark in mistakes:
        assert right in solution(lab)
        failure = next(filter(None, examine(lab, InProcess(solution(lab).replace(right, wrong)))))
        assert (wrong, failure.case.step) == (wrong, step)
        assert re.search(remark, "\n".join(map(str, failure.lines()))), wrong


@every_program
def test_a_right_solution_drives_the_same_run(lab):
    recipe = with_program(Recipe(lab, seed=3), InProcess(solution(lab)), "mine.py")
    driven, reference = Run(recipe).seek(150), Run(Recipe(lab, seed=3, settings=recipe.settings)).seek(150)
    assert (driven.steps, driven.status) == (reference.steps, reference.status)
    assert driven.metrics == pytest.approx(reference.metrics, rel=1e-5, abs=1e-7, nan_ok=True)
    assert "differs" not in driven.explain()
    states = [list(leaves(run.frame.state)) for run in (driven.back(), reference.back())]
    assert [array.shape for array in states[0]] == [array.shape for array in states[1]]


@every_program
@pytest.mark.parametrize("spoil", [np.zeros_like, np.negative, lambda result: 3 * result + 7])
def test_wrong_results_show_in_the_run_and_break_nothing(lab, spoil):
    recipe = with_program(Recipe(lab), InProcess(solution(lab), spoil), "mine.py")
    driven, reference = Run(recipe), Run(Recipe(lab, settings=recipe.settings))
    try:
        seen = [(look_at(driven.seek(step)), look_at(reference.seek(step))) for step in (1, 2, 3, 6, 30)]
    except InputError as error:
        pytest.fail(f"only a step may halt: {error}")
    assert any(mine != right for mine, right in seen)
