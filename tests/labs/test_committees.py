import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import PolynomialFeatures

import labworks
from labworks.engine.algorithms import committee, correction
from labworks.engine.scene import Curve, Tone


@pytest.mark.parametrize(
    ("kind", "sign", "offsets", "corrected"),
    [
        ("majority", 1, [-3, 2, -1, -2, -4], [2, 3]),
        ("majority", -1, [-3, 2, 1, 5, -4], [2]),
        ("majority", 1, [-3, 2, 1, 5, -4], []),
        ("majority", 1, [0, 0, 0], [0, 1]),
        ("unanimity", 1, [-3, 2, 0], [0, 2]),
        ("unanimity", -1, [3, 1, 2], [1]),
        ("unanimity", -1, [3, -9, 2], []),
    ],
)
def test_just_enough_of_the_nearest_members_are_corrected(kind, sign, offsets, corrected):
    tau = np.column_stack([np.ones(len(offsets)), offsets])
    quorum, x, sign = committee.quorum(kind, len(offsets)), np.zeros(1), np.array(float(sign))
    state, _vote = committee.step(correction.start(tau), x, sign, 1, quorum)
    assert (
        np.flatnonzero(state.kappa > 1).tolist() == np.flatnonzero((state.tau != tau).any(axis=1)).tolist() == corrected
    )
    assert committee.errs(tau, x[None], sign[None], quorum).tolist() == [bool(corrected)]
    assert not committee.errs(state.tau, x[None], sign[None], quorum).any()


def test_nearest_means_in_distance_and_not_in_value():
    tau = np.array([[1.0, 2.0], [10.0, 5.0]])
    state, vote = committee.step(correction.start(tau), np.zeros(1), np.array(-1.0), 1, quorum=2)
    assert (vote.distances.tolist(), state.kappa.tolist()) == ([2, 0.5], [1, 2])


@pytest.mark.parametrize(("kind", "quorum"), [("majority", 4), ("unanimity", 7)])
def test_the_answer_is_the_members_vote(kind, quorum):
    run = labworks.run("3.4", seed=1, committee=kind)
    assert (run.status, run.metrics["train_error"]) == ("converged", 0)
    x = np.random.default_rng(0).uniform(-5, 5, (500, 2))
    votes = (x @ run.model["u"].T + run.model["gamma"] > 0).sum(axis=1)
    assert run.predict(x).tolist() == np.where(votes >= quorum, "1", "2").tolist()


def test_one_quadratic_member_is_lab_3_2_on_squares_and_products():
    run = labworks.run("3.4", preset="quadratic")
    squares = PolynomialFeatures(include_bias=False).fit_transform(run.sample.x)
    plain = labworks.run("3.2", squares, run.sample.y, scale="none", shuffle=False)
    assert (run.status, run.steps) == ("converged", plain.steps)
    assert run.frame.state.rule.tau[0] == pytest.approx(plain.frame.state.rule.tau)


def test_a_quadratic_model_is_in_the_datas_units():
    x, y = labworks.sample("3.4", shape="disc")
    x = x * [1000, 0.01] + [5000, 3]
    model = labworks.run("3.4", x, y, basis="quadratic", order=1).model
    values = np.vecdot(x @ model["quadratic"][0], x) + x @ model["u"][0] + model["gamma"][0]
    assert ((values > 0) == (y == "1")).all()


@pytest.mark.parametrize(
    ("preset", "status"),
    {"unanimity": "converged", "xor": "converged", "concave": "limit", "too-few": "limit", "stuck": "limit"}.items(),
)
def test_the_presets_end_as_they_say(preset, status):
    assert labworks.run("3.4", preset=preset).status == status


@pytest.mark.parametrize("shape", ["wedge", "triangle", "zigzag", "xor", "disc"])
def test_one_line_parts_no_shape(shape):
    assert labworks.run("3.4", shape=shape, order=1, passes=3).metrics["train_error"] > 0.05


def test_the_picture_singles_out_the_corrected_members():
    run = labworks.start("3.4").next_event()
    inks = [layer.ink for layer in run.scene().layers if isinstance(layer, Curve) and np.isfinite(layer.xy).any()]
    assert inks == [Tone.DIM, Tone.BRIGHT, Tone.ACCENT]
    stressed = {row for row, _column in run.scene("ballot").stressed}
    assert stressed == set(np.flatnonzero(run.frame.record.members.made))


def test_the_ballot_shows_the_members_as_they_were_before_the_step():
    run = labworks.start("3.4").next_event()
    assert [row[-1] for row in run.scene("ballot").rows] == ["1"] * 7


def test_refusals_name_their_cause():
    with pytest.raises(labworks.InputError, match="odd order"):
        labworks.start("3.4", order=4)
    with pytest.raises(labworks.InputError, match="at most 12 features"):
        labworks.start("3.4", *load_breast_cancer(return_X_y=True), basis="quadratic")


def test_sorted_unscaled_real_data():
    x, y = load_breast_cancer(return_X_y=True)
    order = np.argsort(y)
    run, tiny = (labworks.run("3.4", x[order] * unit, 2 * y[order] - 1, holdout=0.3) for unit in (1, 1e-6))
    assert run.metrics["exam_error"] < 0.08
    assert run.predict(x).tolist() == tiny.predict(x * 1e-6).tolist()


@pytest.mark.parametrize("kind", ["majority", "unanimity"])
def test_seven_members_mostly_find_what_three_random_lines_make(kind):
    random, statuses = np.random.default_rng(0), []
    while len(statuses) < 20:
        angles, x = random.uniform(0, 2 * np.pi, 3), random.uniform(-1, 1, (1000, 2))
        values = x @ [np.cos(angles), np.sin(angles)] + random.uniform(-0.3, 0.3, 3)
        rows = np.flatnonzero(np.abs(values).min(axis=1) > 0.1)[:100]
        y = (values[rows] > 0).sum(axis=1) >= committee.quorum(kind, 3)
        if 0.2 < y.mean() < 0.8:
            statuses.append(labworks.run("3.4", x[rows], 2 * y - 1, committee=kind, passes=30).status)
    assert statuses.count("converged") >= 16


def test_further_features_leave_the_plane_as_it_is():
    (flat, y), (deep, same) = (labworks.sample("3.4", dimension=count) for count in (2, 5))
    assert (deep.shape, deep[:, :2].tolist(), same.tolist()) == ((200, 5), flat.tolist(), y.tolist())
    assert labworks.run("3.4", dimension=5).metrics["exam_error"] < 0.1
