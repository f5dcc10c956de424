"""Data and tables in whatever container a learner brings them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from numbers import Real
from typing import Any

from bayeslessons.maths.numbers import MOST_VALUES, as_whole
from bayeslessons.maths.outcomes import gather, quoted

LONE = "The data must be a list of observations, even if there is only one: write [{}]."


def _has_row_numbers(table: Any) -> bool:
    index: Any = getattr(table, "index", None)
    return getattr(index, "start", None) == 0 and index.name is None and table.ndim == 1


def is_tally(data: Any) -> bool:
    """Tell a mapping, or pandas's value_counts(), from a column of observations."""
    if not hasattr(data, "is_monotonic_decreasing") or not hasattr(data, "index"):  # no Series
        return isinstance(data, Mapping)
    counted = data.name in ("count", "proportion") and not _has_row_numbers(data)
    unsorted = data.index.dtype.kind in "iufM" and not data.is_monotonic_decreasing
    if (counted and unsorted) or (data.name is None and data.index.name is not None):
        raise ValueError("If this Series is a tally, add .to_dict(). If it is not, add .tolist().")
    return bool(counted)


def as_dict(table: Any, what: str, example: str) -> dict[Any, Any]:
    """Return a mapping or labelled pandas Series as a dict, or show how to write one."""
    if not hasattr(table, "items") or _has_row_numbers(table):
        raise TypeError(
            f"{what} must be a dict such as {example}. For a flat prior, use grid(low, high, step)."
            " To count observations, use Buckets(...).count(data) or collections.Counter(data)."
        )
    if len(result := dict(table.items())) < len(table.keys()):
        raise ValueError(f"{what} must list each name once, but one is repeated.")
    return {_row(x): n for x, n in result.items()} if hasattr(table.keys(), "levels") else result


def as_counts(table: Any, what: str) -> dict[Any, int]:
    """Return a table of whole counts as a dict."""
    counts = as_dict(table, what, '{"pass": 3, "fail": 0}')
    return gather((x, as_whole(n, f"The count of {quoted(x)}")) for x, n in counts.items())


def as_sequence(data: Any) -> Any:
    """Return observations in their order, as a list, or as a numpy array if they are in one."""
    if isinstance(data, set) or is_tally(data):
        raise TypeError(f"{quoted(data)} does not list each observation. Give a list.")
    if isinstance(data, str) or hasattr(data, "_fields") or not isinstance(data, Iterable):
        letters = f" For a letter each, write list({data!r})." * isinstance(data, str)
        raise TypeError(LONE.format(quoted(data)) + letters)
    values: Any = data if isinstance(data, Sized) else list(islice(data, MOST_VALUES + 1))
    as_whole(len(values), "The number of observations", most=MOST_VALUES)
    values = values.to_numpy() if hasattr(values, "to_numpy") else values
    if hasattr(values, "mask"):
        return values.tolist()  # numpy's masked values become None, and are then reported
    return values if hasattr(values, "dtype") else list(values)


def as_observations(data: Any) -> list[Any]:
    """Return observations as a new list, with each row of a table as a tuple."""
    values = list(as_sequence(data))
    rows = {kind for kind in set(map(type, values)) if kind.__name__ in ("list", "ndarray")}
    return [_row(x) if type(x) in rows else x for x in values] if rows else values


def _row(cells: Any) -> Any:
    return cells[0] if len(cells) == 1 else tuple(cells)


def as_data(data: Any) -> Any:
    """Return a tally as a dict, and anything else as a list of observations."""
    return as_counts(data, "A tally") if is_tally(data) else as_observations(data)


def tally(data: Any) -> Counter[Any]:
    """Return how often each observation in as_data(...) occurs, in order of first appearance."""
    for value in (counts := +Counter(data)):
        parts = value if isinstance(value, tuple) else [value]
        if any(x is None or type(x).__name__ == "NAType" or x != x for x in parts):
            raise ValueError(f"{position(value, data)} is {quoted(value)}: a value is missing.")
    return counts


def position(value: Any, data: Any) -> str:
    """Name the place where a value first occurs, both as people count and as Python does."""
    number = isinstance(value, Real) and value == value  # 9 is 9.0, but nan must match by its text
    text = quoted(value)
    matches = (x == value if number and isinstance(x, Real) else quoted(x) == text for x in data)
    index = next(i for i, match in enumerate(matches) if match)
    return "An observation" if type(data) is dict else f"Observation {index + 1} (index {index})"
