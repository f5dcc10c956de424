"""The wrong answers that whole families of exercises share."""

from collections.abc import Mapping
from math import comb
from typing import Any

from bayeslessons import Distribution
from bayeslessons.teaching.marking import (
    ADDED,
    LIKELIHOOD_FOR_POSTERIOR,
    NOT_NORMALISED,
    PRIOR_FORGOTTEN,
)


def updating(
    prior: Mapping[Any, Any], likelihood: Mapping[Any, Any], about: Any = None
) -> dict[str, Any]:
    """Return the usual slips in Bayes' rule, for the whole posterior or about one hypothesis."""
    start = Distribution(prior)
    tables: dict[str, Mapping[Any, Any]] = {
        PRIOR_FORGOTTEN: Distribution(likelihood),
        NOT_NORMALISED: {h: start[h] * likelihood[h] for h in start},
        LIKELIHOOD_FOR_POSTERIOR: likelihood,
        ADDED: Distribution({h: start[h] + likelihood[h] for h in start}),
        "That is the prior. The data have not been used.": start,
    }
    return tables if about is None else {message: tables[message][about] for message in tables}


def binomial(n: int, chance: Any) -> Distribution:
    """Return the distribution of successes in n tries, when the chance of each is known."""
    return Distribution({k: comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(n + 1)})
