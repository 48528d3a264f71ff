"""The public Python names, used as a notebook would use them."""

import numpy as np
import pytest

import labworks


def test_changing_the_returned_model_leaves_the_run_alone():
    run = labworks.run("4.1")
    means = run.model["means"].tolist()
    run.model["means"][:] = 0
    assert run.model["means"].tolist() == means


@pytest.mark.parametrize("centres", [((0, 0), (1, 1)), [np.zeros(2), np.ones(2)], np.array([[0, 0], [1, 1]])])
def test_any_sequence_serves_as_a_list(centres):
    assert labworks.start("5.4", centers=centres).model["centers"].tolist() == [[0, 0], [1, 1]]


def test_no_argument_is_silently_ignored():
    assert labworks.experiment("3.2", metric="corrections", repeats=2).to_dict()["series"][0]["name"] == "corrections"
    with pytest.raises(labworks.InputError, match="either"):
        labworks.experiment("3.2", "gap", sweep="beta")
    with pytest.raises(labworks.InputError, match="rows x"):
        labworks.run("4.1", y=[1, 2])


X = np.array([[0, 0], [1, 0], [0, 1], [9, 9], [8, 9], [9, 8], [0.5, 0.5]])


class Frame:
    """As much of a data frame as labworks uses."""

    def __init__(self, **columns):
        self.columns = columns

    def __array__(self, dtype=None, copy=None):
        return np.array(list(self.columns.values()), dtype).T

    def __getitem__(self, names):
        return Frame(**{name: self.columns[name] for name in names})


@pytest.mark.parametrize(
    ("low", "high", "missing"),
    [(9, 10, None), ("9", "10", ""), ("a", "b", np.nan), (0.5, 2.0, np.nan), (False, True, None)],
)
def test_labels_come_back_as_they_were_given_even_from_a_file(low, high, missing, tmp_path):
    labels = [high] * 3 + [low] * 3
    run = labworks.run("4.1", X, [*labels, missing])
    labworks.save(run, tmp_path / "run.json")
    for each in (run, labworks.load(tmp_path / "run.json")):
        assert [repr(label) for label in each.predict(X[:6]).tolist()] == [repr(label) for label in labels]
        assert each.classes == (str(low), str(high))
        assert each.notes == ["Rows left out for a missing value: 1 of 7."]


def test_a_frames_columns_are_matched_by_name():
    width, mass = X.T * [[1], [100]]
    run = labworks.run("4.1", Frame(width=width, mass=mass), list("aaabbba"))
    assert "".join(run.predict(Frame(name=list("abcdefg"), mass=mass, width=width))) == "aaabbba"
    with pytest.raises(labworks.InputError, match="needs width, mass"):
        run.predict(Frame(height=width, mass=mass))


def test_an_experiment_that_measures_something_else_says_so():
    plan = labworks.experiment("5.4", "convergence", X, repeats=2).plan
    assert (str(plan.title), plan.lesson) == ("risk against step", "")
