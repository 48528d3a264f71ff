"""Lab 2.1."""

import math

import numpy as np
import pytest

import labworks
from labworks.engine.algorithms import sample_length as bounds


def test_known_lengths():
    assert labworks.start("2.1", rules=1000, epsilon=0.05, eta=0.05).metrics["finite_length"] == 2120
    assert labworks.start("2.1", dimension=2, epsilon=0.1, eta=0.05).metrics["linear_length"] == 29_646


@pytest.mark.parametrize(("dimension", "epsilon", "eta"), [(1, 0.99, 0.99), (5, 0.2, 0.01), (100, 1e-3, 1e-12)])
def test_a_length_is_the_least_that_gives_epsilon(dimension, epsilon, eta):
    def log_chance(n, h=dimension + 1):
        return math.log(4) + h * math.log(2 * math.e * n / h) - epsilon**2 * n / 8

    n = bounds.linear_length(dimension, epsilon, eta)
    assert log_chance(n) <= math.log(eta) < log_chance(n - 1)
    n = bounds.finite_length(7, epsilon, eta)
    assert bounds.finite_epsilon(7, n, eta) <= epsilon < bounds.finite_epsilon(7, n - 1, eta)


def test_the_count_of_binary_rules_covers_the_threshold_functions():
    assert [bounds.binary_rules(size) for size in (1, 2)] == [4, 14]
    assert all(bounds.binary_rules(size) >= known for size, known in ((3, 104), (4, 1882), (5, 94_572)))


def test_counts_of_rules_may_be_astronomical():
    run = labworks.run("2.1", features="binary", dimension=100, rules=10**100, n=5)
    assert run.metrics["finite_length"] < run.metrics["binary_length"] < run.metrics["linear_length"]
    assert "first 1000" in str(run.notes[0])


@pytest.mark.parametrize(("features", "dimension"), [("real", 3), ("binary", 3), ("binary", 12)])
def test_frequencies_tend_to_the_exact_errors(features, dimension):
    run = labworks.run("2.1", features=features, dimension=dimension, rules=20, n=100_000)
    assert run.metrics["deviation"] < 0.006


def test_the_chosen_rule_has_the_frequency_that_is_reported():
    run = labworks.run("2.1", n=200)
    first = run.sample.x @ run.model["u"] + run.model["gamma"] >= 0
    assert np.mean(first != (run.sample.y == 0)) == pytest.approx(run.measure("train_error"))


@pytest.mark.parametrize("seed", range(10))
def test_the_chosen_rule_is_within_two_deviations_of_the_best(seed):
    run = labworks.run("2.1", preset="short", seed=seed)
    assert run.measure("train_error") < run.measure("best_error") <= run.measure("true_error")
    assert run.measure("true_error") <= run.measure("best_error") + 2 * run.measure("deviation")


def test_the_promise_is_kept_on_fresh_rows_only():
    *broken, allowed = labworks.experiment("2.1", "promise", repeats=100).summaries
    assert all((summary.mean < allowed.mean).all() for summary in broken)
    assert "is broken" in str(labworks.run("2.1", preset="recycled").verdict)


def test_the_picture_follows_a_run_that_leapt():
    curves = {str(getattr(layer, "label", "")): layer for layer in labworks.run("2.1").scene().layers}
    assert np.diff(curves["observed"].xy[1:, 0]).max() <= np.log10(2) + 1e-12
