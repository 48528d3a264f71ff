from itertools import combinations, product

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import labworks
from labworks.engine.algorithms import collective, partition, regression
from labworks.engine.scene import View

KNOWN = np.array([1.0, 2, 3, 10, 11, 20, 22])
METHODS = list(product(["fisher", "quadratic", "parzen"], ["bayes", "smoothed", "linear"]))


def best_cut(y, intervals):
    cut = partition.whole(y)
    while len(cut.means) < intervals:
        cut = partition.refined(cut, y)
    return cut


def error_of(y, edges):
    groups = np.searchsorted(edges, y)
    return sum(y[groups == group].var() * (groups == group).sum() for group in set(groups))


def test_known_answer():
    run = labworks.run("S.2", np.arange(7), KNOWN, intervals=3)
    assert run.model["edges"].tolist() == [6.5, 15.5]
    assert run.metrics["partition_error"] == 4.5
    assert run.predict([0, 3.5, 6]).tolist() == [2, 10.5, 21]


def test_the_cuts_equal_brute_force():
    random = np.random.RandomState(0)
    for trial in range(120):
        y = random.randint(0, 9, 11).astype(float) if trial % 2 else random.standard_cauchy(8)
        values = np.unique(y)
        intervals = random.randint(2, min(len(values), 5) + 1)
        middles = (values[1:] + values[:-1]) / 2
        cut = best_cut(y, intervals)
        assert set(cut.edges) <= set(middles)
        assert cut.error == pytest.approx(error_of(y, cut.edges))
        assert cut.error == pytest.approx(min(error_of(y, edges) for edges in combinations(middles, intervals - 1)))


def test_the_quick_search_equals_the_full_table():
    y = np.sort(np.random.RandomState(1).gamma(2, size=150))
    costs = np.array([[y[i:j].var() * (j - i) if i < j else np.inf for j in range(151)] for i in range(151)])
    least = costs[0]
    for intervals in range(2, 13):
        least = (least[:, None] + costs).min(axis=0)
        assert best_cut(y, intervals).error == pytest.approx(least[-1])


def test_the_cuts_withstand_far_and_near_values():
    assert best_cut(KNOWN + 1e12, 3).error == pytest.approx(4.5)
    assert best_cut(np.append(KNOWN, [-1e12, 1e12]), 5).edges[1:3].tolist() == [6.5, 15.5]
    neighbours = 1 + np.arange(4) * np.finfo(float).eps
    assert best_cut(neighbours, 4).counts.tolist() == [1, 1, 1, 1]


def test_ten_thousand_even_targets_are_cut_evenly():
    assert best_cut(np.arange(10_000.0), 20).counts.tolist() == [500] * 20


def test_the_closed_form_is_the_first_yes_and_needs_no_scaling():
    corrector = collective.closed_form(best_cut(KNOWN, 4), 3)
    chances = np.array([corrector.shares[i] / corrector.shares[i:].sum() for i in range(3)])
    for votes in np.array(list(product([False, True], repeat=3))):
        first = np.eye(4)[np.append(votes, True).argmax()]
        assert corrector.posteriors(votes[:, None])[:, 0].tolist() == first.tolist()
        likelihoods = np.where(votes[:, None], corrector.yes, 1 - corrector.yes).prod(axis=0)
        assert corrector.shares * likelihoods / np.where(votes, chances, 1 - chances).prod() == pytest.approx(first)


def test_a_member_is_fishers_rule():
    x = np.random.RandomState(2).normal(size=(100, 3))
    y = np.where(x.sum(axis=1).argsort().argsort() < 50, 0.0, 10.0)  # equal classes, so that the poolings agree
    new = np.random.RandomState(3).normal(size=(200, 3))
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y).predict(new)
    assert labworks.run("S.2", x, y, intervals=2).predict(new).tolist() == expected.tolist()


@pytest.mark.parametrize(("corrector", "answer"), [("smoothed", "mean"), ("smoothed", "max"), ("linear", "mean")])
def test_the_fitted_correctors_equal_scikit_learns(corrector, answer):
    run = labworks.run("S.2", dimension=4, n=80, corrector=corrector, answer=answer)
    (x, y), state = (run.sample.x, run.sample.y), run.frame.state
    unseen, votes = collective.out_of_fold(x, y, state.partition, run.lab.method).T, state.votes(x).T
    assert (unseen != votes).any()
    if corrector == "linear":
        expected = LinearRegression().fit(unseen, y).predict(votes)
    else:
        shares = BernoulliNB(alpha=1).fit(unseen, state.partition.interval_of(y)).predict_proba(votes)
        means = run.model["means"]
        expected = shares @ means if answer == "mean" else means[shares.argmax(axis=1)]
    assert run.predict(x) == pytest.approx(expected)


