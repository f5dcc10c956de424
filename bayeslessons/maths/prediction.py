"""Predicting new observations from old counts: the Dirichlet-multinomial model."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from bayeslessons.maths import numbers, text
from bayeslessons.maths.buckets import find_bucket
from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.inputs import as_dict
from bayeslessons.maths.kinds import Number, readable
from bayeslessons.maths.logs import from_log, log, running_sum
from bayeslessons.maths.numbers import MOST_EXACT

MOST_NEW = 1_000_000


def _whole_counts(counts: Any, what: str) -> dict[Any, int]:
    table = as_dict(counts, what, '{"pass": 3, "fail": 0}')
    for bucket, count in table.items():
        if type(count) is not int or count < 0:
            table[bucket] = numbers.as_whole(count, f"The count of bucket {text.quoted(bucket)}")
    return table


def _padded(counts: Mapping[Any, Any], prior: Any) -> dict[Any, Number]:
    """Return each bucket's count plus its pseudo-count."""
    seen = _whole_counts(counts, "The counts")
    if seen and type(prior) is int and prior > 0:  # the usual case, with nothing to check
        return {bucket: n + prior for bucket, n in seen.items()}
    if hasattr(prior, "items"):
        given = {find_bucket(seen, bucket): extra for bucket, extra in prior.items()}
        prior = [given[bucket] for bucket in seen if bucket in given]
    if hasattr(prior, "__iter__") and not isinstance(prior, str):
        extras = list(prior)
        if len(extras) != len(seen):
            raise ValueError(
                f"The prior has {len(extras)} pseudo-counts. Give a single number, "
                f"or one for each bucket: {text.listing(seen)}."
            )
        extras = numbers.as_weights(
            dict(zip(seen, extras, strict=True)),
            lambda bucket: f"The prior of bucket {text.quoted(bucket)}",
        )
    else:
        extras = numbers.as_weights({"The prior": prior}, str) * len(seen)
    padded: dict[Any, Number] = {
        bucket: n + extra for (bucket, n), extra in zip(seen.items(), extras, strict=True)
    }
    if not any(padded.values()):
        raise ValueError(
            "With no observations and a prior of zero there is nothing to predict from. "
            "Add some data, or raise the prior above zero."
        )
    return padded


def predict_next(counts: Mapping[Any, Any], prior: Any = 1) -> Distribution:
    """Return the chance that the next observation falls in each bucket.

    >>> predict_next({"pass": 3, "fail": 0})["fail"]
    Fraction(1, 5)
    """
    return Distribution(_padded(counts, prior))


def _exactly(weights: list[Number], n: int, count: int) -> tuple[list[int], int] | None:
    """Return whole weights and their unit, if so many chances for n newcomers can be exact."""
    if n > MOST_EXACT or not (ratio := numbers.exact_ratio(weights)):
        return None
    wholes, unit = ratio
    return ratio if numbers.fits(n * ((sum(wholes) + unit) * unit).bit_length(), count) else None


def _ways(weight: int, unit: int, n: int) -> int:
    """Return a(a + 1)...(a + n - 1) / n! for a = weight / unit, made whole by unit^2n."""
    rising = math.prod(range(weight, weight + n * unit, unit))
    return int(rising * unit**n // math.factorial(n))


def _log_ways(weight: Number, n: int) -> Any:
    """Return the logarithm of a(a + 1)...(a + k - 1) / k! for a = weight and k from 0 to n."""
    import numpy as np

    steps = np.log1p((float(weight) - 1) / np.arange(2, n + 1))
    return running_sum(np.append(log(weight), steps)[:n])


def predict_count(counts: Mapping[Any, Any], bucket: Any, n: int, prior: Any = 1) -> Distribution:
    """Return the distribution of how many of n new observations fall in one bucket.

    >>> predict_count({"pass": 3, "fail": 0}, bucket="fail", n=2)[2]
    Fraction(1, 15)
    """
    padded = _padded(counts, prior)
    n = numbers.as_whole(n, "n", most=MOST_NEW)
    inside = padded.pop(find_bucket(padded, bucket))
    outside = sum(padded.values())
    if not (ratio := _exactly([inside, outside], n, n + 1)):
        logs = _log_ways(inside, n) + _log_ways(outside, n)[::-1]
        return Distribution._of(dict(enumerate(logs.tolist())), exact=False)
    if not outside:
        return Distribution({k: int(k == n) for k in range(n + 1)})
    # Each term of the beta-binomial is the one before it times a ratio of small numbers.
    (a, b), unit = ratio
    ways = [_ways(b, unit, n)]
    for k in range(n):
        ways.append(ways[k] * ((n - k) * (a + k * unit)) // ((k + 1) * (b + (n - k - 1) * unit)))
    return Distribution._of(dict(enumerate(ways)), exact=True)


def binomial(n: int, p: Number) -> Distribution:
    """Return what predict_count would, for a small n, if the rate were known to be p."""
    return Distribution({k: math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)})


def chance_of_counts(counts: Mapping[Any, Any], new: Mapping[Any, Any], prior: Any = 1) -> Number:
    """Return the chance that a new group has exactly these counts, in any order.

    >>> chance_of_counts({"pass": 3, "fail": 0}, {"pass": 1, "fail": 1})
    Fraction(4, 15)
    """
    padded = _padded(counts, prior)
    wanted = dict.fromkeys(padded, 0)
    for bucket, count in _whole_counts(new, "The new counts").items():
        wanted[find_bucket(padded, bucket)] += count
    n = numbers.as_whole(sum(wanted.values()), "The size of the new group", most=MOST_NEW)
    if ratio := _exactly(list(padded.values()), n, 1):
        weights, unit = ratio
        ways = math.prod(_ways(a, unit, k) for a, k in zip(weights, wanted.values(), strict=True))
        return readable(Fraction(ways, _ways(sum(weights), unit, n)))
    logs = [_log_ways(padded[bucket], k)[-1] for bucket, k in wanted.items() if k]
    return from_log(math.fsum(logs) - float(_log_ways(sum(padded.values()), n)[-1]))
