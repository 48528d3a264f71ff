"""How often each lab's default works, on seeds that nothing was tuned on."""

from collections.abc import Iterator
from statistics import median

import labworks

SEEDS = range(5_000_000, 5_000_100)
NEAR_BAYES = "true_error - bayes_risk < 0.02"
CRITERIA = {
    "1.3": "bayes_risk <= best_line_risk + 5e-4",
    "2.1": "deviation <= 0.05",
    "2.2": "status == 'converged' and true_error <= 0.05",
    "2.3": "distance < 0.06",
    "A.1": "error < 3 * expected_error",
    "3.1": "status == 'converged' and exam_error <= 0.05",
    "3.2": "status == 'converged'",
    "3.3": "status == 'converged'",
    "3.4": "status == 'converged'",
    "4.1": NEAR_BAYES,
    "4.2": NEAR_BAYES,
    "4.3": "squared_error < 0.01",
    "4.4": NEAR_BAYES,
    "5.1": "status == 'converged' and parameter_error < 0.25",
    "5.2": "agreement > 0.9",
    "5.3": "agreement > 0.9",
    "5.4": "agreement > 0.9",
    "5.5": "agreement > 0.9",
    "5.6": "status == 'converged' and agreement > 0.8",
    "5.7": "agreement > 0.9",
    "6.1": "status == 'finished'",
    "6.2": "distance_after > 0.9 * distance_before",
    "6.3": "agreement == 1",
    "6.4": "status == 'converged' and stress < start_stress",
    "S.1": "true_error - bayes_risk < 0.1",
    "S.2": "rmse < least_squares_rmse",
}
"""Expressions in the run's status and metrics, which are printed as they stand."""


def measure() -> Iterator[str]:
    for lab, criterion in CRITERIA.items():
        runs = (labworks.run(lab, seed=seed) for seed in SEEDS)
        results = [{"status": run.status, **run.metrics} for run in runs]
        successes = sum(eval(criterion, {}, result) for result in results)
        yield f"{lab}: `{criterion}` on {successes} of {len(SEEDS)} seeds"
        if criterion == NEAR_BAYES:
            excess = median(result["true_error"] - result["bayes_risk"] for result in results)
            yield f"{lab}: a median of {excess:.4f} above the Bayes risk"
