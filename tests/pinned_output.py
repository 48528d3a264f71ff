"""The part of a command's JSON output that a release pins."""

import numpy as np

MAX_PINNED_ENTRIES = 24
TRANSLATED_KEYS = ("notes",)


def summarize_output(value):
    """Drop translated text, and replace each long array of numbers by its shape and two checksums."""
    if isinstance(value, dict):
        return {key: summarize_output(entry) for key, entry in value.items() if key not in TRANSLATED_KEYS}
    if not isinstance(value, list):
        return value
    try:
        array = np.array(value, float)
    except TypeError, ValueError:
        return [summarize_output(entry) for entry in value]
    if array.size <= MAX_PINNED_ENTRIES:
        return value
    magnitudes = np.abs(np.nan_to_num(array).ravel())
    weighted_sum = np.nan_to_num(array).ravel() @ np.linspace(1, 2, array.size) + 3 * magnitudes.sum()
    return {"shape": list(array.shape), "absolute_sum": float(magnitudes.sum()), "weighted_sum": float(weighted_sum)}


def find_differences(actual, expected, path="output"):
    """List the paths at which `actual` differs from `expected`. Keys that only `actual` has are allowed."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        children = [(actual.get(key, "<absent>"), entry, f"{path}.{key}") for key, entry in expected.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        children = [(*pair, f"{path}[{index}]") for index, pair in enumerate(zip(actual, expected, strict=True))]
    else:
        are_numbers = all(isinstance(value, int | float) for value in (actual, expected))
        is_equal = np.isclose(actual, expected, rtol=1e-6, atol=1e-9) if are_numbers else actual == expected
        return [] if is_equal else [f"{path}: {actual!r}, expected {expected!r}"]
    return [difference for child in children for difference in find_differences(*child)]
