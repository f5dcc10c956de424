"""Making distributions out of others: mixtures, and independent draws."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from bayeslessons.maths import numbers
from bayeslessons.maths.distribution import Distribution, as_distribution

MOST_OUTCOMES = 1_000_000


def mixture(
    parts: Sequence[Mapping[Any, Any]], weights: Sequence[Any] | None = None
) -> Distribution:
    """Return the result of picking one part, by its weight, and then drawing from it.

    >>> mixture([{"gold": 1}, {"gold": 1, "lead": 1}], weights=[9, 1])["lead"]
    Fraction(1, 20)
    """
    if isinstance(parts, Mapping) or isinstance(weights, Mapping):
        raise TypeError("A mixture takes two lists: mixture([one, other], weights=[9, 1]).")
    distributions = [as_distribution(part) for part in parts]
    shares = [1] * len(distributions) if weights is None else list(weights)
    if len(shares) != len(distributions):
        raise ValueError(
            f"There are {len(distributions)} parts and {len(shares)} weights. Give one weight each."
        )
    return mix(distributions, Distribution({f"part {i}": w for i, w in enumerate(shares, 1)}))


def mix(parts: list[Distribution], shares: Distribution) -> Distribution:
    """Return the mixture that takes each part with the matching share."""
    exact, common = shares._exact, 1
    outcomes = set().union(*parts)
    for part in parts:
        if exact := exact and part._exact:
            common = math.lcm(common, part._total)
            exact = numbers.fits(common.bit_length() + shares._total.bit_length(), len(outcomes))
    if exact:
        scales = (
            share * (common // part._total)
            for share, part in zip(shares._weights.values(), parts, strict=True)
        )
        pairs = (
            (outcome, scale * weight)
            for scale, part in zip(scales, parts, strict=True)
            for outcome, weight in part._weights.items()
        )
    else:
        pairs = (
            (outcome, share + weight)
            for share, part in zip(shares._logs().values(), parts, strict=True)
            for outcome, weight in part._logs().items()
        )
    if any(isinstance(x, float) for x in outcomes):  # one part's 0.1 is another's 1/10
        twins = {float(x): x for x in outcomes if isinstance(x, Fraction)}
        pairs = ((twins.get(outcome, outcome), weight) for outcome, weight in pairs)
    return Distribution._gather(pairs, exact)._in_order()


def independent(*parts: Mapping[Any, Any]) -> Distribution:
    """Return the distribution of one draw from each part, when none affects another.

    >>> coin = {"heads": 1, "tails": 1}
    >>> independent(coin, coin)["heads", "tails"]
    Fraction(1, 4)
    """
    if len(parts) < 2:
        raise TypeError("Give two or more distributions, as in independent(dice(3), dice(3)).")
    distributions = [as_distribution(part) for part in parts]
    size = math.prod(map(len, distributions))
    numbers.as_whole(size, "The number of combinations", 1, MOST_OUTCOMES)
    exact = all(part._exact for part in distributions)
    exact = exact and numbers.fits(sum(part._total.bit_length() for part in distributions), size)
    tables = [(part._weights if exact else part._logs()).values() for part in distributions]
    combine: Any = math.prod if exact else sum
    weights = map(combine, product(*tables))
    return Distribution._of(dict(zip(product(*distributions), weights, strict=True)), exact)
