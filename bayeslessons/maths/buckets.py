"""Rounding measurements into buckets, by exact arithmetic."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from bayeslessons.maths import text
from bayeslessons.maths.inputs import as_sequence, position
from bayeslessons.maths.keys import find_key
from bayeslessons.maths.kinds import TypedFraction
from bayeslessons.maths.numbers import as_fraction

MOST_BUCKETS = 100_001
BLOCK = 32_768  # values at a time: few enough to stay in the processor's cache


class Counts(text.Tabular, Mapping[Any, int]):
    """How many observations fell in each bucket, the empty ones included."""

    def __init__(self, counts: dict[Any, int]) -> None:
        self._counts = counts

    def __getitem__(self, bucket: Any) -> int:
        return self._counts[find_bucket(self._counts, bucket)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def _grid(self) -> list[list[str]]:
        return text.grid(["bucket", "count"], list(self), lambda bucket: [f"{self[bucket]:,}"])


class UnknownBucket(KeyError, ValueError):
    """A bucket that is not on the scale, whether it was looked up or passed as an argument."""

    __str__ = ValueError.__str__


def find_bucket(counts: Mapping[Any, Any], bucket: Any) -> Any:
    """Return the key of a bucket, or list those that exist."""
    key = find_key(counts, bucket)
    if key not in counts:
        raise UnknownBucket(
            f"There is no bucket {text.quoted(bucket)}. The buckets are {text.listing(counts)}."
        )
    return key


class Buckets:
    """Evenly spaced buckets from low to high; a value goes to the nearest, and a tie up or down.

    >>> Buckets(0, 4, step=0.5).round(2.25)
    Fraction(5, 2)
    """

    def __init__(self, low: Any, high: Any, step: Any = 1, ties: str = "up") -> None:
        self._low = as_fraction(low, "The lowest bucket")
        span = as_fraction(high, "The highest bucket") - self._low
        self._step = as_fraction(step, "The step")
        self._ties = ties
        if ties not in ("up", "down"):
            raise ValueError(f'ties is {ties!r}, but it must be "up" or "down".')
        if span <= 0:
            raise ValueError(f"The highest bucket, {high}, must be above the lowest, {low}.")
        if self._step <= 0:
            raise ValueError(f"The step is {step}, but it must be above zero.")
        steps = span / self._step
        if steps >= MOST_BUCKETS:
            raise ValueError(
                f"A step of {step} makes more than {MOST_BUCKETS:,} buckets, which is the limit. "
                f"Use a step of {text.label(span / (MOST_BUCKETS - 1))} or more."
            )
        if steps.denominator != 1:
            fitting = (text.label(span / n) for n in (int(steps), int(steps) + 1) if n)
            raise ValueError(
                f"A step of {step} does not divide the range from {low} to {high}. "
                f"A step of {' or '.join(fitting)} would."
            )
        self._size = int(steps) + 1

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Fraction]:
        unit = self._low.denominator * self._step.denominator
        low, step = int(self._low * unit), int(self._step * unit)
        return (TypedFraction(low + index * step, unit) for index in range(self._size))

    def __repr__(self) -> str:
        low, high, step = map(text.label, (self._low, self._bucket(self._size - 1), self._step))
        return f"Buckets({low}, {high}, step={step}, ties={self._ties!r})"

    def _bucket(self, index: int) -> Fraction:
        return TypedFraction(self._low + index * self._step)

    def _index(self, value: Any, what: str = "The value") -> int:
        place = (as_fraction(value, what) - self._low) / self._step
        index, rest = divmod(place.numerator, place.denominator)
        index += 2 * rest + (self._ties == "up") > place.denominator
        if not 0 <= index < self._size:
            raise ValueError(
                f"{what} is {value!s}, which falls outside {self}. "
                "Correct the value, or widen the buckets' range."
            )
        return index

    def round(self, value: Any) -> Fraction:
        """Return the bucket that a value belongs in.

        >>> Buckets(0, 4, step=0.1).round(0.35)
        Fraction(2, 5)
        """
        return self._bucket(self._index(value))

    def count(self, data: Iterable[Any]) -> Counts:
        """Return how many values fall in each bucket.

        >>> list(Buckets(0, 4).count([1, 2, 2, 2.5]).values())
        [0, 1, 2, 1, 0]
        """
        values = as_sequence(data)
        if getattr(values, "ndim", 1) != 1:
            raise TypeError(f"The data must be one column of numbers, not of shape {values.shape}.")
        totals, unsure = self._count_clear_cases(values)
        try:
            for value, times in unsure:
                totals[self._index(value)] += times
        except (TypeError, ValueError):
            self._report_first_bad(values)
            raise
        return Counts(dict(zip(self, totals, strict=True)))

    def _count_clear_cases(self, values: Any) -> tuple[list[int], Iterable[tuple[Any, int]]]:
        # Floats are good enough for a value that is well inside a bucket. The rest (ties, near
        # ties and bad values) are returned with their counts, for exact arithmetic to settle.
        import numpy as np

        if isinstance(values, list) and set(map(type, values)) <= {float, int, np.float64}:
            values = np.array(values)
        if isinstance(values, list) or values.dtype.kind not in "fiu":
            return [0] * self._size, _distinct(values)
        error = np.finfo(values.dtype if values.dtype.kind == "f" else float).eps
        margin = 8 * float(error) * float(abs(self._low) / self._step + self._size)
        totals, unsure = np.zeros(self._size, dtype=int), [values[:0]]
        for start in range(0, len(values), BLOCK):
            block = values[start : start + BLOCK]
            with np.errstate(all="ignore"):
                place = np.subtract(block, float(self._low), dtype=float) / float(self._step)
                nearest = np.rint(place)
                clear = (abs(place - nearest) < 0.5 - margin) & (nearest >= 0)
            doubtful = np.flatnonzero(~(clear & (nearest < self._size)))
            nearest[doubtful] = self._size  # one past the last bucket, which is then cut off
            totals += np.bincount(nearest.astype(int), minlength=self._size)[: self._size]
            unsure.append(block[doubtful])
        distinct, times = np.unique(np.concatenate(unsure), return_counts=True)
        return totals.tolist(), zip(distinct, times.tolist(), strict=True)

    def _report_first_bad(self, values: Any) -> None:
        # Halving the data finds the place in the time of two counts.
        start = 0
        while len(values) > 1:
            half = len(values) // 2
            try:
                for value, _ in self._count_clear_cases(values[:half])[1]:
                    self._index(value)
            except (TypeError, ValueError):
                values = values[:half]
            else:
                start, values = start + half, values[half:]
        try:
            self._index(values[0], position(start))
        except ValueError as error:
            raise error from None


def _distinct(values: Any) -> Iterator[tuple[Any, int]]:
    # The type is part of the key because equal values of two types may be typed differently.
    for (_, value), times in Counter(zip(map(type, values), values, strict=True)).items():
        yield value, times
