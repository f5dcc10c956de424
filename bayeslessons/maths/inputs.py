"""Data and tables in whatever container a learner brings them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any

from bayeslessons.maths.text import brief

MOST_DATA = 10_000_000


def as_sequence(data: Any) -> Any:
    """Return data as a list, or as a numpy array if it already holds one."""
    if isinstance(data, Mapping):
        raise TypeError(
            f"The data must be a list of observations, not a table such as {brief(data)}. "
            'Write out the repeats: ["heads"] * 3 + ["tails"] * 2.'
        )
    if isinstance(data, set):
        raise TypeError(
            f"{brief(data)} is a set, which forgets repeats. Write a list, in square brackets."
        )
    single = isinstance(data, str | bytes) or hasattr(data, "_fields")
    if single or not isinstance(data, Iterable) or getattr(data, "ndim", 1) == 0:
        raise lone_observation(data)
    if not isinstance(data, Sized):
        data = list(islice(data, MOST_DATA + 1))
    if len(data) > MOST_DATA:
        raise ValueError(f"The data has more than {MOST_DATA:,} values, which is the limit.")
    if hasattr(data, "to_numpy"):
        return data.to_numpy()
    if hasattr(data, "mask"):
        return data.tolist()  # numpy's masked values become None, and are then reported
    return data if isinstance(data, list) or hasattr(data, "dtype") else list(data)


def lone_observation(observation: Any) -> TypeError:
    """Return the error for one observation that was passed where a list belongs."""
    return TypeError(
        "The data must be a list of observations, even if there is only one: "
        f"write [{brief(observation)}]."
    )


def as_observations(data: Any) -> list[Any]:
    """Return data as a list of plain Python values."""
    data = as_sequence(data)
    if isinstance(data, list):
        return data.copy()  # a trajectory keeps it, and the learner may change the original
    if data.dtype.kind == "f" and data.itemsize < 8:
        data = data.astype(str).astype(float)  # so that a float32 0.35 is still 0.35
    return list(map(tuple, data.tolist()) if data.ndim > 1 else data.tolist())


def tally(data: Any) -> tuple[list[Any], Counter[Any]]:
    """Return the observations, and how often each occurs; a missing value is an error."""
    observations = as_observations(data)
    try:
        counts = Counter(observations)
    except TypeError:  # rows such as [13, 18] cannot be counted until they are tuples
        observations = [
            tuple(row) if isinstance(row, list) or getattr(row, "shape", ()) != () else row
            for row in observations
        ]
        counts = Counter(observations)
    for value in counts:
        if _is_missing(value):
            index = next(i for i, other in enumerate(observations) if other is value)
            raise ValueError(
                f"{position(index)} is {value!r}, which has a missing value. "
                "Fill it in or leave it out."
            )
    return observations, counts


def _is_missing(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_missing, value))
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA is neither true nor false
        return True


def position(index: int) -> str:
    """Name a place in the data both as people count and as Python does."""
    return f"Observation {index + 1} (index {index})"


def as_dict(table: Any, what: str, example: str) -> dict[Any, Any]:
    """Return a mapping or pandas Series as a dict, or show how to write one."""
    if not hasattr(table, "items"):
        raise TypeError(f"{what} must be a dict such as {example}, not {brief(table)}.")
    result = dict(table.items())
    if len(result) != len(table):
        raise ValueError(f"{what} must list each name once, but one is repeated.")
    return result