def test_own_data_is_cross_validated_without_a_leak():
    x, y = load_diabetes(return_X_y=True)
    run, fold = labworks.run("S.2", x, y, shuffle=False), np.arange(len(y)) % 5
    answers = np.empty(len(y))
    for index in range(5):
        seen = fold != index
        answers[~seen] = labworks.run("S.2", x[seen], y[seen], shuffle=False).predict(x[~seen])
    assert run.measure("rmse") == pytest.approx(regression.rmse(answers, y))
    line = cross_val_predict(LinearRegression(), x, y, cv=PredefinedSplit(fold))
    assert run.measure("least_squares_rmse") == pytest.approx(regression.rmse(line, y))
    assert run.model["edges"].tolist() == best_cut(y, 5).edges.tolist()
    assert "cross-validated" in str(run.notes[0])


def test_the_local_rivals():
    x, y = labworks.sample("S.2", dimension=4, n=64)
    new = x[:9] + 0.3
    expected = make_pipeline(StandardScaler(), KNeighborsRegressor(2)).fit(x, y).predict(new)
    assert regression.nearest_neighbours(x, y, new, 1.0) == pytest.approx(expected)
    weights = np.exp(-0.5 * np.square((new[:, None] - x) / (x.std(axis=0) * 64**-0.125)).sum(axis=2))
    assert regression.kernel_smoothing(x, y, new, 1.0) == pytest.approx(weights @ y / weights.sum(axis=1))


def test_the_presets_teach_their_lessons():
    default, hump, wave, line, by_heart = (
        labworks.run("S.2", preset=name).metrics for name in ("default", "hump", "wave", "line", "by-heart")
    )
    assert default["kernel_rmse"] < default["rmse"] < 0.7 * default["least_squares_rmse"]
    assert hump["rmse"] > 3 * labworks.run("S.2", preset="hump", classifier="parzen").measure("rmse")
    assert wave["rmse"] < wave["least_squares_rmse"] / 3
    assert line["rmse"] > 1.5 * line["least_squares_rmse"]
    assert 60 * by_heart["train_rmse"] ** 2 == pytest.approx(by_heart["partition_error"])
    assert by_heart["rmse"] > 2 * by_heart["train_rmse"]
    assert by_heart["rmse"] > labworks.run("S.2", preset="by-heart", width=0.3).measure("rmse")


def test_the_answers_drift_with_the_disturbance():
    drifts = [labworks.run("S.2", disturbance=share).measure("drift") for share in (0, 0.01, 0.3)]
    assert 0 == drifts[0] < drifts[1] < drifts[2]


@pytest.mark.parametrize(("classifier", "corrector"), METHODS)
def test_units_and_origin_change_no_answer(classifier, corrector):
    x, y = labworks.sample("S.2", dimension=2, n=50)
    settings = {"classifier": classifier, "corrector": corrector}
    expected = labworks.run("S.2", x, y, **settings).predict(x)
    for moved in (x * [1e-6, 1e3], x + 1e6):
        assert labworks.run("S.2", moved, y * 1e-6, **settings).predict(moved) * 1e6 == pytest.approx(expected)


@pytest.mark.parametrize(("classifier", "corrector"), METHODS)
@pytest.mark.parametrize("y", [[1, 2], [0, 0, 0, 0, 5, 9]])
def test_an_interval_of_one_row_and_a_constant_feature_give_finite_results(y, classifier, corrector):
    x = np.column_stack([np.arange(len(y)), np.ones(len(y))])
    run = labworks.run("S.2", x, y, intervals=len(set(y)), classifier=classifier, corrector=corrector)
    assert run.status == "finished"
    assert np.isfinite([*run.metrics.values(), *run.predict(x)]).all()


@pytest.mark.parametrize(
    ("y", "settings", "cause"),
    [
        ([1, 1, 2, 2, 3, 3], {}, "Distinct targets: 3"),
        (KNOWN * 1e200, {}, "too large"),
        (np.append(KNOWN, np.inf), {}, "too large"),
        (np.arange(5001), {"classifier": "parzen"}, "at most 5000 rows"),
    ],
)
def test_refusals(y, settings, cause):
    with pytest.raises(labworks.InputError, match=cause):
        labworks.run("S.2", np.arange(len(y)), y, **settings)


def test_a_row_without_a_target_is_left_out():
    run = labworks.run("S.2", np.arange(8), np.append(KNOWN, np.nan), intervals=3)
    assert run.model["edges"].tolist() == [6.5, 15.5]
    assert "1 of 8" in str(run.notes[0])


def test_the_exercises():
    run = labworks.start("S.2", np.arange(7), KNOWN, intervals=3)
    frame = run.seek(2).frame
    assert [np.ravel(value).tolist() for _name, value in run.lab.exercise(frame, frame.record).wanted] == [
        [6.5, 15.5],
        [4.5],
    ]
    frame = run.finish().frame
    assert run.lab.exercise(frame, frame.record).wanted[0][1] == pytest.approx([3 / 7, 1 / 2])


def test_the_pen_points_at_a_feature_and_a_target():
    run = labworks.run("S.2", np.arange(7), KNOWN, intervals=3, shuffle=False)
    point = run.scene("space").projection.lift(np.array([3.5, 17.0]))
    assert point.tolist() == [3.5, 17]
    assert "no, yes. The answer is 10.5" in str(run.lab.probe(run.frame.state, point)[0])
    assert run.lab.plane(View()).scatter.place(run.sample.x)[:, 1].tolist() == KNOWN.tolist()
